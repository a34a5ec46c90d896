"""Find the common pairs of words that a word would be with a space in it."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from foreword.model.pack import Pack

_COMMON_WORD_LOG_PROB = -9.5
_COMMON_PAIR_LOG_PROB = -12.5


class CommonPairs:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def within(self, word: str) -> Iterator[tuple[int, int, float]]:
        """Yield the two ids of each such pair, and its log probability."""
        ids = self._ids
        for cut in range(1, len(word) - 1):
            if word[:cut] in ids and word[cut:] in ids:
                pair = ids[word[:cut]], ids[word[cut:]]
                log_prob = self._pack.ngrams.phrase_log_prob(pair)
                if log_prob > _COMMON_PAIR_LOG_PROB:
                    yield *pair, log_prob

    @cached_property
    def _ids(self) -> dict[str, int]:
        vocabulary = self._pack.vocabulary
        ids = np.flatnonzero(self._pack.ngrams.unigram_log_probs > _COMMON_WORD_LOG_PROB)
        return {vocabulary.token(id): id for id in ids[vocabulary.offered[ids] > 0].tolist()}
