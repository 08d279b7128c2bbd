"""Tells a disc image or an archive from other files, without loading what reads them."""

import re
from enum import Enum

from riscos.files.catalogue import is_tokenised


class Form(Enum):
    DFS = "ssd dsd"
    ADFS = "adf adl adm ads add ade adz hdf"
    ZIP = "zip"
    GZIP = ""


# ADFS has a root directory in one of three places, or else a boot block that describes a 1600K disc.
_ADFS = re.compile(rb".{513}Hugo|.{1025}(?:Hugo|Nick)|.{2049}(?:Hugo|Nick|...SBPr)|.{3520}\x0a\x0a\x02\x04", re.DOTALL)
# A DFS catalogue ends its header with eight times the number of files, and a size of 400 or 800 sectors.
_DFS = re.compile(rb".{261}(.)(?:[\x01\x11\x21\x31]\x90|[\x03\x13\x23\x33]\x20)", re.DOTALL)


def form_by_content(content: bytes) -> Form | None:
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return Form.ZIP
    if content.startswith(b"\x1f\x8b\x08"):
        return Form.GZIP
    # Text has no zero bytes, or one in every two.
    if b"\0\0" not in content[:512] or is_tokenised(content[:260]):
        return None
    if (found := _DFS.match(content)) and found[1][0] % 8 == 0:
        return Form.DFS
    return Form.ADFS if _ADFS.match(content) else None


def form_by_name(name: str) -> Form | None:
    _, dot, suffix = name.lower().rpartition(".")
    return next((form for form in Form if dot and suffix in form.value.split()), None)
