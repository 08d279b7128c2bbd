"""Puts together the machine and host that the options ask for."""

import signal
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from interpreter.session.command_run import CommandRun
from interpreter.session.opening import Found, find_program, settings_for
from interpreter.session.options import Options
from interpreter.session.outcome import Status
from interpreter.session.program import Host
from interpreter.session.signals import ctrl_c_as_escape, handling, signals_as_interrupts
from interpreter.source.listing import UNTITLED, Listing, LoadError
from interpreter.tools.error_report import printable
from riscos.host import DiscardedText, NoDisplay, ScriptedKeys, StandardInput, TextOutput, WindowedRun


def launch(options: Options) -> int:
    with signals_as_interrupts() as received:
        status = _launch(options)
    return 128 + received[0] if received else status


def _launch(options: Options) -> int:
    try:
        if options.examples:
            from interpreter.session.examples import examples_text

            print(examples_text())
            return Status.ENDED.value
        window = None if options.headless else _connect_to_display()
        found = Found(Listing(UNTITLED, []), Path.cwd())
        if options.file is not None:
            found = find_program(options.file, options.run, can_choose=window is not None)
        return int(_run(options, found, window))
    except LoadError as error:
        _notify(f"cannot load {options.file or 'BASIC'}: {error}")
        return Status.UNUSABLE.value
    except KeyboardInterrupt:
        return Status.INTERRUPTED.value


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _notify(message: str) -> None:
    _tell("riscbasic: " + "\n".join(map(printable, message.split("\n"))))


def _connect_to_display() -> WindowedRun | None:
    try:
        return WindowedRun()
    except NoDisplay as reason:
        _notify(f"running headless, since a window cannot be opened: {reason}")
        return None


def _run(options: Options, found: Found, window: WindowedRun | None) -> int:
    settings = settings_for(
        found,
        options.root,
        options.mode,
        1 if options.monitor is None else options.monitor,
        options.memory or 16,
        options.machine,
        options.speed or ("auto" if window else "max"),
    )
    command_line = " ".join([settings.command_line, *options.arguments])
    settings = replace(settings, command_line=command_line)
    typed = _standard_input(in_window=window is not None)
    text = DiscardedText() if window or sys.stdout is None else TextOutput(sys.stdout.buffer)
    host = Host(ScriptedKeys(typed, live_keyboard=window is not None), text, _notify, is_watched=window is not None)
    run = CommandRun(found.listing, settings, options.seed, host, _tell, options.fast_path or "auto", found.start)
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
            return window.run(run.machine, f"{found.title} - riscbasic", to_the_end)
        if only_prompt and at_terminal:
            cleanup.enter_context(handling(signal.SIGINT, ctrl_c_as_escape(run.machine)))
        return to_the_end()


def _standard_input(in_window: bool) -> StandardInput | None:
    """With a window open, a terminal is left to the shell."""
    try:
        return None if in_window and sys.stdin.isatty() else StandardInput(sys.stdin.fileno())
    except (AttributeError, OSError, ValueError):  # it is closed, or is not a real file
        return None
