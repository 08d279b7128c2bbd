"""Which routines can be translated whole, and which of their callers' variables they can see.

An FN is in the middle of its caller's expression, so it can never hand back to the walker. A routine is therefore
translated only if all of it can be, and all that it calls.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from interpreter.fastpath.flow import Flow
from interpreter.fastpath.steps import Untranslatable, Usage
from interpreter.fastpath.structure import Structure
from interpreter.runtime.statements.routines import CallSite, Definition
from interpreter.runtime.values import Kind
from interpreter.runtime.variables import Target, Variable, is_plain
from interpreter.syntax.nodes import Node


@dataclass(eq=False)
class Routine:
    definition: Definition
    is_function: bool
    formals: list[Target]
    locals: list[Target]
    usage: Usage
    structure: Structure
    callees: list["Routine"] = field(default_factory=list)
    # Of its callers' variables, with those that its callees use.
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    touches_machine: bool = False
    function_name: str = ""
    result_kind: Kind = Kind.ANY

    @property
    def own(self) -> set[str]:
        return {each.name for each in (*self.formals, *self.locals) if isinstance(each, Variable)}


def _routine(site: CallSite, is_reserved: Callable[[Node], bool]) -> Routine | None:
    definition = site.definition()
    formals = definition.formals or []
    targets, first = definition.opening_locals()
    if not all(formal.is_plain or isinstance(formal.target, Variable) for formal in formals):
        return None
    if not all(map(is_plain, targets)):
        return None
    flow = Flow(is_reserved, "FN" if site.name.startswith("FN") else "PROC", targets)
    entry = flow.explore(first, ())
    if not flow.is_whole:
        return None
    try:
        structure = Structure(entry)
    except Untranslatable:
        return None
    if any(step.usage.late_locals for cycle in structure.cycles.values() for step in cycle.members):
        return None  # each pass takes more of the stack
    return Routine(
        definition, site.name.startswith("FN"), [formal.target for formal in formals], targets, flow.usage, structure
    )


class Routines:
    def __init__(self, is_reserved: Callable[[Node], bool]) -> None:
        self._is_reserved = is_reserved
        self._known: dict[Definition, Routine | None] = {}

    def called_by(self, site: CallSite) -> Routine | None:
        if site.definition() not in self._known:
            self._discover(site)
        return self._known[site.definition()]

    def give_up(self, routine: Routine) -> None:
        self._known[routine.definition] = None
        self._drop_callers([each for each in self._known.values() if each])

    def _discover(self, first: CallSite) -> None:
        found, waiting = [], [first]
        while waiting:
            site = waiting.pop()
            if site.definition() not in self._known:
                routine = self._known[site.definition()] = _routine(site, self._is_reserved)
                if routine:
                    found.append(routine)
                    waiting += routine.usage.calls
        found = self._drop_callers(found)
        for routine in found:
            callees = (self._known[site.definition()] for site in routine.usage.calls)
            routine.callees = list(dict.fromkeys(callee for callee in callees if callee))
        while sum([self._widen(routine) for routine in reversed(found)]):
            pass

    def _drop_callers(self, routines: list[Routine]) -> list[Routine]:
        """Returns those that call nothing which is left to the walker."""
        while lost := [each for each in routines if not all(self._known[s.definition()] for s in each.usage.calls)]:
            self._known.update((each.definition, None) for each in lost)
            routines = [each for each in routines if each not in lost]
        return routines

    @staticmethod
    def _widen(routine: Routine) -> bool:
        usage, before = routine.usage, len(routine.reads) + len(routine.writes) + routine.touches_machine
        routine.touches_machine = usage.touches_machine or any(each.touches_machine for each in routine.callees)
        routine.reads = usage.read.union(usage.borrowed, *(each.reads for each in routine.callees)) - routine.own
        routine.writes = usage.written.union(usage.borrowed, *(each.writes for each in routine.callees)) - routine.own
        return len(routine.reads) + len(routine.writes) + routine.touches_machine > before


def unshared(usage: Usage, callees: list[Routine], own: set[str]) -> set[str]:
    """The variables that can be Python locals: nothing else changes them, or looks while they are out of date."""
    changed_elsewhere = usage.borrowed.union({"@%"}, *(each.writes for each in callees))
    read_elsewhere = set[str]().union(*(each.reads for each in callees))
    return (usage.read | own) - changed_elsewhere - (read_elsewhere & (usage.written | own))
