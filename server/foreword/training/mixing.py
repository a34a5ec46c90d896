"""Merge several backoff models into one.

The mixture lists every n-gram that any model lists, at the weighted mean of their probabilities.
A model's weight depends on how much of the history it knows, so one that has never seen a comma
has little say after a comma. The weights are fitted on held-out text.

A word that a model lacks gets part of its UNKNOWN's probability. A model without UNKNOWN has no
opinion on such words: it repeats the first model's, and fits its own words into what remains.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foreword.model.ngrams import ABSENT
from foreword.text.tokens import UNKNOWN
from foreword.training.backoff import BackoffModel, Floats, level, log, word_list
from foreword.training.corpus import Corpus
from foreword.training.index import Column, Keys, NgramIndex, pick, sums

Depths = NDArray[np.int8]

_ITERATIONS = 60
_PRIOR_TOKENS = 20  # How many tokens it takes to move a weight away from the model's overall one.


class Mixer:
    """Models seen through the union of their vocabularies and n-grams. The first needs UNKNOWN."""

    def __init__(self, models: Sequence[BackoffModel]) -> None:
        self.words = word_list(word for model in models for word in model.words)
        self._order = max(model.order for model in models)
        ids = [model.ids(self.words) for model in models]
        unigrams = [
            pick(np.exp(model.levels[0].log_probs), own.astype(np.int64), 0).astype(np.float64)
            for model, own in zip(models, ids, strict=True)
        ]
        prior = np.sum(unigrams, axis=0)
        self._parts = [_Part(model, own, prior) for model, own in zip(models, ids, strict=True)]
        self._room = [
            None if part.is_open else self._parts[0].mass_of(part) for part in self._parts
        ]

    def fit(self, held_out: Corpus) -> Floats:
        """Return the weights by model and by the length of history that the model knows."""
        return _fit_weights(*self._opinions_on(held_out), self._order)

    def shares(self, weights: Floats, text: Corpus) -> list[float]:
        """Return each model's mean share of the mixture over a text."""
        shares = np.take_along_axis(weights, self._opinions_on(text)[1], axis=1)
        return [float(share.mean()) for share in shares / shares.sum(axis=0)]

    def merge(self, weights: Floats) -> BackoffModel:
        index = NgramIndex(len(self.words), [np.arange(len(self.words))])
        levels = []
        for order in range(1, self._order + 1):
            if order > 1:
                index.keys.append(self._union(index, order))
            log_probs = np.empty(index.count(order), np.float32)
            for rows, columns in index.blocks(order):
                probs, depths = self._opinions(columns)
                shares = np.take_along_axis(weights, depths, axis=1)
                log_probs[rows] = log((shares * probs).sum(axis=0) / shares.sum(axis=0))
            levels.append(level(index.keys[-1], log_probs))
        return BackoffModel(self.words, levels).normalise()

    def _union(self, index: NgramIndex, order: int) -> Keys:
        found = [np.empty(0, np.int64)]
        for part in self._parts:
            if order <= part.model.order:
                places = np.flatnonzero(part.ids != ABSENT)
                for _, columns in part.model.index.blocks(order):
                    found.append(index.keys_of([places[column] for column in columns]))
        keys: Keys = np.concatenate(found)
        keys.sort()
        return np.compress(np.diff(keys, prepend=-1) != 0, keys)

    def _opinions_on(self, text: Corpus) -> tuple[Floats, Depths]:
        return self._opinions(list(text.ngrams(self.words, self._order).T))

    def _opinions(self, columns: Sequence[Column]) -> tuple[Floats, Depths]:
        """Return, by model and n-gram, its probability and how much of its history is known."""
        *history, words = columns
        probs = np.empty((len(self._parts), len(words)))
        depths = np.zeros(probs.shape, np.int8)
        contexts = [part.model.contexts(part.translate(history)) for part in self._parts]
        for n, (part, room) in enumerate(zip(self._parts, self._room, strict=True)):
            probs[n] = part.probs(contexts[n], words)
            for depth, rows in enumerate(contexts[n], 1):
                depths[n, pick(part.model.levels[depth - 1].log_backoffs, rows, 0) != 0] = depth
            if room is not None:
                scale = room[0]
                for masses, rows in zip(room[1:], contexts[0], strict=False):
                    scale = pick(masses, rows, scale)
                probs[n] = np.where(part.ids[words] == ABSENT, probs[0], probs[n] * scale)
        return probs, depths


