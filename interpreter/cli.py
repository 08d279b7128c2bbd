"""The command line: options in, exit status out."""

import argparse
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from interpreter.runtime.hot_spots import PATIENCE
from interpreter.session.launch import Options, launch
from interpreter.session.opening import MACHINES, MEMORY_SIZES, SEEDS
from riscos import MONITOR_TYPES, SPEED_NAMES, Speed, is_mode
from riscos.host import KeyScriptError, Step, parse_key_script

_EPILOG = """\
keys: plain text, {Return} {Space} {F1} {Escape} {wait 50} {down Z} {up Z} {click X,Y} {shot F.png} {quit}
exit status: 0 ended, 1 BASIC error, 2 bad options or file, 3 out of keys, 124 time limit, 130 Escape or Ctrl-C"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the `riscbasic` command with these arguments, by default the process's, and returns its exit status."""
    try:
        options = _parser().parse_args(arguments)
    except SystemExit as stop:
        return int(stop.code or 0)
    return launch(Options(**vars(options)))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="riscbasic",
        usage="%(prog)s [options] [FILE [ARG ...]]",
        description="Runs a BBC BASIC V program on an emulated RISC OS 3. Try: riscbasic PokerDice",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="a listing or a bundled program; with none, the > prompt"
    )
    words = parser.add_argument("arguments", metavar="ARG", nargs=argparse.REMAINDER, help="passed on to the program")
    words.required = False
    parser.add_argument("--version", action=_Version, nargs=0, default=argparse.SUPPRESS, help="show the version")

    add = parser.add_argument_group("the machine").add_argument
    add("--mode", type=_mode, metavar="N", help="the screen mode to start in (12, or 7 for bbc)")
    add("--machine", choices=MACHINES, default=MACHINES[0], help="bbc suits a BBC Micro's listing")
    add("--monitor", type=_within(MONITOR_TYPES), default=1, metavar="N", help="0 TV, 1 multisync (default), 3 VGA")
    add(
        "--memory",
        type=_within(MEMORY_SIZES),
        default=16,
        metavar="MB",
        help="for the program (16)",
    )
    add("--speed", type=_speed, metavar="S", help="auto, max, arm2, bbc, or a multiple of arm2")
    add("--root", type=_folder, metavar="DIR", help="the only folder that the program can reach (FILE's own)")

    add = parser.add_argument_group("unattended runs").add_argument
    add("--headless", action="store_true", help="no window: text goes to stdout, and keys come from stdin")
    add("--keys", type=_key_script, default=[], metavar="SCRIPT", help="keys to type")
    add("--screenshot", type=_new_file, metavar="F.png", help="save the screen on exit")
    add("--seed", type=_within(SEEDS), metavar="N", help="make the run repeatable")
    add("--timeout", type=_seconds, metavar="S", help="stop after S seconds")
    add("--fast-path", choices=PATIENCE, default="auto", help="when to translate loops to Python (auto)")
    return parser


class _Version(argparse.Action):
    """Looks the version up only when asked, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *unused: Any, **also_unused: Any) -> None:
        from importlib.metadata import version

        print("riscbasic", version("riscbasic"))
        parser.exit()


def _within(allowed: range) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or len(text) > 10 or int(text) not in allowed:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return whole_number


def _mode(text: str) -> int:
    if not is_mode(number := _within(range(256))(text)):
        raise argparse.ArgumentTypeError(f"RISC OS 3 has no mode {number}")
    return number


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds above 0")


def _speed(text: str) -> Speed:
    if text.lower() in SPEED_NAMES:
        return text.lower()
    try:
        if 0.001 <= float(text) <= 1_000_000:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"'{text}' is not {', '.join(SPEED_NAMES)}, or a multiple of arm2 from 0.001 to 1000000"
    )


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"'{text}' is not a folder")
    return Path(text)


def _new_file(text: str) -> Path:
    path = Path(text).absolute()
    if path.is_dir() or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(
            f"'{text}' is a folder" if path.is_dir() else f"there is no folder for '{text}'"
        )
    return path


def _key_script(text: str) -> list[Step]:
    try:
        return parse_key_script(text)
    except KeyScriptError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
