"""Word lists: plain text files of accepted and forbidden words.

Invariant: a list only ever grows at its end, by one write, so no byte of it can be lost.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from foreword.errors import ForewordError
from foreword.store.files import decode
from foreword.store.home import config_folder, data_folder, make_private_folder
from foreword.store.sources import Sources
from foreword.text.tokens import LONGEST_WORD, normal

PROJECT_LIST = "foreword-words.txt"
# Half a million words.
MAX_LIST_BYTES = 5_000_000
LOCK_SECONDS = 10


@dataclass
class Entries:
    """The words of several lists, and the lists' paths."""

    accepted: list[str] = field(default_factory=list)
    forbidden: dict[str, str] = field(default_factory=dict)
    lists: set[Path] = field(default_factory=set)

    def read(self, path: Path, sources: Sources, project: Path | None = None) -> None:
        """Take in a list, if it exists."""
        self.lists.add(path)
        if text := sources.read(path, project, MAX_LIST_BYTES):
            sources.used_files.append(path)
            self.add_lines(text.splitlines())

    def add_lines(self, lines: Iterable[str]) -> None:
        """Take in lines such as `word`, `!word`, `!word -> replacement` and `# comment`."""
        for line in lines:
            entry = re.split(r"(?:^|\s)#", line)[0].strip() if "#" in line else line.strip()
            if entry.startswith("!"):
                self.forbid(entry[1:])
            else:
                # cspell marks parts of compounds and caseless words with these signs.
                self.accepted += filter(None, (word.strip("+*~,;") for word in entry.split()))

    def forbid(self, entry: str) -> None:
        """Take in `word`, `word -> replacement`, or cspell's `word: replacement, another`."""
        word, _, replacements = entry.replace("->", ":", 1).partition(":")
        if word.strip():
            self.forbidden[word.strip()] = replacements.partition(",")[0].strip()


def personal_list() -> Path:
    """Return the path of the user's own list."""
    return config_folder() / "words.txt"


def append_word(path: Path, word: str) -> None:
    """Add a word to a list, in the list's encoding and line ends, unless it is there."""
    from filelock import FileLock

    word = normal(word.strip())
    if len(word) > LONGEST_WORD or not word.isprintable() or _accepted(word) != [word]:
        raise ForewordError(f"{word[:LONGEST_WORD]!r} is not one word, so it was not added")
    if path.exists() and not path.is_file():
        raise ForewordError(f"{path}: not a regular file")
    # One lock for all lists, kept at home so that it litters no project.
    lock = FileLock(make_private_folder(data_folder()) / "words.lock", timeout=LOCK_SECONDS)
    with lock, path.open("a+b", buffering=0) as file:
        file.seek(0)
        before = file.read()
        addition = _addition(before, word, str(path))
        written = 0
        try:
            while written < len(addition):
                written += file.write(addition[written:])
            os.fsync(file.fileno())
        except OSError as error:
            # A full disk may have taken half of the word, which would read as another word.
            if written:
                file.truncate(len(before))
            raise OSError(error.errno, error.strerror, str(path)) from error


def _addition(before: bytes, word: str, name: str) -> bytes:
    file = decode(before, name)
    if word in _accepted(file.text):
        return b""
    return file.encode_appended_lines([word])


def _accepted(text: str) -> list[str]:
    entries = Entries()
    entries.add_lines(text.splitlines())
    return entries.accepted
