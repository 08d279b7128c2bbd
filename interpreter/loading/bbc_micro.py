"""Recognises a listing that could have been typed into a BBC Micro."""

import re

from interpreter.source.listing import Listing

_HIGHEST_LINE_NUMBER = 32767
_STAR = rb"(?:^|(?<=[:\x8b\x8c\xf5])) *\*.*"
# Strings, line numbers, REM, DATA and * commands may hold any byte.
_NOT_CODE = re.compile(rb'"[^"]*"?|\x8d...|[\xf4\xdc].*|' + _STAR, re.DOTALL)
# BASIC V's keywords are &7F and &C6 to &CE. In a file from a BBC Micro those are commands, which no program holds.
_LATER_KEYWORD = re.compile(rb"[\x7f\xc6-\xce]")
_STATEMENT_START = rb"(?:^|[:\x8b\x8c]) *"
_LATER_SYNTAX = re.compile(
    b"|".join(
        [
            rb"[-+]=|<<|>>|\w[%$]?\(\)|[=(,\xf1] *%[01]|\x8c *$",  # operators, whole arrays, binary, a block IF
            _STATEMENT_START + rb"(?:[\x85-\x87]|\xee *(?::|$))",  # ERROR, LINE, OFF and ON as statements
            rb"\xea *[\x85\xdc]|\x85 *\xea|[(,] *\xf8",  # LOCAL ERROR or DATA, ERROR LOCAL, a RETURN parameter
            rb"\xfb[^:(\x8b]*,",  # COLOUR, to set the palette
            rb"\b(?:MOV|LDR|STR|LDM|STM)[A-Z]* *(?:[Rr]\d|PC\b)|\bSWI *[\"&]",  # ARM assembler
        ]
    )
)
# The MODE statement's number, if it is given as one.
_MODE = re.compile(rb"\xeb *(?:(\d{1,9})|&([0-9A-F]{1,8})|(\"))")
_SHADOW = 128


def is_for_bbc_micro(listing: Listing) -> bool:
    """It has line numbers, only BASIC II's keywords, and only modes 0 to 7."""
    return bool(listing.lines) and all(
        line.number <= _HIGHEST_LINE_NUMBER and _had_number(line.as_written) and _is_basic_ii(line.body)
        for line in listing.lines
    )


def _had_number(as_written: str) -> bool:
    """A line of a tokenised file has no text, and always has a number."""
    return not as_written or as_written.lstrip(" \t>")[:1].isdigit()


def _is_basic_ii(body: bytes) -> bool:
    code = _NOT_CODE.sub(b'"', body)
    if b"$Dir>" in body or _LATER_KEYWORD.search(code) or _LATER_SYNTAX.search(code):
        return False
    return all(
        not by_name and (int(decimal) if decimal else int(hexadecimal, 16)) & ~_SHADOW <= 7
        for decimal, hexadecimal, by_name in _MODE.findall(code)
    )
