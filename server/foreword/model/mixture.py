"""Mix sources of evidence about the next word.

An ordinary mixture is a weighted sum of distributions. Here each term, an *expert*, is a product
of powers of the evidence, so its weight can depend on the situation, and sources can temper one
another: "a word that this document uses, as far as the n-grams let it stand here". With all
evidence given as logarithms, that is one matrix product.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Weights = Mapping[str, Mapping[str, float]]

# The weights under this name are added to those of every expert.
EVERY_EXPERT = "every"


class Mixture:
    """Experts, each with its weights for some of the named features."""

    def __init__(self, weights: Weights, features: Sequence[str]) -> None:
        experts = [name for name in weights if name != EVERY_EXPERT]
        self.matrix = np.zeros((len(experts), len(features)))
        for row, expert in zip(self.matrix, experts, strict=True):
            for name in (expert, EVERY_EXPERT):
                for feature, weight in weights.get(name, {}).items():
                    row[features.index(feature)] += weight

    def probabilities(self, evidence: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return a distribution over the columns of `evidence`, which has a row a feature."""
        scores = self.matrix @ evidence
        scores -= np.maximum.reduce(scores, None)
        totals: NDArray[np.float64] = np.add.reduce(np.exp(scores, out=scores))
        totals /= np.add.reduce(totals)
        return totals
