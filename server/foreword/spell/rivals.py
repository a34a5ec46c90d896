"""What may have been meant instead of correctly spelled words: a word that looks or sounds like
one of them, two of them as one, or one of them as two. No pair has a rule of its own."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import permutations
from typing import NamedTuple

import marisa_trie
import numpy as np

from foreword.model.ngrams import ABSENT
from foreword.model.tables import map_trie
from foreword.spell.checking import Speller
from foreword.spell.reading import Numbers, Reading

MOST_LOOK_ALIKES = 10
_FAVOURED = 5.5  # A word whose neighbours make it so many nats likelier is not suspected.
_MOST_PAIR_RARITY = 3.0  # In nats: "today" is too much commoner than "to day" to stand for it.
_PARTING_COST = 3.0
_RIVAL = struct.Struct("=4f")


class LookAlike(NamedTuple):
    word: str
    cost: float  # Of typing the other word for this one, in nats.
    same_sound: bool


class Changes(NamedTuple):
    """Other words for the places of a reading from `at` up to `after`."""

    at: Numbers
    after: Numbers
    first: Numbers  # The id of the first of two words, or ABSENT.
    last: Numbers
    cost: Numbers
    same_sound: Numbers

    def only(self, kept: Numbers) -> Changes:
        return Changes(*(column.take(kept) for column in self))


class Rivals:
    def __init__(self, speller: Speller) -> None:
        self._pack = pack = speller.pack
        # Where words compound freely, their parts are nearly always words that fit too.
        self._pairs = None if speller.compounds.is_active else speller.pairs
        self._bare = speller.bare_contractions
        self._classic_cost = pack.language.weights.get("confused_ending_cost", 0.0)
        self._packed = lru_cache(maxsize=20_000)(self._pack_rivals)

    @staticmethod
    def tables(look_alikes: Mapping[str, Sequence[LookAlike]]) -> dict[str, bytes]:
        """Return the table of each word's look-alikes. It holds no ids, so it fits any model."""
        lines = (
            f"{typed} {word} {round(cost * 2)} {same_sound:d}"
            for typed, others in look_alikes.items()
            for word, cost, same_sound in others
        )
        return {"look_alikes": marisa_trie.Trie(lines).tobytes()}

    def changes(self, reading: Reading) -> Changes:
        """Return the changes to a reading that put in words of the writer's region."""
        both = zip(self._of_one_word(reading), self._joins(reading), strict=True)
        return Changes(*map(np.concatenate, both))

    def _suspects(self, reading: Reading) -> Numbers:
        """Return the places of the words, other than names, that their neighbours do not favour."""
        vocabulary, ids = self._pack.vocabulary, reading.ids
        opens_sentence = np.roll(ids, 1) == vocabulary.start
        is_doubtful = reading.lift + np.roll(reading.lift, -1) < _FAVOURED
        is_doubtful |= np.isin(ids, self._bare.ids)
        is_doubtful &= ~(opens_sentence & (np.roll(ids, -1) == vocabulary.end))
        return np.flatnonzero(is_doubtful & reading.is_known & (reading.is_lower | opens_sentence))

    def _of_one_word(self, reading: Reading) -> Changes:
        vocabulary, suspects = self._pack.vocabulary, self._suspects(reading)
        distinct, words = np.unique(reading.ids.take(suspects), return_inverse=True)
        packed = [*map(self._packed, distinct.tolist())]
        table = np.frombuffer(b"".join(packed), np.float32).reshape(-1, 4).T
        (first, last), cost, same_sound = table[:2].astype(np.int64), table[2], table[3] > 0
        owners = np.arange(len(packed)).repeat([len(rows) // _RIVAL.size for rows in packed])
        regions = vocabulary.offered.take(last)
        # "organised" is no slip for "organized".
        is_variant = same_sound & (regions & ~vocabulary.offered.take(distinct[owners]) > 0)
        kept = np.flatnonzero((regions & self._pack.region > 0) & ~is_variant)
        # Each suspect takes its word's stretch of the rows that are kept.
        sizes = np.bincount(owners[kept], minlength=len(packed))
        counts = sizes.take(words)
        rows = (sizes.cumsum().take(words) - counts.cumsum()).repeat(counts)
        rows = kept.take(rows + np.arange(len(rows)))
        at = suspects.repeat(counts)
        return Changes(at, at + 1, *(part.take(rows) for part in (first, last, cost, same_sound)))

    def _joins(self, reading: Reading) -> Changes:
        keys, vocabulary = reading.run.keys, self._pack.vocabulary
        places = np.flatnonzero(reading.is_lower[1:] & (reading.ids[:-1] != vocabulary.start))
        rows = reading.rows.take(places).tolist()
        joined = np.full(len(reading.ids), vocabulary.unknown)
        joined[places] = vocabulary.ids([keys[row] + keys[row + 1] for row in rows])
        listed = np.flatnonzero(vocabulary.offered.take(joined) & self._pack.region).tolist()
        at = np.fromiter((index for index in listed if reading.has_space_after(index)), np.int64)
        nothing = np.zeros(len(at), np.float32)
        return Changes(at, at + 2, np.full(len(at), ABSENT), joined[at], nothing, nothing > 0)

    def _pack_rivals(self, id: int) -> bytes:
        """Return the last four columns of a word's changes. Bytes are quick to join, and small."""
        vocabulary = self._pack.vocabulary
        typed = vocabulary.token(id)
        found = {
            word: _RIVAL.pack(ABSENT, vocabulary.id(word), int(cost) / 2, same_sound == "1")
            for _, word, cost, same_sound in map(str.split, self._table.keys(f"{typed} "))
        }
        for word in self._classic_confusions(typed):
            found[word] = _RIVAL.pack(ABSENT, vocabulary.id(word), self._classic_cost, True)
        return b"".join([*found.values(), *self._partings(id, typed)])

    def _partings(self, id: int, typed: str) -> Iterator[bytes]:
        for first, last, log_prob in self._pairs.within(typed) if self._pairs else ():
            if log_prob > self._pack.ngrams.unigram_log_probs[id] - _MOST_PAIR_RARITY:
                yield _RIVAL.pack(first, last, _PARTING_COST, False)

    def _classic_confusions(self, typed: str) -> Iterator[str]:
        """Yield the word with each ending that its language's writers are known to confuse."""
        for endings in self._pack.language.confused_endings:
            for written, meant in permutations(endings, 2):
                if typed.endswith(written) and len(typed) > len(written):
                    yield typed.removesuffix(written) + meant

    @cached_property
    def _table(self) -> marisa_trie.Trie:
        return map_trie(self._pack.tables["look_alikes"])
