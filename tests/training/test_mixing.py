import numpy as np
import pytest
from pytest import approx

from foreword.training.backoff import BackoffModel
from foreword.training.corpus import Corpus
from foreword.training.mixing import Graft, Mixer
from foreword.training.pruning import prune
from foreword.training.smoothing import Katz, KneserNey, Smoothing
from tests.training.samples import PETS, babble, perplexity, probability, split, totals, train


def mix(models, held_out):
    mixer = Mixer(models)
    return mixer.merge(mixer.fit(held_out))


def test_models_of_any_order_and_vocabulary_mix_into_distributions():
    closed = train(babble(60, seed=2, words=40), 4).renamed({"<unk>": None, "aaab": None})
    frequencies = BackoffModel.from_frequencies({"cat": 5, "zebra": 1})
    models = [train(babble(60, words=30)), train(split(PETS), 2), closed, frequencies]
    mixture = mix(models, Corpus(babble(20, seed=1, words=30) + split(PETS)))
    assert totals(mixture) == approx(1, abs=1e-4)
    assert probability(mixture, "the zebra") > 0


def test_the_weight_goes_to_the_model_of_the_held_out_text():
    backwards = [sentence[::-1] for sentence in babble(1500, seed=2)]
    mixer = Mixer([train(backwards), train(babble(1500))])
    held_out = Corpus(babble(400, seed=1))
    assert mixer.shares(mixer.fit(held_out), held_out)[1] > 0.75


def test_a_model_without_commas_leaves_them_as_likely_as_they_were():
    own = train(split(["well , the cat sat", "well , a dog ran", "well the dog sat", *PETS]))
    closed = train(split(["well the cat ran", *PETS])).renamed({"<unk>": None})
    mixture = mix([own, closed], Corpus(split(["well the cat ran"] * 50)))
    assert probability(mixture, "<s> well ,") == approx(probability(own, "<s> well ,"), rel=1e-4)
    assert probability(mixture, "the cat ran") > probability(own, "the cat ran")
    assert totals(mixture) == approx(1, abs=1e-4)


@pytest.mark.parametrize("smoothing", [KneserNey(), Katz(), Smoothing()])
@pytest.mark.parametrize("order", [1, 2, 4])
def test_a_graft_gives_distributions(smoothing, order):
    graft = Graft(
        [train(babble(60, seed=2, words=40), order, smoothing), train(babble(200, words=30))]
    )
    assert totals(graft.merge(graft.fit(Corpus(babble(20, seed=1, words=40))))) == approx(
        1, abs=1e-4
    )


def test_a_graft_keeps_a_word_out_of_place_that_is_so_in_the_base():
    base = train(split(["the cat sat", "the dog ran"] * 200))
    own = train(split(["the cow sat", "sat sat", "cow sat"]))
    mixed, grafted = (kind([own, base]).merge(np.ones((2, 3))) for kind in (Mixer, Graft))
    for phrase in ("the dog sat", "<s> the sat"):
        assert probability(grafted, phrase) < 2 * probability(base, phrase)
        assert probability(mixed, phrase) > 10 * probability(base, phrase)
    assert probability(grafted, "<s> the cow") > 0.2


def test_merged_words_add_up():
    model = train(split(PETS))
    merged = model.renamed({"dog": "cat"})
    both = probability(model, "<s> the cat") + probability(model, "<s> the dog")
    assert probability(merged, "<s> the cat") == approx(both)
    assert totals(merged) == approx(1, abs=1e-4)


def test_pruning_keeps_distributions_and_the_most_useful_ngrams():
    sentences, unseen = babble(3000, words=100), Corpus(babble(300, seed=1, words=100))
    model, bigrams = train(sentences), train(sentences, 2)
    pruned = prune(model, bigrams.ngram_count // 2)
    assert pruned.ngram_count == approx(bigrams.ngram_count // 2, abs=5)
    assert pruned.ngram_count <= bigrams.ngram_count // 2
    assert totals(pruned) == approx(1, abs=1e-4)
    assert perplexity(pruned, unseen) < 1.05 * perplexity(model, unseen)
    assert perplexity(prune(model, 0), unseen) > 1.5 * perplexity(model, unseen)
