"""What is known of the writer from beyond the window: learned habits, and words used elsewhere."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.model.adaptive import Counts, Habits, Tally

_PROPOSED_WORDS = 8
# With fewer letters typed, a word from far away has no chance.
_DISTANT_PREFIX = 2


class WordSource(NamedTuple):
    """Word counts, of which those under `min_count` are hidden."""

    counts: Counts
    min_count: int = 0

    def has_word(self, word: str) -> bool:
        return self.counts.weights.get(word, 0) >= self.min_count

    def get_top_words(self, prefix: str) -> list[str]:
        return list(filter(self.has_word, self.counts.leaders(prefix, _PROPOSED_WORDS)))

    def get_weights(self, words: Sequence[str]) -> NDArray[np.float64]:
        """Return each word's count, shrunk where it is a small part of a long text."""
        weights = weights_in(self.counts, words)
        return weights * (weights >= self.min_count) / (1 + self.counts.total / 10_000)


class Writer(NamedTuple):
    habits: Habits
    language: str
    # The spelling of each folded word in the user's lists.
    listed: Mapping[str, str]
    # The words of the whole document, of other open ones and of the user's lists.
    distant: Sequence[WordSource]

    def habits_after(self, history: Sequence[str]) -> list[Tally]:
        """Return the learned followers of no token, the last one and the last two, while known."""
        found = []
        for length in range(min(len(history), 2) + 1):
            context = tuple(history[len(history) - length :])
            if (followers := self.habits.followers(self.language, context)) is None:
                break
            found.append(followers)
        return found

    def proposals(self, habits: Sequence[Tally], prefix: str) -> list[str]:
        found = [word for tally in habits for word in tally.leaders(prefix, _PROPOSED_WORDS)]
        if len(prefix) >= _DISTANT_PREFIX:
            found += [word for source in self.distant for word in source.get_top_words(prefix)]
        # The document's counts may hold the half-typed word itself.
        return [word for word in found if word != prefix]

    def distant_counts(self, words: Sequence[str]) -> NDArray[np.float64] | float:
        return sum(source.get_weights(words) for source in self.distant)

    def spelling(self, word: str) -> str:
        """Return a folded word with the capitals that the writer has given it anywhere."""
        spellings = [
            *(source.counts.spelling(word) for source in self.distant if source.has_word(word)),
            self.habits.spelling(word),
        ]
        return next((spelling for spelling in spellings if spelling != word), word)


def weights_in(tally: Tally, words: Sequence[str]) -> NDArray[np.float64]:
    return np.fromiter(map(tally.weights.get, words, repeat(0.0)), np.float64, len(words))
