import numpy as np
import pytest

from foreword.training.backoff import word_list
from foreword.training.corpus import Corpus
from foreword.training.counting import count_ngrams
from foreword.training.recipes.estimation import choose_vocabulary, estimate_model, rescale
from foreword.training.recipes.frequencies import blend
from foreword.training.smoothing import estimate

SENTENCES = [list(letters) for letters in ["abca", "abd", "bcab", "dab", "cca", "abca"]]


def model_of(sentences):
    return estimate(count_ngrams(Corpus(sentences), word_list("abcd"), 3))


def distribution(model, history):
    every = np.arange(len(model.words))
    return np.exp(model.log_probs([*(np.full_like(every, id) for id in model.ids(history)), every]))


@pytest.mark.parametrize("history", ["ab", "bc", "db", "dd"])
def test_rescaling_multiplies_every_distribution_by_the_factors(history):
    model = model_of(SENTENCES)
    factors = np.linspace(0.5, 3, len(model.words))
    expected = distribution(model, history) * factors
    found = distribution(rescale(model, factors), history)
    assert found == pytest.approx(expected / expected.sum(), abs=1e-5)


def test_a_ready_made_model_adds_its_ngrams_but_not_its_stutters():
    texts = [(Corpus([list("abc")] * 5), 0), (Corpus([list("abcdb")] * 50), 100)]
    spoken = model_of([list("cadd")] * 20)
    model = estimate_model(dict.fromkeys("abcd", 0.25), texts, [spoken], 100)
    pairs = {
        "".join(model.words[id] for id in pair)
        for pair in zip(*model.index.columns(2), strict=True)
    }
    assert {"ab", "db", "ca", "ad"} <= pairs and "dd" not in pairs
    assert distribution(model, "ca").sum() == pytest.approx(1, abs=1e-4)


def test_the_vocabulary_takes_used_words_then_common_ones_and_their_inflections():
    known = {"house", "houses", "rare", "quagga", "xebec"}
    vocabulary = choose_vocabulary(known, {"house": 1e-3, "rare": 1e-5}, {"quagga"}, 4)
    assert list(vocabulary) == ["quagga", "house", "rare", "houses"]


def test_lists_on_any_scale_are_blended_by_weight():
    lists = [([("Tea", 30), ("tea", 30), ("milk", 40), ("green tea", 9)], 3), ([("milk", 0.5)], 1)]
    assert blend(lists) == pytest.approx({"tea": 0.45, "milk": 0.55})
