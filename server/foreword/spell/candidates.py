"""Find the words that a typo may stand for, near or far, by their letters and by their sound.

Each word has three 64-bit signatures: of its letters, of its pairs of letters, and of the pairs
in its sound key. The number of bits in which two words differ is a rough edit distance that NumPy
counts for a whole vocabulary at once, and that has no cut-off at two edits or at the first
letter. The first signature picks some thousand words; all three pick the few dozen to be ranked.
"""

import math
import zlib
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.model.pack import Pack
from foreword.spell.sounds import Sounds

MOST_INDEXED = 100_000
_SHORTLIST = 1200
_SAMPLE_STEP = 24
_KEY_BYTES = 8
_STEPS_A_NAT = 4
_RAREST_LOG_PROB = -25
_BARRED = 125  # The most that leaves room in a byte for all 65 differences, counted twice.
_FEWEST = 12
_BITS_AN_EDIT = 6  # The most that one edit changes in the first two signatures together.

# The penalty for each differing bit of the three signatures, for each letter of difference in
# length, for another first letter or first sound, and for each nat of rarity. Fitted for recall.
_LETTERS, _PAIRS, _SOUNDS, _LENGTH, _INITIAL, _RARITY = 4, 2, 3, 2, 5, 4.2
# Writers drop more letters than they add, so a bit that only the word has counts for less.
_REBATES = (2.1, 2.2, 0.8)
_LENGTHS_SHORTER, _LENGTHS_LONGER = 3, 4  # How much shorter or longer than its typo a word may be.


class Sketch(NamedTuple):
    """What the index holds of a word."""

    letters: int
    pairs: int
    sound_pairs: int
    sound_key: bytes


# A word's id, its log frequency in the language at large, and three parts of its sketch.
Found = tuple[int, float, int, int, bytes]


