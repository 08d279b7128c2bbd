"""A disc as a filing system. Every change goes to its overlay."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from riscos.commands.variables import SystemVariables
from riscos.discs.disc import Disc, DiscError, Item, folded
from riscos.discs.limits import DEEPEST_DIRECTORY, MOST_OBJECTS, MOST_UNPACKED
from riscos.discs.names import Names
from riscos.discs.overlay import Overlay
from riscos.errors import RiscOSError
from riscos.files import host_errors as errors
from riscos.files.catalogue import DATA, LOCKED, Addresses, Entry, date_of
from riscos.files.channels import Access, Channel, Place
from riscos.files.common import DISC_NAME, FILING_SYSTEM_NAME, Files
from riscos.files.whole_files import LARGEST_FILE, disc_full
from riscos.wildcards import has_wildcards, matches


class DiscFiles(Files):
    def __init__(self, disc: Disc, home: Place, variables: SystemVariables) -> None:
        super().__init__(variables)
        self.insert(disc, home)

    def insert(self, disc: Disc, home: Place) -> None:
        """`home` is the directory to start in."""
        self.channels.close_all()
        self.is_dfs, self.title, self.boot_option = disc.is_dfs, disc.title or DISC_NAME, disc.boot_option.value
        self._disc, self._names, self._overlay = disc, Names(disc, home), Overlay(disc)

    def entry(self, raw_name: bytes) -> Entry:
        with self._object(raw_name) as (_, place):
            item = self._disc.get(place)
            return item.entry if item else Entry()

    def load(self, raw_name: bytes) -> bytes:
        with self._object(raw_name) as (name, place):
            self.channels.check_free(name, folded(place), Access.READ)
            return self._file(name, place).content or b""

    def save(self, raw_name: bytes, content: bytes, kind: int | Addresses) -> None:
        with self._object(raw_name) as (name, place):
            self._claim(name, place)
            addresses = kind if isinstance(kind, Addresses) else Addresses.typed(kind, date_of(time.time_ns()))
            self._change([Item(place, content, addresses.unsigned)])

    def set_entry(self, raw_name: bytes, addresses: Addresses | None = None, attributes: int | None = None) -> None:
        with self._object(raw_name) as (name, place):
            if not self._disc.is_directory(place):
                old = self._file(name, place)
                attributes = old.attributes if attributes is None else attributes & 0xFF
                self._change([Item(place, old.content, (addresses or old.addresses).unsigned, attributes)])

    def delete(self, raw_name: bytes) -> Entry:
        with self._object(raw_name) as (name, place):
            item = self._disc.get(place)
            if item is None:
                return Entry()
            self._check_movable(name, item)
            if self._disc.children(place):
                raise errors.not_empty()
            self._change([], [place])
            return item.entry

    def make_directory(self, raw_name: bytes) -> None:
        with self._object(raw_name) as (name, place):
            if self._disc.is_directory(place) or (self.is_dfs and len(place[-1]) == 1):
                return
            if self.is_dfs:
                raise RiscOSError(206, "Bad directory", "a DFS disc's directories have names of one character")
            self._claim_new(name, place)
            self._change([Item(place)])

    def rename(self, raw_old: bytes, raw_new: bytes) -> None:
        with self._object(raw_old) as (name, old), self._object(raw_new) as (new_name, new):
            item = self._disc.get(old)
            if item is None:
                raise errors.not_found(name)
            self._check_movable(name, item)
            if new == old:
                return
            if folded(new[: len(old)]) == folded(old):
                raise RiscOSError(176, "Bad rename", f"'{name}' cannot be put inside itself")
            self._claim_new(new_name, new)
            moved = [item, *self._disc.walk(old)]
            renamed = [each._replace(place=(*new, *each.place[len(old) :])) for each in moved]
            self._change(renamed, [each.place for each in moved])

    def catalogue(self, raw_name: bytes, pattern: str = "*") -> list[tuple[str, Entry]]:
        """As DFS does, a whole catalogue shows the files of other directories after those of the current one."""
        with self._directory(raw_name or b"@") as place:
            items = (item for each in self._names.expanded(place) for item in self._disc.children(each))
            found = [(item.leaf, item) for item in items if matches(pattern, item.leaf)]
            if self.is_dfs and pattern == "*" and re.fullmatch(rb"(?::\d)?", raw_name):
                others = (item for item in self._disc.files(place[:1]) if folded(item.place[:2]) != folded(place))
                found += [(".".join(item.place[1:]), item) for item in others]
            return [(name, item.entry) for name, item in found]

    def change_directory(self, raw_name: bytes, library: bool = False) -> None:
        with self._directory(raw_name or b"$") as place:
            if library:
                self._names.library = place
            else:
                self._names.previous, self._names.current = self._names.current, place

    def change_drive(self, drive: str) -> None:
        self._names.current = (self._names.drive(drive), *self._names.current[1:])

    def full_name(self, raw_name: bytes) -> str:
        with self._object(raw_name) as (_, place):
            return self._full_name(place)

    def open(self, raw_name: bytes, access: Access, must_exist: bool = False) -> int:
        with self._object(raw_name) as (name, place):
            item = self._disc.get(place)
            if access != Access.CREATE and (item is None or item.content is None):
                if must_exist:
                    raise errors.not_found(name)
                return 0
            if access == Access.READ:
                self.channels.check_free(name, folded(place), access)
            else:
                self._claim(name, place)
            if item is None:
                self._change([item := Item(place, b"", Addresses.typed(DATA, date_of(time.time_ns())))])
            content = bytearray() if access == Access.CREATE else bytearray(item.content or b"")

            def store(content: bytes) -> None:
                self._change([self._file(name, place)._replace(content=content)])

            channel = Channel(name, self._full_name(place), folded(place), access, store, content)
            channel.changed = access == Access.CREATE
            return self.channels.add(channel)

    @contextmanager
    def _object(self, raw_name: bytes) -> Iterator[tuple[str, Place]]:
        with self._named(raw_name) as name:
            yield name, self._names.locate(self._along_paths(name))

    @contextmanager
    def _directory(self, raw_name: bytes) -> Iterator[Place]:
        with self._named(raw_name) as name:
            place = self._names.directory(self._along_paths(name))
            if place is None:
                raise errors.directory_not_found(name)
            yield place

    def _full_name(self, place: Place) -> str:
        return f"{FILING_SYSTEM_NAME}:{self._disc.path_of(place)}"

    def _file(self, name: str, place: Place) -> Item:
        item = self._disc.get(place)
        if item is None or item.content is None:
            raise errors.is_a_directory(name) if item else errors.not_found(name)
        return item

    def _claim(self, name: str, place: Place) -> None:
        """Checks that the program may write a file here."""
        self.channels.check_free(name, folded(place), Access.UPDATE)
        # A wildcard may stand in a name only if the file was already called that.
        if has_wildcards(name.rpartition(".")[2]) and not (self._disc.get(place) and has_wildcards(place[-1])):
            raise errors.wild_name(name)
        if self._disc.get(place):
            if self._file(name, place).attributes & LOCKED:
                raise errors.locked(name)
        elif self.is_dfs and len(place) == len(self._disc.root):
            raise errors.is_a_directory(name)
        elif not (self.is_dfs or self._disc.is_directory(place[:-1])):
            raise errors.not_found(name)

    def _claim_new(self, name: str, place: Place) -> None:
        if self._disc.get(place):
            raise errors.already_exists(name)
        self._claim(name, place)

    def _check_movable(self, name: str, item: Item) -> None:
        place = folded(item.place)
        if item.content is not None:
            self._claim(name, item.place)
        elif folded(self._names.current)[: len(place)] == place or self.channels.any_within(place) or self.is_dfs:
            raise errors.in_use(name)

    def _change(self, written: Sequence[Item], deleted: Sequence[Place] = ()) -> None:
        """The disc in memory changes only once the overlay has."""
        largest = max((len(item.content or b"") for item in written), default=0)
        if largest > LARGEST_FILE:
            raise disc_full()
        has_room = self._disc.size + largest <= 2 * MOST_UNPACKED and self._disc.count < 2 * MOST_OBJECTS
        if not (has_room or deleted) or any(len(item.place) > DEEPEST_DIRECTORY + 1 for item in written):
            raise RiscOSError(198, "Disc full")
        try:
            self._overlay.record(written, deleted)
        except (OSError, DiscError) as error:
            raise RiscOSError(199, "Disc error", f"nothing can be saved in {self._overlay.folder}: {error}") from None
        for place in deleted:
            self._disc.remove(place)
        for item in written:
            self._disc.put(item)
