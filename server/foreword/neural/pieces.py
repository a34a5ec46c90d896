"""Which of the network's tokens each word begins with.

A word may come after a space or not, and with a capital or not, and begins with another token in
each of the four cases.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.model.pack import Pack
from foreword.neural.installed import TOKENIZER
from foreword.text.casing import capitalise

Floats = NDArray[np.float64]
Tokens = NDArray[np.intp]

# Rarer words are hardly ever a token of their own, so the network has little to say of them.
_COMMON_WORDS = 50_000
_LAST_CHARACTER = "\U0010ffff"


class Table(NamedTuple):
    """For the common words after a space, or after none: a row a case, and a column a word."""

    tokens: Tokens
    shares: Floats  # Of each word among those that begin with the same token.
    frequencies: Floats  # By token: of all the words that begin with it.


class Pieces:
    def __init__(self, folder: Path, pack: Pack) -> None:
        from tokenizers import Tokenizer  # Without the extra, the rest must still import.

        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        # Some tokenizers treat the start of a text apart, so words are cut as on a second line.
        self._skipped = len(self._tokenizer.encode("\n", add_special_tokens=False).ids)
        self._remembered = lru_cache(20_000)(self._first_tokens)
        vocabulary, log_probs = pack.vocabulary, pack.ngrams.unigram_log_probs
        ids = np.flatnonzero(vocabulary.offered & pack.region)
        ids = np.sort(ids[np.argsort(-log_probs[ids])[:_COMMON_WORDS]])
        self.words = [*map(vocabulary.token, ids.tolist())]
        spellings = [*map(vocabulary.spelling, ids.tolist())]
        frequencies = np.exp(log_probs[ids].astype(float)) + 1e-12
        self.tables = {lead: self._table(lead, spellings, frequencies) for lead in ("", " ")}

    def stretch(self, prefix: str) -> slice:
        """Return the columns of the words with a folded prefix."""
        return slice(*(bisect_left(self.words, prefix + end) for end in ("", _LAST_CHARACTER)))

    def first_tokens(self, lead: str, spellings: Sequence[str]) -> Tokens:
        """Return two rows of first tokens: for the words in lower case, and with a capital."""
        pairs = [self._remembered(lead, spelling) for spelling in spellings]
        return np.array(pairs, np.intp).reshape(-1, 2).T

    def _first_tokens(self, lead: str, spelling: str) -> tuple[int, ...]:
        cases = spelling.lower(), capitalise(spelling)
        cut = (self._tokenizer.encode(f"\n{lead}{c}", add_special_tokens=False) for c in cases)
        return tuple(each.ids[self._skipped] for each in cut)

    def _table(self, lead: str, spellings: list[str], frequencies: Floats) -> Table:
        tokens = np.array([self._first_tokens(lead, spelling) for spelling in spellings]).T.copy()
        totals = np.zeros(self._tokenizer.get_vocab_size())
        np.add.at(totals, tokens.ravel(), np.tile(frequencies, 2))
        return Table(tokens, frequencies / totals[tokens], totals)
