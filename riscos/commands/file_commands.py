"""The commands for files."""

import re

from riscos.alphabet import from_unicode, to_unicode
from riscos.commands.declaring import Call, Command, command
from riscos.commands.numbers import whole_number
from riscos.commands.variable_commands import escaped
from riscos.dates import STANDARD_FORMAT, format_date
from riscos.errors import RiscOSError
from riscos.files import bulk
from riscos.files.catalogue import DATA, Addresses, Entry, ObjectType, bbc_address
from riscos.files.channels import Access
from riscos.files.file_types import type_name, type_number
from riscos.files.host_errors import not_found
from riscos.files.whole_files import blank_file

_SAVE = re.compile(rb"(\S+) *(\+?) *(\S+)(?: +(\S+))?(?: +(\S+))?")
_SPLIT_AT_PLUS = re.compile(rb"(?<=\w)\+")


@command("Load", "<filename> [address]")
def load(call: Call) -> None:
    files = call.machine.files
    content, addresses = files.load(call.word(0)), files.entry(call.word(0)).addresses
    if not call.word(1) and addresses.file_type is not None and not addresses.is_from_bbc_micro:
        raise RiscOSError(0x401, "No load address given", "a file with a type needs one, as in *Load Data 9000")
    call.machine.memory.write(bbc_address(call.number(1, 16) if call.word(1) else addresses.load), content)


@command("Save", "<filename> <start> [end|+length] [exec] [load] ...")
def save(call: Call) -> None:
    parts = _SAVE.fullmatch(_SPLIT_AT_PLUS.sub(b" +", call.rest(1)))
    if parts is None or len(call.rest(1).replace(b"+", b" ").split()) < 2:
        raise call.bad_syntax()
    start, end = whole_number(parts[1], 16), whole_number(parts[3], 16)
    execute, load_at = (whole_number(part, 16) if part else start for part in parts.groups()[3:])
    content = call.machine.memory.read(bbc_address(start), end if parts[2] else end - start)
    call.machine.files.save(call.word(0), content, Addresses(load_at, execute))


@command("Create", "<filename> [length]")
def create(call: Call) -> None:
    call.machine.files.save(call.word(0), blank_file(call.number(1, 16) if call.word(1) else 0), DATA)


@command("Delete", "<object>")
def delete(call: Call) -> None:
    if call.machine.files.delete(call.word(0)).kind == ObjectType.NOTHING:
        raise not_found(to_unicode(call.word(0)))


@command("SetType", "<filename> <type> ...")
def set_type(call: Call) -> None:
    call.machine.files.set_type(call.word(0), type_number(to_unicode(call.rest(1)), call.machine.variables))


@command("Stamp", "<filename>")
def stamp(call: Call) -> None:
    call.machine.files.stamp(call.word(0), call.machine.real_time.read())


@command("Copy", "<source> <destination> [options] ...")
def copy(call: Call) -> None:
    chosen = set(re.sub(rb"~.", b"", call.rest(2).upper()))
    recurse, delete_source, force = (ord(letter) in chosen for letter in "RDF")
    bulk.copy(call.machine, call.word(0), call.word(1), recurse, delete_source, force)


@command("Cat", "[directory]")
def catalogue(call: Call) -> None:
    show_catalogue(call, in_full=False)


