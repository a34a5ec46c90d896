"""Find, read and write language packs.

A pack is a folder whose `tables/` holds one file a table and a manifest with the format's version,
the language's data and each table's checksum. A file's name holds its checksum too, so a new pack
is written beside the old one and takes over when the manifest is renamed into place. A process
that still holds the old manifest is told so when it misses a table.
"""

import json
import mmap
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from foreword.errors import ForewordError
from foreword.model.language import Language
from foreword.model.pack import Pack
from foreword.model.tables import Tables
from foreword.settings import Settings
from foreword.store.files import TEMPORARY_GLOB, describe, stamp, write_atomically
from foreword.store.home import data_folder
from foreword.store.pack_directory import (
    MANIFEST,
    check_pack_directory,
    get_table_file_name,
    make_pack_directories,
    restrict_to_owner,
)
from foreword.store.patterns import Report

FORMAT_VERSION = 1
_BLOCK_BYTES = 1 << 18

# By manifest and its checksum, so that a server's projects check and map each table once.
_in_use: WeakValueDictionary[tuple[Path, int], _MappedTables] = WeakValueDictionary()


class PackWarning(str):
    """A message about a pack that the run can do without. It does not affect the exit status."""


def shipped(name: str) -> Path:
    """Return a folder that comes with Foreword: in the package, or at the top of a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent.parent / name


def pack_folders() -> dict[str, Path]:
    """Return the folder of each installed language. The user's own packs come before ours."""
    return {folder.name: folder for folder in _shelved() if stamp(folder / MANIFEST)}


def pack_markers() -> list[Path]:
    """Return the paths of which one changes whenever a pack is installed, replaced or removed."""
    return [*_shelves(), *(folder / MANIFEST for folder in _shelved())]


def installed_languages() -> list[str]:
    """Return every tag that `language` takes, those with a region included."""
    tags = []
    for tag, folder in pack_folders().items():
        try:
            regions = _read_pack(folder).language.regions
        except ForewordError, OSError:
            regions = ()  # The damage is reported when the pack is used.
        tags += [tag, *(f"{tag}-{region}" for region in regions)]
    return tags


def load_pack(name: str | Path) -> Pack:
    """Return the pack of a tag such as "en-GB", or of a folder. A bare name is always a tag."""
    if isinstance(name, Path) or Path(name).name != name:
        return _read_pack(Path(name).expanduser())
    folders = pack_folders()
    tag, _, region = (name, "", "") if name in folders else name.partition("-")
    if tag in folders:
        pack = _read_pack(folders[tag])
        if not region or region in pack.language.regions:
            return Pack(pack.language, pack.tables, region)
    raise ForewordError(f"no pack for {name!r}; installed: {', '.join(installed_languages())}")


def installed_packs(settings: Settings, warn: Report = lambda _: None) -> list[Pack]:
    """Return the packs that a document may use: that of `language`, then one for each other.

    An unusable pack that `settings` do not name is left out, and passed to `warn`.
    """
    first = load_pack(settings.language)
    packs = {first.language.tag: first}
    for name in settings.languages or pack_folders():
        if name.partition("-")[0] not in packs:
            try:
                pack = load_pack(name)
                packs.setdefault(pack.language.tag, pack)
            except (ForewordError, OSError) as error:
                if settings.languages:
                    raise
                warn(PackWarning(f"{name} is not used: {describe(error)}"))
    return list(packs.values())


def write_pack(folder: Path, language: Language, tables: Tables, *, private: bool = False) -> None:
    """Write a pack. If that is interrupted, the one that was there stays whole.

    A `private` pack is readable by its owner alone.
    """
    stale_files = check_pack_directory(folder)
    manifest = folder / MANIFEST
    make_pack_directories(folder, private)
    entries: dict[str, dict[str, Any]] = {}
    for name, table in sorted(tables.items()):
        entry = entries[name] = {}
        if isinstance(table, np.ndarray):
            entry.update(type=table.dtype.str, shape=table.shape)
            content = table.tobytes()
        else:
            content = bytes(table)
        entry["crc32"] = zlib.crc32(content)
        file = manifest.with_name(get_table_file_name(name, entry))
        stale_files.discard(file)
        # Windows can neither replace nor remove a file that a running server has mapped.
        if not (file.is_file() and file.read_bytes() == content):
            write_atomically(file, content, private=private)
        elif private:
            restrict_to_owner(file)
    description = {"version": FORMAT_VERSION, "language": language._asdict(), "tables": entries}
    description["crc32"] = _checksum(description)
    content = json.dumps(description, ensure_ascii=False).encode() + b"\n"
    write_atomically(manifest, content, private=private)
    for file in [*stale_files, *manifest.parent.glob(TEMPORARY_GLOB)]:
        with suppress(PermissionError):
            file.unlink(missing_ok=True)


def _shelves() -> tuple[Path, Path]:
    return shipped("dictionaries"), data_folder() / "packs"


def _shelved() -> Iterator[Path]:
    for shelf in _shelves():
        with suppress(OSError):  # In a container, the home folder is often another user's.
            yield from sorted(shelf.iterdir())


def _read_pack(folder: Path) -> Pack:
    manifest = folder / MANIFEST
    if not manifest.is_file():
        raise ForewordError(f"{folder} is not a pack: it has no {MANIFEST}")
    try:
        description = json.loads(manifest.read_bytes())
        if (version := description["version"]) != FORMAT_VERSION:
            raise ForewordError(f"the pack in {folder} has format {version}; upgrade Foreword")
        if (checksum := description.pop("crc32")) != _checksum(description):
            raise _damaged(manifest)
        tables = _MappedTables(manifest.absolute(), dict(description["tables"]))
        tables = _in_use.setdefault((manifest.absolute(), checksum), tables)
        return Pack(Language(**description["language"]), tables)
    except ValueError, KeyError, TypeError, RecursionError:
        raise _damaged(manifest) from None


class _MappedTables(Mapping[str, Any]):
    """Maps each table when it is first asked for, after a check: a corrupt trie could crash."""

    def __init__(self, manifest: Path, entries: Mapping[str, Mapping[str, Any]]) -> None:
        self._manifest, self._stamp, self._entries = manifest, stamp(manifest), entries
        self._mapped: dict[str, Any] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __getitem__(self, name: str) -> Any:
        if name not in self._mapped:
            entry = self._entries[name]
            buffer = self._map(
                self._manifest.with_name(get_table_file_name(name, entry)), entry["crc32"]
            )
            if "type" in entry:
                self._mapped[name] = np.frombuffer(buffer, entry["type"]).reshape(entry["shape"])
            else:
                self._mapped[name] = buffer
        return self._mapped[name]

    def _map(self, path: Path, expected_crc: int) -> mmap.mmap | bytes:
        with suppress(FileNotFoundError), path.open("rb", buffering=0) as file:
            # Read, not mapped, for the check, so that pages nobody needs stay out of memory.
            crc = 0
            while block := file.read(_BLOCK_BYTES):
                crc = zlib.crc32(block, crc)
            if crc == expected_crc:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if file.tell() else b""
        if stamp(self._manifest) != self._stamp:
            raise ForewordError(f"the pack in {path.parent.parent} was just replaced; try again")
        raise _damaged(path)


def _checksum(description: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(description, sort_keys=True).encode())


def _damaged(path: Path) -> ForewordError:
    return ForewordError(f"a pack is damaged: {path}; reinstall Foreword or build the pack again")
