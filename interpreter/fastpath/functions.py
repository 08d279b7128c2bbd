"""The generated functions: their one namespace, and what is needed to read their frames."""

from types import CodeType
from typing import Any

from interpreter.fastpath.python_function import Line
from interpreter.fastpath.python_names import Names
from interpreter.fastpath.steps import Leave, Untranslatable
from interpreter.fastpath.unwinding import HandBack, Translation
from interpreter.runtime.interpreter import Interpreter
from interpreter.runtime.variables import Variable

# Python itself refuses what is nested too deeply.
REFUSALS = (Untranslatable, SyntaxError, RecursionError, MemoryError)


class Functions:
    def __init__(self, basic: Interpreter) -> None:
        self._basic = basic
        self.translations: dict[CodeType, Translation] = {}
        self.namespace: dict[str, Any] = {
            "interrupts": basic.machine.interrupts,
            "stack": basic.stack,
            "attend": self._attend,
        }

    def _attend(self) -> None:
        """A loop's interruptions."""
        self._basic.machine.interrupts.service()
        if self._basic.hot_spots.is_suspended:
            raise HandBack

    def new_name(self, label: str) -> str:
        name = f"{label}_{len(self.namespace)}"
        self.namespace[name] = None
        return name

    def define(
        self, name: str, parameters: list[str], opening: list[str], body: list[Line], translation: Translation
    ) -> Any:
        lines = [*(Line(0, text) for text in opening), *body]
        source = "\n".join([f"def {name}({', '.join(parameters)}):", *(" " * (e.indent + 1) + e.text for e in lines)])
        translation.steps = [None, None, *(line.step for line in lines)]
        # A step back to the walker names the statement that is not translated.
        positions = [e.source.position if e and not isinstance(e.operation, Leave) else None for e in translation.steps]
        exec(self._basic.hot_spots.compiler(source, name, positions), self.namespace)
        self.translations[self.namespace[name].__code__] = translation
        return self.namespace[name]


def cells_to_cache(basic: Interpreter, names: set[str]) -> list[Variable]:
    """Only a variable that exists can be kept in a Python local."""
    return [variable for variable in map(basic.variables.scalar, sorted(names)) if variable.value is not None]


def loads(cached: list[Variable], names: Names) -> list[str]:
    return [f"{names.variable(variable)} = {names.of(variable)}.value" for variable in cached]


def stores(changed: list[Variable], names: Names) -> list[str]:
    lines = [f"{names.of(variable)}.value = {names.variable(variable)}" for variable in changed]
    return ["; ".join(lines)] if lines else []
