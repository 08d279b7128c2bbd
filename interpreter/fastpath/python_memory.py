"""Indirection in Python. The application's memory and the screen are used directly, and the rest through Memory."""

import struct

from interpreter.fastpath.python_code import Code, between, once
from interpreter.fastpath.python_names import Names
from interpreter.runtime.places import Indirection
from interpreter.runtime.values import Kind, Value
from riscos import APPLICATION_START, SCREEN_END, SCREEN_START, Memory, signed

_WORD = struct.Struct("<i")
_read_word, _write_word = _WORD.unpack_from, _WORD.pack_into


class Cells:
    """Memory as a list that is indexed by address, for a RETURN parameter to be stored in."""

    __slots__ = ("_data", "_last_word", "_memory", "_write")

    def __init__(self, target: Indirection) -> None:
        self._memory, self._data, self._write = target.memory, target.memory.data, target.access.write
        self._last_word = target.memory.application_end - 4 if self._write is Memory.write_word else 0

    def __setitem__(self, address: int, value: Value) -> None:
        if address <= self._last_word and address >= APPLICATION_START:
            _write_word(self._data, address, value)
        else:
            self._write(self._memory, signed(address), value)


def _in_plain_memory(target: Indirection, address: Code, first: str, later: str, size: int) -> str:
    """The test, which is empty if it is sure to pass."""
    tests: list[str] = []
    for start, end in ((APPLICATION_START, target.memory.application_end - size), (SCREEN_START, SCREEN_END - size)):
        if start <= address.low and address.high <= end:
            return ""
        if start <= address.high and address.low <= end:
            low, high = start - 1 if address.low < start else None, end + 1 if address.high > end else None
            tests.append(between(later if tests else first, later, low, high))
    return " or ".join(tests) or f"{first} < {address.low}"


def read_memory(target: Indirection, address: Code, names: Names) -> Code:
    """The address need not be wrapped, since one that needs wrapping is not in plain memory either."""
    read, data, (first, later) = target.access.read, names.of(target.memory.data), once(address, names)
    slow = f"{names.of(read)}({names.of(target.memory)}, {names.of(signed)}({{}}))"
    if read is Memory.read_byte:
        size, quick, code = 1, f"{data}[{{}}]", Code("", Kind.INTEGER, low=0, high=255)
    elif read is Memory.read_word:
        size, quick, code = 4, f"{names.of(_read_word)}({data}, {{}})[0]", Code("", Kind.INTEGER)
    else:
        return Code(slow.format(address.text), target.kind)
    if test := _in_plain_memory(target, address, first, later, size):
        return code._replace(text=f"({quick.format(later)} if {test} else {slow.format(later)})")
    return code._replace(text=quick.format(address.text), is_safe=address.is_safe)


def is_sure_to_be_plain(target: Indirection, address: Code) -> bool:
    return target.access.write in (Memory.write_byte, Memory.write_word) and not _in_plain_memory(
        target, address, "", "", 4
    )


def write_memory(target: Indirection, address: Code, value: Code, names: Names) -> list[str]:
    """The address and the value must be simple, unless the address is sure to be plain."""
    write, data, at = target.access.write, names.of(target.memory.data), address.text
    slow = f"{names.of(write)}({names.of(target.memory)}, {names.of(signed)}({at}), {value.text})"
    if write is Memory.write_byte:
        size, quick = 1, f"{data}[{at}] = {value.text}" + " & 255" * (value.low < 0 or value.high > 255)
    elif write is Memory.write_word:
        size, quick = 4, f"{names.of(_write_word)}({data}, {at}, {value.text})"
    else:
        return [slow]
    test = _in_plain_memory(target, address, at, at, size)
    return [f"if {test}: {quick}", f"else: {slow}"] if test else [quick]
