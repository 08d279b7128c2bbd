"""Reads an image of an ADFS disc, from a BBC Master, an Electron or an Archimedes."""

from contextlib import suppress
from copy import copy
from functools import cache
from typing import Any

from oaknut.adfs import ADFS

from riscos.alphabet import to_unicode
from riscos.discs.disc import BootOption, Disc, DiscError, Item
from riscos.discs.limits import Allowance, Refused, leads_outside
from riscos.files.catalogue import Addresses, is_tokenised
from riscos.files.channels import Place

_SECTOR = 256
_FLOPPY_SIZES = tuple(kilobytes * 1024 for kilobytes in (160, 320, 640, 800, 1600, 3200))
_TWO_SIDED_SIZE = 640 * 1024
_OLD_MAP_SIZE, _NEW_MAP_SIZE, _BOOT_BLOCK_SIZE = slice(0xFC, 0xFF), slice(0x14, 0x18), slice(0xDD0, 0xDD4)


def read_adfs(name: str, identity: str, image: bytes, allowance: Allowance) -> Disc:
    size = _whole_size(image)

    def read(filler: bytes, by_sides: bool, allowance: Allowance) -> Disc:
        return _read(Disc(name, identity), image[:size].ljust(size, filler), by_sides, allowance)

    # Nothing in a 640K image says whether its sides are stored a track of each in turn, so both orders are tried.
    by_sides = size == _TWO_SIDED_SIZE and max(
        (False, True), key=lambda order: _sound_files(read(b"\0", order, copy(allowance)))
    )
    twin = read(b"\xff", by_sides, copy(allowance)) if len(image) < size else None
    disc = read(b"\0", by_sides, allowance)
    disc.truncates_names = True
    # An image may stop at the end of its last file. A file that changes with the padding has been cut short.
    for item in disc.files():
        if twin and twin.get(item.place) != item:
            disc.damage.append(f"the image stops before the end of {'.'.join(item.place[1:])}")
            disc.remove(item.place)
    return disc


def _whole_size(image: bytes) -> int:
    if len(image) in _FLOPPY_SIZES and len(image) > _TWO_SIDED_SIZE:
        return len(image)
    old, new, big = (int.from_bytes(image[at], "little") for at in (_OLD_MAP_SIZE, _NEW_MAP_SIZE, _BOOT_BLOCK_SIZE))
    declared = (size for size in (old * _SECTOR, new, big) if size in _FLOPPY_SIZES)
    return next(declared, len(image) + -len(image) % _SECTOR)


def _sound_files(disc: Disc) -> int:
    """How many of its files are whole programs or plain text, which sectors in the wrong order would not give."""
    contents = [item.content for item in disc.files() if item.content]
    programs = sum(is_tokenised(content) and content.endswith(b"\r\xff") for content in contents)
    return programs + sum(content.isascii() and b"\0" not in content for content in contents)


def _read(disc: Disc, image: bytes, by_sides: bool, allowance: Allowance) -> Disc:
    # A damaged image makes oaknut raise errors of many kinds besides its own.
    try:
        adfs = ADFS.from_buffer(memoryview(bytearray(image)), prefer_sequential=by_sides)
        # oaknut parses every directory above a file again for each question about it, and offers no other way.
        with suppress(AttributeError):
            adfs._read_directory_at = cache(adfs._read_directory_at)
        _read_directory(disc, adfs.root, disc.root, allowance)
    except Refused:
        raise
    except Exception as error:
        raise DiscError(f"it is damaged, or is not an ADFS disc image: {error}") from None
    with suppress(Exception):
        disc.title = adfs.title
        disc.boot_option = BootOption(adfs.boot_option)
    return disc


def _read_directory(disc: Disc, directory: Any, place: Place, allowance: Allowance) -> None:
    for path in directory.iterdir():
        inner = (*place, to_unicode(path.name.encode("latin-1", "replace")))
        if path.name == "^" or ".." in path.path or ".^." in path.path:
            raise leads_outside(path.path)
        try:
            status = path.stat()
            allowance.take(status.length, depth=len(inner))
            content = None if status.is_directory else bytes(path.read_bytes())
            disc.put(Item(inner, content, Addresses(status.load_address, status.exec_address), status.access & 0xFF))
            if status.is_directory:
                _read_directory(disc, path, inner, allowance)
        except Refused:
            raise
        except Exception:
            disc.damage.append(f"{'.'.join(inner[1:])} cannot be read")
