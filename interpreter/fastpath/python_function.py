"""One loop or routine as the source of a Python function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from interpreter.fastpath.counting import Count, count_of
from interpreter.fastpath.python_expressions import Expressions
from interpreter.fastpath.python_names import Names
from interpreter.fastpath.python_statements import Statements
from interpreter.fastpath.steps import Do, Finish, Leave, Poll, Step, Test
from interpreter.fastpath.structure import Again, Choice, Cycle, Exit, Loop, Part, Structure
from interpreter.runtime.statements.routines import CallSite
from interpreter.runtime.values import Kind


class Line(NamedTuple):
    indent: int
    text: str
    step: Step | None = None  # None where the function is not yet, or no longer, under way


def _indented(lines: list[Line]) -> list[Line]:
    return [line._replace(indent=line.indent + 1) for line in lines] or [Line(1, "pass")]


def _repeated(lines: list[Line]) -> list[Line]:
    return _indented(lines[:-1] if lines[-1:] == [Line(0, "continue")] else lines)


@dataclass
class Ending:
    """What a function does as it returns. `leaving` gives the lines that hand the stack back to the walker."""

    lines: list[str]
    leaving: Callable[[Step], list[str]]


class Body:
    """In the function, `depth` is how many frames the walker would have under this function's own."""

    def __init__(
        self, names: Names, callee: Callable[[CallSite], tuple[str, Kind]], own_frames: int, ending: Ending
    ) -> None:
        self._names = names
        self._own_frames = own_frames
        self._ending = ending
        self._expressions = Expressions(names, callee)
        self._statements = Statements(names, self._expressions)
        self._exit_names: dict[Cycle, str] = {}
        self._counted: set[Step] = set()
        self._frames_at_entry = 0
        self.result_kinds: set[Kind] = set()

    def lines_of(self, structure: Structure) -> list[Line]:
        self._frames_at_entry = len(structure.steps[0].frames)
        return self._block(structure.body)

    def _block(self, parts: list[Part]) -> list[Line]:
        return [line for part in parts for line in self._part(part)]

    def array_lines(self) -> list[str]:
        """Only a DIM changes which array a name means, so each is looked up once, and again there."""
        return [line for used in self._names.arrays for line in self._expressions.look_up(*used)]

    def _part(self, part: Part) -> list[Line]:
        match part:
            case Step():
                return [Line(0, text, part) for text in self._step(part)]
            case Again():
                return [Line(0, "continue")]
            case Exit(cycle, number):
                return [Line(0, f"{self._exit_names[cycle]} = {number}; break" if len(cycle.exits) > 1 else "break")]
            case Loop(cycle, body):
                self._exit_names[cycle] = self._names.fresh("exit")
                count = count_of(cycle)
                if count and self._names.is_local(count.variable):
                    return self._counted_loop(cycle, body, count)
                return [Line(0, "while True:"), *_repeated(self._block(body))]
        return self._choice(part)

    def _counted_loop(self, cycle: Cycle, body: list[Part], count: Count) -> list[Line]:
        """BASIC goes round once even if the limit has been passed already."""
        variable, limit = self._names.variable(count.variable), self._expressions.value(count.limit)
        sign, beyond = (">", "+") if count.step > 0 else ("<", "-")
        end = f"({limit.text} if {limit.text} {sign} {variable} else {variable}) {beyond} 1"
        values = f"range({variable}, {end}, {count.step})"
        self._counted.add(count.test)
        # A loop that the walker began may have any value in its variable.
        if count.first is not None and len(count.test.frames) > self._frames_at_entry:
            far = limit.high if count.step > 0 else limit.low
            self._expressions.bounds[count.variable] = min(count.first, far), max(count.first, far)
            if isinstance(limit.constant, int):
                last = (max if count.step > 0 else min)(count.first, limit.constant)
                values = self._names.of(range(count.first, last + (1 if count.step > 0 else -1), count.step))
        lines = [Line(0, f"for {variable} in {values}:"), *_repeated(self._block(body))]
        self._expressions.bounds.pop(count.variable, None)
        if len(cycle.exits) > 1:
            lines.append(Line(0, f"else: {self._exit_names[cycle]} = {cycle.exits.index(count.test.successors[1])}"))
        return lines

    def _choice(self, choice: Choice) -> list[Line]:
        subject, step = choice.subject, None
        if isinstance(subject, Cycle):
            tests = [f"{self._exit_names[subject]} == {number}" for number in range(len(choice.arms) - 1)]
        else:
            assert isinstance(subject.operation, Test)
            step = subject
            self._move_to(step)
            tests = [self._expressions.value(subject.operation.condition).as_condition]
        if step in self._counted:
            # Python does the counting, but an interruption must see the variable as NEXT leaves it.
            again = _indented(self._block(choice.arms[0]))
            return [Line(0, f"if interrupts.pending and {tests[0]}:", step), *again, Line(0, "continue")]
        *arms, otherwise = (self._block(arm) for arm in choice.arms)
        lines: list[Line] = []
        for test, arm in zip(tests, arms, strict=True):
            lines += [Line(0, f"{'elif' if lines else 'if'} {test}:", step), *_indented(arm)]
        outermost = [line.text for line in otherwise if line.indent == 0]
        if (
            outermost
            and outermost[0].startswith("if ")
            and all(text.startswith(("elif ", "else:")) for text in outermost[1:])
        ):
            # A long CASE would otherwise nest deeper than Python allows.
            return [*lines, otherwise[0]._replace(text="el" + otherwise[0].text), *otherwise[1:]]
        return [*lines, Line(0, "else:"), *_indented(otherwise)] if otherwise else lines

    def _move_to(self, step: Step) -> None:
        self._expressions.depth = f"depth + {self._own_frames + len(step.frames)}"

    def _step(self, step: Step) -> list[str]:
        self._move_to(step)
        match step.operation:
            case Do(statement):
                return self._statements.lines_for(statement)
            case Poll():
                return [f"if interrupts.pending: {'interrupts.service' if self._own_frames else 'attend'}()"]
            case Finish(None):
                return [*self._ending.lines, "return"]
            case Finish(expression):
                assert expression is not None
                result = self._expressions.value(expression)
                self.result_kinds.add(result.kind)
                if not self._ending.lines:
                    return [f"return {result.text}"]
                return [f"result = {result.text}", *self._ending.lines, "return result"]
            case Leave(statement):
                return [*self._ending.lines, *self._ending.leaving(step), f"return {self._names.of(statement)}"]
        return []
