"""The one address space, laid out as on RISC OS."""

import mmap
import re
import struct
from dataclasses import dataclass
from typing import Protocol

from riscos.errors import RiscOSError, buffer_overflow

MEGABYTE = 1 << 20
APPLICATION_START = 0x8000
MAX_APPLICATION_MB = 23
MODULE_AREA_START = 0x1800000
MODULE_AREA_END = MODULE_AREA_START + MEGABYTE
SYSTEM_HEAP_START = 0x1C00000
SYSTEM_HEAP_END = SYSTEM_HEAP_START + 0x10000
SYSTEM_SPRITES_START = 0x1E00000
SCREEN_START = 0x1F00000
SCREEN_END = 0x2000000
DYNAMIC_AREAS_START = 0x2100000
MOST_DYNAMIC_AREAS, LARGEST_DYNAMIC_AREA = 4, 16 * MEGABYTE

# In the system heap.
ERROR_BLOCK = SYSTEM_HEAP_START
START_TIME = ERROR_BLOCK + 0x100
COMMAND_LINE = START_TIME + 0x100
TERRITORY_TABLES = COMMAND_LINE + 0x400
CHANGED_BOX = TERRITORY_TABLES + 0x800
MEMC_CONTROL = CHANGED_BOX + 0x100
RETURN_TO_SYSTEM = MEMC_CONTROL + 4  # the R14 of ARM code that the system calls
# One for each privileged mode, and one for the routines that SWIs call.
SYSTEM_STACKS, SYSTEM_STACK_SIZE = MEMC_CONTROL + 0x100, 0x1000
_LOANS = SYSTEM_STACKS + 4 * SYSTEM_STACK_SIZE

END_OF_LINE = re.compile(rb"[\0\n\r]")
END_OF_TEXT = re.compile(rb"\0")
_WORD = struct.Struct("<i")
_CONTROL_CHARACTER = re.compile(rb"[\x00-\x1f]")


def signed(value: int) -> int:
    """The low 32 bits of a number, as a register holds them."""
    return ((value + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def signed16(value: int) -> int:
    return ((value + 0x8000) & 0xFFFF) - 0x8000


class LowMemory(Protocol):
    """Something that shows through the addresses below the application, as a BBC Micro's screen does."""

    def before_read(self, address: int, length: int) -> None: ...

    def after_write(self, address: int, length: int) -> None: ...


@dataclass
class DynamicArea:
    start: int
    size: int
    limit: int
    flags: int
    name: bytes


class Memory:
    """Checked access for programs. Code that has checked a whole block may then use `data` directly."""

    def __init__(self, application_size: int) -> None:
        self.data = mmap.mmap(-1, DYNAMIC_AREAS_START + MOST_DYNAMIC_AREAS * LARGEST_DYNAMIC_AREA)
        self.application_end = APPLICATION_START + application_size
        self._areas = (
            (0, self.application_end),
            (SCREEN_START, SCREEN_END),
            (MODULE_AREA_START, MODULE_AREA_END),
            (SYSTEM_SPRITES_START, SCREEN_START),
            (SYSTEM_HEAP_START, SYSTEM_HEAP_END),
        )
        self.dynamic_areas: dict[int, DynamicArea] = {}
        self._next_loan = _LOANS
        self.low_memory: LowMemory | None = None

    def check(self, address: int, length: int) -> int:
        """Raises a data abort unless the block is mapped. Returns the end of the area that holds it."""
        for start, end in self._areas:
            if start <= address <= address + length <= end:
                return end
        for area in self.dynamic_areas.values():
            if area.start <= address <= address + length <= area.start + area.size:
                return area.start + area.size
        is_just_above_himem = 0 <= address - self.application_end < APPLICATION_START
        advice = "; a BBC Micro has its screen at HIMEM, so try --machine bbc" if is_just_above_himem else ""
        raise RiscOSError(
            signed(0x80000002),
            f"Internal error: abort on data transfer at &{address & 0xFFFFFFFF:08X}",
            f"there is no memory at that address{advice}",
        )

    def read_byte(self, address: int) -> int:
        if APPLICATION_START <= address < self.application_end or SCREEN_START <= address < SCREEN_END:
            return self.data[address]
        return self.read(address, 1)[0]

    def write_byte(self, address: int, value: int) -> None:
        if APPLICATION_START <= address < self.application_end or SCREEN_START <= address < SCREEN_END:
            self.data[address] = value & 0xFF
        else:
            self.write(address, bytes([value & 0xFF]))

    def read_word(self, address: int) -> int:
        if APPLICATION_START <= address <= self.application_end - 4 or SCREEN_START <= address <= SCREEN_END - 4:
            word: int = _WORD.unpack_from(self.data, address)[0]
            return word
        return self.read_words(address, 1)[0]

    def write_word(self, address: int, value: int) -> None:
        if APPLICATION_START <= address <= self.application_end - 4 or SCREEN_START <= address <= SCREEN_END - 4:
            _WORD.pack_into(self.data, address, signed(value))
        else:
            self.write_words(address, value)

    def read_words(self, address: int, count: int) -> tuple[int, ...]:
        block = self.read(address, 4 * count)
        return struct.unpack(f"<{count}i", block)

    def write_words(self, address: int, *values: int) -> None:
        self.write(address, struct.pack(f"<{len(values)}i", *map(signed, values)))

    def read(self, address: int, length: int) -> bytes:
        self.check(address, length)
        if address < APPLICATION_START and self.low_memory:
            self.low_memory.before_read(address, length)
        return self.data[address : address + length]

    def read_up_to(self, address: int, length: int) -> bytes:
        """As many of these bytes as are mapped, for data whose end is not yet known."""
        return self.data[address : min(address + length, self.check(address, 1))]

    def write(self, address: int, block: bytes) -> None:
        self.check(address, len(block))
        self.data[address : address + len(block)] = block
        if address < APPLICATION_START and self.low_memory:
            self.low_memory.after_write(address, len(block))

    def lend(self, text: bytes) -> int:
        """Puts zero-terminated text where a program can read it for a while, and returns the address."""
        text = text[:4096]
        if self._next_loan + len(text) >= SYSTEM_HEAP_END:
            self._next_loan = _LOANS
        address = self._next_loan
        self._next_loan = self.write_string(address, text) + 1
        return address

    def read_string(self, address: int, end: re.Pattern[bytes] = _CONTROL_CHARACTER) -> bytes:
        """The text up to the first control character, which is how the OS takes names and commands."""
        limit = self.check(address, 1)
        found = end.search(self.data, address, limit)
        return self.data[address : found.start() if found else limit]

    def write_string(self, address: int, text: bytes, room: int | None = None) -> int:
        """Writes zero-terminated text, and returns the address of the zero."""
        if room is not None and len(text) >= room:
            raise buffer_overflow()
        self.write(address, text + b"\0")
        return address + len(text)