class Graft(Mixer):
    """A model and a base, to which it backs off in place of its own unigrams.

    In a plain mixture those unigrams would put a floor under every word after every history, and
    the base could no longer tell that a word is out of place.
    """

    def _opinions(self, columns: Sequence[Column]) -> tuple[Floats, Depths]:
        probs, depths = super()._opinions(columns)
        *history, words = columns
        if history:
            own = self._parts[0]
            contexts = zip(
                own.model.levels, own.model.contexts(own.translate(history)), strict=False
            )
            log_spare = sum(pick(one.log_backoffs, rows, 0) for one, rows in contexts)
            spare = np.exp(np.minimum(log_spare, 0))  # Katz's weights may be above one.
            probs[0] = np.maximum(probs[0] - spare * own.probs([], words), 0) + spare * probs[1]
        return probs, depths


class _Part:
    """One model, asked in the ids of the whole vocabulary."""

    def __init__(self, model: BackoffModel, ids: NDArray[np.int32], prior: Floats) -> None:
        self.model = model
        self.ids = ids
        (unknown,) = model.ids([UNKNOWN])
        self.is_open = unknown != ABSENT
        self._stand_ins = np.where(ids == ABSENT, unknown, ids)
        sharing = self._stand_ins == unknown
        self._shares = np.where(sharing, prior / (prior[sharing].sum() or 1), 1)

    def translate(self, columns: Sequence[Column]) -> list[Column]:
        return [np.where(column == ABSENT, ABSENT, self.ids[column]) for column in columns]

    def probs(self, contexts: Sequence[Keys], words: Column) -> Floats:
        log_probs = self.model.log_probs_after(contexts, self._stand_ins[words])
        probabilities: Floats = np.exp(log_probs) * self._shares[words]
        return probabilities

    def mass_of(self, other: _Part) -> list[Floats]:
        """Return the probability of the other's words after each context, the empty one first."""
        model = self.model
        known = sums(self._stand_ins, self._shares * (other.ids != ABSENT), len(model.words))
        masses: list[Floats] = [np.array([known @ np.exp(model.levels[0].log_probs)])]
        for order in range(2, model.order + 1):
            shorter = masses[0]
            history = model.index.columns(order - 1)[1:]
            for lower, rows in zip(masses[1:], model.contexts(history), strict=True):
                shorter = pick(lower, rows, shorter)
            counted = known[model.levels[order - 1].keys % len(model.words)]
            listed = model.context_sums(order, counted * np.exp(model.levels[order - 1].log_probs))
            covered = model.context_sums(order, counted * model.lower_probs(order))
            backoffs = np.exp(model.levels[order - 2].log_backoffs)
            masses.append(np.clip(listed + backoffs * (shorter - covered), 0, 1))
        return masses


def _fit_weights(probs: Floats, depths: Depths, depth_count: int) -> Floats:
    """Return weights by model and depth, by a generalised expectation maximisation.

    Each step scales a weight by the credit that it earned over the credit that it was due.
    """
    possible = probs.sum(axis=0) > 0
    probs, depths = probs[:, possible], depths[:, possible]
    weights = np.full((len(probs), depth_count), 1 / len(probs))
    for _ in range(_ITERATIONS):
        shares = np.take_along_axis(weights, depths, axis=1)
        credit = shares * probs
        credit /= credit.sum(axis=0)
        due = 1 / shares.sum(axis=0)
        overall = (credit.sum(axis=1) + 1) / (credit.shape[1] + len(probs))
        for n, depth in enumerate(depths):
            earned = np.bincount(depth, credit[n], depth_count) + _PRIOR_TOKENS * overall[n]
            weights[n] = earned / (np.bincount(depth, due, depth_count) + _PRIOR_TOKENS)
    return weights
