"""Prepare the directory that a pack is written to.

Invariant: only files that Foreword wrote are replaced or deleted, and only a pack's own
directories have their modes changed.
"""

import json
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from foreword.errors import ForewordError

MANIFEST = "tables/manifest.json"


def get_table_file_name(name: str, entry: Mapping[str, Any]) -> str:
    """Return the name of the file for a table's `entry` in the manifest."""
    return f"{name}.{entry['crc32']:08x}.table"


def check_pack_directory(directory: Path) -> set[Path]:
    """Return the table files of an earlier pack; raise if `directory` cannot take a new one."""
    manifest = directory / MANIFEST
    for path in manifest.parents:
        if path.exists() and not path.is_dir():
            raise ForewordError(f"{path}: not a folder")
    if not manifest.parent.exists():
        return set()
    listed_names = _read_table_file_names(manifest)
    paths = sorted(manifest.parent.iterdir())
    # An interrupted run leaves tables that no manifest lists.
    tables = {path for path in paths if path.name in (listed_names or ()) or _is_table(path)}
    visible_paths = [path for path in paths if not path.name.startswith(".")]
    if visible_paths and listed_names is None and not tables:
        raise ForewordError(
            f"{visible_paths[0]}: not part of a Foreword pack; move it, or use another directory"
        )
    return tables


def make_pack_directories(directory: Path, private: bool) -> None:
    """Create `directory` and its `tables/`. With `private`, only their owner can enter them."""
    tables_directory = (directory / MANIFEST).parent
    for path in (directory, tables_directory):
        path.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
    if private and tables_directory.stat().st_mode & 0o077:
        restrict_to_owner(tables_directory)
        # With anything else in it, the directory is the user's and not the pack's.
        if [*directory.iterdir()] == [tables_directory] and not directory.samefile(Path()):
            restrict_to_owner(directory)


def restrict_to_owner(path: Path) -> None:
    """Remove the permissions of the group and of others."""
    with suppress(PermissionError):  # Some file systems have no modes.
        path.chmod(path.stat().st_mode & 0o700)


def _read_table_file_names(manifest: Path) -> set[str] | None:
    """Return the names that `manifest` lists, or None if it is not a pack's manifest."""
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
        match json.loads(manifest.read_bytes()):
            case {"version": _, "language": _, "crc32": _, "tables": dict(entries)}:
                return {get_table_file_name(name, entry) for name, entry in entries.items()}
    return None


def _is_table(path: Path) -> bool:
    """Tell whether the name of `path` holds the checksum of its content."""
    match = re.fullmatch(r".+\.([0-9a-f]{8})\.table", path.name)
    return bool(match and path.is_file() and int(match[1], 16) == zlib.crc32(path.read_bytes()))
