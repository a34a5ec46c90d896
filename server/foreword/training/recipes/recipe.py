"""A recipe: which packages a pack is made from, and what is read from each."""

import tomllib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from foreword.errors import ForewordError

FORMAT = 1


@dataclass(frozen=True)
class Package:
    """One archive in a package registry, pinned by version and hash."""

    name: str
    registry: str
    version: str
    sha256: str


@dataclass(frozen=True)
class Source:
    """Some files, the reader that understands them, and whom to credit."""

    name: str
    folder: Path = field(repr=False)  # The recipe's, where a source with no packages lies.
    packages: tuple[Package, ...]
    paths: list[str]
    reader: str
    credit: str
    licence: str
    terms: str = ""  # The file that holds the licence's text, if the notice must repeat it.
    skip: list[str] = field(default_factory=list)
    encoding: str = "utf-8"
    # Of running text:
    held_out: int = 0  # How many of its tokens the mixture's weights are fitted on.
    cased: bool = True  # False if it says nothing about which words take capitals.
    jargon: bool = False  # True if the words that it uses often are to be accepted.
    # Of frequencies:
    weight: float = 1
    foreign: bool = False  # True for a kindred language: it ranks words, but vouches for none.
    # Of word lists:
    regions: list[str] = field(default_factory=list)
    screened: bool = False
    least_frequency: float = 0
    # Of jargon, which the frequency lists underrate, and which people write in lower case.
    presumed_frequency: float = 0


@dataclass(frozen=True)
class Recipe:
    licence: str
    licence_text: str  # Where to find it.
    vocabulary: int  # The most words that the model may hold.
    most_bytes: int  # The model is pruned until the tables fit.
    words: list[Source]
    frequencies: list[Source]
    texts: list[Source]
    models: list[Source] = field(default_factory=list)
    typos: list[Source] = field(default_factory=list)
    pronunciations: list[Source] = field(default_factory=list)
    accents_optional: bool = False
    capital_pairs: bool = False

    @property
    def sources(self) -> list[Source]:
        roles = (
            self.words,
            self.frequencies,
            self.texts,
            self.models,
            self.typos,
            self.pronunciations,
        )
        return [source for role in roles for source in role]

    @property
    def packages(self) -> list[Package]:
        return list(dict.fromkeys(package for s in self.sources for package in s.packages))


def read_recipe(path: Path) -> Recipe:
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        if (found := data.pop("format")) != FORMAT:
            raise ForewordError(f"{path}: recipe format {found} is not {FORMAT}")
        pinned = [Package(name, **pin) for name, pin in data.pop("packages").items()]
        for role, entries in data.items():
            if isinstance(entries, dict):
                data[role] = [
                    _source(n, entry, path.parent, pinned) for n, entry in entries.items()
                ]
        return Recipe(**data)
    except KeyError as error:
        raise ForewordError(f"{path}: {error} is missing") from error
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise ForewordError(f"{path}: {error}") from error


def _source(name: str, entry: dict[str, Any], folder: Path, pinned: list[Package]) -> Source:
    packages: list[Package] = []
    for pattern in entry.pop("packages", []):
        matching = [package for package in pinned if fnmatchcase(package.name, pattern)]
        if not matching:
            raise KeyError(f"packages.{pattern}")
        packages += matching
    return Source(name, folder, tuple(packages), **entry)
