"""Reads an instruction as the bits that its text settles, and the fields whose values BASIC has to work out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from interpreter.assembler.scanner import Scanner, refusal
from interpreter.syntax.diagnosis import SYNTAX_ERROR
from interpreter.syntax.nodes import Node

NO_SUCH_MNEMONIC = 1, "No such mnemonic"
BAD_SHIFT = 2, "Bad shift"
_MISSING_SQUARE = 27, "Missing ]"

_ALWAYS = 14
_CONDITION_ORDER = "EQ NE CS CC MI PL VS VC HI LS GE LT GT LE AL NV"
_CONDITIONS = {name: code for code, name in enumerate(_CONDITION_ORDER.split())} | {"HS": 2, "LO": 3}
_SHIFTS = {"LSL": 0, "ASL": 0, "LSR": 1, "ASR": 2, "ROR": 3}
# The bits for "before" and "up", when storing and when loading.
_BLOCK_MODES = {"IA": (1, 1), "IB": (3, 3), "DA": (0, 0), "DB": (2, 2)}
_BLOCK_MODES |= {"EA": (1, 2), "FA": (3, 0), "ED": (0, 3), "FD": (2, 1)}
_STATUS_FIELDS = {"ALL": 9, "FLG": 8, "CTL": 1, "C": 1, "X": 2, "S": 4, "F": 8}
_USUAL_REGISTERS = {b"SP": 13, b"LR": 14}

# Where the registers go in a word.
_RM, _RS, _RD, _RN = 0, 8, 12, 16
_SET_FLAGS = _LOAD = 1 << 20
_WRITE_BACK = _ACCUMULATE = 1 << 21
_BYTE = _WITH_STATUS = _SAVED_STATUS = 1 << 22
UP = 1 << 23
_BEFORE = _LINK = 1 << 24
_IMMEDIATE = _REGISTER_OFFSET = 1 << 25
_FROM_PC = 15 << _RN


class Instruction:
    """`fields` are in the order that they are written, which is the order in which their errors are found."""

    def __init__(self, scanner: Scanner) -> None:
        self.scan = scanner
        self.bits = 0
        self.fields: list[Node] = []

    def field(self, rule: str, *children: Any) -> None:
        self.fields.append(Node(rule, list(children)))

    def suffix(self, letter: bytes, bits: int) -> None:
        if self.scan.take_suffix(letter):
            self.bits |= bits

    def mark(self, pattern: bytes, bits: int) -> None:
        if self.scan.take(pattern):
            self.bits |= bits

    def register(self, place: int) -> None:
        self.field("register", place, self.register_number())

    def registers(self, *places: int) -> None:
        """Each is followed by a comma."""
        for place in places:
            self.register(place)
            self.scan.comma()

    def register_number(self) -> Node | int:
        if found := self.scan.take(rb"R(1[0-5]|1(?!\d)|[02-9])|PC"):
            return int(found[1] or 15)
        # RISC OS 3 has no SP or LR, so its listings may give those names to any register.
        if found := self.scan.take(rb"(SP|LR)(?![\w`%(])"):
            return Node("usual_register", [found[1].decode(), _USUAL_REGISTERS[found[1].upper()]])
        return self.scan.factor()


def _shifted_register(read: Instruction, may_shift_by_register: bool) -> None:
    read.register(_RM)
    if not read.scan.take(b", *"):
        return
    if read.scan.take(b"RRX"):
        read.bits |= _SHIFTS["ROR"] << 5
        return
    kind = read.scan.choose(_SHIFTS)
    if kind is None:
        raise refusal(SYNTAX_ERROR)
    read.bits |= kind << 5
    if read.scan.take(b"#"):
        read.field("shift", read.scan.expression())
    elif may_shift_by_register:
        read.bits |= 1 << 4
        read.register(_RS)
    else:
        raise refusal(BAD_SHIFT)


def _second_operand(read: Instruction) -> None:
    if read.scan.take(b"#"):
        read.bits |= _IMMEDIATE
        read.field("immediate", read.scan.expression())
    else:
        _shifted_register(read, may_shift_by_register=True)


def _data_operation(read: Instruction, places: tuple[int, ...] = (_RD, _RN)) -> None:
    read.suffix(b"S", _SET_FLAGS)
    read.registers(*places)
    _second_operand(read)


def _comparison(read: Instruction) -> None:
    read.bits |= _SET_FLAGS
    if not read.scan.take_suffix(b"S"):
        read.suffix(b"P", 15 << _RD)
    read.registers(_RN)
    _second_operand(read)


def _multiply(read: Instruction) -> None:
    read.suffix(b"S", _SET_FLAGS)
    read.registers(_RN)
    read.field("multiplicand", read.register_number())
    read.scan.comma()
    read.register(_RS)
    if read.bits & _ACCUMULATE:
        read.scan.comma()
        read.register(_RD)


def _single_transfer(read: Instruction) -> None:
    read.suffix(b"B", _BYTE)
    read.suffix(b"T", _WRITE_BACK)
    read.registers(_RD)
    if not read.scan.take(rb"\["):
        read.bits |= _BEFORE | _FROM_PC
        read.field("distance", read.scan.expression())
        return
    read.register(_RN)
    if not read.scan.take(rb"\]"):
        read.bits |= _BEFORE
        read.scan.comma()
        _offset(read)
        read.scan.need(rb"\]", _MISSING_SQUARE)
        read.mark(b"!", _WRITE_BACK)
    elif read.scan.take(b","):
        _offset(read)
    else:
        read.bits |= UP if read.bits & _WRITE_BACK else UP | _BEFORE


def _offset(read: Instruction) -> None:
    if read.scan.take(b"#"):
        read.field("displacement", read.scan.expression())
        return
    sign = read.scan.take(b"[-+]")
    read.bits |= _REGISTER_OFFSET if sign and sign[0].endswith(b"-") else _REGISTER_OFFSET | UP
    _shifted_register(read, may_shift_by_register=False)


def _block_transfer(read: Instruction) -> None:
    mode = read.scan.choose(_BLOCK_MODES)
    if mode is None:
        raise refusal(SYNTAX_ERROR)
    read.bits |= mode[bool(read.bits & _LOAD)] * UP
    read.register(_RN)
    read.mark(b"!", _WRITE_BACK)
    read.scan.comma()
    read.scan.need(rb"\{", (27, "Missing {"))
    while True:
        first = read.register_number()
        read.field("register_list", first, *([read.register_number()] if read.scan.take(b"-") else []))
        if not read.scan.take(b","):
            break
    read.scan.need(rb"\}", (27, "Missing }"))
    read.mark(rb"\^", _WITH_STATUS)


def _swap(read: Instruction) -> None:
    read.suffix(b"B", _BYTE)
    read.registers(_RD, _RM)
    read.scan.need(rb"\[", (27, "Missing ["))
    read.register(_RN)
    read.scan.need(rb"\]", _MISSING_SQUARE)


def _status_register(read: Instruction) -> int:
    """Returns the parts of it that are named after an underscore."""
    found = read.scan.take(b"(?:C|(S))PSR(_?)")
    if not found:
        raise refusal(SYNTAX_ERROR)
    read.bits |= _SAVED_STATUS if found[1] else 0
    parts = 0
    while found[2] and (part := read.scan.choose(_STATUS_FIELDS)):
        parts |= part
    return parts or _STATUS_FIELDS["ALL"]


def _read_status(read: Instruction) -> None:
    read.registers(_RD)
    _status_register(read)


def _write_status(read: Instruction) -> None:
    parts = _status_register(read)
    read.bits |= parts << _RN
    read.scan.comma()
    if read.scan.take(b"(?=#)"):
        _second_operand(read)
    else:
        read.register(_RM)


def _address(read: Instruction) -> None:
    read.registers(_RD)
    read.field("address", read.scan.expression())


def _branch(read: Instruction) -> None:
    read.field("branch", read.scan.expression())


_Operands = Callable[[Instruction], None]
_DATA_OPERATIONS = "AND EOR SUB RSB ADD ADC SBC RSC TST TEQ CMP CMN ORR MOV BIC MVN"
_move = partial(_data_operation, places=(_RD,))
_MNEMONICS: dict[str, tuple[int, _Operands]] = {
    **{
        name: (code << 21, _comparison if 8 <= code < 12 else _move if name in ("MOV", "MVN") else _data_operation)
        for code, name in enumerate(_DATA_OPERATIONS.split())
    },
    "MUL": (0x90, _multiply),
    "MLA": (0x90 | _ACCUMULATE, _multiply),
    "LDR": (1 << 26 | _LOAD, _single_transfer),
    "STR": (1 << 26, _single_transfer),
    "LDM": (1 << 27 | _LOAD, _block_transfer),
    "STM": (1 << 27, _block_transfer),
    "SWI": (15 << 24, lambda read: read.field("swi", read.scan.expression())),
    "ADR": (_IMMEDIATE | _FROM_PC, _address),
    "SWP": (0x01000090, _swap),
    "MRS": (0x010F0000, _read_status),
    "MSR": (0x0120F000, _write_status),
    "NOP": (0x01A00000, lambda read: None),
}
# The tokeniser knows nothing of the assembler, and finds AND, EOR, OR and MOVE in these.
_MNEMONICS |= {"\x80": _MNEMONICS["AND"], "\x82": _MNEMONICS["EOR"], "\x84R": _MNEMONICS["ORR"]}
_MOVEQ = b"\xecQ"
# BLE, BLO, BLS and BLT are plain branches, unless the L is followed by a whole condition.
_CONDITION = "|".join(_CONDITIONS).encode()
_BRANCH = rb"B(?!I)(L(?=%s)|(?!%s)L)?" % (_CONDITION, _CONDITION)


def read_instruction(read: Instruction) -> None:
    scan = read.scan
    if scan.take_suffix(_MOVEQ):
        read.bits, operands = _MNEMONICS["MOV"]
    else:
        if branch := scan.take_suffix(_BRANCH):
            read.bits, operands = 5 << 25 | (_LINK if branch[1] else 0), _branch
        elif form := scan.choose(_MNEMONICS):
            read.bits, operands = form
        else:
            raise refusal(NO_SUCH_MNEMONIC)
        condition = scan.choose(_CONDITIONS)
        read.bits |= (_ALWAYS if condition is None else condition) << 28
    operands(read)
