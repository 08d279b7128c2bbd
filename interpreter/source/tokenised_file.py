"""Acorn's format for a program, in a file of type &FFB and at PAGE.

Each line is a carriage return, its number (high byte first), its whole length, and its tokens. &0D &FF ends it.
"""

from interpreter.source.listing import Listing, LoadError, SourceLine, check_line_count

_HEADER = 4
_END = b"\r\xff"
LONGEST_BODY = 255 - _HEADER


def is_tokenised(content: bytes) -> bool:
    """A text file can start with a blank line, but then its next bytes are not the header of a first line."""
    if content.startswith(_END):
        return True
    if len(content) < _HEADER + 2 or content[0] != 13:
        return False
    return content[1] < 9 or (
        content[3] >= _HEADER and content[content[3] : content[3] + 1] == b"\r" and _END in content
    )


def read_tokenised(name: str, content: bytes) -> Listing:
    lines: list[SourceLine] = []
    at = 0
    while not content.startswith(_END, at):
        header = content[at : at + _HEADER]
        if len(header) < _HEADER or header[0] != 13 or not _HEADER <= header[3] <= len(content) - at:
            place = f"after line {lines[-1].number}" if lines else "at its first line"
            raise LoadError(f"Bad program: this tokenised file is damaged or cut short {place}")
        lines.append(SourceLine(int.from_bytes(header[1:3]), content[at + _HEADER : at + header[3]]))
        at += header[3]
        check_line_count(len(lines))
    return Listing(name, lines, content[at + len(_END) :])


def program_image(listing: Listing) -> bytes:
    """A line that is too long for the format is cut short."""
    bodies = ((line.number, line.body[:LONGEST_BODY]) for line in listing.lines)
    return b"".join(b"\r" + number.to_bytes(2) + bytes([len(body) + _HEADER]) + body for number, body in bodies) + _END


def whole_file(listing: Listing) -> bytes:
    """Raises ValueError for a line that is too long for the format, even without its indentation."""
    lines = [
        line._replace(body=line.body.lstrip(b" ")) if len(line.body) > LONGEST_BODY else line for line in listing.lines
    ]
    for line in lines:
        if len(line.body) > LONGEST_BODY:
            place = f"{listing.name}:{line.file_line} (line {line.number})" if line.file_line else f"line {line.number}"
            raise ValueError(f"{place} is over {LONGEST_BODY} bytes when tokenised; split it")
    return program_image(listing._replace(lines=lines)) + listing.trailer
