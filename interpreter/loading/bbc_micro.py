"""Recognises a listing that could have been typed into a BBC Micro."""

import re

from interpreter.source.listing import Listing

_HIGHEST_LINE_NUMBER = 32767
_STAR = rb"(?:^|(?<=[:\x8b\x8c\xf5])) *\*.*"
# Strings, line numbers, REM, DATA, * commands and assembler comments may hold any byte.
_NOT_CODE = re.compile(rb'"[^"]*"?|\x8d...|[\xf4\xdc].*|\\[^:]*|' + _STAR, re.DOTALL)
# BASIC V's keywords are &7F and &C6 to &CE. In a file from a BBC Micro those are commands, which no program holds.
_LATER_KEYWORD = re.compile(rb"[\x7f\xc6-\xce]")
_STATEMENT_START = rb"(?:^|[:\x8b\x8c]) *"
_LATER_SYNTAX = re.compile(
    b"|".join(
        [
            rb"[-+]=|<<|>>|\w[%$]?\(\)|[=(,\xf1] *%[01]|\x8c *$",  # operators, whole arrays, binary, a block IF
            _STATEMENT_START + rb"(?:[\x85-\x87]|\xee *(?::|$))",  # ERROR, LINE, OFF and ON as statements
            rb"\xea *[\x85\xdc]|\x85 *\xea|[(,] *\xf8",  # LOCAL ERROR or DATA, ERROR LOCAL, a RETURN parameter
            rb"\||\x91\$|\xf6\$|\xbe *#|\xf7 *\+|[\xdf\xec] *BY ",  # |, TIME$, REPORT$, GET$#, RESTORE+, BY
            rb"\xfb[^:(\x8b]*,",  # COLOUR, to set the palette
            rb"\b(?:MOV|LDR|STR|LDM|STM)[A-Z]* *(?:[Rr]\d|PC\b)|\bSWI *[\"&]",  # ARM assembler
        ]
    )
)
_NUMBER = rb"\d{1,9}|&[0-9A-F]{1,8}"
# MODE or VDU 22, with a number, a string or a variable.
_MODE = re.compile(rb"(?:\xeb|\xef *22 *,)[ (]*(?:(" + _NUMBER + rb'|")|([A-Za-z_]\w*%?))?')
_NEEDS_GRAPHICS = re.compile(rb"[\xda\xdf\xe6\xec\xf0\xfb]")  # CLG, DRAW, GCOL, MOVE, PLOT and COLOUR
_SHADOW = 128


def is_for_bbc_micro(listing: Listing) -> bool:
    """It has line numbers, only BASIC II's keywords, and only modes 0 to 7."""
    is_basic_ii = bool(listing.lines) and all(
        line.number <= _HIGHEST_LINE_NUMBER and _had_number(line.as_written) and _is_basic_ii(line.body)
        for line in listing.lines
    )
    return is_basic_ii and all(
        mode != b'"' and is_bbc_micro_mode(int(mode[1:], 16) if mode.startswith(b"&") else int(mode))
        for mode in _modes_in(_code_of(listing))
    )


def is_bbc_micro_mode(mode: int) -> bool:
    return mode & ~_SHADOW <= 7


def draws_without_a_mode(listing: Listing) -> bool:
    """Such a listing would show nothing in MODE 7."""
    code = _code_of(listing)
    return bool(_NEEDS_GRAPHICS.search(code)) and not _MODE.search(code)


def _code_of(listing: Listing) -> bytes:
    return b":".join(_NOT_CODE.sub(b'"', line.body) for line in listing.lines)


def _modes_in(code: bytes) -> set[bytes]:
    """Those that are written out, or are put straight into a variable that a mode is taken from."""
    found = _MODE.findall(code)
    variables = {variable for _, variable in found if variable}
    assigned = re.findall(rb"(?:^|[:\x8b\x8c]) *(\w+%?) *= *(" + _NUMBER + rb") *(?=[:\x8b]|$)", code)
    return {mode for mode, _ in found if mode} | {mode for variable, mode in assigned if variable in variables}


def _had_number(as_written: str) -> bool:
    """A line of a tokenised file has no text, and always has a number."""
    return not as_written or as_written.lstrip(" \t>")[:1].isdigit()


def _is_basic_ii(body: bytes) -> bool:
    code = _NOT_CODE.sub(b'"', body)
    return not (b"$Dir>" in body or _LATER_KEYWORD.search(code) or _LATER_SYNTAX.search(code))
