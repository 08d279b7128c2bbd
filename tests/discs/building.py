"""Builds disc images, archives and applications."""

import io
import struct
import zipfile

from oaknut.adfs import ADFS
from oaknut.adfs import adfs as adfs_formats

from interpreter.loading.loader import load_listing
from interpreter.source.tokenised_file import program_image

SECTOR, TRACK = 256, 2560
NOTHING, LOAD, RUN, EXEC = range(4)
# LDA #65 : JSR OSWRCH : RTS
CODE_6502 = bytes.fromhex("a941 20eeff 60")


def basic(text):
    return program_image(load_listing("test", text.encode()))


def says(word):
    return basic(f'PRINT "{word}"')


def typed(file_type):
    """Load and exec addresses, with a date in 1992."""
    return 0xFFF00043 | file_type << 8, 0x9ABCDEF0


def dfs(files, boot=NOTHING, title="TEST", sectors=800, whole=False):
    """By hand, since real discs hold names that oaknut will not write. It ends with its last file unless `whole`.

    A file is its content, or that with load and exec addresses and perhaps a lock.
    """
    names, details, data = b"", b"", b""
    for name, file in files.items():
        content, load, execute, locked = (
            (*file, False)[:4] if isinstance(file, tuple) else (file, 0x1900, 0x8023, False)
        )
        directory, leaf = (name[0], name[2:]) if name[1:2] == "." and name[0] != "." else ("$", name)
        data += bytes(-len(data) % SECTOR)
        start = 2 + len(data) // SECTOR
        top_bits = start >> 8 | (load >> 16 & 3) << 2 | len(content) >> 16 << 4 | (execute >> 16 & 3) << 6
        names = leaf.encode("latin-1").ljust(7) + bytes([ord(directory) | 0x80 * locked]) + names
        words = (load & 0xFFFF, execute & 0xFFFF, len(content) & 0xFFFF)
        details = struct.pack("<3H2B", *words, top_bits, start & 0xFF) + details
        data += content
    label = title.encode("latin-1").ljust(12, b"\0")
    header = bytes([0, len(names), boot << 4 | sectors >> 8, sectors & 0xFF])
    image = (label[:8] + names).ljust(SECTOR, b"\0") + (label[8:] + header + details).ljust(SECTOR, b"\0") + data
    return image.ljust(sectors * SECTOR, b"\xe5") if whole else image


def two_sided(first, second):
    length = max(len(first), len(second))
    tracks = (side[at : at + TRACK] for at in range(0, length, TRACK) for side in (first, second))
    return b"".join(track.ljust(TRACK, b"\0") for track in tracks)


def adfs(path, files, form="E", boot=NOTHING):
    """A file is its content, or that with load and exec addresses."""
    with ADFS.create_file(path, getattr(adfs_formats, f"ADFS_{form}"), title="Test", boot_option=boot) as disc:
        for name, file in files.items():
            content, load, execute = file if isinstance(file, tuple) else (file, 0xFFFF0E00, 0xFFFF802B)
            place = disc.root
            for part in name.split("."):
                if not place.exists():
                    place.mkdir()
                place /= part
            place.write_bytes(content, load_address=load, exec_address=execute)
    return path.read_bytes()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A file with load and exec addresses gets the extra field that SparkFS writes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, file in files.items():
            info = zipfile.ZipInfo(name, (1994, 5, 6, 7, 8, 10))
            if isinstance(file, tuple):
                info.extra = struct.pack("<2H4s4I", 0x4341, 20, b"ARC0", file[1], file[2], 3, 0)
            writer.writestr(info, file[0] if isinstance(file, tuple) else file, method)
    return archive.getvalue()


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
