"""Read files of any size, compressed or not, a block at a time."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from foreword.errors import ForewordError
from foreword.store.files import BINARY_PROBE, MAX_FILE_BYTES, TextFile, decode, read_stream
from foreword.training.stages import Advance, unwatched

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BLOCK_LENGTH = 1 << 20


def inner_name(path: Path) -> str:
    """Return a file's name without the ending of its compression."""
    return path.stem if path.suffix.lower() in OPENERS else path.name


def read_whole(path: Path, advance: Advance = unwatched) -> str:
    """Return a file's text, if it is no larger than a file that Foreword would check."""
    with _opened(path) as (_, file):
        text = read_stream(file, str(path)).text
    advance(path.stat().st_size)
    return text


def read_head(path: Path) -> str:
    """Return how a file begins, to tell what it holds."""
    with _opened(path) as (_, file):
        return _start(file, BINARY_PROBE, path).text


def read_blocks(path: Path, advance: Advance = unwatched) -> Iterator[str]:
    """Yield a file's text in blocks, cut after a blank line where there is one.

    Line ends become line feeds.
    """
    with _opened(path) as (raw, file):
        start = replace(_start(file, MAX_FILE_BYTES, path), text="")
        file.seek(len(start.bom))
        text = io.TextIOWrapper(file, start.encoding)
        rest, reported = "", 0
        while more := text.read(_BLOCK_LENGTH):
            block = rest + more
            cut = len(block) if len(more) < _BLOCK_LENGTH else _cut(block)
            yield block[:cut]
            rest = block[cut:]
            advance(raw.tell() - reported)
            reported = raw.tell()
        if rest:
            yield rest


def read_lines(path: Path, advance: Advance = unwatched) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank, each with its number."""
    number = 1
    for block in read_blocks(path, advance):
        for offset, line in enumerate(block.split("\n")):
            if line and not line.isspace():
                yield number + offset, line
        number += block.count("\n")


def _start(file: BinaryIO, size: int, path: Path) -> TextFile:
    """Decode about `size` bytes, as any other file's are."""
    data = file.read(size)
    if len(data) == size:
        # Beside white space and at an even offset, no letter of any encoding is cut in two.
        data = data[: (max(map(data.rfind, b" \n")) + 1) // 2 * 2]
    return decode(data, str(path))


def _cut(block: str) -> int:
    for separator in ("\n\n", "\n", ". ", " "):
        if (position := block.rfind(separator, -_BLOCK_LENGTH)) >= 0:
            return position + len(separator)
    return len(block)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """Open the file as it is stored, and the decompressed view of it."""
    with path.open("rb") as raw:
        opener = OPENERS.get(path.suffix.lower())
        try:
            yield raw, opener(raw) if opener else raw
        except (OSError, EOFError, zlib.error, lzma.LZMAError, UnicodeDecodeError) as error:
            raise ForewordError(f"{path}: cannot be read: {error}") from error
