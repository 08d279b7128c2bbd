"""The built-in functions that ask the operating system, and have to reshape its answer."""

from interpreter.runtime.values import LONGEST_STRING
from riscos import Machine, Registers, signed

_END_OF_FILE_BYTE = 254
_READ_KEY, _READ_BUFFER = 129, 128


def time(machine: Machine) -> int:
    return signed(machine.system_timer.read())


def inkey(machine: Machine, argument: int) -> int:
    """Waits that many centiseconds for a key, or with a negative argument tests one key."""
    r = machine.os_byte(Registers((_READ_KEY, argument & 0xFF, argument >> 8 & 0xFF)))
    return -1 if r[2] == 0xFF else r[1]


def inkey_string(machine: Machine, argument: int) -> bytes:
    code = inkey(machine, argument)
    return bytes([code]) if code >= 0 else b""


def adval(machine: Machine, argument: int) -> int:
    r = machine.os_byte(Registers((_READ_BUFFER, argument, argument >> 8)))
    return r[1] | r[2] << 8


def read_point(machine: Machine, x: int, y: int, part: int) -> int:
    """The colour is part 0 and the tint is part 1."""
    return (machine.vdu.graphics.read_point(x, y) or (-1, 0))[part]


def read_byte(machine: Machine, handle: int) -> int:
    byte = machine.files.channels[handle].read_byte()
    return _END_OF_FILE_BYTE if byte is None else byte


def read_line(machine: Machine, handle: int) -> bytes:
    channel, line = machine.files.channels[handle], bytearray()
    while len(line) < LONGEST_STRING and (byte := channel.read_byte()) is not None and byte not in b"\n\r":
        line.append(byte)
    return bytes(line)
