"""Finds which line a program is on and what it is doing there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from types import CodeType, FrameType
from typing import NamedTuple

from interpreter.runtime.hot_spots import Gate
from interpreter.runtime.interpreter import Interpreter
from interpreter.runtime.program import Line
from interpreter.runtime.statement import Position, Statement
from interpreter.tools.sampling_points import compile_for_sampling
from interpreter.tools.sampling_timers import looking_in

_PREPARING = frozenset(
    {
        "interpreter.runtime.program.statements",
        "interpreter.runtime.hot_spots._translator",
        "interpreter.fastpath.translator.loop",
        "interpreter.fastpath.translator.call",
        "interpreter.fastpath.loop_writer.write",
    }
)
_PACING = ("interpreter.runtime.meter", "riscos.pacing")
# A deep recursion takes long to look through, so only this much of each end of it is.
_MOST_FRAMES = 200


class Doing(Enum):
    BASIC = auto()
    MACHINE = auto()
    PREPARING = auto()
    WAITING = auto()


class Sample(NamedTuple):
    line: Line | None
    callers: frozenset[Line]
    is_fast: bool
    doing: Doing


class Sampler:
    def __init__(self, basic: Interpreter) -> None:
        self.seconds: defaultdict[Sample, float] = defaultdict(float)
        self.count = 0  # of the samples that found the program running
        self.translated: set[Line] = set()
        self._basic = basic
        self._positions: dict[str, Sequence[Position | None]] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        """It must be entered on the thread that runs BASIC."""
        hot_spots = self._basic.hot_spots
        usual, hot_spots.compiler = hot_spots.compiler, self._compile
        try:
            with looking_in(self._look):
                yield
        finally:
            hot_spots.compiler = usual

    def _compile(self, source: str, name: str, positions: Sequence[Position | None]) -> CodeType:
        file_name = f"<{name} {len(self._positions)}>"
        self._positions[file_name] = positions
        self.translated |= {position.line for position in positions if position}
        return compile_for_sampling(source, file_name, positions)

    def _look(self, frame: FrameType | None, elapsed: float, usable: float) -> None:
        sample = self._sample(frame)
        self.seconds[sample] += elapsed if sample.doing is Doing.WAITING else usable
        self.count += sample.line is not None

    def _sample(self, frame: FrameType | None) -> Sample:
        lines: list[Line] = []
        doing, is_fast = Doing.BASIC, False
        for _ in range(_MOST_FRAMES):
            if frame is None:
                break
            positions = self._positions.get(frame.f_code.co_filename)
            if positions is not None:
                if position := positions[frame.f_lineno or 0]:
                    lines.append(position.line)
                is_fast = True
            elif statement := _statement_in_walker(frame):
                # A loop's gate is not the caller of its body.
                if not (lines and isinstance(statement, Gate)):
                    lines.append(statement.position.line)
                # Generated code executes some statements as the walker would, so only the walker's loop is the end.
                if frame.f_code.co_name == "run_from":
                    break
            elif not lines and (found := _doing_in(frame)) is not Doing.BASIC:
                if found is not Doing.MACHINE:
                    return Sample(None, frozenset(), False, found)
                doing = found
            frame = frame.f_back
        return Sample(lines[0] if lines else None, frozenset([*lines[1:], *self._callers()]), is_fast, doing)

    def _callers(self) -> list[Line]:
        stack = self._basic.stack
        frames = stack[:_MOST_FRAMES] + stack[-_MOST_FRAMES:]
        # A call's frame may be on the stack a moment before it has its site.
        origins = (getattr(frame, "site", frame.opener) for frame in frames if frame.is_call)
        return [origin.position.line for origin in origins if origin]


def _statement_in_walker(frame: FrameType) -> Statement | None:
    local = {"execute": "self", "run_from": "statement"}.get(frame.f_code.co_name)
    statement = frame.f_locals.get(local) if local else None
    return statement if isinstance(statement, Statement) and hasattr(statement, "position") else None


def _doing_in(frame: FrameType) -> Doing:
    module, function = frame.f_globals.get("__name__", ""), frame.f_code.co_name
    if function == "sleep_until" or module in _PACING:
        return Doing.WAITING
    if function in ("<module>", "_find_and_load", "parse_line") or f"{module}.{function}" in _PREPARING:
        return Doing.PREPARING
    return Doing.MACHINE if module.startswith("riscos.") and module != "riscos.memory" else Doing.BASIC
