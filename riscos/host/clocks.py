"""Real time, and the virtual time that makes a seeded headless run repeatable and quick."""

import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from riscos.clock import SECOND

_POLL_COST = SECOND // 1000
_VIRTUAL_SWITCH_ON = datetime(1993, 1, 1, 12)
_LONGEST_SLEEP = 3600.0


class RealClock:
    def __init__(self) -> None:
        self._start = time.monotonic_ns()
        self._woken = threading.Event()
        self.is_heeded = False  # the program has waited or polled since a window last cleared this

    def restart(self) -> None:
        """Only for a machine that has not yet run."""
        self._start = time.monotonic_ns()

    def now(self) -> int:
        return (time.monotonic_ns() - self._start) // 1000

    def poll(self) -> int:
        self.is_heeded = True
        return self.now()

    def sleep_until(self, deadline: int | None) -> None:
        self.is_heeded = True
        self._woken.wait(_LONGEST_SLEEP if deadline is None else min((deadline - self.now()) / SECOND, _LONGEST_SLEEP))
        self._woken.clear()

    def wake(self) -> None:
        self._woken.set()

    def set_alarm(self, when: int, ring: Callable[[], None]) -> None:
        timer = threading.Timer(min((when - self.now()) / SECOND, threading.TIMEOUT_MAX), ring)
        timer.daemon = True
        timer.start()

    def date(self) -> datetime:
        return datetime.now()


class VirtualClock:
    """Time passes only in waits, which cost nothing, and by a millisecond at each poll."""

    def __init__(self) -> None:
        self._now = 0
        self._alarms: list[tuple[int, Callable[[], None]]] = []
        self._real = RealClock()
        self.before_advancing: Callable[[int], None] | None = None  # is told the time that is coming

    def now(self) -> int:
        return self._now

    def poll(self) -> int:
        self._advance_to(self._now + _POLL_COST)
        return self._now

    def sleep_until(self, deadline: int | None) -> None:
        times = [when for when, _ in self._alarms] + ([] if deadline is None else [deadline])
        if times:
            self._advance_to(max(min(times), self._now))
        else:
            # Only the outside world can end this wait.
            self._real.sleep_until(None)

    def wake(self) -> None:
        self._real.wake()

    def set_alarm(self, when: int, ring: Callable[[], None]) -> None:
        self._alarms.append((when, ring))

    def date(self) -> datetime:
        return _VIRTUAL_SWITCH_ON + timedelta(microseconds=self._now)

    def _advance_to(self, now: int) -> None:
        if self.before_advancing:
            self.before_advancing(now)
        self._now = now
        for alarm in [alarm for alarm in self._alarms if alarm[0] <= now]:
            self._alarms.remove(alarm)
            alarm[1]()
