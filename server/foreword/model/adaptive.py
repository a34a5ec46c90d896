"""Counts that change while the user writes: a document's words, and the writer's habits.

Invariant: what a query costs depends on the answer's size, not on how much was counted.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from foreword.text.tokens import fold

_GROUP_LETTERS = 2
_FEW_WORDS = 24
_NEGLIGIBLE_WEIGHT = 1e-6


class Tally:
    """Weights of words, which can name the heaviest words that start with a prefix."""

    __slots__ = ("_groups", "_ranked_total", "total", "weights")

    def __init__(self) -> None:
        self.weights: dict[str, float] = {}
        self.total = 0.0
        # For each start that was asked about, its words as an ordered set, heaviest first.
        self._groups: dict[str, dict[str, None]] | None = None
        self._ranked_total = 0.0

    def add(self, word: str, weight: float) -> None:
        """Add to a word's weight. A negative weight takes back, down to forgetting the word."""
        before = self.weights.get(word, 0.0)
        after = before + weight
        if after > _NEGLIGIBLE_WEIGHT:
            self.weights[word] = after
            self.total += weight
            if not before and self._groups:
                for group in self._groups_of(word):
                    group[word] = None
        elif before:
            del self.weights[word]
            self.total -= before
            for group in self._groups_of(word):
                group.pop(word, None)

    def leaders(self, prefix: str, limit: int) -> list[str]:
        """Return up to `limit` words with this prefix, heaviest first.

        A long tally is ranked anew only when its total has moved by an eighth, so its order is
        approximate; that is enough to choose the candidates that are then scored exactly.
        """
        if len(self.weights) <= _FEW_WORDS:
            return self._ranked(prefix)[:limit]
        if self._groups is None or abs(self.total - self._ranked_total) > self.total / 8:
            self._groups, self._ranked_total = {}, self.total
        start = prefix[:_GROUP_LETTERS]
        if start not in self._groups:
            self._groups[start] = dict.fromkeys(self._ranked(start))
        return list(islice((w for w in self._groups[start] if w.startswith(prefix)), limit))

    def _ranked(self, prefix: str) -> list[str]:
        words = [word for word in self.weights if word.startswith(prefix)]
        return sorted(words, key=self.weights.__getitem__, reverse=True)

    def _groups_of(self, word: str) -> list[dict[str, None]]:
        groups = self._groups or {}
        starts = (word[:length] for length in range(_GROUP_LETTERS + 1))
        return [groups[start] for start in starts if start in groups]


class Counts(Tally):
    """How often a document uses each folded word, kept up to date paragraph by paragraph."""

    __slots__ = ("_spellings",)

    def __init__(self) -> None:
        super().__init__()
        self._spellings: dict[str, str] = {}

    def update(self, words: Iterable[str], times: int = 1) -> None:
        """Count a paragraph's cased words, or with `times=-1` take them out again."""
        for spelling, count in Counter(words).items():
            word = fold(spelling)
            self.add(word, count * times)
            if word not in self.weights:
                self._spellings.pop(word, None)
            elif times > 0 and spelling != word:
                self._spellings[word] = spelling

    def spelling(self, word: str) -> str:
        """Return the capitals that the document has given a folded word, if any."""
        return self._spellings.get(word, word)


class Habits:
    """What was learned from the writer: weighted n-grams by language, and the fixes picked.

    A weight of 1 stands for one use just now; whoever loads the habits fades older uses.
    """

    def __init__(self) -> None:
        self.fixes: dict[str, dict[str, float]] = {}
        # Goes up with each change to the n-grams, so that what was worked out from them can expire.
        self.changes = 0
        self._followers: dict[tuple[str, ...], Tally] = {}
        self._spellings: dict[str, str] = {}

    def add(self, language: str, ngram: tuple[str, ...], weight: float = 1.0) -> None:
        """Add weight to one n-gram of cased or folded tokens; a negative weight takes back."""
        self.changes += 1
        *context, word = map(fold, ngram)
        key = (language, *context)
        if key not in self._followers:
            self._followers[key] = Tally()
        self._followers[key].add(word, weight)
        if not self._followers[key].weights:
            del self._followers[key]
        elif word != ngram[-1]:
            self._spellings[word] = ngram[-1]

    def add_fix(self, typo: str, fix: str, weight: float = 1.0) -> None:
        """Add weight to the writer's choice of `fix` for `typo`."""
        picked = self.fixes.setdefault(fold(typo), {})
        picked[fix] = picked.get(fix, 0.0) + weight
        if picked[fix] <= _NEGLIGIBLE_WEIGHT:
            del picked[fix]

    def followers(self, language: str, context: tuple[str, ...]) -> Tally | None:
        """Return the words that the writer has put after these folded tokens."""
        return self._followers.get((language, *context))

    def spelling(self, word: str) -> str:
        """Return the capitals that the writer has given a folded word, if any."""
        return self._spellings.get(word, word)

    def replace_contents(self, other: Habits) -> None:
        """Take over the data of `other`, which must not be used afterwards."""
        self.changes += 1
        self.fixes, self._followers = other.fixes, other._followers
        self._spellings = other._spellings

    def clear(self) -> None:
        """Forget everything."""
        self.changes += 1
        self.fixes.clear()
        self._followers.clear()
        self._spellings.clear()
