"""Read a Hunspell dictionary's .aff and .dic files, as hunspell(5) describes them.

The one Python library that exposes the parsed tables, spylls, has had no release since 2022,
installs a top-level `tests` package and passes over directives that it does not know in silence.
The bindings to libhunspell cannot list forms. So the format is read here.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError

MAX_FILE_BYTES = 64_000_000

# Each of these changes which words are right, so passing over it would give a wrong pack.
UNSUPPORTED = {
    "CHECKCOMPOUNDPATTERN": "patterns at compound joints",
    "COMPLEXPREFIXES": "two prefixes on one word",
    "COMPOUNDMORESUFFIXES": "two suffixes inside a compound",
    "COMPOUNDROOT": "counting the parts of listed compounds",
    "COMPOUNDSYLLABLE": "counting the syllables of compounds",
    "IGNORE": "letters that are left out before checking",
    "SYLLABLENUM": "counting the syllables of compounds",
}
# A table's first line gives only its length.
_TABLES = {"AF", "BREAK", "COMPOUNDRULE", "ICONV", "MAP", "OCONV", "REP"}
_OLD_NAMES = {
    "COMPOUNDFIRST": "COMPOUNDBEGIN",
    "COMPOUNDLAST": "COMPOUNDEND",
    "PSEUDOROOT": "NEEDAFFIX",
}
_ENCODINGS = {"microsoft-cp1251": "cp1251", "TIS620-2533": "tis-620"}
_ENTRY = re.compile(r"((?:\\/|[^\t])(?:\\/|[^/\t])*?)(?:/(\S*).*|\t.*| +\w\w:.*| *)")
_CONDITION_LETTER = re.compile(r"\[(\^?)([^\]]+)\]|(.)")


class Affix(NamedTuple):
    strip: str
    add: str
    flags: frozenset[str]
    condition: re.Pattern[str]
    reach: int
    """How many letters at the word's edge decide whether this affix applies."""
    combines: bool
    """Whether the word may have an affix at its other end too."""


@dataclass
class AffixFile:
    encoding: str
    options: dict[str, str] = field(default_factory=dict)
    tables: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))
    prefixes: dict[str, list[Affix]] = field(default_factory=dict)
    suffixes: dict[str, list[Affix]] = field(default_factory=dict)

    def split_flags(self, written: str) -> list[str]:
        match self.options.get("FLAG"):
            case "long":
                return re.findall("..", written)
            case "num":
                return [str(int(number)) for number in re.findall("[0-9]+", written)]
            case _:
                return list(written)

    def flags(self, written: str) -> frozenset[str]:
        """The flags after a slash, which are a row number if the file has aliases."""
        if (aliases := self.tables.get("AF")) and written.isdecimal():
            written = aliases[int(written) - 1][0]
        return frozenset(self.split_flags(written))


def read_affixes(path: Path) -> AffixFile:
    data = _read(path)
    declared = re.search(rb"^SET\s+(\S+)", data, re.MULTILINE)
    encoding = declared[1].decode("latin-1") if declared else "ISO8859-1"
    affixes = AffixFile(_ENCODINGS.get(encoding, encoding))
    rows = [line.split() for line in _lines(data, affixes.encoding, path)]
    # FLAG governs the whole file, wherever it stands.
    affixes.options.update((row[0], row[1]) for row in rows if row[:1] == ["FLAG"] and row[1:])
    headers: dict[tuple[str, str], tuple[bool, int]] = {}
    for number, row in enumerate(rows, 1):
        if not row or row[0].startswith("#"):
            continue
        name = _OLD_NAMES.get(row[0], row[0])
        if name in UNSUPPORTED:
            raise ForewordError(f"{path} needs {name} ({UNSUPPORTED[name]}), which Foreword lacks")
        try:
            if name in ("PFX", "SFX"):
                _read_affix(row, affixes, headers)
            elif name in _TABLES:
                if name in affixes.options:
                    affixes.tables[name].append([row[1], *row[2:]])
                affixes.options[name] = ""
            elif name in ("COMPOUNDMIN", "COMPOUNDWORDMAX"):
                affixes.options[name] = str(int(row[1]))
            else:
                affixes.options[name] = row[1] if row[1:] else ""
        except IndexError, ValueError, re.error:
            raise ForewordError(f"{path}:{number}: malformed {name} line") from None
    return affixes


def read_entries(path: Path, affixes: AffixFile) -> Iterator[tuple[str, frozenset[str]]]:
    """Each stem with its flags."""
    count, *lines = _lines(_read(path), affixes.encoding, path)
    if not count.strip()[:1].isdecimal():
        raise ForewordError(f"{path} is no Hunspell dictionary: its first line is not a count")
    flag_sets: dict[str, frozenset[str]] = {}
    for number, line in enumerate(lines, 2):
        if line.startswith(("#", " ")) or not (entry := _ENTRY.fullmatch(line)):
            continue
        written = entry[2] or ""
        if written not in flag_sets:
            try:
                flag_sets[written] = affixes.flags(written)
            except IndexError:
                raise ForewordError(f"{path}:{number}: no flag alias {written}") from None
        yield entry[1].replace("\\/", "/"), flag_sets[written]


def _read_affix(
    row: list[str], affixes: AffixFile, headers: dict[tuple[str, str], tuple[bool, int]]
) -> None:
    kind, flag = row[0], affixes.split_flags(row[1])[0]
    combines, rows_left = headers.get((kind, flag), (False, 0))
    if not rows_left:
        headers[kind, flag] = (row[2] == "Y", int(row[3]))
        return
    headers[kind, flag] = (combines, rows_left - 1)
    add, _, flags = row[3].partition("/")
    strip, add = ("" if letters == "0" else letters for letters in (row[2], add))
    letters = [
        f"[{negated}{re.escape(choice)}]" if choice else "." if one == "." else re.escape(one)
        for negated, choice, one in _CONDITION_LETTER.findall(row[4] if row[4:] else ".")
    ]
    condition = re.compile(("^{}" if kind == "PFX" else "{}$").format("".join(letters)))
    reach = max(len(letters), len(strip) + 1)
    group = (affixes.prefixes if kind == "PFX" else affixes.suffixes).setdefault(flag, [])
    group.append(Affix(strip, add, affixes.flags(flags), condition, reach, combines))


def _read(path: Path) -> bytes:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ForewordError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    return path.read_bytes().removeprefix(codecs.BOM_UTF8)


def _lines(data: bytes, encoding: str, path: Path) -> list[str]:
    try:
        # Published files hold comments and one-byte flags in other encodings than their own.
        return re.split(r"\r\n?|\n", data.decode(encoding, "surrogateescape"))
    except LookupError, ValueError:
        raise ForewordError(f"{path} is in the encoding {encoding}, which Foreword lacks") from None
