"""Word vectors, and the small network that says which vector it expects next.

The network reads the vectors of the last few tokens and a fading sum of those before them, the
topic. A word's *fit* is its vector times the expectation: the log of how much likelier the word
is here than anywhere, up to a constant. Similar words have similar vectors, so what was seen
after one of them carries over to the others.

A word too rare for a vector of its own gets that of its ending, which knows its grammar.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from foreword.model.pack import Pack
from foreword.model.tables import map_trie

Floats = NDArray[np.float32]
Rows = Sequence[int] | NDArray[np.intp]

NEAR_TOKENS = 4
TOPIC_TOKENS = 64
ENDING_MARK = "-"
_ENDING_LENGTHS = (3, 1)


def topic_weights(distances: NDArray[np.intp]) -> Floats:
    """Return how much a token adds to the topic, this many tokens later."""
    return np.where(distances > 0, 0.15 * 0.97**distances, 0).astype(np.float32)


def endings(word: str) -> list[str]:
    """Return the names of the vectors that may stand in for a word, best first."""
    return [ENDING_MARK + word[-length:] for length in _ENDING_LENGTHS] + [ENDING_MARK]


class Vectors:
    """The vectors of a pack. Words are folded, and named by their `row`."""

    def __init__(self, pack: Pack) -> None:
        self._buffer = pack.tables["vector_names"]
        self._names = map_trie(self._buffer)
        self._vectors: NDArray[np.int8] = pack.tables["vectors"]
        self._salience: Floats = pack.tables["vector_salience"]
        self._inner: Floats = pack.tables["vector_inner"]
        self._outer: Floats = pack.tables["vector_outer"]
        self._fading = topic_weights(np.arange(TOPIC_TOKENS, 0, -1))

    @classmethod
    def of(cls, pack: Pack) -> Vectors | None:
        """Return the pack's vectors, if it was made from enough text to have any."""
        return cls(pack) if "vectors" in pack.tables else None

    def __contains__(self, word: str) -> bool:
        """Tell whether a word has a vector of its own."""
        return word in self._names and not word.startswith(ENDING_MARK)

    def row(self, word: str) -> int:
        row: int | None = self._names.get(word)
        if row is None:
            row = next(self._names[name] for name in endings(word) if name in self._names)
        return row

    def expect(self, history: Rows) -> Floats:
        """Return the vector expected after some tokens, with START before each sentence."""
        rows = np.asarray(history[-TOPIC_TOKENS:])
        vectors = self._vectors.take(rows, axis=0).astype(np.float32)
        inputs = np.zeros((NEAR_TOKENS + 1, vectors.shape[1]), np.float32)
        inputs[0] = (self._fading[-len(rows) :] * self._salience[rows]) @ vectors
        inputs[-min(len(rows), NEAR_TOKENS) :] = vectors[-NEAR_TOKENS:]
        inner = inputs.ravel() @ self._inner
        hidden = len(self._outer)
        expected: Floats = np.maximum(inner[:hidden], 0) @ self._outer + inner[hidden:]
        return expected

    def fit(self, expected: Floats, rows: Rows) -> Floats:
        """Return each word's fit to an expectation; only differences between fits mean anything."""
        fits: Floats = self._vectors.take(rows, axis=0).astype(np.float32) @ expected
        return fits

    def fit_after(self, history: Sequence[str], words: Sequence[str]) -> Floats:
        """Return each word's fit after these tokens: `expect` and `fit` in one call."""
        expected = self.expect([self.row(token) for token in history[-TOPIC_TOKENS:]])
        return self.fit(expected, [self.row(word) for word in words])

    def fit_along(self, runs: NDArray[np.intp]) -> Floats:
        """Return, for runs of rows, the fit of each after the NEAR_TOKENS before it; no topic."""
        vectors = self._vectors.take(runs, axis=0).astype(np.float32)
        size, hidden = vectors.shape[-1], len(self._outer)
        fits = []
        for place in range(NEAR_TOKENS, runs.shape[1]):
            near = vectors[:, place - NEAR_TOKENS : place].reshape(len(runs), NEAR_TOKENS * size)
            inner = near @ self._inner[size:]
            expected = np.maximum(inner[:, :hidden], 0) @ self._outer + inner[:, hidden:]
            fits.append((expected * vectors[:, place]).sum(1))
        return np.column_stack(fits)

    def neighbours(self, word: str) -> Iterator[tuple[str, float]]:
        """Yield the other words with their cosine similarity to this one, nearest first."""
        vectors = self._vectors.astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        cosines = vectors @ vectors[self.row(word)]
        for row in np.argsort(-cosines).tolist():
            other = self._names.restore_key(row)
            if other != word and other in self:
                yield other, float(cosines[row])
