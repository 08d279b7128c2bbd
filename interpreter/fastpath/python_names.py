"""The names in one generated function: its locals, and the objects that it uses."""

import re
from itertools import count
from typing import Any

from interpreter.fastpath.steps import Hidden
from interpreter.runtime.variables import Variable


class Names:
    """`in_locals` are the variables that are kept out of their cells, and `own` those that the routine creates."""

    def __init__(self, namespace: dict[str, Any], in_locals: set[str], own: set[str]) -> None:
        self._namespace = namespace
        self._in_locals = in_locals
        self._own = own
        self._objects: dict[int, str] = {}
        self._serial = count()
        self.locals: dict[Variable, str] = {}

    def of(self, thing: object) -> str:
        """The global name of an object."""
        if id(thing) not in self._objects:
            label = getattr(thing, "__name__", None) or getattr(thing, "name", "")
            self._objects[id(thing)] = name = f"{_spelt(label)}_g{len(self._namespace)}"
            self._namespace[name] = thing
        return self._objects[id(thing)]

    def fresh(self, label: str = "t") -> str:
        return f"{_spelt(label)}_{next(self._serial)}"

    def is_local(self, variable: Variable) -> bool:
        return isinstance(variable, Hidden) or variable.name in self._in_locals

    def exists(self, variable: Variable) -> bool:
        """Only CLEAR takes a variable away, and that drops every translation."""
        return isinstance(variable, Hidden) or variable.name in self._own or variable.value is not None

    def variable(self, variable: Variable) -> str:
        if not self.is_local(variable):
            return f"{self.of(variable)}.value"
        if variable not in self.locals:
            self.locals[variable] = self.fresh(variable.name)
        return self.locals[variable]

    def saved(self, variable: Variable) -> str:
        """What a LOCAL part-way through the routine has hidden, or None until it has run."""
        return f"saved{self.of(variable)}"


def _spelt(label: str) -> str:
    return "_" + re.sub(r"\W", "", label, flags=re.ASCII)
