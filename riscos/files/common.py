"""What a folder of the host and a disc have in common as filing systems."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from riscos.alphabet import to_unicode
from riscos.commands.variables import SystemVariables
from riscos.errors import RiscOSError
from riscos.files.catalogue import BASIC, BASIC_TEXT, DATA, Addresses, Entry, ObjectType, is_tokenised
from riscos.files.channels import Access, Channels
from riscos.files.host_errors import host_errors

FILING_SYSTEM_NAME, DISC_NAME = "HostFS", "HostFS"
_FILING_SYSTEMS = ("hostfs", "adfs", "dfs", "disc", "ram", "scsi", "idefs", "net")
_DEEPEST_PATH_VARIABLE = 4


class Files(ABC):
    """Files by their RISC OS names."""

    is_dfs = False
    title, boot_option = DISC_NAME, 0

    def __init__(self, variables: SystemVariables) -> None:
        self._variables = variables
        self.channels = Channels()

    @abstractmethod
    def entry(self, raw_name: bytes) -> Entry: ...

    @abstractmethod
    def load(self, raw_name: bytes) -> bytes: ...

    @abstractmethod
    def save(self, raw_name: bytes, content: bytes, kind: int | Addresses) -> None:
        """`kind` is a file type, or load and exec addresses."""

    @abstractmethod
    def set_entry(self, raw_name: bytes, addresses: Addresses | None = None, attributes: int | None = None) -> None: ...

    @abstractmethod
    def delete(self, raw_name: bytes) -> Entry:
        """Returns what was there, which may be nothing."""

    @abstractmethod
    def make_directory(self, raw_name: bytes) -> None: ...

    @abstractmethod
    def rename(self, raw_old: bytes, raw_new: bytes) -> None: ...

    @abstractmethod
    def catalogue(self, raw_name: bytes, pattern: str = "*") -> list[tuple[str, Entry]]: ...

    @abstractmethod
    def change_directory(self, raw_name: bytes, library: bool = False) -> None: ...

    @abstractmethod
    def change_drive(self, drive: str) -> None: ...

    @abstractmethod
    def full_name(self, raw_name: bytes) -> str: ...

    @abstractmethod
    def open(self, raw_name: bytes, access: Access, must_exist: bool = False) -> int:
        """Returns a handle, or 0 if there is no such file to read or update."""

    def is_file(self, raw_name: bytes) -> bool:
        return self.entry(raw_name).kind == ObjectType.FILE

    def is_program(self, raw_name: bytes) -> bool:
        """A BBC Micro's files have no type, so its programs are known by their content."""
        file_type = self.entry(raw_name).addresses.file_type
        return file_type in (BASIC, BASIC_TEXT) or is_tokenised(self.load(raw_name)[:260])

    def set_type(self, raw_name: bytes, file_type: int) -> None:
        old = self.entry(raw_name).addresses
        has_date = old.file_type is not None and not old.is_from_bbc_micro
        self.set_entry(raw_name, Addresses.typed(file_type, old.date if has_date else 0))

    def stamp(self, raw_name: bytes, date: int) -> None:
        file_type = self.entry(raw_name).addresses.file_type
        self.set_entry(raw_name, Addresses.typed(DATA if file_type is None else file_type, date))

    @contextmanager
    def _named(self, raw_name: bytes) -> Iterator[str]:
        """The name with its variables expanded. Any error meanwhile is explained in terms of it."""
        name = to_unicode(self._variables.translate(raw_name)).strip()
        try:
            with host_errors(name):
                yield name
        except RiscOSError as error:
            if unset := self._variables.unset_within(raw_name):
                error.hint = f"{unset[0]} is not set; an application's !Run file usually sets it"
            raise

    def _along_paths(self, name: str, depth: int = 0) -> list[str]:
        """`Game:Pic` is looked for after each of the prefixes that Game$Path lists."""
        system, colon, rest = name.partition(":")
        if not (colon and system) or "." in system or system.startswith("-"):
            return [name]
        prefixes = self._variables.get(f"{system}$Path")
        if prefixes is not None and depth < _DEEPEST_PATH_VARIABLE:
            names = [prefix.strip() + rest for prefix in to_unicode(prefixes).split(",")[:8]]
            return [choice for each in names for choice in self._along_paths(each.rstrip(".") or "@", depth + 1)]
        if system.lower() not in _FILING_SYSTEMS:
            raise RiscOSError(248, f"Filing system or path {system}: not present")
        return [rest or "@"]
