"""Open files, by handle."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

from riscos.errors import RiscOSError
from riscos.files.host_errors import host_errors
from riscos.files.whole_files import LARGEST_FILE, disc_full

Place = tuple[str, ...]  # the parts of a path, the same however the object was named


class Access(IntEnum):
    """The values are OS_Find's."""

    READ = 0x40
    CREATE = 0x80
    UPDATE = 0xC0


@dataclass
class Channel:
    """An open file is held in memory, and the stored copy is replaced whole when it is closed."""

    name: str
    full_name: str
    place: Place
    access: Access
    store: Callable[[bytes], None]
    content: bytearray = field(default_factory=bytearray)
    changed: bool = False
    pointer: int = 0
    _met_end: bool = False

    @property
    def at_end(self) -> bool:
        return self.pointer >= len(self.content)

    def read_byte(self) -> int | None:
        """None at the end of the file, the first time; reading on is an error."""
        if not self.at_end:
            self.pointer += 1
            return self.content[self.pointer - 1]
        if self._met_end:
            raise RiscOSError(223, "End of file")
        self._met_end = True
        return None

    def write(self, block: bytes) -> None:
        end = self.pointer + len(block)
        self._prepare_change(end)
        self.content[self.pointer : end] = block
        self.pointer = end

    def seek(self, pointer: int) -> None:
        if pointer < 0 or (pointer > len(self.content) and self.access == Access.READ):
            raise RiscOSError(183, "Outside file")
        if pointer > len(self.content):
            self.resize(pointer)
        self.pointer = pointer
        self._met_end = False

    def resize(self, length: int) -> None:
        self._prepare_change(length)
        self.content[length:] = bytes(max(length - len(self.content), 0))
        self.pointer = min(self.pointer, length)

    def flush(self) -> None:
        if self.changed:
            with host_errors(self.name):
                self.store(bytes(self.content))
            self.changed = False

    def _prepare_change(self, length: int) -> None:
        if self.access == Access.READ:
            raise RiscOSError(193, "Not open for update")
        if not 0 <= length <= LARGEST_FILE:
            raise disc_full()
        self.changed = True
        self._met_end = False


class Channels:
    def __init__(self) -> None:
        self._open: dict[int, Channel] = {}

    def __getitem__(self, handle: int) -> Channel:
        if handle not in self._open:
            raise RiscOSError(222, "Handle is either illegal or has been closed")
        return self._open[handle]

    def add(self, channel: Channel) -> int:
        handle = next((handle for handle in range(255, 0, -1) if handle not in self._open), None)
        if handle is None:
            raise RiscOSError(192, "Too many open files")
        self._open[handle] = channel
        return handle

    def check_free(self, name: str, place: Place, access: Access) -> None:
        """A file may have many readers or one writer."""
        for other in self._open.values():
            if other.place == place and (access != Access.READ or other.access != Access.READ):
                raise RiscOSError(194, f"File '{name}' is already open")

    def is_open(self, handle: int) -> bool:
        return handle in self._open

    def any_within(self, folder: Place) -> bool:
        return any(channel.place[: len(folder)] == folder for channel in self._open.values())

    def close(self, handle: int) -> None:
        """Handle 0 closes every file."""
        if handle == 0:
            self.close_all()
        else:
            channel = self[handle]
            del self._open[handle]
            channel.flush()

    def close_all(self) -> None:
        try:
            self.flush_all()
        finally:
            self._open.clear()

    def flush_all(self) -> None:
        """One file that cannot be written does not cost the others their data."""
        failure = None
        for channel in self._open.values():
            try:
                channel.flush()
            except RiscOSError as error:
                failure = error
        if failure:
            raise failure
