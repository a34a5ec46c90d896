"""Readers of lists: words, their frequencies, misspellings and pronunciations."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

import msgpack


def _lines(path: Path, encoding: str) -> list[str]:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode(encoding).splitlines()


def words(path: Path, encoding: str) -> Iterator[str]:
    """A word a line."""
    return (line.strip() for line in _lines(path, encoding) if not line.startswith("#"))


def wordfreq(path: Path, encoding: str) -> Iterator[tuple[str, float]]:
    """After a header, the nth list holds the words whose frequency is -n centibels."""
    _header, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    for centibels, band in enumerate(bands):
        for word in band:
            yield word, 10 ** (-centibels / 100)


def counts(path: Path, encoding: str) -> Iterator[tuple[str, float]]:
    """Lines of a count and a word or phrase."""
    for line in _lines(path, encoding):
        if found := re.fullmatch(r"(?P<count>\d+) (?P<phrase>.+)", line):
            yield found["phrase"], float(found["count"])


def counted_names(path: Path, encoding: str) -> Iterator[str]:
    """The words with a capital in a list of counts."""
    return (word for word, _ in counts(path, encoding) if word[0].isupper())


def codespell(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    """Lines of `typo->fix`, or `typo->fix, fix,` where there is a choice."""
    for line in _lines(path, encoding):
        typo, fixes = line.split("->")
        for fix in fixes.rpartition(",")[0].split(",") if "," in fixes else [fixes]:
            yield typo, fix.strip()


def cmudict(path: Path, encoding: str) -> Iterator[tuple[str, list[str]]]:
    """Lines of a word and its phonemes; `word(2)` is a second pronunciation."""
    for line in _lines(path, encoding):
        word, *phonemes = line.split()
        yield word.partition("(")[0], phonemes
