"""Corpora and models for the tests of training."""

import random

import numpy as np

from foreword.training.backoff import word_list
from foreword.training.corpus import Corpus
from foreword.training.counting import count_ngrams
from foreword.training.smoothing import estimate

PETS = ["the cat sat", "the cat ran", "the dog sat", "a cat sat"]


def split(lines):
    return [line.split() for line in lines]


def babble(sentences, seed=0, words=2000):
    """Return made-up sentences with a long tail of rare words, each depending on the last."""
    choose = random.Random(seed)
    names = ["".join("abcdefghij"[int(digit)] for digit in f"{n:04}") for n in range(words)]
    result = []
    for _ in range(sentences):
        sentence, last = [], 0
        for _ in range(choose.randint(1, 12)):
            rank = int(choose.paretovariate(0.45))
            last = (rank if choose.random() < 0.5 else 7 * last + rank) % words
            sentence.append(names[last])
        result.append(sentence)
    return result


def count(sentences, order=3, **options):
    corpus = Corpus(sentences)
    return count_ngrams(corpus, word_list(corpus.frequencies()), order, **options)


def train(sentences, order=3, smoothing=None, **options):
    return estimate(count(sentences, order, **options), smoothing)


def probability(model, phrase):
    """Return the probability of a phrase's last word after the others."""
    return float(np.exp(model.log_probs(list(model.ids(phrase.split())[:, None])))[0])


def totals(model):
    """Return the sum of the distribution after every listed history, and some that are not."""
    size = len(model.words)
    histories = [[], *([np.arange(size)] * length for length in range(1, model.order))]
    histories += [model.index.columns(order) for order in range(1, model.order)]
    sums = []
    for history in histories:
        rows = len(history[0]) if history else 1
        columns = [*(np.repeat(column, size) for column in history), np.tile(np.arange(size), rows)]
        sums.append(np.exp(model.log_probs(columns)).reshape(rows, size).sum(axis=1))
    return np.concatenate(sums)


def perplexity(model, corpus):
    rows = corpus.ngrams(model.words, model.order)
    return np.exp(-model.log_probs(list(rows.T)).mean(dtype=np.float64))
