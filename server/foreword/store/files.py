"""Read and write users' text files.

Invariant: `file.encode(file.text)` gives back the bytes that were read, so a file that is
changed and written keeps its encoding (for ASCII, the one that it declares), byte order mark
and line ends.
"""

import codecs
import errno
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from foreword.errors import ForewordError
from foreword.store.access import copy_access
from foreword.store.declarations import find_declared_codec
from foreword.text.lines import count_line_ends, first_line_end

# Ten times War and Peace.
MAX_FILE_BYTES = 32_000_000

# As for Git, a file is binary if it has a NUL this early; a stray one further down is harmless.
BINARY_PROBE = 8000

# Best first: most bytes are valid Windows-1252, but next to nothing is UTF-8 by accident.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
CODEC_OF_BOM = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# UTF-8's é, ’, emoji and BOM. As Windows-1252 they read Ã©, â€™, ðŸ and ï»¿, which nobody writes.
_SIGN_OF_UTF_8 = rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80|\xf0\x9f|\A\xef\xbb\xbf"

TEMPORARY_GLOB = ".foreword-*.tmp"

# What `stat` says of a file, which differs after any change to it; None for a missing file.
Stamp = tuple[int, int, int] | None


class BinaryFileError(ForewordError):
    """A file holds something else than text."""


@dataclass(frozen=True)
class TextFile:
    """A file's text, without a byte order mark, and the way in which it was stored."""

    text: str
    encoding: str = "utf-8"
    bom: bytes = b""
    name: str = field(default="the text", compare=False)  # For messages.

    def encode(self, text: str) -> bytes:
        """Return the bytes of a file that holds `text` and is stored as this one was."""
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            cause = f"{text[error.start]!r} cannot be written in {self.encoding}"
            raise ForewordError(f"{self.name}: {cause}, the file's encoding") from None

    def encode_appended_lines(self, lines: Iterable[str]) -> bytes:
        """Return the bytes that append `lines` to this file, in its encoding and line ends."""
        line_end = first_line_end(self.text)
        separator = "" if not self.text or self.text[-1] in "\r\n" else line_end
        addition = "".join(line + line_end for line in lines)
        return self.encode(addition and separator + addition).removeprefix(self.bom)


def decode(data: bytes, name: str) -> TextFile:
    """Return the text in a file's bytes; `name` gives its format, and is used in messages."""
    if len(data) > MAX_FILE_BYTES:
        raise ForewordError(f"{name}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    # Importing the library would add a fifth to the check of a small file.
    file = _decode_as_declared(data, name) or (
        TextFile(data.decode()) if data.isascii() else _decode_beyond_ascii(data)
    )
    if ("\0" in file.text[:BINARY_PROBE]) if file else (b"\0" in data[:BINARY_PROBE]):
        raise BinaryFileError(f"{name}: a binary file, or UTF-16 without a byte order mark")
    if (file is None or file.encoding in ("cp1252", "iso8859-1")) and re.search(
        _SIGN_OF_UTF_8, data
    ):
        _require_utf_8(data, name)
    if file is None:
        raise ForewordError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252")
    return replace(file, name=name)


def _decode_as_declared(data: bytes, name: str) -> TextFile | None:
    """Return None if `data` declares no legacy encoding, or if its bytes contradict it."""
    codec = find_declared_codec(data, name)
    # A declaration often outlives the file's conversion to UTF-8.
    if not codec or (not data.isascii() and data.decode(errors="ignore").encode() == data):
        return None
    with suppress(UnicodeError):
        text = data.decode(codec)
        # C1 control characters are Windows-1252's quotes in a file that claims to be Latin-1.
        if text.encode(codec) == data and not re.search("[\x80-\x9f]", text):
            return TextFile(text, codec)
    return None


def _require_utf_8(data: bytes, name: str) -> None:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        line = count_line_ends(data[: error.start].decode()) + 1
        message = f"{name}:{line}: a byte that is not UTF-8, in a file that otherwise is"
        raise ForewordError(message) from None


def _decode_beyond_ascii(data: bytes) -> TextFile | None:
    import charset_normalizer

    # The threshold is off: it would reject valid text for looking untidy, as code does.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False
    )
    if not matches:
        return None
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding))
    bom = next(filter(data.startswith, CODEC_OF_BOM), b"") if match.bom else b""
    return TextFile(str(match), CODEC_OF_BOM.get(bom, match.encoding), bom)


def read_text(path: Path) -> TextFile:
    """Read a text file, with its line ends as they are."""
    with path.open("rb") as file:
        return read_stream(file, str(path))


def read_stream(stream: BinaryIO, name: str) -> TextFile:
    """Read text to the stream's end, but no further than it takes to refuse a huge one."""
    return decode(stream.read(MAX_FILE_BYTES + 1), name)


def write_atomically(path: Path, data: bytes, mode: int = 0o644, *, private: bool = False) -> None:
    """Write `data` to `path` through `open_atomically`."""
    with open_atomically(path, mode, private=private) as file:
        file.write(data)


@contextmanager
def open_atomically(path: Path, mode: int = 0o644, *, private: bool = False) -> Iterator[BinaryIO]:
    """Write a file so that it holds the old bytes or the new, whenever the process dies.

    An existing file keeps its access rules and extended attributes, and a link to it stays a link.
    A new one gets `mode`, less the umask. With `private`, either is for its owner alone.
    """
    try:
        yield from _replace(Path(os.path.realpath(path)), mode, private)
    except OSError as error:
        # The error may name the temporary file, which means nothing to the user.
        raise OSError(error.errno, error.strerror, str(path)) from error


def _replace(path: Path, mode: int, private: bool) -> Iterator[BinaryIO]:
    exists = path.exists()
    # A rename would replace even a file that its owner has protected.
    if exists and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    temporary = path.with_name(TEMPORARY_GLOB.replace("*", os.urandom(6).hex()))
    opener = partial(os.open, mode=0o600 if exists or private else mode)
    try:
        with open(temporary, "xb", opener=opener) as file:
            yield file
            file.flush()
            if exists and not private:
                copy_access(path, temporary)
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    # The rename must outlast a power cut too. Windows and some file systems cannot be asked to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def stamp(path: Path) -> Stamp:
    """Return a value that tells cheaply whether the file has changed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def describe(error: Exception) -> str:
    """Return one line for the user that names the file and the cause."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
