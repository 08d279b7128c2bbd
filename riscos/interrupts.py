"""How the outside world reaches a running program."""

from collections import deque
from collections.abc import Callable

from riscos.clock import Clock
from riscos.errors import Halt, HaltReason


class Interrupts:
    """Other threads post work here, and the program's thread does it, so the machine itself needs no locks.

    `pending` is the attention flag: whatever runs a program tests it on backward jumps and calls.
    """

    __slots__ = ("_clock", "_insists", "_queue", "pending")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._queue: deque[Callable[[], object]] = deque()
        self._insists = self.pending = False

    def insist(self, insists: bool) -> None:
        """Keeps `pending` up, for a message that must get through to a loop whoever services the interrupt."""
        self._insists = insists
        self.pending = self.pending or insists

    def post(self, work: Callable[[], object]) -> None:
        self._queue.append(work)
        self.pending = True
        self._clock.wake()

    def halt(self, reason: HaltReason, message: str = "") -> None:
        def switch_off() -> None:
            raise Halt(reason, message)

        self.post(switch_off)

    def service(self) -> None:
        """Does the posted work, which may raise Escape or Halt. What is left then stays pending."""
        self.pending = self._insists
        try:
            while self._queue:
                self._queue.popleft()()
        finally:
            if self._queue:
                self.pending = True
