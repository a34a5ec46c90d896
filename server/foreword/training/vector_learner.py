"""Learn word vectors by predicting each word of a text from the words before it.

This is word2vec's idea, a sampled softmax over shared vectors, with word order and one hidden
layer added, as model/vectors.py describes. While it learns, a word's vector is the sum of three
parts, for the word, its stem and its ending, so that rare inflections share their evidence.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foreword.model.vectors import NEAR_TOKENS, Floats, topic_weights

Indexes = NDArray[np.intp]
Text = NDArray[np.unsignedinteger]

_DIMENSIONS = 64
_HIDDEN_UNITS = 256
# A batch is some runs of text; the first tokens of each are only context.
_RUNS, _LEAD, _RUN_LENGTH = 16, 16, 80
_NEGATIVES = 128
_VECTOR_RATE = 0.05


class Course(NamedTuple):
    """How long and how boldly to learn."""

    epochs: int
    most_tokens: int
    network_rate: float = 0.002
    caution: float = 1e-3  # Adagrad's first sum of squares: the larger, the smaller early steps.


class Learner:
    """The vectors, trained by Adagrad, and the network, trained by Adam."""

    def __init__(self, parts: Indexes, salience: Floats, text: Text, course: Course) -> None:
        self._text, self._course = text, course
        self._random = np.random.default_rng(0)
        self.parts = parts
        self.salience = salience
        self.part_vectors = self._noise(int(parts.max()) + 1, _DIMENSIONS, 0.05)
        inputs = (NEAR_TOKENS + 1) * _DIMENSIONS
        self.inner = self._noise(inputs, _HIDDEN_UNITS + _DIMENSIONS, inputs**-0.5)
        self.inner[:, _HIDDEN_UNITS:] *= 0.3
        self.outer = self._noise(_HIDDEN_UNITS, _DIMENSIONS, _HIDDEN_UNITS**-0.5)
        self._squares = np.full(len(self.part_vectors), course.caution, np.float32)
        self._moments = [np.zeros((2, *w.shape), np.float32) for w in (self.inner, self.outer)]
        self._steps = 0
        # Negatives are drawn from a flattened unigram distribution. Correcting for that leaves
        # the vectors to learn only how a word's probability differs from its frequency.
        frequencies = np.full(len(parts), 0.5)
        np.add.at(frequencies, text, 1.0)  # `bincount` would copy the text, at eight bytes a word.
        self._sampling = np.cumsum(frequencies**0.6)
        self._correction = (0.4 * np.log(frequencies / frequencies.max())).astype(np.float32)
        self._fading = topic_weights(
            np.arange(_LEAD, _RUN_LENGTH)[:, None] - np.arange(_RUN_LENGTH)
        )

    def vectors(self, rows: Indexes) -> Floats:
        word, stem, ending = (self.part_vectors[part] for part in self.parts[rows].T)
        total: Floats = word + stem + ending
        return total

    def adapt(self, vectors: Floats, inner: Floats, outer: Floats) -> None:
        """Learn on from given weights, and then go halfway back to them.

        That keeps nearly all of the gain on the new subject, and a third of the loss on others.
        """
        given = np.zeros_like(self.part_vectors), inner, outer
        given[0][self.parts[:, 0]] = vectors
        self.part_vectors, self.inner, self.outer = learned = [old.copy() for old in given]
        self.learn()
        for new, old in zip(learned, given, strict=True):
            new[:] = (new + old) / 2

    def learn(self) -> None:
        """Go through the text in random runs, at a pace that falls to zero over the second half."""
        text, (epochs, most_tokens, *_) = self._text, self._course
        stride = _RUN_LENGTH - _LEAD
        starts = np.arange(0, len(text) - _RUN_LENGTH, stride)
        order = np.concatenate([self._random.permutation(starts) for _ in range(epochs)])
        steps = min(len(order), most_tokens // stride) // _RUNS
        for step, chosen in enumerate(order[: steps * _RUNS].reshape(steps, _RUNS)):
            runs = text[chosen[:, None] + np.arange(_RUN_LENGTH)]
            self._step(runs, min(1, 2 * (1 - step / steps)))

    def _step(self, runs: Text, pace: float) -> None:
        draws = self._random.random(_NEGATIVES) * self._sampling[-1]
        negatives = self._sampling.searchsorted(draws)
        rows, places = np.unique(np.append(runs, negatives), return_inverse=True)
        vectors = self.vectors(rows)[places]
        gradient, network_gradients = self._gradients(runs, negatives, vectors)
        self._update_vectors(rows, _sum_rows(gradient, places), pace)
        self._update_network(network_gradients, pace)

    def _gradients(
        self, runs: Text, negatives: Indexes, vectors: Floats
    ) -> tuple[Floats, list[Floats]]:
        """Return the loss's gradient by `vectors` (the runs', then the negatives') and by layer."""
        tokens = vectors[: runs.size].reshape(*runs.shape, _DIMENSIONS)
        salience = self.salience[runs][..., None]
        near = [np.s_[:, _LEAD - back : -back] for back in range(NEAR_TOKENS, 0, -1)]
        pieces = [self._fading @ (tokens * salience), *(tokens[shift] for shift in near)]
        inputs = np.concatenate(pieces, axis=2).reshape(-1, len(self.inner))
        inner = inputs @ self.inner
        hidden = np.maximum(inner[:, :_HIDDEN_UNITS], 0)
        expected = hidden @ self.outer + inner[:, _HIDDEN_UNITS:]

        right, wrong = tokens[:, _LEAD:].reshape(expected.shape), vectors[runs.size :]
        right_fit = np.vecdot(expected, right) + self._correction[runs[:, _LEAD:].ravel()]
        right_odds = np.exp(np.minimum(right_fit, 30))[:, None]
        wrong_odds = np.exp(np.minimum(expected @ wrong.T + self._correction[negatives], 30))
        scale = 1 / (wrong_odds.sum(axis=1, keepdims=True) + right_odds)
        miss = right_odds * scale - 1

        by_expected = (wrong_odds @ wrong) * scale + miss * right
        by_inner = np.hstack([(by_expected @ self.outer.T) * (hidden > 0), by_expected])
        by_pieces = (by_inner @ self.inner.T).reshape(len(runs), -1, len(pieces), _DIMENSIONS)
        by_tokens = (self._fading.T @ by_pieces[:, :, 0]) * salience
        for piece, shift in enumerate(near, 1):
            by_tokens[shift] += by_pieces[:, :, piece]
        by_tokens[:, _LEAD:] += (miss * expected).reshape(len(runs), -1, _DIMENSIONS)
        by_wrong = wrong_odds.T @ (expected * scale)
        by_vectors = np.vstack([by_tokens.reshape(-1, _DIMENSIONS), by_wrong])
        return by_vectors, [inputs.T @ by_inner, hidden.T @ by_expected]

    def _update_vectors(self, rows: Indexes, gradient: Floats, pace: float) -> None:
        parts, places = np.unique(self.parts[rows].ravel(), return_inverse=True)
        by_part = _sum_rows(gradient.repeat(self.parts.shape[1], axis=0), places)
        self._squares[parts] += np.vecdot(by_part, by_part) / _DIMENSIONS
        rates = _VECTOR_RATE * pace / np.sqrt(self._squares[parts])
        self.part_vectors[parts] -= by_part * rates[:, None]

    def _update_network(self, gradients: list[Floats], pace: float) -> None:
        self._steps += 1
        rate = self._course.network_rate * pace * (1 - 0.99**self._steps) ** 0.5
        layers = zip((self.inner, self.outer), gradients, self._moments, strict=True)
        for weights, gradient, (mean, square) in layers:
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-6)

    def _noise(self, rows: int, columns: int, spread: float) -> Floats:
        return self._random.standard_normal((rows, columns), np.float32) * spread


def _sum_rows(values: Floats, places: Indexes) -> Floats:
    """Add up the rows that have the same place. NumPy does that quickly only in one dimension."""
    width = values.shape[1]
    sums = np.zeros((places.max() + 1) * width, np.float32)
    np.add.at(sums, (places[:, None] * width + np.arange(width)).ravel(), values.ravel())
    return sums.reshape(-1, width)
