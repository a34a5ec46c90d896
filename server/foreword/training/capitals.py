"""Find the pairs of words that are written with capitals together: United Nations."""

from collections import Counter
from collections.abc import Sequence

import marisa_trie

from foreword.text.tokens import fold
from foreword.training.corpus import Corpus

_LEAST_USES = 3
_LEAST_SHARE = 0.75


def capital_tables(corpora: Sequence[Corpus]) -> dict[str, bytes]:
    """Return a trie of the folded pairs, from texts in their right case."""
    capitalised: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for corpus in corpora:
        for pair, count in corpus.pairs().items():
            uses[fold(pair)] += count
            if all(word.istitle() for word in pair.split()):
                capitalised[fold(pair)] += count
    pairs = [p for p, n in capitalised.items() if n >= max(_LEAST_USES, _LEAST_SHARE * uses[p])]
    return {"capital_pairs": marisa_trie.Trie(sorted(pairs)).tobytes()}
