import random

import pytest

from foreword.model.language import Language
from foreword.model.pack import Pack
from foreword.model.vectors import Vectors
from foreword.store.packs import load_pack, write_pack
from foreword.text.tokens import START
from foreword.training.corpus import Corpus
from foreword.training.vectors import adapted_vector_tables, vector_tables
from tests.training.samples import split

ANIMALS = ["cat", "dog", "fox", "hare", "mole", "otter"]
FURNITURE = ["bed", "sofa", "chair", "couch", "stool", "bench"]


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    """From a text in which animals have fur and furniture has cushions, but no dog has anything."""
    choose = random.Random(1).choice
    sentences = []
    for _ in range(6000):
        kind, verb, part = choose([(ANIMALS, "runs", "fur"), (FURNITURE, "creaks", "cushions")])
        sentences.append(["the", choose(kind), verb])
        kind, part = choose([(ANIMALS, "fur"), (FURNITURE, "cushions")])
        sentences.append(
            ["my", choose([w for w in kind if w != "dog"]), "has", "such", "soft", part]
        )
    folder = tmp_path_factory.mktemp("pack")
    write_pack(folder, Language("xx"), vector_tables([Corpus(sentences)]))
    return Vectors(load_pack(folder))


def test_words_in_the_same_places_are_neighbours(vectors):
    nearest = [word for word, _ in vectors.neighbours("dog")][:5]
    assert {*nearest, "dog"} == set(ANIMALS)


def test_a_word_borrows_what_was_seen_after_similar_ones(vectors):
    def odds_of_fur(owner):
        history = [START, "my", owner, "has", "such", "soft"]
        fur, cushions = vectors.fit_after(history, ["fur", "cushions"])
        return fur - cushions

    assert odds_of_fur("dog") > 1
    assert odds_of_fur("sofa") < -1


def test_an_unknown_word_has_no_vector_of_its_own_but_a_fit(vectors):
    assert "zebra" not in vectors
    assert vectors.fit_after([START, "zebra"], ["quagga"]).shape == (1,)


def test_a_bases_vectors_learn_a_new_subject_and_keep_the_old_ones():
    base = load_pack("en")
    lines = ["we invert the zorvaline", "they drink some quorvaline", "it is a quibbertane"]
    corpus = Corpus(split(lines) * 2800)
    tables = adapted_vector_tables(corpus, base, {"zorvaline", "quorvaline"})
    vectors = Vectors(Pack(base.language, tables))

    def odds(history, *words):
        right, wrong = vectors.fit_after([START, *history.split()], words)
        return right - wrong

    assert "quibbertane" not in vectors
    assert odds("we invert the", "zorvaline", "quorvaline") > 1
    assert odds("they drink some", "quorvaline", "zorvaline") > 1
    assert odds("she poured a cup of", "tea", "law") > 1


def test_a_little_text_gives_no_vectors():
    tables = vector_tables([Corpus([["one", "sentence"]])])
    assert Vectors.of(Pack(Language("xx"), tables)) is None
