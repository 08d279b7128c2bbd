"""How the outside world reaches a running program."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from riscos.clock import Clock
from riscos.errors import Halt, HaltReason

Reading = int | tuple[int, ...]
SomeReading = TypeVar("SomeReading", bound=Reading)


class Interrupts:
    """Other threads post work here, and the program's thread does it, so the machine itself needs no locks.

    `pending` is the attention flag: whatever runs a program tests it on backward jumps and calls.
    """

    __slots__ = ("_clock", "_insistence", "_queue", "pending")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._queue: deque[Callable[[], object]] = deque()
        self._insistence: Callable[[], None] | None = None
        self.pending = False

    @property
    def is_overdue(self) -> bool:
        """Something that came during a sleep is being kept for the next `service`, so a long sleep should end."""
        return False

    def insist(self, work: Callable[[], None] | None) -> None:
        """Keeps `pending` up, and has this done at each test for interrupts, until it is given None."""
        self._insistence = work
        self.pending = self.pending or work is not None

    def post(self, work: Callable[[], object]) -> None:
        self._queue.append(work)
        self.pending = True
        self._clock.wake()

    def halt(self, reason: HaltReason, message: str = "") -> None:
        def switch_off() -> None:
            raise Halt(reason, message)

        self.post(switch_off)

    def observe(self, kind: str, read: Callable[[], SomeReading]) -> SomeReading:
        """Whatever a program learns of the time, keys or mouse comes through here, so that a run can be recorded.

        A replay does not call `read`, so that must change nothing that the program can see in another way.
        """
        return read()

    def sleep_until(self, deadline: int | None) -> None:
        self._clock.sleep_until(deadline)
        self._do_posted_work()

    def service(self) -> None:
        """Does the posted work, which may raise Escape or Halt. What is left then stays pending."""
        self._do_posted_work()
        if self._insistence:
            self._insistence()

    def service_at_jump(self) -> None:
        """For UNTIL, ENDWHILE, a NEXT that goes round, GOTO, GOSUB, and a call of a PROC or FN, and for nothing else.

        Recordings count these to say where an Escape came, so they are part of that format.
        """
        self.service()

    def _do_posted_work(self) -> None:
        self.pending = self._insistence is not None
        try:
            while self._queue:
                self._queue.popleft()()
        finally:
            if self._queue:
                self.pending = True
