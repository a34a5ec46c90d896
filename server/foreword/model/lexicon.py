"""The forms that a language accepts, each in its own case."""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntFlag
from typing import Any

import marisa_trie
import numpy as np

from foreword.model.tables import Tables, map_trie

FIRST_PATTERN_BIT = 16  # From here up, a form's bits are its classes in compound patterns.


class Flag(IntFlag):
    # A form is accepted by itself in the regions whose bits it has, in the language's order.
    FIRST_REGION = 1
    SECOND_REGION = 2
    REGIONS = 15
    NO_SUGGEST = 1 << 4
    FORBIDDEN = 1 << 5
    KEEP_CASE = 1 << 6
    BEGIN = 1 << 7
    MIDDLE = 1 << 8
    END = 1 << 9
    STEM = 1 << 10
    CAPITALISES = 1 << 11
    SEEN = 1 << 12  # Met in real text, which is evidence but not acceptance.


class Lexicon:
    def __init__(self, tables: Tables) -> None:
        self._buffer = tables["lexicon"]
        self._trie = map_trie(self._buffer)
        self._classes = memoryview(tables["lexicon_classes"])
        self._flags: list[int] = tables["lexicon_flags"].tolist()

    @staticmethod
    def tables(forms: Mapping[str, int]) -> dict[str, Any]:
        """Return the tables for normal forms and their flags, of which few are distinct."""
        trie = marisa_trie.Trie(forms)
        flags = np.array([forms[trie.restore_key(i)] for i in range(len(trie))], np.uint64)
        distinct, classes = np.unique(flags, return_inverse=True)
        return {
            "lexicon": trie.tobytes(),
            "lexicon_classes": classes.astype(np.min_scalar_type(len(distinct))),
            "lexicon_flags": distinct,
        }

    def __len__(self) -> int:
        return len(self._trie)

    def flags(self, form: str) -> int:
        """Return the flags of exactly this form, or 0."""
        position = self._trie.get(form)
        return 0 if position is None else self._flags[self._classes[position]]

    def prefixes(self, text: str) -> list[str]:
        """Return the forms that a text begins with, shortest first."""
        return self._trie.prefixes(text)  # type: ignore[no-any-return]

    def prefix_items(self, text: str) -> Iterator[tuple[str, int]]:
        """Yield the forms that a text begins with, and their flags."""
        for form, position in self._trie.iter_prefixes_with_ids(text):
            yield form, self._flags[self._classes[position]]

    def has_prefix(self, prefix: str) -> bool:
        return next(self._trie.iterkeys(prefix), None) is not None

    def among(self, forms: Iterable[str]) -> list[tuple[str, int]]:
        """Return those of many forms that are listed, with their flags."""
        return [(form, self.flags(form)) for form in filter(self._trie.__contains__, forms)]

    def items(self, prefix: str = "") -> Iterator[tuple[str, int]]:
        """Yield the forms with a prefix, and their flags."""
        for form, position in self._trie.iteritems(prefix):
            yield form, self._flags[self._classes[position]]
