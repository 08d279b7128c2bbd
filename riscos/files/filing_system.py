"""A folder of the host as a filing system."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from riscos.commands.variables import SystemVariables
from riscos.errors import RiscOSError
from riscos.files.catalogue import (
    LOCKED,
    USUAL_ATTRIBUTES,
    Addresses,
    Entry,
    ObjectType,
    host_path,
    inf_file,
    read_entry,
    record,
)
from riscos.files.channels import Access, Channel
from riscos.files.common import DISC_NAME, FILING_SYSTEM_NAME, Files
from riscos.files.host_errors import (
    already_exists,
    directory_not_found,
    in_use,
    is_a_directory,
    locked,
    not_empty,
    not_found,
    wild_name,
)
from riscos.files.paths import Paths, risc_os_name
from riscos.files.whole_files import LARGEST_FILE, disc_full, read_file, replace_file
from riscos.wildcards import has_wildcards


class FilingSystem(Files):
    def __init__(self, root: Path, guarded: bool, variables: SystemVariables) -> None:
        super().__init__(variables)
        self.paths = Paths(root, hide_dot_files=guarded)
        self._guarded = guarded
        self._made: set[Path] = set()

    def entry(self, raw_name: bytes) -> Entry:
        with self._object(raw_name) as (_, path):
            return read_entry(path)

    def is_file(self, raw_name: bytes) -> bool:
        with self._object(raw_name) as (_, path):
            return path.is_file()

    def load(self, raw_name: bytes) -> bytes:
        with self._object(raw_name) as (name, path):
            _require_file(name, path)
            self.channels.check_free(name, path.parts, Access.READ)
            return read_file(path)

    def save(self, raw_name: bytes, content: bytes, kind: int | Addresses) -> None:
        if len(content) > LARGEST_FILE:
            raise disc_full()
        addresses = kind if isinstance(kind, Addresses) else Addresses.typed(kind)
        with self._object(raw_name) as (name, old):
            new = host_path(old, addresses, content[:260])
            self._claim(name, old, new)
            replace_file(new, content)
            record(new, addresses, USUAL_ATTRIBUTES)
            if new != old:
                _remove(old)

    def set_entry(self, raw_name: bytes, addresses: Addresses | None = None, attributes: int | None = None) -> None:
        with self._object(raw_name) as (name, old):
            entry = read_entry(old)
            if entry.kind == ObjectType.DIRECTORY:
                return
            _require_file(name, old)
            with old.open("rb") as file:
                new = host_path(old, addresses or entry.addresses, file.read(260))
            self._check_owner(name, old)
            self._move(name, old, new)
            record(new, addresses or entry.addresses, entry.attributes if attributes is None else attributes)

    def delete(self, raw_name: bytes) -> Entry:
        with self._object(raw_name) as (name, path):
            entry = read_entry(path)
            if entry.kind == ObjectType.FILE:
                self._claim(name, path)
                _remove(path)
            elif entry.kind == ObjectType.DIRECTORY:
                self._check_movable(name, path)
                if any(path.iterdir()):
                    raise not_empty()
                path.rmdir()
            return entry

    def make_directory(self, raw_name: bytes) -> None:
        with self._object(raw_name) as (name, path):
            if not path.is_dir():
                self._claim(name, path)
                if path.exists():
                    raise already_exists(name)
                path.mkdir()

    def rename(self, raw_old: bytes, raw_new: bytes) -> None:
        with self._object(raw_old) as (name, old), self._object(raw_new) as (new_name, new):
            entry = read_entry(old)
            if entry.kind == ObjectType.NOTHING:
                raise not_found(name)
            if new.exists() and new != old:
                raise already_exists(new_name)
            self._check_movable(name, old)
            if entry.kind == ObjectType.FILE:
                self._claim(name, old)
                with old.open("rb") as file:
                    new = host_path(new, entry.addresses, file.read(260))
            self._move(new_name, old, new)
            if entry.kind == ObjectType.FILE:
                record(new, entry.addresses, entry.attributes)

    def catalogue(self, raw_name: bytes, pattern: str = "*") -> list[tuple[str, Entry]]:
        with self._directory(raw_name or b"@") as folder:
            return [(risc_os_name(path), read_entry(path)) for path in self.paths.entries(folder, pattern)]

    def change_directory(self, raw_name: bytes, library: bool = False) -> None:
        # A DFS directory is one letter in front of a file's name, and is no object of its own.
        if not library and raw_name.isalpha() and len(raw_name) == 1 and self.catalogue(b"", f"{raw_name.decode()}/*"):
            self.paths.dfs_directory = raw_name.decode()
            return
        with self._directory(raw_name or b"$") as folder:
            if library:
                self.paths.library = folder
            else:
                self.paths.previous, self.paths.current = self.paths.current, folder
                self.paths.dfs_directory = ""

    def change_drive(self, drive: str) -> None:
        """The root is every drive."""

    def full_name(self, raw_name: bytes) -> str:
        with self._object(raw_name) as (_, path):
            return self._full_name(path)

    def open(self, raw_name: bytes, access: Access, must_exist: bool = False) -> int:
        with self._object(raw_name) as (name, path):
            if access != Access.CREATE and not path.is_file():
                if must_exist:
                    raise not_found(name)
                return 0
            if access == Access.READ:
                self.channels.check_free(name, path.parts, access)
            else:
                self._claim(name, path)
            channel = partial(Channel, name, self._full_name(path), path.parts, access, partial(replace_file, path))
            if access != Access.CREATE:
                return self.channels.add(channel(bytearray(read_file(path))))
            if not path.exists():
                path.touch()
            return self.channels.add(channel(changed=True))

    def _full_name(self, path: Path) -> str:
        return f"{FILING_SYSTEM_NAME}::{DISC_NAME}.{self.paths.full_name(path)}"

    @contextmanager
    def _object(self, raw_name: bytes) -> Iterator[tuple[str, Path]]:
        with self._named(raw_name) as name:
            choices = [self.paths.locate(choice) for choice in self._along_paths(name)]
            yield name, next((path for path in choices if path.exists()), choices[0])

    @contextmanager
    def _directory(self, raw_name: bytes) -> Iterator[Path]:
        with self._object(raw_name) as (name, path):
            if not path.is_dir():
                raise directory_not_found(name)
            yield path

    def _claim(self, name: str, *paths: Path) -> None:
        """Checks that the program may write these files."""
        for path in paths:
            self.channels.check_free(name, path.parts, Access.UPDATE)
            if has_wildcards(name.rpartition(".")[2]):
                raise wild_name(name)
            if not os.path.lexists(path):
                self._check_owner(name, inf_file(path))
                self._made |= {path, inf_file(path)}
            elif not path.is_file():
                raise is_a_directory(name)
            elif read_entry(path).attributes & LOCKED:
                raise locked(name)
            elif not os.access(path, os.W_OK):
                raise PermissionError
            self._check_owner(name, path)

    def _check_owner(self, name: str, path: Path) -> None:
        if self._guarded and path not in self._made and os.path.lexists(path):
            hint = f"in the home folder a program changes only files that it made; give --root to let it write '{name}'"
            raise RiscOSError(189, "Access violation", hint)

    def _check_movable(self, name: str, path: Path) -> None:
        self._check_owner(name, path)
        if self.paths.current.is_relative_to(path) or self.channels.any_within(path.parts):
            raise in_use(name)

    def _move(self, name: str, old: Path, new: Path) -> None:
        if new == old:
            return
        self.channels.check_free(name, old.parts, Access.UPDATE)
        if os.path.lexists(new):
            raise already_exists(name)
        self._claim(name, new)
        was_file = old.is_file()
        old.rename(new)
        if was_file:
            inf_file(old).unlink(missing_ok=True)


def _require_file(name: str, path: Path) -> None:
    if not path.is_file():
        raise is_a_directory(name) if path.is_dir() else not_found(name)


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    inf_file(path).unlink(missing_ok=True)
