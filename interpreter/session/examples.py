"""What `--examples` prints. A bundled program's second line is a REM that describes it."""

from pathlib import Path

from interpreter.session.opening import BUNDLED_PROGRAMS


def examples_text() -> str:
    """A line for each bundled program, and then how to run one and where to read it."""
    programs = sorted(BUNDLED_PROGRAMS.glob("*.bas"))
    width = max(len(program.stem) for program in programs)
    lines = [f"{program.stem:{width}}  {_description(program)}" for program in programs]
    return "\n".join(
        [*lines, "", "Run one by its name: riscbasic PokerDice", f"The listings are in {BUNDLED_PROGRAMS}"]
    )


def _description(program: Path) -> str:
    return program.read_text("latin-1").splitlines()[1].removeprefix("REM").strip()
