"""The walker's ways into translated loops and routines, and out again after an exception."""

from functools import partial
from typing import Any

from interpreter.fastpath.assumptions import Assumptions
from interpreter.fastpath.functions import REFUSALS, Functions
from interpreter.fastpath.loop_writer import LoopFunction, LoopWriter
from interpreter.fastpath.routine_writer import RoutineWriter
from interpreter.fastpath.unwinding import HandBack, hand_back, unwind
from interpreter.runtime.hot_spots import FastCall, FastLoop, Gate
from interpreter.runtime.interpreter import Interpreter
from interpreter.runtime.stack import SHALLOW
from interpreter.runtime.statement import Statement
from interpreter.runtime.statements.routines import CallSite

_MOST_WRONG_GUESSES = 5


class PythonTranslator:
    def __init__(self, basic: Interpreter) -> None:
        self._basic = basic
        self._functions = Functions(basic)
        self._routines = RoutineWriter(basic, self._functions)
        self._assumptions = Assumptions()

    def call(self, site: CallSite) -> FastCall | None:
        routine = self._routines.translated(site)
        if routine is None:
            return None
        function, stack = self._functions.namespace[routine.function_name], self._basic.stack

        def enter(arguments: list[Any]) -> Any:
            try:
                return function(len(stack), *arguments)
            except BaseException as error:
                raise unwind(error, self._functions.translations, stack, site) from None

        return enter

    def loop(self, gate: Gate) -> FastLoop | None:
        try:
            writer = LoopWriter(self._basic, self._functions, self._routines, self._assumptions, gate)
        except REFUSALS:
            return None
        stack, interrupts, translations = (
            self._basic.stack,
            self._basic.machine.interrupts,
            self._functions.translations,
        )
        openers = list(enumerate(gate.openers, -len(gate.openers)))
        # It is first written on entry, when there are values to go by.
        function: LoopFunction | None = None
        drafts = 0

        def enter() -> Statement:
            nonlocal function, drafts
            if interrupts.pending or len(stack) < len(openers) or (len(stack) > SHALLOW and stack.is_nearly_full):
                return gate.next
            for at, opener in openers:
                if stack[at].opener is not opener:
                    return gate.next
            while True:
                try:
                    if function is not None and (following := function()) is not None:
                        return following
                except HandBack as signal:
                    return hand_back(signal, translations, stack)
                except BaseException as error:
                    raise unwind(error, translations, stack, None) from None
                try:
                    function, drafts = writer.write(may_assume=drafts < _MOST_WRONG_GUESSES), drafts + 1
                except REFUSALS:
                    function = partial(getattr, gate, "next")

        return enter
