"""Holds a program back to the speed of a period machine, by sleeping."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from riscos.clock import CENTISECOND

if TYPE_CHECKING:
    from riscos.machine import Machine

Speed = str | float  # one of the names, or a multiple of an ARM2's speed

SPEED_NAMES = ("auto", "max", "arm2", "bbc")
_BBC_MICRO = 1 / 40
_SHORTEST_SLEEP = CENTISECOND // 5
# A program that has fallen behind, or has been waiting, may catch up by no more than this.
_MOST_CREDIT = 2 * CENTISECOND


class Pace:
    """Work is measured in the microseconds that it takes an 8 MHz ARM2.

    `stretch` is how many real microseconds each of those lasts. It is 0 when computing is not held back.
    """

    def __init__(self, machine: "Machine", speed: Speed) -> None:
        self._machine = machine
        self._chosen = speed
        self._due = 0.0  # when the work so far would have been finished
        self._unslept = 0.0
        self.watchers: list[Callable[[], None]] = []  # told of each change of speed
        self._set(speed)

    def _set(self, speed: Speed) -> None:
        self.speed = speed
        multiple = {"auto": 0, "max": 0, "arm2": 1, "bbc": _BBC_MICRO}[speed] if isinstance(speed, str) else speed
        self.stretch = 1 / multiple if multiple else 0.0

    def step(self) -> None:
        """Moves on to the next speed, as the hot key does. Only the program's thread may call it."""
        speeds = list(dict.fromkeys([*SPEED_NAMES, self._chosen]))
        self._set(speeds[(speeds.index(self.speed) + 1) % len(speeds)])
        for watcher in self.watchers:
            watcher()

    @property
    def period_stretch(self) -> float:
        """The stretch of the machine that the program was written for."""
        return 1 / _BBC_MICRO if self._machine.settings.is_bbc_micro else 1.0

    def spend(self, work: float) -> None:
        """Accounts for some work at the chosen speed. A sleep serves interrupts, so it may raise Escape or Halt."""
        self.take(work * self.stretch)

    def take(self, microseconds: float) -> None:
        """Sleeps for whatever part of this time the host has not already used."""
        self._unslept += microseconds
        if self._unslept < _SHORTEST_SLEEP:
            return
        clock, speed = self._machine.clock, self.speed
        self._due = max(self._due, clock.now() - _MOST_CREDIT) + self._unslept
        self._unslept = 0.0
        try:
            while self.speed == speed and clock.now() < int(self._due):
                self._machine.idle_until(int(self._due))
        finally:
            self._due = min(self._due, clock.now())
