"""Weigh what the network thinks of a passage with each fix in place."""

import numpy as np

from foreword.neural.pieces import Floats
from foreword.spell.findings import Fix

# Fitted with tests/benchmarks/fit_neural.py. The network takes over part of the n-grams' job, and
# favours short words more than it should.
WEIGHTS = {"ranker": 0.84, "network": 0.66, "ngrams": -0.44, "length": 0.44}
# A wrong-word finding stands if its fix gains the passage more than so many nats. This bar drops
# half of the false alarms, and hardly any right finding.
CONFIRMING_GAIN = -1.0
# The network is not asked about a fix that is so much less likely than the best.
_LEAST_ODDS = 1e-5


def contenders(fixes: list[Fix]) -> list[Fix]:
    return [fix for fix in fixes if fix.probability >= _LEAST_ODDS * fixes[0].probability]


def terms(fixes: list[Fix], log_probs: Floats) -> Floats:
    """Return a row for each of WEIGHTS."""
    ranker = np.log([fix.probability for fix in fixes])
    ngrams, lengths = [fix.context_log_prob for fix in fixes], [len(fix.text) for fix in fixes]
    return np.array([ranker, log_probs, ngrams, lengths])


def reranked(fixes: list[Fix], log_probs: Floats) -> list[Fix]:
    """Return the fixes, best first, with their probability shared among them anew."""
    scores = np.array([*WEIGHTS.values()]) @ terms(fixes, log_probs)
    odds = np.exp(scores - scores.max())
    shares = odds / odds.sum() * sum(fix.probability for fix in fixes)
    order = np.argsort(-scores, kind="stable").tolist()
    return [fixes[place]._replace(probability=float(shares[place])) for place in order]
