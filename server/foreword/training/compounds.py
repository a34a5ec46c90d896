"""Learn how readily each form begins or ends a compound, from the compounds that a pack knows.

A word's own frequency says little about that: "des" and "være" are common, and in no compound.
"""

import math
from collections import Counter
from typing import Any

import marisa_trie
import numpy as np

from foreword.model.lexicon import Flag
from foreword.model.pack import Pack

_SHORTEST_PART = 2
_UNSEEN_LOG_PROB = -19.0
# What is left of the ends' probability for words that end no known compound.
_UNSEEN_ENDS_SHARE = 0.15


def compound_tables(pack: Pack) -> dict[str, Any]:
    """Return the tables that `spell.compounds` reads."""
    if not pack.compounds.rules.free:
        return {}
    vocabulary = pack.vocabulary
    words = [vocabulary.token(id) for id in range(len(vocabulary))]
    unigrams: list[float] = pack.ngrams.unigram_log_probs.tolist()
    log_probs = dict(zip(words, unigrams, strict=True))
    links = ("", *pack.language.linking_letters)

    def cost(part: str) -> float:
        # A beginning may have gained a linking letter, and lost its last vowel.
        stems = [part.lower().removesuffix(link) for link in links]
        known = [log_probs.get(stem, _UNSEEN_LOG_PROB) for stem in stems]
        return -max(known) + 20 * (len(part) < _SHORTEST_PART) + 4 * (len(part) == _SHORTEST_PART)

    heads: Counter[str] = Counter()
    ends = np.zeros(len(words))
    for id in np.flatnonzero(vocabulary.offered).tolist():
        word = words[id]
        parts = pack.compounds.split(vocabulary.spelling(id), cost) if len(word) > 5 else None
        # A word that is commoner than its parts only looks like a compound (Koehn and Knight).
        if parts and sum(map(cost, parts)) / len(parts) < -log_probs[word]:
            heads.update(parts[:-1])
            ends[vocabulary.id(parts[-1])] += parts[-1] in vocabulary
    may_end = np.array([pack.lexicon.flags(word) & Flag.END.value for word in words], bool)
    may_end &= vocabulary.offered > 0
    unseen = np.exp(pack.ngrams.unigram_log_probs / 2) * may_end
    ends *= may_end
    ends = _shares(ends) * (1 - _UNSEEN_ENDS_SHARE) + _shares(unseen) * _UNSEEN_ENDS_SHARE
    trie, total = marisa_trie.Trie(heads), heads.total()
    head_log_probs = [math.log(heads[trie.restore_key(i)] / total) for i in range(len(trie))]
    return {
        "compound_heads": trie.tobytes(),
        "compound_head_log_probs": np.array(head_log_probs, np.float32),
        "compound_end_probs": ends.astype(np.float32),
    }


def _shares(weights: Any) -> Any:
    return weights / (weights.sum() or 1)
