"""Turn the network's probabilities of tokens into probabilities of words, and mix them in.

One forward pass gives the probability of each word's first token. The words that begin with the
same token share it as the other sources would: "don" and "don't", or "Reg" and "Regarding".

With a capital, or with no space before it, a word is cut into shorter tokens, which say less. So
its *plain* form is weighed too: " regarding" is one token, and rises and falls with "Regarding".
"""

from collections.abc import Callable
from math import log
from typing import NamedTuple

import numpy as np

from foreword.model.mixture import Mixture
from foreword.neural.pieces import Floats, Pieces
from foreword.predict.outlook import FEATURES as OUTLOOK_FEATURES
from foreword.predict.outlook import Outlook, Slate

_OF_WORDS = ("others", "network", "plain", "share", "frequency")
FEATURES = (*_OF_WORDS, "miscased", "rest", "one", "typed", "expected")
# Fitted with tests/benchmarks/fit_neural.py.
WEIGHTS = {
    "every": {"rest": 0.1, "frequency": -0.06},
    "network": {"network": 0.66, "plain": 0.27, "others": 0.07, "share": 0.4, "miscased": -0.8},
    "others": {"others": 1.21, "one": -4.05, "expected": -0.22, "typed": 1.17, "share": -0.56},
}
# The fit saw no learned phrases, which only the other sources know.
_KEPT_FOR_HABITS = 0.08
_MIXTURE = Mixture(WEIGHTS, FEATURES)
# The evidence that a word is usually written in the other case than the typed one.
_CASE_ROWS = [OUTLOOK_FEATURES.index(name) for name in ("capital", "lower")]
_PROPOSALS = 24
_TINY = 1e-12
# How much a word in the other case than the typed one counts.
_OTHER_CASE = 0.02
# How much of their frequency the words that are not on the slate claim of a token.
_UNLISTED = 0.8


class _Form(NamedTuple):
    """A way to write a word: after a space or not, and with what weight on each case."""

    lead: str
    lower: float = 1.0
    capital: float = 1.0
    is_all_capitals: bool = False

    @property
    def cases(self) -> Floats:
        return np.array([self.lower, self.capital])


_PLAIN = _Form(" ")


class _Claimants(NamedTuple):
    """The words of a slate, with what their shares of a token depend on."""

    spellings: list[str]
    frequencies: Floats
    claims: Floats  # How probable the other sources think them.


class Advice:
    """The network's say on the word after `text`: the `Adviser` of one keystroke."""

    def __init__(
        self,
        text: str,
        typed: str,
        outlook: Outlook,
        pieces: Pieces,
        probabilities: Floats,
        advise: Callable[[str, str, Outlook], Advice | None],
    ) -> None:
        self._text, self._typed, self._outlook, self._pieces = text, typed, outlook, pieces
        self._probabilities, self._advise = probabilities, advise
        self._form = _Form(" " if text.endswith(" ") else "")
        if typed[:1].isupper():
            self._form = self._form._replace(lower=_OTHER_CASE, is_all_capitals=typed[1:].isupper())
        elif typed:
            self._form = self._form._replace(capital=_OTHER_CASE)

    def proposals(self, prefix: str) -> list[str]:
        stretch, found = self._pieces.stretch(prefix), []
        for form in dict.fromkeys((self._form, _PLAIN)):
            chances = self._by_frequency(form, stretch)
            order = np.argpartition(-chances, min(_PROPOSALS, len(chances) - 1))
            found += order[:_PROPOSALS].tolist()
        return [self._pieces.words[stretch.start + place] for place in found]

    def revise(self, prefix: str, slate: Slate) -> Slate:
        mixed = _MIXTURE.probabilities(self.evidence(prefix, slate))[:-1]
        if self._outlook.writer.habits_after(()):
            mixed += _KEPT_FOR_HABITS * (slate.probabilities - mixed)
        return Slate(slate.words, mixed)

    def after(self, word: str, outlook: Outlook) -> Advice | None:
        return self._advise(f"{self._text}{word} ", "", outlook)

    def goes_on(self) -> float:
        return float(self._by_frequency(self._form, slice(None)).sum())

    def evidence(self, prefix: str, slate: Slate) -> Floats:
        """Return a row for each of FEATURES, with a column for each word and one for the rest."""
        claimants = self._claimants(slate.words)
        chances, shares = self._share_out(self._form, prefix, claimants)
        plain = chances if self._form == _PLAIN else self._share_out(_PLAIN, prefix, claimants)[0]
        expected = chances.sum() + _TINY
        of_words = (
            np.append(slate.probabilities, 1 - slate.probabilities.sum()),
            chances / expected,
            plain / (plain.sum() + _TINY),
            np.append(shares, 1),
            np.append(claimants.frequencies + 1e-8, 1),
        )
        miscased = self._outlook.evidence(self._typed, slate.words)[_CASE_ROWS].sum(axis=0)
        is_rest = np.arange(len(chances)) == len(slate.words)
        of_place = np.outer([1, bool(prefix), log(expected)], np.ones(len(chances)))
        return np.vstack([np.log(np.maximum(of_words, _TINY)), miscased, is_rest, of_place])

    def _claimants(self, words: list[str]) -> _Claimants:
        background, written = self._outlook.background, self._outlook.window.numbering.spellings
        spellings = [background.spelling(word) or written.get(word, word) for word in words]
        ids = background.facts(words)[0]
        frequencies = np.exp(background.ngrams.unigram_log_probs[ids].astype(float))
        frequencies *= ids != background.vocabulary.unknown
        return _Claimants(spellings, frequencies, self._outlook.chances(words) + _TINY)

    def _share_out(self, form: _Form, prefix: str, claimants: _Claimants) -> tuple[Floats, Floats]:
        """Return the chances of the words and of the rest, and each word's share of its token."""
        spellings, frequencies, claims = claimants
        if form.is_all_capitals:
            spellings = [spelling.upper() for spelling in spellings]
        tokens = self._pieces.first_tokens(form.lead, spellings)
        firsts = form.cases[:, None] * self._probabilities[tokens]
        groups = np.unique(tokens, return_inverse=True)[1].reshape(tokens.shape)

        def of_group(amounts: Floats) -> Floats:
            totals: Floats = np.bincount(groups.ravel(), np.tile(amounts, 2)).astype(float)[groups]
            return totals

        totals = self._pieces.tables[form.lead].frequencies[tokens]
        unlisted = np.maximum(totals - of_group(frequencies), 0)
        chances = (firsts * claims / (of_group(claims) + _UNLISTED * unlisted)).sum(axis=0)
        listed = (firsts * frequencies / np.maximum(totals, frequencies + _TINY)).sum()
        rest = max(self._by_frequency(form, self._pieces.stretch(prefix)).sum() - listed, 0)
        return np.append(chances, rest), chances / (firsts.sum(axis=0) + _TINY)

    def _by_frequency(self, form: _Form, stretch: slice) -> Floats:
        """Return the chances of some common words, if each token were shared by frequency."""
        table = self._pieces.tables[form.lead]
        firsts = self._probabilities.take(table.tokens[:, stretch])
        chances: Floats = form.cases @ (firsts * table.shares[:, stretch])
        return chances
