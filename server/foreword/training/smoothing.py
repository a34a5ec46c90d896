"""Turn counts into probabilities.

A smoothing says how much of each n-gram's count it keeps, and out of what total. The share
that a context does not keep goes to the next shorter context, and from the empty one to a base
distribution. All but Katz interpolate: listed words get their part of that share too.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from foreword.model.ngrams import ABSENT
from foreword.text.tokens import START
from foreword.training.backoff import BackoffModel, Floats, level, log
from foreword.training.corpus import Corpus
from foreword.training.counting import Counts
from foreword.training.index import pick

Kept = tuple[Floats, Floats]  # What each n-gram keeps of its count, and each context's total.


class Smoothing:
    """No smoothing: the maximum likelihood estimate, which gives unseen words no chance."""

    interpolates: ClassVar[bool] = True

    def keep(self, counts: Counts, order: int) -> Kept:
        tally = counts.occurrences[order - 1]
        return tally.counts.astype(np.float64), tally.totals


@dataclass(frozen=True)
class AddK(Smoothing):
    """Pretend that every word was seen k more times after every history."""

    k: float = 1.0

    def keep(self, counts: Counts, order: int) -> Kept:
        kept, totals = super().keep(counts, order)
        if order < len(counts.occurrences):
            # Shorter n-grams only pass the uniform distribution on, unless they are all the
            # history that there is.
            opens_sentence = counts.index.columns(order)[0] == counts.words.index(START)
            kept = kept * opens_sentence
        return kept, totals + self.k * (len(counts.words) - 1)


@dataclass(frozen=True)
class Interpolation(Smoothing):
    """Jelinek-Mercer: a weighted mean of every order's maximum likelihood estimate."""

    weights: Sequence[float]  # The uniform distribution's, then the unigrams', and so on.

    def keep(self, counts: Counts, order: int) -> Kept:
        kept, totals = super().keep(counts, order)
        # The orders that have seen a history share the weight of those that have not.
        available = sum(self.weights[: order + 1])
        return kept * (self.weights[order] / available if available else 1), totals

    @classmethod
    def fitted(cls, counts: Counts, held_out: Corpus) -> Interpolation:
        """Find the weights under which held-out text is likeliest, by expectation maximisation."""
        index, top = counts.index, len(counts.occurrences)
        columns = list(held_out.ngrams(counts.words, top).T)
        probs = np.full((len(columns[0]), top + 1), 1 / (len(counts.words) - 1))
        known = np.ones_like(probs, bool)
        for order, tally in enumerate(counts.occurrences, 1):
            seen = pick(tally.counts, index.find(columns[-order:]), 0)
            history = index.find(columns[-order:-1]) if order > 1 else np.zeros_like(seen)
            totals = pick(tally.totals, history, 0)
            known[:, order] = totals > 0
            probs[:, order] = seen / np.maximum(totals, 1)
        weights = np.full(top + 1, 1 / (top + 1))
        for _ in range(100):
            # One imagined token for each order keeps every weight above zero.
            credit = weights * ((1 / (probs @ weights)) @ probs) + 1
            weights = credit / ((1 / (known @ weights)) @ known + top + 1)
            weights /= weights.sum()
        return cls(weights.tolist())


class Katz(Smoothing):
    """Good-Turing discounts on counts up to five, and backing off for unseen words alone."""

    interpolates = False
    _RELIABLE = 5

    def keep(self, counts: Counts, order: int) -> Kept:
        tally = counts.occurrences[order - 1]
        shares = self._shares(tally.spectrum)
        kept = tally.counts * shares[np.minimum(tally.counts, self._RELIABLE + 1)]
        # A context with no discounted word would leave nothing for unseen ones: give it one.
        undiscounted = np.bincount(counts.index.contexts(order), kept, len(tally.totals))
        return kept, tally.totals + (undiscounted >= tally.totals)

    def _shares(self, spectrum: Floats) -> Floats:
        """Return the share kept of each count; all of it where the estimate makes no sense."""
        count = np.arange(1, self._RELIABLE + 1)
        with np.errstate(divide="ignore", invalid="ignore"):
            good_turing = (count + 1) * spectrum[count + 1] / (count * spectrum[count])
            common = (self._RELIABLE + 1) * spectrum[self._RELIABLE + 1] / spectrum[1]
            shares = (good_turing - common) / (1 - common)
        return np.concatenate([[1], np.where((shares > 0) & (shares <= 1), shares, 1), [1]])


class KneserNey(Smoothing):
    """Chen and Goodman's modified Kneser-Ney, with discounts for counts of one, two, and more.

    Below the top order, an n-gram counts once for each different word before it.
    """

    def keep(self, counts: Counts, order: int) -> Kept:
        tally = counts.continuations[order - 1]
        discounts = self._discounts(tally.spectrum)
        return tally.counts - discounts[np.minimum(tally.counts, 3)], tally.totals

    def _discounts(self, spectrum: Floats) -> Floats:
        count = np.arange(1, 4)
        with np.errstate(divide="ignore", invalid="ignore"):
            scale = spectrum[1] / (spectrum[1] + 2 * spectrum[2])
            discounts = count - (count + 1) * scale * spectrum[count + 1] / spectrum[count]
        if not ((discounts > 0) & (discounts < count)).all():
            discounts = count / 2  # Too little text to estimate them; KenLM's fallback.
        return np.concatenate([[0], discounts])


def estimate(
    counts: Counts, smoothing: Smoothing | None = None, base: Mapping[str, float] | None = None
) -> BackoffModel:
    """Return the smoothed model, by default Kneser-Ney.

    Under the unigrams lies the uniform distribution, or else the word frequencies in `base`.
    """
    smoothing = smoothing or KneserNey()
    index = counts.index
    model = BackoffModel(counts.words, [])
    lower = _base_distribution(counts.words, base)
    suffixes = np.zeros(0, np.int64)  # Each n-gram without its first word, in the level below.
    for order, keys in enumerate(index.keys, 1):
        contexts = index.contexts(order)
        probs, totals = smoothing.keep(counts, order)
        spare = np.maximum(totals - np.bincount(contexts, probs, len(totals)), 0)
        spare = np.divide(spare, totals, out=np.ones_like(spare), where=totals > 0)
        probs /= np.where(totals > 0, totals, 1)[contexts]
        if order > 1:
            model.levels[-1].log_backoffs[:] = log(spare)
            words = keys % index.size
            suffixes = index.extend(order - 1, suffixes[contexts], words) if order > 2 else words
            assert ABSENT not in suffixes, "an n-gram is never commoner than its own end"
            lower = lower[suffixes]
        if smoothing.interpolates or order == 1:
            probs += spare[contexts] * lower
        model.levels.append(level(keys, log(probs)))
        lower = probs
    return model if smoothing.interpolates else model.normalise()


def _base_distribution(words: list[str], frequencies: Mapping[str, float] | None) -> Floats:
    shares = np.ones(len(words))
    if frequencies:
        rarest = min(frequency for frequency in frequencies.values() if frequency > 0)
        shares = np.array([frequencies.get(word) or rarest / 2 for word in words], np.float64)
    shares[words.index(START)] = 0
    shares /= shares.sum()
    return shares
