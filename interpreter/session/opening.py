"""Makes a Program from a file or from text."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from interpreter.loading.loader import load_listing
from interpreter.runtime.interpreter import Interpreter
from interpreter.session.program import Host, Program
from interpreter.source.listing import LARGEST_LISTING, Listing, LoadError
from riscos import MAX_APPLICATION_MB, MONITOR_TYPES, Settings, Speed, is_mode

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = _PACKAGE / "data" / "programs"
BUNDLED_PROGRAMS = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "programs"
MACHINES = ("archimedes", "bbc")
MEMORY_SIZES, SEEDS = range(1, MAX_APPLICATION_MB + 1), range(1, 2**31)

StrPath = str | os.PathLike[str]


class Found(NamedTuple):
    listing: Listing
    folder: Path  # the root, unless another is given
    start: Callable[[Interpreter], None] = Interpreter.run  # a disc is booted, and not simply run

    @property
    def title(self) -> str:
        return Path(self.listing.name).stem


def load(
    file: StrPath,
    *,
    root: StrPath | None = None,
    seed: int | None = None,
    mode: int | None = None,
    monitor: int = 1,
    memory: int = 16,
    machine: str | None = None,
) -> Program:
    """Loads a listing, or a bundled program by its name, or raises LoadError. The options are the command line's."""
    found = find_program(os.fspath(file))
    return Program(found.listing, settings_for(found, root, mode, monitor, memory, machine), _checked(seed), Host())


def loads(
    source: str | bytes,
    *,
    root: StrPath | None = None,
    seed: int | None = None,
    mode: int | None = None,
    monitor: int = 1,
    memory: int = 16,
    machine: str | None = None,
) -> Program:
    """Like `load`, from a listing's text or a file's bytes. The root is by default the current folder."""
    content = source.encode(errors="replace") if isinstance(source, str) else source
    found = Found(load_listing("listing", content), Path.cwd())
    return Program(found.listing, settings_for(found, root, mode, monitor, memory, machine), _checked(seed), Host())


def settings_for(
    found: Found,
    root: StrPath | None,
    mode: int | None,
    monitor: int,
    memory: int,
    machine: str | None,
    speed: Speed = "max",
) -> Settings:
    if machine is None:
        machine = "bbc" if _suits_bbc_micro(found, speed) else "archimedes"
    if mode is None:
        mode = 7 if machine == "bbc" else 12
    for is_good, problem in (
        (root is None or Path(root).is_dir(), f"the root, {root}, is not a folder"),
        (machine in MACHINES, f"the machine is {' or '.join(MACHINES)}"),
        (is_mode(mode), f"RISC OS 3 has no mode {mode}"),
        (monitor in MONITOR_TYPES, f"the monitor type is 0 to {MONITOR_TYPES[-1]}"),
        (memory in MEMORY_SIZES, f"the memory is 1 to {MAX_APPLICATION_MB} MB"),
    ):
        if not is_good:
            raise ValueError(problem)
    return Settings(
        root=found.folder if root is None else Path(root),
        guard_root=root is None and _is_home_or_above(found.folder),
        mode=mode,
        monitor=monitor,
        memory_mb=memory,
        is_bbc_micro=machine == "bbc",
        command_line=f'BASIC -quit "{Path(found.listing.name).name}"',
        speed=speed,
    )


def _suits_bbc_micro(found: Found, speed: Speed) -> bool:
    """A listing is judged only where its period's speed was asked for, so that other runs do not depend on a guess."""
    if speed not in ("auto", "bbc"):
        return False
    from interpreter.loading.bbc_micro import is_for_bbc_micro

    return is_for_bbc_micro(found.listing)


def _checked(seed: int | None) -> int | None:
    if seed is not None and not (isinstance(seed, int) and seed in SEEDS):
        raise ValueError(f"the seed is a whole number from 1 to {SEEDS[-1]}")
    return seed


def find_program(name: str, run: str | None = None, can_choose: bool = False) -> Found:
    """A file of that name comes before a bundled program.

    `run` names a program in a disc image, archive or application. `can_choose` allows a catalogue to be shown instead.
    """
    if run is not None:
        raise LoadError("it is not a disc image, archive or application, so there is no program in it to pick")
    try:
        path = Path(name)
        bundled = {program.stem.lower(): program for program in BUNDLED_PROGRAMS.glob("*.bas")}
        bare_name = name.lower().removesuffix(".bas")
        if bare_name in bundled and not path.is_file():
            return Found(_read(bundled[bare_name].name, bundled[bare_name]), Path.cwd())
        if not path.exists():
            names = ", ".join(sorted(program.stem for program in bundled.values()))
            raise LoadError("there is no such file" + (f" (bundled programs: {names})" if path.name == name else ""))
        if path.is_dir():
            raise LoadError("it is a folder")
        # A pipe has no folder of its own.
        return Found(_read(name, path), path.absolute().parent if path.resolve().is_file() else Path.cwd())
    except OSError as error:
        raise LoadError(error.strerror or str(error)) from None


def _read(name: str, path: Path) -> Listing:
    with path.open("rb") as file:
        return load_listing(name, file.read(LARGEST_LISTING + 1))


def _is_home_or_above(folder: Path) -> bool:
    try:
        return Path.home().resolve().is_relative_to(folder.resolve())
    except RuntimeError:  # the account has no home folder
        return folder.resolve() == Path(folder.resolve().anchor)
