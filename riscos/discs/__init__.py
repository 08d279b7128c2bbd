"""Disc images, zip archives and application folders, as filing systems that never change the original."""

from riscos.discs.containers import open_container, open_folder
from riscos.discs.disc import BootOption, Disc, DiscError, Item, folded
from riscos.discs.disc_files import DiscFiles
from riscos.discs.limits import MOST_UNPACKED
from riscos.discs.overlay import Overlay
from riscos.discs.signatures import form_by_content, form_by_name
from riscos.files.catalogue import ABSOLUTE, BASIC_TEXT, COMMAND, DATA, DESKTOP, OBEY
from riscos.files.channels import Place

__all__ = [
    "ABSOLUTE",
    "BASIC_TEXT",
    "COMMAND",
    "DATA",
    "DESKTOP",
    "MOST_UNPACKED",
    "OBEY",
    "BootOption",
    "Disc",
    "DiscError",
    "DiscFiles",
    "Item",
    "Overlay",
    "Place",
    "folded",
    "form_by_content",
    "form_by_name",
    "open_container",
    "open_folder",
]