class Candidates:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._ids: NDArray[np.int32] = pack.tables["candidate_ids"]
        self._signatures: NDArray[np.uint64] = pack.tables["candidate_signatures"]
        self._sound_keys: NDArray[np.bytes_] = pack.tables["candidate_sounds"]
        self._lengths, self._initials, self._priors, self._rarities = pack.tables[
            "candidate_traits"
        ]
        self._first_sounds = self._sound_keys.view(np.uint8)[::_KEY_BYTES].copy()
        self._by_length = cache(self._weigh_length)
        self.sketch = lru_cache(maxsize=8)(partial(_sketch, sounds=Sounds(pack.language)))

    @staticmethod
    def tables(pack: Pack, frequencies: Mapping[str, float]) -> dict[str, Any]:
        """Return the index of the likeliest words that may be offered, shortest first.

        `frequencies` are shares of a wider text than the model's, for the words that have one.
        """
        log_probs = pack.ngrams.unigram_log_probs.clip(_RAREST_LOG_PROB)
        offered = np.flatnonzero(pack.vocabulary.offered)
        likeliest = offered[np.argsort(-log_probs[offered], kind="stable")[:MOST_INDEXED]]
        words = sorted(map(pack.vocabulary.token, likeliest.tolist()), key=lambda w: (len(w), w))
        ids, sounds = pack.vocabulary.ids(words), Sounds(pack.language)
        sketches = [_sketch(word, sounds) for word in words]
        signatures = np.array([sketch[:3] for sketch in sketches], np.uint64).reshape(-1, 3).T
        priors = -_RARITY * log_probs[ids] - np.array(_REBATES) @ np.bitwise_count(signatures)
        usages = [
            math.log(frequencies[word]) if frequencies.get(word) else log_prob
            for word, log_prob in zip(words, log_probs[ids].tolist(), strict=True)
        ]
        traits = [
            [*map(len, words)],
            [*map(_initial, words)],
            priors + 64,
            np.round(np.array(usages) * -_STEPS_A_NAT),
        ]
        return {
            "candidate_ids": ids.astype(np.int32),
            "candidate_signatures": signatures,
            "candidate_sounds": np.array([s.sound_key for s in sketches], f"S{_KEY_BYTES}"),
            "candidate_traits": np.array(traits).clip(0, 127).astype(np.int8),
        }

    def usages(self) -> dict[str, float]:
        """Return the indexed words' frequencies in the language at large."""
        words = map(self._pack.vocabulary.token, self._ids.tolist())
        return dict(zip(words, np.exp(self._rarities / -_STEPS_A_NAT).tolist(), strict=True))

    def near(self, typo: str, most: int, margin: int = 1000) -> list[Found]:
        """Return words for a folded typo, whose penalties are within a margin of the least."""
        sketch = self.sketch(typo)
        span, priors = self._by_length(min(len(typo), 100))
        # This part runs over most of the index, so it counts in bytes, and in units of two.
        rough = _differences(self._signatures[0, span], sketch.letters)
        rough += (self._first_sounds[span] != sketch.sound_key[0]).view(np.uint8)
        rough += rough
        rough += priors
        rows = (rough <= _cut_off(rough)).nonzero()[0]
        penalties = rough.take(rows) * np.int16(2)
        rows += span.start
        penalties += _differences(self._signatures[1].take(rows), sketch.pairs) * _PAIRS
        penalties += _differences(self._signatures[2].take(rows), sketch.sound_pairs) * _SOUNDS
        penalties += (self._initials.take(rows) != _initial(typo)) * np.uint8(_INITIAL)
        best = penalties.argsort(kind="stable")[:most]
        penalties = penalties.take(best)
        near_enough = penalties.searchsorted(penalties[0] + margin, "right") if len(best) else 0
        rows = rows.take(best[: max(near_enough, _FEWEST)])
        keys, usages = self._sound_keys.take(rows), self._rarities.take(rows) / -_STEPS_A_NAT
        letters, pairs = self._signatures[:2].take(rows, axis=1).tolist()
        columns = self._ids.take(rows).tolist(), usages.tolist(), letters, pairs, keys.tolist()
        return list(zip(*columns, strict=True))

    def _weigh_length(self, length: int) -> tuple[slice, NDArray[np.uint8]]:
        """Return the rows within reach of a typo so long, and half of their penalties so far."""
        bounds = np.array([length - _LENGTHS_SHORTER, length + _LENGTHS_LONGER + 1], np.int8)
        span = slice(*self._lengths.searchsorted(bounds).tolist())
        gaps = np.abs(self._lengths[span] - np.int8(length))
        priors = (self._priors[span] // 2 + gaps * np.int8(_LENGTH // 2)).view(np.uint8)
        is_offered = self._pack.vocabulary.offered.take(self._ids[span]) & self._pack.region
        return span, np.where(is_offered, priors, np.uint8(_BARRED))


class _Shelf(NamedTuple):
    """The common words with one first letter, shortest first."""

    ids: NDArray[np.int32]
    letters: NDArray[np.uint64]
    pairs: NDArray[np.uint64]
    sound_keys: NDArray[np.bytes_]
    starts: list[int]  # Of each length.


class CommonWords:
    """Finds, in the same index, the common words like a word that share its first letter."""

    def __init__(self, pack: Pack, least_log_prob: float) -> None:
        self._pack, self._least_log_prob = pack, least_log_prob
        self._sounds = Sounds(pack.language)
        self._shelf = cache(self._make_shelf)

    def near(self, word: str, edits: int) -> list[int]:
        """Return the ids of all that are within so many edits, and of a few others."""
        ids, letters, pairs, _, starts = self._shelf(_initial(word))
        span = slice(starts[min(len(word) - edits, 127)], starts[min(len(word) + edits + 1, 127)])
        bits = _differences(letters[span], _letters(word)) + _differences(pairs[span], _pairs(word))
        return ids[span][bits <= _BITS_AN_EDIT * edits].tolist()  # type: ignore[no-any-return]

    def sounding_like(self, word: str) -> list[int]:
        shelf, key = self._shelf(_initial(word)), _sketch(word, self._sounds).sound_key
        return shelf.ids[shelf.sound_keys == key].tolist()  # type: ignore[no-any-return]

    def _make_shelf(self, initial: int) -> _Shelf:
        tables = self._pack.tables
        ids, (lengths, initials, *_) = tables["candidate_ids"], tables["candidate_traits"]
        rows = np.flatnonzero(initials == initial)
        rows = rows[self._pack.ngrams.unigram_log_probs.take(ids[rows]) > self._least_log_prob]
        letters, pairs = tables["candidate_signatures"][:2].take(rows, axis=1)
        starts = lengths[rows].searchsorted(np.arange(128)).tolist()
        return _Shelf(ids[rows], letters, pairs, tables["candidate_sounds"][rows], starts)


def _cut_off(penalties: NDArray[np.uint8]) -> int:
    """Return a penalty that about a shortlist's worth of words reach, judged by a sample."""
    reached = np.bincount(penalties[::_SAMPLE_STEP]).cumsum()
    return min(int(reached.searchsorted(_SHORTLIST // _SAMPLE_STEP, "right")), _BARRED - 1)


def _differences(signatures: NDArray[np.uint64], signature: int) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(signatures ^ np.uint64(signature))
    return counts


def _sketch(word: str, sounds: Sounds) -> Sketch:
    key = sounds.key(word) or word
    short_key = bytes([ord(sound) % 255 or 255 for sound in key[:_KEY_BYTES]])
    return Sketch(_letters(word), _pairs(word), _pairs(key), short_key)


def _initial(word: str) -> int:
    return ord(word[0]) % 128


def _letters(word: str) -> int:
    letters = 0
    for bit in map(_letter_bit, word):
        letters |= bit << 32 if letters & bit else bit  # The upper half marks a second use.
    return letters


def _pairs(word: str) -> int:
    return sum(set(map(_pair_bit, pairwise(f"^{word}$"))))


@cache
def _letter_bit(letter: str) -> int:
    return 1 << (ord(letter) - ord("a") if "a" <= letter <= "z" else 26 + ord(letter) % 6)


@cache
def _pair_bit(pair: tuple[str, str]) -> int:
    return 1 << (zlib.crc32("".join(pair).encode()) * 2654435761 >> 13) % 64
