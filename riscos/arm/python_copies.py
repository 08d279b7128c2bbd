"""Python for an LDM and an STM of the same registers, which is how a program copies a sprite or a screen."""

from collections.abc import Sequence

from riscos.arm.instruction import (
    ALWAYS,
    BEFORE,
    IMMEDIATE,
    LOAD,
    PC,
    UP,
    WITH_STATUS,
    WRITE_BACK,
    Instruction,
    Kind,
)
from riscos.arm.python_transfers import block_transfer, is_readable, is_writable


def _is_plain(instruction: Instruction) -> bool:
    """An unconditional transfer upwards from its base, of registers other than that and R15."""
    return (
        instruction.kind is Kind.BLOCK_TRANSFER
        and instruction.condition == ALWAYS
        and instruction.word & (UP | BEFORE | WITH_STATUS | 1 << PC | 1 << instruction.rn) == UP
        and instruction.rn != PC
    )


def starts_with_copy(instructions: Sequence[Instruction]) -> bool:
    if len(instructions) < 2 or not (_is_plain(load := instructions[0]) and _is_plain(store := instructions[1])):
        return False
    return load.has(LOAD) and not store.has(LOAD) and load.listed == store.listed and load.rn != store.rn


def _are_loaded_again(registers: set[int], later: Sequence[Instruction]) -> bool:
    """Only steps of the addresses may come in between."""
    for each in later:
        if each.kind is not Kind.DATA or not each.has(IMMEDIATE) or each.rd == PC or each.rn in registers:
            return _is_plain(each) and each.has(LOAD) and registers <= set(each.listed)
    return False


def copy(instructions: Sequence[Instruction]) -> list[str]:
    """For the first two. The bytes go across in one piece, and into the registers only if those may be read."""
    load, store, *later = instructions
    source, destination, count = f"r{load.rn}", f"r{store.rn}", len(load.listed)
    lines = [f"a, t = {source} + {4 * count}, {destination} + {4 * count}"]
    if not _are_loaded_again(set(load.listed), later):
        lines.append(f"{', '.join(f'r{number}' for number in load.listed)}, = unpack{count}(data, {source})")
    lines.append(f"data[{destination}:t] = data[{source}:a]")
    lines += [f"r{each.rn} = {end}" for each, end in ((load, "a"), (store, "t")) if each.has(WRITE_BACK)]
    return [
        f"if {is_readable(source)} and {is_writable(destination)} and not ({source} | {destination}) & 3:",
        *(f" {line}" for line in lines),
        "else:",
        *(f" {line}" for line in block_transfer(load) + block_transfer(store)),
    ]
