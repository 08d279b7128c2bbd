"""A program as it was loaded: numbered lines of tokens."""

from typing import NamedTuple

HIGHEST_LINE_NUMBER = 65279
MOST_LINES = HIGHEST_LINE_NUMBER + 1
LARGEST_LISTING = 16 << 20
LONGEST_LINE = 4096
UNTITLED = "untitled"


class LoadError(Exception):
    """A file cannot be taken as a program. The message names the cause."""


class SourceLine(NamedTuple):
    number: int
    body: bytes
    file_line: int = 0  # where it stands in a text file, from 1
    as_written: str = ""


class Listing(NamedTuple):
    name: str
    lines: list[SourceLine]
    trailer: bytes = b""  # what followed the end of a tokenised program, often machine code
    notices: tuple[str, ...] = ()  # what the loader changed or left out, for the user
    left_out: tuple[SourceLine, ...] = ()  # numbered lines of the text that are not in the program


def check_line_count(count: int) -> None:
    if count > MOST_LINES:
        raise LoadError(f"it has more than the limit of {MOST_LINES:,} lines")


def numbered_in_order(lines: list[SourceLine]) -> list[SourceLine]:
    """Numbers lines by 10, or by 1 where that would not fit."""
    check_line_count(len(lines))
    step = 10 if len(lines) * 10 <= HIGHEST_LINE_NUMBER else 1
    first = step if len(lines) < MOST_LINES else 0
    return [line._replace(number=first + index * step) for index, line in enumerate(lines)]