def show_catalogue(call: Call, in_full: bool) -> None:
    files = call.machine.files
    # DFS takes the number of a drive here.
    name = b":" + call.word(0) if files.is_dfs and call.word(0).isdigit() else call.word(0)
    entries = files.catalogue(name)
    call.say(f"Dir. {files.full_name(name or b'@')}")
    if in_full:
        call.say(*(_information(call, *each) for each in entries))
        return
    cells = [f"{name:<11} {bulk.attribute_letters(entry):<7}" for name, entry in entries]
    width = max(map(len, cells), default=0) + 1
    across = max(call.machine.vdu.text.line_length // width, 1)
    call.say(
        *(
            "".join(cell.ljust(width) for cell in cells[at : at + across]).rstrip()
            for at in range(0, len(cells), across)
        )
    )


def _information(call: Call, name: str, entry: Entry) -> str:
    addresses, file_type = entry.addresses, entry.addresses.file_type
    details = f"{addresses.load:08X}  {addresses.execute:08X}".rjust(30)
    if file_type is not None and not addresses.is_from_bbc_micro:
        kind = "Directory" if entry.kind == ObjectType.DIRECTORY else type_name(file_type, call.machine.variables)
        details = f"{kind:<9} {format_date(addresses.date, STANDARD_FORMAT).decode()}"
    return f"{name:<11} {bulk.attribute_letters(entry):<7} {details} {entry.length:>8}"


@command("Info", "<object>")
def information(call: Call) -> None:
    for _, leaf, entry in bulk.matching(call.machine, call.word(0)):
        call.say(_information(call, leaf, entry))


@command("Type", "<filename>")
def type_file(call: Call) -> None:
    for line in call.machine.files.load(call.word(0)).replace(b"\n\r", b"\n").splitlines():
        call.say(escaped(line))


@command("Dump", "<filename>")
def dump(call: Call) -> None:
    content = call.machine.files.load(call.word(0))
    across = 16 if call.machine.vdu.text.line_length >= 80 else 4
    for at in range(0, len(content), across):
        row = content[at : at + across]
        text = "".join(chr(byte) if 32 <= byte < 127 else "." for byte in row)
        call.say(f"{at:08X} : {row.hex(' ').upper():<{3 * across}}: {text}")


@command("Print", "<filename>")
def print_file(call: Call) -> None:
    call.machine.vdu.write(call.machine.files.load(call.word(0)))


@command("Exec", "[filename]")
def read_keys_from(call: Call) -> None:
    call.machine.keyboard.read_from(call.machine.files.load(call.word(0)) if call.words else b"")


def _spool(call: Call, access: Access) -> None:
    vdu, files = call.machine.vdu, call.machine.files
    old, vdu.spool = vdu.spool, 0
    if files.channels.is_open(old):
        files.channels.close(old)
    if call.words:
        vdu.spool = files.open(call.word(0), access, must_exist=True)
        files.channels[vdu.spool].seek(len(files.channels[vdu.spool].content))


@command("Obey", "[-v] [filename] [parameters] ...")
def obey(call: Call) -> None:
    options = [word.lower() for word in call.words[:2] if word.lower() in (b"-v", b"-c")]
    if name := call.word(len(options)):
        call.machine.commands.obey_files.obey(name, call.rest(len(options) + 1), echo=b"-v" in options)


def _go_up(call: Call) -> None:
    call.machine.files.change_directory(
        from_unicode(".".join("^" * min(call.number(0) if call.words else 1, 99)) or "@")
    )


SIMPLE_COMMANDS = (
    Command("Access", "<object> [attributes]", lambda call: bulk.set_access(call.machine, call.word(0), call.word(1))),
    Command("Back", "", lambda call: call.machine.files.change_directory(b"\\")),
    Command("CDir", "<directory> [size]", lambda call: call.machine.files.make_directory(call.word(0))),
    Command("Close", "", lambda call: call.machine.files.channels.close_all()),
    Command("Dir", "[directory]", lambda call: call.machine.files.change_directory(call.word(0))),
    Command("Ex", "[directory]", lambda call: show_catalogue(call, in_full=True)),
    Command("Lib", "[directory]", lambda call: call.machine.files.change_directory(call.word(0), library=True)),
    Command("Remove", "<object>", lambda call: call.machine.files.delete(call.word(0))),
    Command("Rename", "<object> <name>", lambda call: call.machine.files.rename(call.word(0), call.word(1))),
    Command("Run", "<filename> [parameters] ...", lambda call: call.machine.commands.run_file(call.tail)),
    Command("Spool", "[filename]", lambda call: _spool(call, Access.CREATE)),
    Command("SpoolOn", "[filename]", lambda call: _spool(call, Access.UPDATE)),
    Command("Up", "[levels]", _go_up),
    Command("Drive", "[drive] ...", lambda call: call.machine.files.change_drive(to_unicode(call.word(0)).lstrip(":"))),
    # There is only one filing system, so choosing one changes nothing.
    *(Command(name, "[...]", lambda call: None) for name in ("ADFS", "Disc", "Disk", "HostFS", "Opt", "Tape")),
    Command("Mount", "[disc]", lambda call: call.machine.files.change_directory(b"$")),
)
