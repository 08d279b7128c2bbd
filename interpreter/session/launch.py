"""Puts together the machine and host that the options ask for."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from interpreter.session.command_run import CommandRun
from interpreter.session.opening import Found, find_program, settings_for
from interpreter.session.outcome import Status
from interpreter.session.program import Host
from interpreter.source.listing import UNTITLED, Listing, LoadError
from interpreter.tools.error_report import printable
from riscos import Machine, Speed
from riscos.host import DiscardedText, NoDisplay, ScriptedKeys, StandardInput, Step, TextOutput, WindowedRun


@dataclass(frozen=True)
class Options:
    file: str | None
    arguments: list[str]
    mode: int | None
    machine: str
    monitor: int
    memory: int
    speed: Speed | None
    root: Path | None
    headless: bool
    keys: list[Step]
    screenshot: Path | None
    seed: int | None
    timeout: float | None
    fast_path: str


def launch(options: Options) -> int:
    with _signals_as_interrupts() as received:
        status = _launch(options)
    return 128 + received[0] if received else status


def _launch(options: Options) -> int:
    try:
        found = Found(Listing(UNTITLED, []), Path.cwd()) if options.file is None else find_program(options.file)
        return int(_run(options, found, None if options.headless else _connect_to_display()))
    except LoadError as error:
        _notify(f"cannot load {options.file or 'BASIC'}: {error}")
        return Status.UNUSABLE.value
    except KeyboardInterrupt:
        return Status.INTERRUPTED.value


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _notify(message: str) -> None:
    _tell(f"riscbasic: {printable(message)}")


def _connect_to_display() -> WindowedRun | None:
    try:
        return WindowedRun()
    except NoDisplay as reason:
        _notify(f"running headless, since a window cannot be opened: {reason}")
        return None


def _run(options: Options, found: Found, window: WindowedRun | None) -> int:
    settings = settings_for(found, options.root, options.mode, options.monitor, options.memory, options.machine)
    command_line = " ".join([settings.command_line, *options.arguments])
    settings = replace(settings, command_line=command_line, speed=options.speed or ("auto" if window else "max"))
    typed = _standard_input(in_window=window is not None)
    text = DiscardedText() if window or sys.stdout is None else TextOutput(sys.stdout.buffer)
    host = Host(ScriptedKeys(typed, live_keyboard=window is not None), text, _notify, is_watched=window is not None)
    run = CommandRun(found.listing, settings, options.seed, host, _tell, options.fast_path)
    at_terminal = typed is not None and typed.is_terminal
    only_prompt = options.file is None
    to_the_end = partial(
        run.to_the_end,
        options.keys,
        options.timeout,
        options.screenshot,
        prompt=only_prompt or window is not None,
        greet=only_prompt and (at_terminal or window is not None),
    )
    with ExitStack() as cleanup:
        if typed:
            cleanup.enter_context(closing(typed))
        if window:
            return window.run(run.machine, f"{Path(found.listing.name).stem} - riscbasic", to_the_end)
        if only_prompt and at_terminal:
            cleanup.enter_context(_handling(signal.SIGINT, _ctrl_c_as_escape(run.machine)))
        return to_the_end()


def _standard_input(in_window: bool) -> StandardInput | None:
    """With a window open, a terminal is left to the shell."""
    try:
        return None if in_window and sys.stdin.isatty() else StandardInput(sys.stdin.fileno())
    except (AttributeError, OSError, ValueError):  # it is closed, or is not a real file
        return None


@contextmanager
def _signals_as_interrupts() -> Iterator[list[int]]:
    """Being told to end is treated like Ctrl-C, so that open files and the screenshot are still written."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    with ExitStack() as cleanup:
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                cleanup.enter_context(_handling(getattr(signal, name), interrupt))
        yield received


@contextmanager
def _handling(number: int, handler: Callable[[int, object], None]) -> Iterator[None]:
    """Only the main thread may handle signals, and one that is being ignored, as under nohup, stays so."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(number) == signal.SIG_IGN:
        yield
        return
    usual = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, usual)


def _ctrl_c_as_escape(machine: Machine) -> Callable[[int, object], None]:
    """At the prompt, Ctrl-C stops the program and not BASIC. A program can trap that, so three in a second quit."""
    times: list[float] = []

    def interrupt(number: int, frame: object) -> None:
        times.append(time.monotonic())
        if len(times) >= 3 and times[-1] - times[-3] < 1:
            raise KeyboardInterrupt
        # A signal can arrive while this thread holds the lock that posting needs.
        threading.Thread(target=machine.interrupts.post, args=[machine.keyboard.set_escape]).start()

    return interrupt
