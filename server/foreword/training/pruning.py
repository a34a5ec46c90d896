"""Shrink a model by dropping the n-grams that say least (Stolcke's relative-entropy pruning)."""

import numpy as np
from numpy.typing import NDArray

from foreword.training.backoff import BackoffModel, Floats, level
from foreword.training.index import Keys

_TINY = 1e-12


def prune(model: BackoffModel, ngrams: int) -> BackoffModel:
    """Return the model with every word, and at most `ngrams` longer n-grams."""
    if model.ngram_count <= ngrams:
        return model
    histories = zip(range(2, model.order + 1), model.context_probs(), strict=False)
    losses = [_losses(model, order, probs) for order, probs in histories]
    for order in range(model.order, 2, -1):
        # A context stays as long as anything after it does.
        np.maximum.at(losses[order - 3], model.index.contexts(order), losses[order - 2])
    every = np.concatenate(losses)
    every.partition(-ngrams - 1)
    return select(model, [loss > every[-ngrams - 1] for loss in losses])


def select(model: BackoffModel, masks: list[NDArray[np.bool_]]) -> BackoffModel:
    """Return the model with only the marked n-grams of each order from two up."""
    size = len(model.words)
    levels = [level(model.levels[0].keys, model.levels[0].log_probs.copy())]
    new_rows: Keys = np.arange(size)
    for old, kept in zip(model.levels[1:], masks, strict=True):
        contexts, words = np.divmod(old.keys[kept], size)
        levels.append(level(new_rows[contexts] * size + words, old.log_probs[kept]))
        new_rows = np.cumsum(kept) - 1
    return BackoffModel(model.words, levels).normalise()


def _losses(model: BackoffModel, order: int, history_probs: Floats) -> Floats:
    """Return the relative entropy that dropping each n-gram of an order, alone, would add."""
    all_probs, all_lower = np.exp(model.levels[order - 1].log_probs), model.lower_probs(order)
    all_left = np.maximum(1 - model.context_sums(order, all_probs), _TINY)
    all_room = np.maximum(1 - model.context_sums(order, all_lower), _TINY)
    losses = np.empty(len(all_probs), np.float32)
    for rows, _ in model.index.blocks(order):
        contexts = model.levels[order - 1].keys[rows] // len(model.words)
        prob, lower = (np.maximum(p[rows], _TINY, dtype=np.float64) for p in (all_probs, all_lower))
        left, room = all_left[contexts], all_room[contexts]
        backoff = (left + prob) / (room + lower)
        loss = prob * np.log(prob / (backoff * lower)) + left * np.log(left / (room * backoff))
        losses[rows] = history_probs[contexts] * loss
    return losses
