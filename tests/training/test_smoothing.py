import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from foreword.training.corpus import Corpus
from foreword.training.smoothing import AddK, Interpolation, Katz, KneserNey, Smoothing, estimate
from tests.training.samples import (
    PETS,
    babble,
    count,
    perplexity,
    probability,
    split,
    totals,
    train,
)
from tests.training.textbook import TextbookKneserNey

SENTENCES = st.lists(
    st.lists(st.sampled_from(["a", "b", "c", "d", "<unk>"]), min_size=1, max_size=8),
    min_size=1,
    max_size=25,
)


@pytest.mark.parametrize("order", range(1, 6))
@settings(max_examples=12)
@given(SENTENCES, st.sampled_from([1, 2]), st.booleans(), st.floats(0.001, 3))
def test_every_distribution_sums_to_one(order, sentences, min_count, hide_first, k):
    counts = count(sentences, order, min_count=min_count, hide_first=hide_first)
    fitted = Interpolation.fitted(counts, Corpus(sentences[:2]))
    for smoothing in (Smoothing(), AddK(k), fitted, Katz(), KneserNey()):
        assert totals(estimate(counts, smoothing)) == approx(1, abs=1e-4), smoothing


# The pets' corpus has 16 tokens to predict, of 8 kinds: six words, the end, and the unknown word.


def test_maximum_likelihood_by_hand():
    model = train(split(PETS), 2, Smoothing())
    assert probability(model, "the cat") == approx(2 / 3)
    assert probability(model, "<s> a") == approx(1 / 4)
    assert probability(model, "dog ran") == 0


def test_add_one_by_hand():
    model = train(split(PETS), 3, AddK(1))
    assert probability(model, "the cat sat") == approx((1 + 1) / (2 + 8))
    assert probability(model, "the cat dog") == approx(1 / (2 + 8))
    assert probability(model, "<s> the") == approx((3 + 1) / (4 + 8))
    assert probability(model, "dog cat sat") == approx(1 / 8)


def test_interpolation_by_hand():
    model = train(split(PETS), 3, Interpolation([0, 0.2, 0.3, 0.5]))
    assert probability(model, "the cat sat") == approx(0.5 * 1 / 2 + 0.3 * 2 / 3 + 0.2 * 3 / 16)
    assert probability(model, "the dog ran") == approx(0.2 * 1 / 16)
    # No trigram starts with "dog cat", so the other two weights are scaled up.
    assert probability(model, "dog cat sat") == approx(0.6 * 2 / 3 + 0.4 * 3 / 16)


def test_katz_by_hand():
    # Six bigrams occur once and two twice, so Good-Turing keeps 2 * 2 / 6 of a count of one.
    model = train(split(["a", "a", "b", "c", "d"]), 2, Katz())
    assert probability(model, "b </s>") == approx(2 / 3)
    unseen = probability(model, "a") / (1 - probability(model, "</s>"))
    assert probability(model, "b a") == approx(1 / 3 * unseen)


def test_kneser_ney_by_hand():
    # So little text gets the discounts 0.5, 1 and 1.5. Of the 10 different bigrams, two each end
    # in "cat", "sat" and the end, and one each in the other four words.
    model = train(split(PETS), 2)
    cat = (2 - 1) / 10 + (3 * 1 + 4 * 0.5) / 10 / 8
    assert probability(model, "cat") == approx(cat)
    assert probability(model, "the cat") == approx((2 - 1) / 3 + (1 + 0.5) / 3 * cat)
    assert probability(model, "dog cat") == approx(0.5 * cat)


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_kneser_ney_agrees_with_the_textbook(order):
    sentences, unseen = babble(3000), babble(40, seed=1)
    model, textbook = train(sentences, order), TextbookKneserNey(sentences, order)
    rows = Corpus(unseen).ngrams(model.words, order)
    ngrams = [tuple(model.words[word] for word in row if word >= 0) for row in rows]
    expected = [textbook.probability(ngram[:-1], ngram[-1]) for ngram in ngrams]
    assert np.exp(model.log_probs(list(rows.T))) == approx(expected, rel=1e-4)


def test_fitted_weights_beat_others_on_held_out_text():
    counts, held_out = count(babble(2000)), Corpus(babble(300, seed=1))
    fitted = perplexity(estimate(counts, Interpolation.fitted(counts, held_out)), held_out)
    for weights in ([1, 1, 1, 1], [0.1, 6, 3, 1], [0.1, 1, 3, 6]):
        assert fitted < perplexity(estimate(counts, Interpolation(weights)), held_out)


def test_word_frequencies_rank_the_words_that_the_text_lacks():
    counts = count(split(PETS))
    model = estimate(counts, base={"a": 9, "ran": 1})
    assert probability(model, "dog a") > probability(model, "dog ran")
    assert totals(model) == approx(1, abs=1e-5)
