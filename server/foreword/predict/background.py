"""What a pack says about the next word, before anything is known of the document.

No query walks the whole vocabulary twice: the likeliest words for a prefix and a context are
remembered, and only a shortlist is ever scored.
"""

import struct
from collections.abc import Container, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.model.ngrams import Followers, Ids, LogProbs
from foreword.model.pack import Pack
from foreword.model.tables import map_trie
from foreword.model.vectors import Vectors

Context = tuple[int, ...]

_COMMON_WORDS = 24
_NESTED_LETTERS = 4  # Up to here a prefix is looked for within the one before it.
_FUNCTION_WORDS = 100
# How many of the commonest words with a prefix are searched for a suffix.
_SUFFIX_SEARCH_COUNT = 1000
# Up to this many are sorted whole.
_SORTED_WORDS = 200
_FACTS = struct.Struct("=3q")


class Stretch(NamedTuple):
    """The part of the vocabulary that has some prefix."""

    start: int
    stop: int
    frequency: float  # Of all its words that may be offered.
    commonest: tuple[str, ...]


class Background:
    """A pack's side of prediction, with the caches that all documents share."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.vocabulary, self.ngrams = pack.vocabulary, pack.ngrams
        self.vectors = Vectors.of(pack)
        self.stretch = lru_cache(4096)(self._stretch)
        self.followers = lru_cache(2048)(self.ngrams.followers)
        self.likeliest = lru_cache(4096)(self._likeliest)
        self.spelling = lru_cache(4096)(self._spelling)
        self._offered = self.vocabulary.offered & pack.region != 0
        self._offered_token = lru_cache(16384)(self._find_token)
        self._packed_facts = lru_cache(16384)(self._pack_facts)

    @cached_property
    def function_words(self) -> tuple[str, ...]:
        """The commonest words of all, which are those most often left out of a sentence."""
        ids = np.flatnonzero(self._offered)
        return self.best(ids, self.ngrams.unigram_log_probs.take(ids), _FUNCTION_WORDS)

    @cached_property
    def capital_pairs(self) -> Container[str]:
        """Folded pairs of words that take capitals together, such as "united nations"."""
        table = self.pack.tables.get("capital_pairs")
        return () if table is None else map_trie(table)

    def facts(self, words: Sequence[str]) -> NDArray[np.int64]:
        """Return three rows: each folded word's id, its vector's row, and its usual case (1 for
        a capital, -1 for none, 0 if the pack lacks the word)."""
        # Joining bytes is several times quicker than making an array of tuples.
        packed = b"".join(map(self._packed_facts, words))
        return np.frombuffer(packed, np.int64).reshape(-1, 3).T

    def chain(self, history: Sequence[int]) -> list[tuple[Context, Followers]]:
        """Return the ends of a history that the model knows as contexts, shortest first."""
        lengths = range(1, min(len(history), self.ngrams.order - 1) + 1)
        contexts = (tuple(history[-length:]) for length in lengths)
        return [(context, found) for context in contexts if (found := self.followers(context))]

    def find_words(self, prefix: str, suffix: str) -> list[str]:
        """Return the commonest offered words with a folded `prefix` and `suffix`, best first."""
        ids = np.arange(*self.stretch(prefix)[:2])
        count = min(len(ids), _SUFFIX_SEARCH_COUNT)
        words = self.best(ids, self.ngrams.unigram_log_probs.take(ids), count)
        return [word for word in words if word.endswith(suffix)][:_COMMON_WORDS]

    def has_bigram(self, first: str, second: str) -> bool:
        """Tell whether the pack lists the folded word `second` after `first`."""
        ids = first_id, second_id = self.vocabulary.id(first), self.vocabulary.id(second)
        followers = self.vocabulary.unknown not in ids and self.followers((first_id,))
        return bool(followers and len(followers.within(second_id, second_id + 1)[0]))

    def compute_next_word_fits(self, history: Ids, rows: Ids, next_word: str) -> LogProbs:
        """Return the centred log fit of `next_word` after `history` and each vector in `rows`.

        The n-grams lack most pairs, but the vectors know which word classes combine.
        """
        if self.vectors is None:
            return np.zeros(len(rows), np.float32)
        expected = np.column_stack([self.vectors.expect(np.append(history, row)) for row in rows])
        # Fits after different words are comparable only against a reference: the commonest words.
        ids, target_rows, _ = self.facts([next_word, *self.function_words])
        fits = self.vectors.fit(expected, target_rows)
        reference = fits[1:] + self.ngrams.unigram_log_probs.take(ids[1:])[:, None]
        relative: LogProbs = fits[0] - np.logaddexp.reduce(reference)
        return relative - relative.mean()

    def _spelling(self, word: str) -> str:
        """Return the usual spelling of a folded word that the pack offers, or ""."""
        id = self.vocabulary.id(word)
        return self.vocabulary.spelled(id, word) if self.vocabulary.offered[id] else ""

    def _find_token(self, id: int) -> str:
        return self.vocabulary.token(id) if self._offered[id] else ""

    def _pack_facts(self, word: str) -> bytes:
        id = self.vocabulary.id(word)
        row = self.vectors.row(word) if self.vectors else 0
        first = self.vocabulary.spelled(id, word)[0] if id != self.vocabulary.unknown else ""
        return _FACTS.pack(id, row, first.isupper() - first.islower())

    def _stretch(self, prefix: str) -> Stretch:
        shorter = self.stretch(prefix[:-1])[:2] if 1 < len(prefix) <= _NESTED_LETTERS else ()
        start, stop = self.vocabulary.prefix_range(prefix, *shorter)
        ids = self._offered[start:stop].nonzero()[0] + start
        log_probs = self.ngrams.unigram_log_probs.take(ids)
        commonest = self.best(ids, log_probs, _COMMON_WORDS)
        return Stretch(start, stop, float(np.exp(log_probs).sum()), commonest)

    def _likeliest(self, context: Context, prefix: str, limit: int) -> tuple[str, ...]:
        followers, stretch = self.followers(context), self.stretch(prefix)
        assert followers is not None
        ids, log_probs = followers.within(stretch.start, stretch.stop)
        if len(ids) <= limit:  # Most contexts have few words, and need no ranking.
            return self._words(ids)
        offered = self._offered.take(ids).nonzero()[0]
        return self.best(ids.take(offered), log_probs.take(offered), limit)

    def best(self, ids: Ids, log_probs: LogProbs, limit: int) -> tuple[str, ...]:
        """Return the words of the likeliest ids that may be offered, best first."""
        if len(ids) > _SORTED_WORDS:
            places = log_probs.argpartition(-limit)[-limit:]
            ids, log_probs = ids.take(places), log_probs.take(places)
        return self._words(ids.take(log_probs.argsort()[: -limit - 1 : -1]))

    def _words(self, ids: Ids) -> tuple[str, ...]:
        return tuple(filter(None, map(self._offered_token, ids.tolist())))
