"""Words that are also a common contraction without its apostrophe: "cant", "ill".

Careless texts use them for the contraction, and so have taught the n-grams to favour them there.
"""

from functools import cached_property

import numpy as np

from foreword.model.pack import Pack

_COMMON_LOG_PROB = -9.5
_FAR_COMMONER = 2.3  # In nats: ten times.


class BareContractions:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    @cached_property
    def ids(self) -> list[int]:
        return list(map(self._pack.vocabulary.id, self._log_odds))

    def is_mostly_a_slip(self, key: str) -> bool:
        return self._log_odds.get(key, 0) > _FAR_COMMONER

    @cached_property
    def _log_odds(self) -> dict[str, float]:
        """How much commoner each one's contraction is, if it is commoner at all."""
        vocabulary, log_probs = self._pack.vocabulary, self._pack.ngrams.unigram_log_probs
        found = {}
        for id in np.flatnonzero(log_probs > _COMMON_LOG_PROB).tolist():
            if "'" in (word := vocabulary.token(id)):
                for bare in vocabulary.among([word.replace("'", "")]):
                    found[bare] = float(log_probs[id] - log_probs[vocabulary.id(bare)])
        return {bare: log_odds for bare, log_odds in found.items() if log_odds > 0}
