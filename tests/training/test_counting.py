from collections import Counter

import pytest

from foreword.training.corpus import Corpus
from tests.training.samples import babble, count, split


def listed(counts, order):
    ngrams = zip(*counts.index.columns(order), strict=True)
    seen = zip(ngrams, counts.occurrences[order - 1].counts, strict=True)
    return {tuple(counts.words[word] for word in ngram): n for ngram, n in seen if n}


def test_counts_equal_a_plain_count():
    sentences = babble(500)
    counts = count(sentences, 5)
    for order in range(1, 6):
        marked = [("<s>", *sentence, "</s>") for sentence in sentences]
        plain = Counter(s[at : at + order] for s in marked for at in range(len(s) - order + 1))
        del plain["<s>",]
        assert listed(counts, order) == plain


@pytest.mark.parametrize("tally", ["occurrences", "continuations"])
def test_ngrams_that_do_not_fit_still_count_towards_totals_and_discounts(tally):
    sentences = babble(1500)
    whole, cut = count(sentences, 4), count(sentences, 4, most_ngrams=1000)
    assert cut.min_count > 2
    assert 500 < sum(map(len, cut.index.keys[1:])) <= 1000
    for order in range(2, 5):
        contexts = whole.index.find(cut.index.columns(order - 1))
        some, every = getattr(cut, tally)[order - 1], getattr(whole, tally)[order - 1]
        assert list(some.totals) == list(every.totals[contexts])
        assert list(some.spectrum) == list(every.spectrum)


def test_first_occurrences_become_the_unknown_word():
    counts = count(split(["a b A", "b a c"]), 1, hide_first=True)
    assert listed(counts, 1) == {("<unk>",): 3, ("a",): 2, ("b",): 1, ("</s>",): 2}


def test_a_split_loses_nothing():
    corpus = Corpus(babble(1000))
    rest, held_out = corpus.split(800)
    assert 700 < len(held_out) < 900
    assert rest.frequencies() + held_out.frequencies() == corpus.frequencies()
