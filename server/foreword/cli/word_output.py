"""Print the words of `check --list` so that `>> LIST` appends valid entries."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from foreword.cli.terminal import inert
from foreword.errors import ForewordError
from foreword.store.files import TextFile, read_text
from foreword.store.wordlists import PROJECT_LIST, personal_list


def print_words(words: list[str], projects: Iterable[Path]) -> list[str]:
    """Print one word a line, in the encoding and line ends of the file that the output extends.

    Return an error message for each word that this encoding cannot hold.
    """
    if (file := _read_output_file(projects)) is None:
        print(*map(inert, words), sep="\n")
        return []
    encodable_words, problems = [], []
    for word in map(inert, words):
        try:
            file.encode(word)
            encodable_words.append(word)
        except ForewordError as error:
            problems.append(f"{word!r} was not listed: {error}")
    sys.stdout.buffer.write(file.encode_appended_lines(encodable_words))
    return problems


def _read_output_file(projects: Iterable[Path]) -> TextFile | None:
    """Return the content of the file that standard output is redirected to, if it can be found."""
    # The descriptor is write-only, so the file is opened by name. Linux can reopen any file.
    lists = [directory / PROJECT_LIST for directory in (Path(), *projects)]
    for path in (*lists, personal_list(), Path("/proc/self/fd/1")):
        with suppress(OSError, ForewordError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno())):
                return read_text(path)
    return None
