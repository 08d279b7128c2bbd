"""The SWIs for open files."""

from typing import TYPE_CHECKING

from riscos.errors import NotEmulated
from riscos.files.channels import Access
from riscos.files.fs_control import return_name
from riscos.swi_table import Registers, swi

if TYPE_CHECKING:
    from riscos.machine import Machine

_ERROR_IF_ABSENT = 0x08
_FILING_SYSTEM_NUMBER, _DFS_NUMBER = 0x99, 4


@swi(0x09, "OS_Args")
def arguments(machine: "Machine", r: Registers) -> None:
    if r[:2] == [0, 0]:
        r[0] = _DFS_NUMBER if machine.files.is_dfs else _FILING_SYSTEM_NUMBER
        return
    if r[:2] == [255, 0]:
        machine.files.channels.flush_all()
        return
    channel = machine.files.channels[r[1]]
    match r[0]:
        case 0:
            r[2] = channel.pointer
        case 1:
            channel.seek(r[2])
        case 2 | 4:
            r[2] = len(channel.content)
        case 3:
            channel.resize(r[2])
        case 5:
            r[2] = -channel.at_end
        case 6:
            r[2] = max(r[2], len(channel.content))
        case 7:
            return_name(machine, r, channel.full_name)
        case 254:
            r[0], r[2] = (
                Access.READ.value if channel.access == Access.READ else Access.UPDATE.value,
                _FILING_SYSTEM_NUMBER,
            )
        case 255:
            channel.flush()
        case _:
            raise NotEmulated(f"OS_Args {r[0]}")


@swi(0x0A, "OS_BGet")
def get_byte(machine: "Machine", r: Registers) -> None:
    byte = machine.files.channels[r[1]].read_byte()
    r.carry = byte is None
    r[0] = 254 if byte is None else byte


@swi(0x0B, "OS_BPut")
def put_byte(machine: "Machine", r: Registers) -> None:
    machine.files.channels[r[1]].write(bytes([r[0] & 0xFF]))


@swi(0x0D, "OS_Find")
def find(machine: "Machine", r: Registers) -> None:
    if r[0] & 0xC0:
        name = machine.memory.read_string(r[1])
        r[0] = machine.files.open(name, Access(r[0] & 0xC0), must_exist=bool(r[0] & _ERROR_IF_ABSENT))
    else:
        machine.files.channels.close(r[1])
