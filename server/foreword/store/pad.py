"""What the writing pad keeps: its text, copies of discarded texts, its state and its addresses.

Invariant: a text is replaced only by a writer who names the revision that is on disk. Every
change is atomic, and made under a lock that all pads of this user share.
"""

import hashlib
import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from foreword.errors import ForewordError
from foreword.store.files import TextFile, read_text, write_atomically
from foreword.store.home import data_folder, make_private_folder
from foreword.text.lines import LINE_END, first_line_end

VERSION = 1
# Half as long again as War and Peace. About what a browser will store of unsaved text.
MAX_CHARACTERS = 5_000_000
_PRIVATE = 0o600
# A file with these could not be written, or would be read back as binary.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def _folder() -> Path:
    return make_private_folder(make_private_folder(data_folder()) / "pad")


def _lock() -> FileLock:
    return FileLock(_folder() / "lock", timeout=10)


class Snapshot(NamedTuple):
    text: str  # With LF for every line end, as a browser's text field has it.
    revision: str


class PadText:
    """The one text that a pad edits: the user's file, or without one the pad's own."""

    def __init__(self, file: Path | None) -> None:
        self.file = Path(os.path.realpath(file)) if file else None
        self.path = self.file or _folder() / f"text.v{VERSION}.txt"
        if not self.path.parent.is_dir():
            raise ForewordError(f"{self.path.parent}: no such folder")

    def load(self) -> Snapshot:
        stored = self._read().text
        return Snapshot(LINE_END.sub("\n", stored), self._revision(stored))

    def save(self, text: str, revision: str) -> str | None:
        """Return the new revision, or None, having written nothing, if `revision` is not current.

        The file keeps its encoding, and every line ends as its first did.
        """
        self._check_length(text)
        with _lock():
            old = self._read()
            if self._revision(old.text) != revision:
                return None
            new = LINE_END.sub(first_line_end(old.text), _NOT_TEXT.sub("\ufffd", text))
            write_atomically(self.path, old.encode(new), _PRIVATE)
        return self._revision(new)

    def _read(self) -> TextFile:
        if not self.path.exists():
            return TextFile("")
        if not self.path.is_file():  # Opening a pipe would wait for ever.
            raise ForewordError(f"{self.path}: not a regular file")
        file = read_text(self.path)
        self._check_length(file.text)
        return file

    def _check_length(self, text: str) -> None:
        if len(text) > MAX_CHARACTERS:
            raise ForewordError(
                f"{self.path}: longer than the pad's limit of {MAX_CHARACTERS:,} characters"
            )

    def _revision(self, text: str) -> str:
        # With the path: a page may be left open while the pad is started on another file.
        return hashlib.sha256(bytes(self.path) + b"\0" + text.encode()).hexdigest()


def archive(text: str) -> Path:
    """Keep a copy of a text that is about to be discarded, and return where."""
    content = _NOT_TEXT.sub("\ufffd", text).encode()
    name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{hashlib.sha256(content).hexdigest()[:8]}.txt"
    path = make_private_folder(_folder() / "earlier") / name
    write_atomically(path, content, _PRIVATE)
    return path


class Record:
    """A JSON object in the pad's folder, for the user's eyes only."""

    def __init__(self, name: str) -> None:
        self._name = f"{name}.json"

    def read(self) -> dict[str, Any]:
        path = _folder() / self._name
        if not path.exists():
            return {}
        try:
            content = json.loads(read_text(path).text)
        except ValueError, RecursionError:
            content = None
        match content:
            case {"version": version, "entries": dict(entries)} if version == VERSION:
                return entries
            case {"version": int(version)} if version > VERSION:
                raise ForewordError(f"{path}: written by a newer Foreword; please upgrade")
        raise ForewordError(f"{path}: damaged; mend it, or remove it to start afresh")

    @contextmanager
    def changing(self) -> Iterator[dict[str, Any]]:
        """Yield the entries as they are on disk now, and write them back."""
        with _lock():
            entries = self.read()
            yield entries
            content = json.dumps({"version": VERSION, "entries": entries}, indent=1)
            write_atomically(_folder() / self._name, content.encode(), _PRIVATE)


PREFERENCES = Record("preferences")  # The page's own names, to their values.
PHRASES = Record("phrases")  # Each phrase, to its abbreviation or "".
ADDRESSES = Record("addresses")  # Each port, to its token; the one to try first comes first.
