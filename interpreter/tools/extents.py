"""Which routine each line of a listing belongs to, going by the text alone."""

import re

from interpreter.source.keywords import KEYWORD_OF_TOKEN
from interpreter.source.listing import SourceLine
from interpreter.syntax.parser import parse_line

_DEFINITION = re.compile(rb" *\xdd *([\xa4\xf2])([\w`]+)")


def defined_name(line: SourceLine) -> str | None:
    found = _DEFINITION.match(line.body)
    return KEYWORD_OF_TOKEN[found[1]] + found[2].decode() if found else None


def routine_of_each(lines: list[SourceLine]) -> list[str | None]:
    """A routine runs from its DEF to its last way out before the next, or with none all the way to the next."""
    owners: list[str | None] = [None] * len(lines)
    starts = [index for index, line in enumerate(lines) if defined_name(line)]
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=False):
        end = next((at + 1 for at in reversed(range(start, limit)) if _leaves_routine(lines[at])), limit)
        owners[start:end] = [defined_name(lines[start])] * (end - start)
    return owners


def _leaves_routine(line: SourceLine) -> bool:
    return any(node.rule in ("endproc", "result") for node, _ in parse_line(line.body))
