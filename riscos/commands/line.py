"""The command line interpreter: aliases, commands, and programs run by name."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from riscos.alphabet import from_unicode, to_unicode
from riscos.commands.declaring import Command, split_words
from riscos.errors import NotEmulated, RiscOSError, foreign_code
from riscos.files import catalogue
from riscos.files.catalogue import ObjectType

if TYPE_CHECKING:
    from riscos.machine import Machine

_COMMAND = re.compile(rb"([A-Za-z]*)(\.?) *(.*)", re.DOTALL)
_FILING_SYSTEM = re.compile(rb"^(?:-\w+-|(?:hostfs|adfs):(?=[A-Za-z]+(?: |$)))", re.IGNORECASE)
_PARAMETER = re.compile(rb"%(?:(\*?)(\d)|%)")
_DEEPEST = 32
_BBC_MICRO_MEMORY = 0x8000


def substitute(template: bytes, arguments: bytes, append_unused: bool) -> bytes:
    """%0 to %9 are the arguments, and %*n is all from the nth."""
    words, used = split_words(arguments), 0

    def parameter(found: re.Match[bytes]) -> bytes:
        nonlocal used
        if found[2] is None:
            return b"%"
        first = int(found[2])
        end = max(len(words), first) if found[1] else first + 1
        used = max(used, end)
        return b" ".join(words[first:end])

    text = _PARAMETER.sub(parameter, template)
    return b" ".join([text, *words[used:]]) if append_unused else text


class CommandLine:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._depth = 0
        self.environment = from_unicode(machine.settings.command_line)  # the command that started the program
        # Whatever runs programs on the machine puts itself here. It is given a file's name, and does not return.
        self.start_language: Callable[[bytes], None] | None = None

    def run(self, line: bytes) -> None:
        line = _FILING_SYSTEM.sub(b"", line.lstrip(b"* "))
        if not line or line.startswith(b"|"):
            return
        with self._nested():
            if line.startswith(b"/"):
                self.run_file(line[1:].lstrip())
            elif line.startswith(b"%") and not line.startswith(b"%."):
                self._run_unaliased(line[1:])
            elif not self._run_alias(self._alias_for(line.split(b" ")[0]), line.partition(b" ")[2]):
                self._run_unaliased(line)

    def run_file(self, line: bytes) -> None:
        """What happens depends on the file's type."""
        files, [word, *_] = self._machine.files, split_words(line) or [b""]
        arguments, word = line[len(word) :].strip(), word.strip(b'"')
        name = self._along_run_path(word)
        if files.entry(name).kind == ObjectType.DIRECTORY:
            name += b".!Run"
        entry = files.entry(name)
        if entry.kind != ObjectType.FILE:
            shown = to_unicode(word)
            raise RiscOSError(214, f"File '{shown}' not found", f"there is no such file, and riscbasic has no *{shown}")
        file_type, load = entry.addresses.file_type, entry.addresses.load
        if file_type is not None and self._run_alias(f"Alias$@RunType_{file_type:03X}", name + b" " + arguments):
            return
        if self.start_language and (files.is_program(name) or name.lower().endswith((b".bas", b"/bas"))):
            self.start_language(name)
        elif file_type == catalogue.OBEY:
            self.obey(name, arguments)
        elif entry.addresses.is_from_bbc_micro or load < _BBC_MICRO_MEMORY:
            raise foreign_code(f"'{to_unicode(name)}'")
        elif file_type in (catalogue.COMMAND, catalogue.TEXT):
            self._machine.keyboard.read_from(files.load(name))
        elif file_type in (None, catalogue.ABSOLUTE, catalogue.UTILITY):
            raise NotEmulated("ARM machine code")
        else:
            raise RiscOSError(0x400, "An application that loads a file of this type has not been found")

    def obey(self, name: bytes, arguments: bytes, echo: bool = False) -> None:
        files = self._machine.files
        script = files.load(name)
        self._machine.variables.set("Obey$Dir", from_unicode(files.full_name(name).rpartition(".")[0]))
        for line in script.splitlines():
            line = substitute(line, arguments, append_unused=False)
            if echo:
                self._machine.vdu.write(b"Obey: " + line + b"\n\r")
            if line.strip(b"* ").lower() == b"obey":
                return
            self.run(line)

    @contextmanager
    def _nested(self) -> Iterator[None]:
        self._machine.interrupts.service()
        if self._depth >= _DEEPEST:
            raise RiscOSError(0x1E1, "Expansion too complex")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def _alias_for(self, word: bytes) -> str:
        name = f"Alias${to_unicode(word)}"
        is_abbreviated = word.endswith(b".") and word[:-1].isalpha()
        found = self._machine.variables.matching(name[:-1] + "*") if is_abbreviated else []
        return found[0].name if found else name

    def _run_alias(self, variable: str, arguments: bytes) -> bool:
        expansion = self._machine.variables.get(variable)
        for line in [] if expansion is None else substitute(expansion, arguments, append_unused=True).splitlines():
            self.run(line)
        return expansion is not None

    def _run_unaliased(self, line: bytes) -> None:
        parts = _COMMAND.match(line)
        assert parts, "every part of the pattern is optional"
        found = _command_named(parts[1].decode().lower(), is_abbreviated=bool(parts[2]))
        # `*Game.Start` is a file in a directory, and `*L.Game` is a command and its file.
        if found and not (parts[2] and len(parts[1]) == len(found.name) and parts[3]):
            found.run(self._machine, parts[3].rstrip())
        else:
            self.run_file(line)

    def _along_run_path(self, word: bytes) -> bytes:
        files = self._machine.files
        prefixes = (self._machine.variables.get("Run$Path") or b"").split(b",")[:8]
        is_relative = word[:1] not in b"$&@%\\<:" and b":" not in word
        names = [prefix.strip() + word + end for prefix in prefixes if is_relative for end in (b"", b"/bas")]
        return next((name for name in names if files.entry(name).kind), word)


def _command_named(word: str, is_abbreviated: bool) -> Command | None:
    from riscos.commands.table import COMMANDS  # its commands need this module

    names = (command for command in COMMANDS if command.name.lower() == word)
    starts = (command for command in COMMANDS if is_abbreviated and command.name.lower().startswith(word))
    return next(names, None) or next(starts, None)
