"""A hot loop as a Python function, which takes over the walker's frames and returns where it is to carry on."""

from collections.abc import Callable, Hashable

from interpreter.fastpath.assumptions import Assumptions
from interpreter.fastpath.facts import Bounds, Facts
from interpreter.fastpath.flow import Flow, Frames
from interpreter.fastpath.functions import Functions, cells_to_cache, loads, stores
from interpreter.fastpath.python_function import Body, Role
from interpreter.fastpath.python_names import Names
from interpreter.fastpath.routine_writer import RoutineWriter
from interpreter.fastpath.routines import unshared
from interpreter.fastpath.steps import Do, Hidden, Open, Step, Test, Untranslatable
from interpreter.fastpath.structure import Structure
from interpreter.fastpath.unwinding import Translation, frame_for
from interpreter.runtime.expressions import Constant
from interpreter.runtime.hot_spots import Gate
from interpreter.runtime.interpreter import Interpreter
from interpreter.runtime.stack import CallFrame, ForFrame
from interpreter.runtime.statement import Action, Perform, Series, Statement
from interpreter.runtime.statements.assignment import (
    AssignElement,
    AssignMemory,
    AssignSlice,
    AssignVariable,
    Change,
    Swap,
)
from interpreter.runtime.statements.branches import If
from interpreter.runtime.statements.jumps import Gosub
from interpreter.runtime.statements.loops import For
from interpreter.runtime.statements.routines import ProcedureCall
from interpreter.runtime.values import ZERO, Kind, Number
from interpreter.runtime.variables import Variable

# After the walker has done one of these, the rest of the loop can be fast again.
_RESUMABLE = (
    *(Action, Perform, Series, If, ProcedureCall),
    *(AssignElement, AssignMemory, AssignSlice, AssignVariable, Change, Swap),
)
_LEAST_WORTH_ENTERING = 3  # steps, where they do not loop
_RECENT_FRAMES = 16

LoopFunction = Callable[[], Statement | None]  # gives None, having done nothing, if an assumption is wrong


class LoopWriter:
    def __init__(
        self, basic: Interpreter, functions: Functions, routines: RoutineWriter, assumptions: Assumptions, gate: Gate
    ) -> None:
        self._basic = basic
        self._functions = functions
        self._routines = routines
        self._assumptions = assumptions
        self._gate = gate
        flow = Flow(routines.is_reserved, can_call=lambda site: bool(routines.translated(site)), belongs=self._belongs)
        self._frames = tuple(flow.frame_of(opener, depth) for depth, opener in enumerate(gate.openers))
        entry = flow.explore(gate.next, self._frames)
        self._add_gates(flow.refused)
        self._usage, self._structure = flow.usage, Structure(entry)
        work = sum(isinstance(step.operation, Do | Test) for step in self._structure.steps)
        if not self._structure.cycles and work < _LEAST_WORTH_ENTERING:
            raise Untranslatable

    def _belongs(self, statement: Statement, frames: Frames) -> bool:
        gate, line = self._gate, statement.position.line
        if gate.lines is None:
            return bool(frames) and frames[0].opener is gate.openers[0]
        in_subroutine = any(isinstance(frame.opener, Gosub) for frame in frames)
        return in_subroutine or (line.index in gate.lines and line.program is gate.position.line.program)

    def _add_gates(self, refused: list[Step]) -> None:
        for step in refused:
            statement = step.source
            if isinstance(statement, _RESUMABLE) and not isinstance(statement.next, Gate):
                openers = [frame.opener for frame in step.frames]
                statement.next = Gate(self._basic.hot_spots, statement, openers, self._gate.lines)

    def write(self, may_assume: bool) -> LoopFunction:
        """The walker's stack must have the loop's frames on top."""
        callees = [routine for site in self._usage.calls if (routine := self._routines.translated(site))]
        cached = cells_to_cache(self._basic, unshared(self._usage, callees, set()))
        names = Names(self._functions.namespace, {variable.name for variable in cached}, set())
        changed = [variable for variable in cached if variable in self._usage.assigned]
        opening = loads(cached, names)
        values: dict[Variable, tuple[Hashable, Number]] = {each: (each, each.value) for each in cached}
        for at, frame in enumerate(self._frames, -len(self._frames)):
            for part, kept in (("limit", frame.limit), ("step", frame.step)):
                if isinstance(kept, Hidden):
                    opening.append(f"{names.variable(kept)} = stack[{at}].{part}")
                    values[kept] = (frame.opener, part), getattr(self._basic.stack[at], part)
        facts = self._assumed(values if may_assume and self._structure.cycles else {})
        opening += [
            f"if not {low!r} <= {names.variable(variable)} <= {high!r}: return None"
            for variable, (low, high) in facts.bounds.items()
        ]

        def ending(step: Step) -> list[str]:
            return stores(changed, names) + [f"stack.append({_frame_text(each, names)})" for each in step.frames]

        body = Body(self._structure, names, self._routines.surroundings, Role(0, "attend", ending), facts)
        opening += ["stack.pop()"] * len(self._frames) + ["depth = len(stack)", *body.array_lines]
        translation = Translation(None, [], names.locals, changed, set())
        function: LoopFunction = self._functions.define(
            self._functions.new_name("loop"), [], opening, body.lines, translation
        )
        return function

    def _assumed(self, values: dict[Variable, tuple[Hashable, Number]]) -> Facts:
        """Of what the loop changes, only the variables of its open FORs keep to any pattern."""
        recent = self._basic.stack[-_RECENT_FRAMES:]
        counters = {
            frame.place for frame in recent if isinstance(frame, ForFrame) and isinstance(frame.place, Variable)
        }
        local = {id(place) for frame in recent if isinstance(frame, CallFrame) for place, _ in frame.saved}
        bounds: dict[Variable, Bounds] = {}
        # Limits come first, since a FOR's variable is likely to be within its own.
        for variable, (subject, value) in reversed(values.items()):
            if variable.kind is Kind.STRING or (variable in self._usage.assigned and variable not in counters):
                continue
            varies = variable in counters or id(variable) in local
            if guess := self._assumptions.guess(subject, value, varies, self._within_limit(variable, bounds)):
                bounds[variable] = guess
        return Facts(bounds, is_calm=True)

    def _within_limit(self, variable: Variable, bounds: dict[Variable, Bounds]) -> Bounds | None:
        zero = ZERO[variable.kind]
        for opener, limit, _ in self._frames:
            if isinstance(opener, For) and opener.target is variable:
                if isinstance(limit, Constant):
                    return Bounds(zero, limit.value)
                return Bounds(zero, bounds[limit].high) if isinstance(limit, Hidden) and limit in bounds else None
        return None


def _frame_text(frame: Open, names: Names) -> str:
    parts = (
        names.variable(part) if isinstance(part, Hidden) else repr(part and part.evaluate())
        for part in (frame.limit, frame.step)
    )
    return f"{names.of(frame_for)}({', '.join([names.of(frame.opener), *parts])})"
