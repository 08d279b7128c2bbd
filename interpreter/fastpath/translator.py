"""Makes the Python functions for hot loops and routines, and enters them from the walker."""

from collections.abc import Callable
from types import CodeType
from typing import Any

from interpreter.fastpath.flow import Flow, Frames
from interpreter.fastpath.python_function import Body, Ending, Line
from interpreter.fastpath.python_names import Names
from interpreter.fastpath.routines import Routine, Routines, unshared
from interpreter.fastpath.steps import Do, Hidden, Open, Step, Test, Untranslatable
from interpreter.fastpath.structure import Structure
from interpreter.fastpath.unwinding import HandBack, Translation, frame_for, hand_back, unwind
from interpreter.fastpath.usage import Usage, may_scan_keys
from interpreter.runtime.hot_spots import FastCall, FastLoop, Gate
from interpreter.runtime.interpreter import Interpreter
from interpreter.runtime.stack import SHALLOW
from interpreter.runtime.statement import Action, Perform, Statement
from interpreter.runtime.statements.assignment import AssignElement, AssignMemory, AssignVariable, Change
from interpreter.runtime.statements.branches import If
from interpreter.runtime.statements.jumps import Gosub
from interpreter.runtime.statements.routines import CallSite, ProcedureCall
from interpreter.runtime.statements.system import Sys
from interpreter.runtime.values import ZERO, Kind
from interpreter.runtime.variables import Array, ArrayVariable, Target, Variable

# Python itself refuses what is nested too deeply.
_REFUSALS = (Untranslatable, SyntaxError, RecursionError, MemoryError)
# After the walker has done one of these, the rest of the loop can be fast again.
_RESUMABLE = (Action, Perform, AssignVariable, AssignElement, AssignMemory, Change, ProcedureCall, Sys, If)
_LEAST_WORTH_ENTERING = 3  # steps, where they do not loop


