"""The tokens that the n-gram model knows, and which of them may be offered.

Ids are in alphabetical order, so the words with a prefix are one range. The trie's own ids are
not, hence the two arrays that map between them.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from foreword.model.tables import Tables, map_trie
from foreword.text.tokens import END, START, UNKNOWN

_LOWER, _CAPITAL, _UPPER, _MIXED = range(4)
_LAST_CHARACTER = "\U0010ffff"


class Vocabulary:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._buffer = tables["vocabulary"]
        self._trie = map_trie(self._buffer)
        self._ids = memoryview(tables["vocabulary_ids"])
        self._cases = memoryview(tables["vocabulary_cases"])
        # For each id, the bits of the regions in which the word may be suggested.
        self.offered: NDArray[np.uint8] = tables["vocabulary_offered"]
        self.unknown: int = self._ids[self._trie[UNKNOWN]]
        self.start, self.end = self.id(START), self.id(END)

    @staticmethod
    def tables(
        tokens: Sequence[str], spellings: Mapping[str, str], offered: Iterable[int]
    ) -> dict[str, Any]:
        """Return the tables for sorted, folded tokens, given the usual spelling of any of them."""
        trie = marisa_trie.Trie(tokens)
        written = [spellings.get(token, token) for token in tokens]
        cases = [_case_of(token, usual) for token, usual in zip(tokens, written, strict=True)]
        mixed = [usual for usual, case in zip(written, cases, strict=True) if case == _MIXED]
        return {
            "vocabulary": trie.tobytes(),
            "vocabulary_ids": np.argsort([trie[token] for token in tokens]).astype(np.int32),
            "vocabulary_cases": np.array(cases, np.uint8),
            "vocabulary_mixed": np.frombuffer("\n".join(mixed).encode(), np.uint8),
            "vocabulary_offered": np.fromiter(offered, np.uint8),
        }

    def __len__(self) -> int:
        return len(self._ids)

    def __contains__(self, token: str) -> bool:
        return token in self._trie

    def id(self, token: str) -> int:
        """Return a folded token's id, or the unknown word's."""
        position = self._trie.get(token)
        return self.unknown if position is None else self._ids[position]

    def ids(self, tokens: Iterable[str]) -> NDArray[np.int64]:
        positions = np.fromiter(map(self._trie.get, tokens, repeat(self._trie[UNKNOWN])), np.intp)
        return np.asarray(self._ids).take(positions).astype(np.int64)

    def token(self, id: int) -> str:
        return self._trie.restore_key(self._positions[id])  # type: ignore[no-any-return]

    def spelling(self, id: int) -> str:
        """Return a word as it is usually written within a sentence."""
        return self.spelled(id, self.token(id))

    def spelled(self, id: int, token: str) -> str:
        """Return `spelling` quicker, given the token too."""
        if (case := self._cases[id]) == _MIXED:
            return self._mixed.get(token, token)
        return token if case == _LOWER else token.upper() if case == _UPPER else token.capitalize()

    def prefixes(self, text: str) -> list[str]:
        """Return the tokens that a folded text begins with."""
        return self._trie.prefixes(text)  # type: ignore[no-any-return]

    def halves(self, word: str, region: int) -> list[tuple[int, int]]:
        """Return the ids of each two words, offered in a region, that make up a folded one."""
        pairs = [(head, word[len(head) :]) for head in self.prefixes(word[:-1])]
        ids = [(self.id(head), self.id(tail)) for head, tail in pairs if tail in self._trie]
        return [(a, b) for a, b in ids if self.offered[a] & self.offered[b] & region]

    def among(self, tokens: Iterable[str]) -> list[str]:
        return list(filter(self._trie.__contains__, tokens))

    def starting_with(self, prefix: str) -> list[str]:
        """Return the tokens with a folded prefix, in no order."""
        return self._trie.keys(prefix)  # type: ignore[no-any-return]

    def prefix_range(self, prefix: str, start: int = 0, stop: int | None = None) -> tuple[int, int]:
        """Return the first id with a folded prefix and the one after the last, within a range."""
        positions, restore = self._positions, self._trie.restore_key
        start = bisect_left(positions, prefix, start, stop, key=restore)
        return start, bisect_left(positions, prefix + _LAST_CHARACTER, start, stop, key=restore)

    @cached_property
    def _positions(self) -> memoryview:
        positions = np.empty(len(self), np.int32)
        positions[np.asarray(self._ids)] = np.arange(len(self), dtype=np.int32)
        return positions.data

    @cached_property
    def _mixed(self) -> dict[str, str]:
        spellings = bytes(self._tables["vocabulary_mixed"]).decode().split("\n")
        return {spelling.lower(): spelling for spelling in spellings}


def _case_of(token: str, spelling: str) -> int:
    plain = (token, token.capitalize(), token.upper())
    return plain.index(spelling) if spelling in plain else _MIXED
