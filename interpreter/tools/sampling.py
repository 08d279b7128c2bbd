"""Finds, from another thread, which line a program is on and what it is doing there."""

import gc
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from types import CodeType, FrameType
from typing import NamedTuple

from interpreter.runtime.interpreter import Interpreter
from interpreter.runtime.program import Line
from interpreter.runtime.statement import Position
from interpreter.tools.sampling_points import compile_for_sampling

_INTERVAL = 0.001
_TRANSLATING = ("interpreter.fastpath.translator", "loop"), ("interpreter.fastpath.translator", "call")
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
    """Watches the thread that makes it."""

    def __init__(self, basic: Interpreter) -> None:
        self.seconds: defaultdict[Sample, float] = defaultdict(float)
        self.count = 0
        self.translated: set[Line] = set()
        self._basic = basic
        self._watched = threading.get_ident()
        self._positions: dict[str, Sequence[Position | None]] = {}
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._keep_sampling, daemon=True)

    def start(self) -> None:
        self._usual = sys.getswitchinterval(), self._basic.hot_spots.compiler
        self._basic.hot_spots.compiler = self._compile
        sys.setswitchinterval(min(self._usual[0], _INTERVAL))
        self._thread.start()

    def stop(self) -> None:
        self._is_over.set()
        self._thread.join()
        sys.setswitchinterval(self._usual[0])
        self._basic.hot_spots.compiler = self._usual[1]

    def _compile(self, source: str, name: str, positions: Sequence[Position | None]) -> CodeType:
        file_name = f"<{name} {len(self._positions)}>"
        self._positions[file_name] = positions
        self.translated |= {position.line for position in positions if position}
        return compile_for_sampling(source, file_name, positions)

    def _keep_sampling(self) -> None:
        last = time.perf_counter()
        while not self._is_over.wait(_INTERVAL):
            with _no_collection():
                sample = self._sample(sys._current_frames().get(self._watched))
            now = time.perf_counter()
            self.seconds[sample] += now - last
            self.count += 1
            last = now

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
            elif position := _position_in_walker(frame):
                lines.append(position.line)
                # Generated code executes some statements as the walker would, so only the walker's loop is the end.
                if frame.f_code.co_name == "run_from":
                    break
            elif not lines:
                doing = max(doing, _doing_in(frame), key=lambda each: each.value)
            frame = frame.f_back
        return Sample(lines[0] if lines else None, frozenset([*lines[1:], *self._callers()]), is_fast, doing)

    def _callers(self) -> list[Line]:
        stack = self._basic.stack
        frames = stack[:_MOST_FRAMES] + stack[-_MOST_FRAMES:]
        # A call's frame may be on the stack a moment before it has its site.
        origins = (getattr(frame, "site", frame.opener) for frame in frames if frame.is_call)
        return [origin.position.line for origin in origins if origin]


@contextmanager
def _no_collection() -> Iterator[None]:
    """CPython 3.11 can collect garbage half way through making a frame object, and so let the other thread run.

    If that thread then leaves the frame, the process crashes.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _position_in_walker(frame: FrameType) -> Position | None:
    local = {"execute": "self", "run_from": "statement"}.get(frame.f_code.co_name)
    position = getattr(frame.f_locals.get(local), "position", None) if local else None
    return position if isinstance(position, Position) else None


def _doing_in(frame: FrameType) -> Doing:
    module, function = frame.f_globals.get("__name__", ""), frame.f_code.co_name
    if function == "sleep_until":
        return Doing.WAITING
    if function in ("<module>", "_find_and_load", "parse_line") or (module, function) in _TRANSLATING:
        return Doing.PREPARING
    return Doing.MACHINE if module.startswith("riscos.") and module != "riscos.memory" else Doing.BASIC
