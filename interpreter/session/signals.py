"""What Ctrl-C, and being told to end, do to a run."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from riscos import Machine


@contextmanager
def signals_as_interrupts() -> Iterator[list[int]]:
    """Being told to end is treated like Ctrl-C, so that open files and the screenshot are still written."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    with ExitStack() as cleanup:
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                cleanup.enter_context(handling(getattr(signal, name), interrupt))
        yield received


@contextmanager
def handling(number: int, handler: Callable[[int, object], None]) -> Iterator[None]:
    """Only the main thread may handle signals, and one that is being ignored, as under nohup, stays so."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(number) == signal.SIG_IGN:
        yield
        return
    usual = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, usual)


def ctrl_c_as_escape(machine: Machine) -> Callable[[int, object], None]:
    """At the prompt, Ctrl-C stops the program and not BASIC. A program can trap that, so three in a second quit."""
    times: list[float] = []

    def interrupt(number: int, frame: object) -> None:
        times.append(time.monotonic())
        if len(times) >= 3 and times[-1] - times[-3] < 1:
            raise KeyboardInterrupt
        # A signal can arrive while this thread holds the lock that posting needs.
        threading.Thread(target=machine.interrupts.post, args=[machine.keyboard.set_escape]).start()

    return interrupt
