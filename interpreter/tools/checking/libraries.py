"""The libraries that a program loads, whose routines and variables it shares."""

import re
from collections.abc import Callable

from interpreter.source.listing import Listing
from interpreter.tools.checking.findings import Finding
from interpreter.tools.checking.parsed import ParsedProgram, Statement, constant_text
from riscos import RiscOSError

_INSTALL = re.compile(rb'(?:\xc7\x9f|\xc8\x9a) *(?:"([^"]*)" *(?::|$))?')
_MOST_LIBRARIES = 100


class Scope:
    """A program with its libraries. It is not complete if one could not be read, or if it is itself a library."""

    def __init__(self, program: ParsedProgram, read: Callable[[bytes], Listing]) -> None:
        self.program = program
        self.programs = [program]
        self.findings: list[Finding] = []
        self.is_complete = not program.is_library
        tried: set[bytes] = set()
        for each in self.programs:
            for statement, name in _loads(each):
                problem = "which library this loads is known only when it runs" if name is None else ""
                if name is not None and name not in tried and len(tried) < _MOST_LIBRARIES:
                    tried.add(name)
                    try:
                        self.programs.append(ParsedProgram(read(name)))
                    except RiscOSError as error:
                        problem = f"this library cannot be read: {error.message}"
                self.is_complete &= not problem
                if problem and each is program:
                    self.findings.append(statement.finding(problem, is_error=False))
        self.definitions = {name: header for each in self.programs[::-1] for name, header in each.definitions.items()}


def _loads(program: ParsedProgram) -> list[tuple[Statement, bytes | None]]:
    loads: list[tuple[Statement, bytes | None]] = []
    for statement in program.statements:
        if statement.node.rule in ("library", "overlay"):
            text = constant_text(statement.node.children[0])
            loads.append((statement, None if text is None else text.encode("latin-1")))
        elif install := _INSTALL.match(statement.body, statement.start):
            loads.append((statement, install[1]))
    return loads
