"""Apply affixes to one stem. As in Hunspell, a form has at most one prefix and two suffixes."""

from collections.abc import Iterator
from functools import lru_cache

from foreword.training.hunspell.reading import Affix, AffixFile

Derivation = tuple[str, Affix | None, tuple[Affix, ...]]
"""A form, its prefix, and its suffixes from the inside out."""


class Deriver:
    def __init__(self, affixes: AffixFile) -> None:
        may_strip_all = "FULLSTRIP" in affixes.options
        self._prefixes = _Side(affixes.prefixes, may_strip_all, at_start=True)
        self._suffixes = _Side(affixes.suffixes, may_strip_all, at_start=False)

    def derive(self, stem: str, flags: frozenset[str]) -> Iterator[Derivation]:
        """Every form of the stem, itself first."""
        yield stem, None, ()
        for form, prefix in self._prefixes.apply(stem, flags):
            yield form, prefix, ()
            # A prefix may bring suffixes of its own.
            for longer, suffixes in self._suffixed(stem, prefix.flags - flags):
                if prefix.combines and suffixes[0].combines:
                    yield prefix.add + longer[len(prefix.strip) :], prefix, suffixes
        for form, suffixes in self._suffixed(stem, flags):
            yield form, None, suffixes
            # And a suffix may bring prefixes.
            if suffixes[0].combines:
                brought = flags | suffixes[0].flags | suffixes[-1].flags
                for longer, prefix in self._prefixes.apply(form, brought):
                    if prefix.combines:
                        yield longer, prefix, suffixes

    def _suffixed(
        self, stem: str, flags: frozenset[str]
    ) -> Iterator[tuple[str, tuple[Affix, ...]]]:
        for form, first in self._suffixes.apply(stem, flags):
            yield form, (first,)
            for longer, second in self._suffixes.apply(form, first.flags):
                yield longer, (first, second)


class _Side:
    """The affixes of one end of a word."""

    def __init__(self, groups: dict[str, list[Affix]], may_strip_all: bool, at_start: bool) -> None:
        self._groups = groups
        self._kept_letters = 0 if may_strip_all else 1
        self._at_start = at_start
        self._reach = {flag: max(affix.reach for affix in group) for flag, group in groups.items()}
        # Many words end alike, which spares most tests of conditions.
        self._fitting = lru_cache(maxsize=200_000)(self._find_fitting)

    def apply(self, word: str, flags: frozenset[str]) -> Iterator[tuple[str, Affix]]:
        for flag in flags:
            if (reach := self._reach.get(flag)) is None:
                continue
            if self._at_start:
                for affix in self._fitting(flag, word[:reach]):
                    yield affix.add + word[len(affix.strip) :], affix
            else:
                for affix in self._fitting(flag, word[-reach:]):
                    yield word.removesuffix(affix.strip) + affix.add, affix

    def _find_fitting(self, flag: str, edge: str) -> list[Affix]:
        has = edge.startswith if self._at_start else edge.endswith
        return [
            affix
            for affix in self._groups[flag]
            if has(affix.strip)
            and len(affix.strip) + self._kept_letters <= len(edge)
            and affix.condition.search(edge)
        ]