class PythonTranslator:
    def __init__(self, basic: Interpreter) -> None:
        self._basic = basic
        # Under `auto` a scan of the keys can start the pacing, which must then begin with the very next statement.
        self._is_reserved = may_scan_keys if basic.machine.settings.speed == "auto" else lambda node: False
        self._routines = Routines(self._is_reserved)
        self._namespace: dict[str, Any] = {
            "interrupts": basic.machine.interrupts,
            "stack": basic.stack,
            "attend": self._attend,
        }
        self._translations: dict[CodeType, Translation] = {}

    def _attend(self) -> None:
        """A loop's interruptions."""
        self._basic.machine.interrupts.service()
        if self._basic.hot_spots.is_suspended:
            raise HandBack

    def call(self, site: CallSite) -> FastCall | None:
        routine = self._translated(site)
        if routine is None:
            return None
        function, stack, translations = self._namespace[routine.function_name], self._basic.stack, self._translations

        def enter(arguments: list[Any]) -> Any:
            try:
                return function(len(stack), *arguments)
            except BaseException as error:
                raise unwind(error, translations, stack, site) from None

        return enter

    def loop(self, gate: Gate) -> FastLoop | None:
        try:
            function = self._write_loop(gate)
        except _REFUSALS:
            return None
        stack, translations, openers = self._basic.stack, self._translations, gate.openers[::-1]

        def enter() -> Statement:
            if len(stack) < len(openers) or (len(stack) > SHALLOW and stack.is_nearly_full):
                return gate.next
            for frame, opener in zip(reversed(stack), openers, strict=False):
                if frame.opener is not opener:
                    return gate.next
            try:
                return function()
            except HandBack as signal:
                return hand_back(signal, translations, stack)
            except BaseException as error:
                raise unwind(error, translations, stack, None) from None

        return enter

    # Loops

    def _write_loop(self, gate: Gate) -> Callable[[], Statement]:
        def belongs(statement: Statement, frames: Frames) -> bool:
            if gate.lines is None:
                return bool(frames) and frames[0].opener is gate.openers[0]
            line = statement.position.line
            in_subroutine = any(isinstance(frame.opener, Gosub) for frame in frames)
            return in_subroutine or (line.index in gate.lines and line.program is gate.position.line.program)

        flow = Flow(self._is_reserved, can_call=lambda site: self._translated(site) is not None, belongs=belongs)
        frames = tuple(flow.frame_of(opener, depth) for depth, opener in enumerate(gate.openers))
        entry = flow.explore(gate.next, frames)
        self._add_gates(flow.refused, gate)
        structure = Structure(entry)
        work = sum(isinstance(step.operation, Do | Test) for step in structure.steps)
        if not structure.cycles and work < _LEAST_WORTH_ENTERING:
            raise Untranslatable
        callees = [routine for site in flow.usage.calls if (routine := self._translated(site))]
        cached = self._existing(unshared(flow.usage, callees, set()))
        names, changed = Names(self._namespace, set(cached), set()), self._changed(cached, flow.usage)

        def leaving(step: Step) -> list[str]:
            return [f"stack.append({self._frame_text(frame, names)})" for frame in step.frames]

        body = Body(names, self._callee, 0, Ending(self._stores(changed, names), leaving))
        lines, opening = body.lines_of(structure), []
        for frame in reversed(frames):
            opening.append("frame = stack.pop()")
            parts = (("limit", frame.limit), ("step", frame.step))
            opening += [f"{names.variable(kept)} = frame.{part}" for part, kept in parts if isinstance(kept, Hidden)]
        opening += ["depth = len(stack)", *self._loads(cached, names), *body.array_lines()]
        name = f"loop_{len(self._namespace)}"
        self._define(name, [], opening, lines, Translation(None, [], names.locals, changed, set()))
        function: Callable[[], Statement] = self._namespace[name]
        return function

    def _add_gates(self, refused: list[Step], first: Gate) -> None:
        for step in refused:
            statement = step.source
            if isinstance(statement, _RESUMABLE) and not isinstance(statement.next, Gate):
                openers = [frame.opener for frame in step.frames]
                statement.next = Gate(self._basic.hot_spots, statement, openers, first.lines)

    @staticmethod
    def _frame_text(frame: Open, names: Names) -> str:
        parts = (
            names.variable(part) if isinstance(part, Hidden) else repr(part and part.evaluate())
            for part in (frame.limit, frame.step)
        )
        return f"{names.of(frame_for)}({', '.join([names.of(frame.opener), *parts])})"

    # Routines

    def _translated(self, site: CallSite) -> Routine | None:
        while (routine := self._routines.called_by(site)) and not routine.function_name:
            batch = self._unwritten(routine, {})
            for each in batch:
                each.function_name = f"routine_{len(self._namespace)}"
                self._namespace[each.function_name] = None
            for each in batch:
                try:
                    self._write_routine(each)
                except _REFUSALS:
                    self._routines.give_up(each)
        return routine

    def _unwritten(self, routine: Routine, seen: dict[Routine, None]) -> list[Routine]:
        """Callees come first, so that the kinds of their results are known."""
        if routine in seen or routine.function_name:
            return []
        seen[routine] = None
        return [*(each for callee in routine.callees for each in self._unwritten(callee, seen)), routine]

    def _callee(self, site: CallSite) -> tuple[str, Kind]:
        routine = self._routines.called_by(site)
        if routine is None:
            raise Untranslatable
        return routine.function_name, routine.result_kind

    def _write_routine(self, routine: Routine) -> None:
        """One that calls itself is tried with each kind of result, until it gives the kind that was supposed."""
        guesses = [Kind.INTEGER, Kind.REAL, Kind.STRING, Kind.NUMBER] if routine in routine.callees else []
        for routine.result_kind in [*guesses, Kind.ANY]:
            found, define = self._draft(routine)
            if routine.result_kind in (found, Kind.ANY):
                routine.result_kind = found
                define()
                return

    def _draft(self, routine: Routine) -> tuple[Kind, Callable[[], None]]:
        own, usage = routine.own, routine.usage
        private = unshared(usage, routine.callees, own)
        # Without a loop, a variable is not used often enough to repay loading and storing it.
        cached = self._existing(private - own if routine.structure.cycles else set())
        names = Names(self._namespace, private & own | set(cached), own)
        parameters = [f"argument{at}" for at in range(len(routine.formals))]
        starts = zip(
            [*routine.formals, *routine.locals],
            [*parameters, *(_blank(e, names) for e in routine.locals)],
            strict=True,
        )
        opening = [f"if depth > {SHALLOW} or interrupts.pending: {names.of(routine.definition)}.before_call(depth)"]
        changed = self._changed(cached, usage)
        restores: list[str] = []
        for target, value in starts:
            assert isinstance(target, Variable | ArrayVariable)
            cell = names.of(target)
            if isinstance(target, Variable) and target.value is None:
                opening.append(f"{cell}.locate()")
            if isinstance(target, Variable) and names.is_local(target):
                if value in parameters and target not in names.locals:
                    names.locals[target] = value
                else:
                    opening.append(f"{names.variable(target)} = {value}")
            else:
                saved = names.fresh("saved")
                opening.append(f"{saved} = {cell}.value; {cell}.value = {value}")
                restores.insert(0, f"{cell}.value = {saved}")
        if any(isinstance(target, ArrayVariable) for target in routine.locals):
            opening.append("reserved = 0")
            restores.append(f"{names.of(self._basic.workspace)}.free += reserved")
        owned = list(names.locals)
        body = Body(names, self._callee, 1, Ending(self._stores(changed, names) + restores, lambda step: []))
        lines = body.lines_of(routine.structure)
        opening += [*self._loads(cached, names), *body.array_lines()]
        translation = Translation(routine.definition, [], names.locals, changed + owned, own)
        return _common_kind(body.result_kinds), lambda: self._define(
            routine.function_name, ["depth", *parameters], opening, lines, translation
        )

    # Both

    def _existing(self, names: set[str]) -> dict[str, Variable]:
        variables = map(self._basic.variables.scalar, sorted(names))
        return {variable.name: variable for variable in variables if variable.value is not None}

    @staticmethod
    def _changed(cached: dict[str, Variable], usage: Usage) -> list[Variable]:
        return [variable for name, variable in cached.items() if name in usage.written]

    @staticmethod
    def _loads(cached: dict[str, Variable], names: Names) -> list[str]:
        return [f"{names.variable(variable)} = {names.of(variable)}.value" for variable in cached.values()]

    @staticmethod
    def _stores(changed: list[Variable], names: Names) -> list[str]:
        stores = [f"{names.of(variable)}.value = {names.variable(variable)}" for variable in changed]
        return ["; ".join(stores)] if stores else []

    def _define(
        self, name: str, parameters: list[str], opening: list[str], body: list[Line], translation: Translation
    ) -> None:
        lines = [*(Line(0, text) for text in opening), *body]
        source = "\n".join([f"def {name}({', '.join(parameters)}):", *(" " * (e.indent + 1) + e.text for e in lines)])
        translation.steps = [None, None, *(line.step for line in lines)]
        positions = [step.source.position if step else None for step in translation.steps]
        exec(self._basic.hot_spots.compiler(source, name, positions), self._namespace)
        self._translations[self._namespace[name].__code__] = translation


def _blank(local: Target, names: Names) -> str:
    return names.of(Array(local.kind, ())) if isinstance(local, ArrayVariable) else repr(ZERO[local.kind])


def _common_kind(kinds: set[Kind]) -> Kind:
    if len(kinds) == 1:
        return next(iter(kinds))
    return Kind.NUMBER if kinds and kinds <= {Kind.INTEGER, Kind.REAL, Kind.NUMBER} else Kind.ANY
