"""What the text around the cursor says about the next word.

The window is the last few thousand tokens as an array of small numbers, nearest last. So one
NumPy call weighs every word by recency, or finds every earlier use of the last words, and the
cost does not grow with the document.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from itertools import repeat
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from foreword.text.tokens import is_word

Slots = NDArray[np.intp]

WINDOW_TOKENS = 4096
STEM_LETTERS = 5
_STEM = itemgetter(slice(STEM_LETTERS))
_RECENT_TOKENS = 400
_FADING = (1 + np.arange(WINDOW_TOKENS, 0, -1) / 100) ** -0.7
# What a use from beyond the window counts for.
DISTANT_USE = 0.05
# How the kinds of use count towards a place on the shortlist.
_PROMISE = np.array([1.0, 4.0, 8.0])


class Numbering:
    """Gives each folded token a small number, its slot. Slot 0 is for all that were never seen."""

    def __init__(self) -> None:
        self.tokens = [""]
        # How each word was last written, in mid-sentence if ever, and the words used as names.
        self.spellings: dict[str, str] = {}
        self.names: set[str] = set()
        # The text between each pair of adjacent tokens, as last read.
        self.separators: dict[tuple[str, str], str] = {}
        # By slot: 1 for a word and 0 for a mark; 1 for a capital in mid-sentence, -1 for none
        # and 0 if that is not known; and the first slot with the same stem.
        self.is_word = array("b", [0])
        self.cases = array("b", [0])
        self.stem_slots = array("q", [0])
        self._slots: dict[str, int] = {}
        self._stems: dict[str, int] = {}
        self._alphabetical: list[str] = []
        self._alphabetical_slots = array("q")

    def encode(self, tokens: Sequence[str]) -> list[int]:
        return [self._slots.get(token) or self._add(token) for token in tokens]

    def note_spelling(self, word: str, spelling: str, previous: str) -> None:
        """Note how a word is written after `previous`, a word in its own case, or else ""."""
        if previous or word not in self.spellings:
            self.spellings[word] = spelling
        if previous:
            self.cases[self._slots[word]] = 1 if spelling[0].isupper() else -1
        # Capitals among other capitals may be a title's, and a word in capitals may be stress.
        if previous.islower() and spelling.istitle():
            self.names.add(word)
        elif spelling.islower():
            self.names.discard(word)

    def starting_with(self, prefix: str) -> Slots:
        first = bisect_left(self._alphabetical, prefix)
        last = bisect_left(self._alphabetical, prefix + "\U0010ffff", first)
        return np.frombuffer(self._alphabetical_slots[first:last], np.int64)

    def find(self, words: Sequence[str]) -> Slots:
        return np.fromiter(map(self._slots.get, words, repeat(0)), np.intp, len(words))

    def find_stems(self, words: Sequence[str]) -> Slots:
        return np.fromiter(map(self._stems.get, map(_STEM, words), repeat(0)), np.intp, len(words))

    def _add(self, token: str) -> int:
        slot = self._slots[token] = len(self.tokens)
        self.tokens.append(token)
        self.is_word.append(is_word(token))
        self.cases.append(0)
        self.stem_slots.append(self._stems.setdefault(_STEM(token), slot))
        place = bisect_left(self._alphabetical, token)
        self._alphabetical.insert(place, token)
        self._alphabetical_slots.insert(place, slot)
        return slot


class Window:
    """The uses of each word in the tokens before one position, the older ones counting less."""

    # A word's uses; its uses after the same one and two tokens as now; and the uses of other
    # words with its stem.
    AMOUNTS = ("used", "after1", "after2", "stem")

    def __init__(self, numbering: Numbering, slots: Slots) -> None:
        self.numbering = numbering
        self.slots = slots = slots[-WINDOW_TOKENS:]
        # One slot more, always unused, answers for those that are numbered later.
        size = len(numbering.tokens) + 1
        fading = _FADING[-len(slots) :]
        self._rows = rows = np.zeros((len(self.AMOUNTS) + 1, size))
        rows[0] = np.bincount(slots, fading, size)
        places = (slots[1:-1] == slots[-1]).nonzero()[0]
        if len(places):
            followers, weights = slots[2:].take(places), np.sqrt(fading[2:].take(places))
            rows[1] = np.bincount(followers, weights, size)
            rows[2] = np.bincount(followers, weights * (slots.take(places) == slots[-2]), size)
        rows[4, :-1] = numbering.cases
        rows[:3, :-1] *= numbering.is_word
        rows[3] = np.bincount(numbering.stem_slots, rows[0, :-1], size)
        self.after1_total = float(rows[1].sum())
        self._promise = _PROMISE @ rows[:3]

    def repetitiveness(self) -> float:
        """Return the share of the last pairs of tokens that repeat one another, smoothed."""
        recent = self.slots[-_RECENT_TOKENS:]
        pairs = recent[1:] * len(self._promise) + recent[:-1]
        pairs = pairs[pairs > 0]
        pairs.sort()
        return (np.count_nonzero(pairs[1:] == pairs[:-1]) + 5) / (len(pairs) + 50)

    def leaders(self, prefix: str, limit: int) -> list[str]:
        """Return the words with this prefix that the window favours most, best first."""
        if prefix:
            slots = self.numbering.starting_with(prefix)
        else:
            slots = self._promise.argpartition(-min(limit, len(self._promise)))[-limit:]
        promise = self._promise.take(slots, mode="clip")
        best = promise.argsort()[::-1][: min(limit, np.count_nonzero(promise))]
        return [*map(self.numbering.tokens.__getitem__, slots.take(best).tolist())]

    def weigh(self, words: Sequence[str]) -> NDArray[np.float64]:
        """Return a row for each of AMOUNTS and one of `Numbering.cases`; a column is a word."""
        rows = self._rows.take(self.numbering.find(words), axis=1, mode="clip")
        rows[3] = self._rows[3].take(self.numbering.find_stems(words), mode="clip") - rows[0]
        return rows
