"""Choose a pack's vocabulary, and estimate its n-gram model from all the sources.

The running text is pooled, which predicted better than a mixture of genres. Its model is
bent towards the frequency lists, mixed with them and with the ready-made models, and pruned.
"""

from collections.abc import Mapping, Sequence, Set
from heapq import nsmallest

import numpy as np

from foreword.text.tokens import is_word
from foreword.training.backoff import BackoffModel, Floats, level, log, word_list
from foreword.training.corpus import Corpus
from foreword.training.counting import count_ngrams
from foreword.training.mixing import Mixer
from foreword.training.pruning import prune, select
from foreword.training.recipes.frequencies import guess
from foreword.training.smoothing import KneserNey, estimate

_ORDER = 3
# These two gave the most keystrokes saved after pruning.
_DISCOUNTS = (0, 0.95, 1.6, 2.1)
_ADAPTATION = 0.4


class _Wary(KneserNey):
    """Larger discounts than the counts call for, since the writer's text is unlike the sources."""

    def _discounts(self, spectrum: Floats) -> Floats:
        return np.array(_DISCOUNTS)


def choose_vocabulary(
    known: Set[str], frequencies: Mapping[str, float], used: Set[str], size: int
) -> dict[str, float]:
    """Return the frequencies of the likeliest known words, those that the texts use first."""
    scores = {word: frequencies.get(word) or guess(word, frequencies) for word in known}
    chosen = nsmallest(size, known, key=lambda w: (w not in used, -scores[w], len(w), w))
    return {word: scores[word] for word in chosen}


def estimate_model(
    vocabulary: Mapping[str, float],
    texts: Sequence[tuple[Corpus, int]],
    models: Sequence[BackoffModel],
    ngrams: int,
) -> BackoffModel:
    """Each text comes with the number of its tokens on which the mixture's weights are fitted.

    Such a text is left out whole while they are, so that it stands for writing of an unseen kind.
    """
    pooled, rest, held_out = Corpus(), Corpus(), Corpus()
    for text, sample in texts:
        pooled.extend(text)
        if sample:
            held_out.extend(text.split(sample)[1])
        else:
            rest.extend(text)
    words = word_list([*vocabulary, *(t for t in pooled.frequencies() if not is_word(t))])
    others = [
        *(_fluent(model.renamed(dict.fromkeys({*model.words} - {*words}))) for model in models),
        BackoffModel.from_frequencies(vocabulary),
    ]
    weights = Mixer([_own_model(rest, words, vocabulary), *others]).fit(held_out)
    return prune(Mixer([_own_model(pooled, words, vocabulary), *others]).merge(weights), ngrams)


def _own_model(text: Corpus, words: list[str], frequencies: Mapping[str, float]) -> BackoffModel:
    counts = count_ngrams(text, words, _ORDER)
    seen = counts.occurrences[0].counts
    expected = np.array([frequencies.get(word, 0) for word in words])
    is_listed = expected > 0
    expected *= seen[is_listed].sum() / expected.sum()
    factors = np.where(is_listed, ((expected + 1) / (seen + 1)) ** _ADAPTATION, 1)
    return rescale(estimate(counts, _Wary(), frequencies), factors)


def rescale(model: BackoffModel, factors: Floats) -> BackoffModel:
    """Return the model with each word's probability multiplied by its factor, in every context.

    This is Kneser, Peters and Klakow's adaptation by marginals, for orders up to three.
    """
    unigrams = np.exp(model.levels[0].log_probs) * factors
    levels = [level(model.levels[0].keys, log(unigrams / unigrams.sum()))]
    shorter_totals: Floats = unigrams.sum(keepdims=True)
    for order, (keys, log_probs, _) in enumerate(model.levels[1:], 2):
        own = factors[keys % len(model.words)]
        probs = np.exp(log_probs) * own
        unlisted = shorter_totals - model.context_sums(order, own * model.lower_probs(order))
        backoffs = np.exp(model.levels[order - 2].log_backoffs)
        totals = model.context_sums(order, probs) + backoffs * unlisted
        levels.append(level(keys, log(probs / totals[model.index.contexts(order)])))
        if order < model.order:
            shorter_totals = totals[keys % len(model.words)]
    return BackoffModel(model.words, levels).normalise()


def _fluent(model: BackoffModel) -> BackoffModel:
    """Drop the n-grams with a doubled word: a model of speech has learned to stutter."""
    orders = (model.index.columns(order) for order in range(2, model.order + 1))
    return select(
        model, [np.logical_and.reduce(np.diff(columns, axis=0) != 0) for columns in orders]
    )
