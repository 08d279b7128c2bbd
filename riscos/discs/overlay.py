"""What programs have changed on a disc, kept in the user's data folder. docs/overlays.md gives the format."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import platformdirs

from riscos.discs.disc import Disc, DiscError, Item, folded
from riscos.discs.limits import DEEPEST_DIRECTORY
from riscos.files.catalogue import Addresses
from riscos.files.channels import Place
from riscos.files.whole_files import replace_file

VERSION = 1
INDEX = "overlay.json"
_UNSAFE = re.compile(r"[^A-Za-z0-9_!-]")

Change = dict[str, Any]


def _plain(name: str) -> str:
    return _UNSAFE.sub("_", name)[:40]


class Overlay:
    """Its folder is made only when something is first changed."""

    def __init__(self, disc: Disc) -> None:
        self._disc = disc
        overlays = platformdirs.user_data_path("riscbasic", appauthor=False) / "overlays"
        # The name is only for people: a disc that has been renamed keeps its overlay.
        usual = overlays / f"{_plain(disc.name)}-{disc.identity}"
        self.folder = min(overlays.glob(f"*-{disc.identity}"), default=usual)

    def apply(self) -> None:
        """Brings the disc up to date."""
        try:
            for change in self._changes().values():
                place = tuple(change["path"])
                if change["is"] == "deleted":
                    self._disc.remove(place)
                else:
                    content = self._file(place).read_bytes() if change["is"] == "file" else None
                    addresses = Addresses(int(change["load"], 16), int(change["exec"], 16)).unsigned
                    self._disc.put(Item(place, content, addresses, int(change["attributes"]) & 0xFF))
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise self._damaged(error) from None

    def record(self, written: Sequence[Item], deleted: Sequence[Place]) -> None:
        """The index changes in one step, after the files that it names are complete. Raises OSError or DiscError."""
        # Another run of the same disc may have added to it.
        changes = self._changes()
        self.folder.mkdir(parents=True, exist_ok=True)
        for place in deleted:
            changes[folded(place)] = {"path": place, "is": "deleted"}
        for item in written:
            if item.content is not None:
                replace_file(self._file(item.place), item.content)
            changes[folded(item.place)] = {
                "path": item.place,
                "is": "directory" if item.content is None else "file",
                "load": f"{item.addresses.load:08X}",
                "exec": f"{item.addresses.execute:08X}",
                "attributes": item.attributes,
            }
        index = {"version": VERSION, "disc": self._disc.name, "changes": [changes[key] for key in sorted(changes)]}
        replace_file(self.folder / INDEX, json.dumps(index, indent=1).encode() + b"\n")
        for place in deleted:
            if changes[folded(place)]["is"] != "file":
                self._file(place).unlink(missing_ok=True)

    def _file(self, place: Place) -> Path:
        digest = hashlib.sha256(".".join(folded(place)).encode()).hexdigest()
        return self.folder / f"{_plain(place[-1].lower())}-{digest[:12]}"

    def _changes(self) -> dict[Place, Change]:
        try:
            index = json.loads((self.folder / INDEX).read_bytes())
            if index["version"] > VERSION:
                raise DiscError(
                    f"its saved files, in {self.folder}, are in version {index['version']} of the overlay format, "
                    f"and this riscbasic reads only version {VERSION}; upgrade riscbasic"
                )
            return {folded(_place_of(change)): change for change in index["changes"]}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise self._damaged(error) from None

    def _damaged(self, error: Exception) -> DiscError:
        return DiscError(f"its saved files cannot be read ({error}); mend {self.folder / INDEX}, or delete its folder")


def _place_of(change: Change) -> Place:
    path = change["path"]
    is_good = isinstance(path, list) and 2 <= len(path) <= DEEPEST_DIRECTORY + 2
    if not (is_good and all(isinstance(part, str) for part in path)) or change["is"] not in (
        "file",
        "directory",
        "deleted",
    ):
        raise ValueError(f"{change} is not a change")
    return tuple(path)
