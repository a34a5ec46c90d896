"""Rank the fixes for a misspelling, as a noisy channel with a few more terms.

A fix's score is a weighted sum, chiefly of ln P(typo | fix) from `channel` and of the n-gram
model's log probability of the fix among its neighbours on both sides. The scores, exponentiated
and scaled to sum to one, are the fixes' probabilities.
"""

import math
from functools import lru_cache
from itertools import repeat

import numpy as np

from foreword.model.adaptive import Habits
from foreword.model.vectors import Vectors
from foreword.spell.channel import LONGEST_TYPO
from foreword.spell.checking import Speller
from foreword.spell.context import Context
from foreword.spell.findings import Fix, Typo
from foreword.spell.pool import Gatherer, Pool, Terms
from foreword.text.casing import match_case
from foreword.text.tokens import fold

# Fitted together with tests/benchmarks/fit_ranking.py, so one term may correct for another. A
# language's `weights` may hold others.
WEIGHTS = {
    "channel": 0.55,
    "frequency": 0.32,
    "usage": 0.3,
    "rarity": 0.63,
    "left": 0.6,
    "right": 0.86,
    "far_right": 0.68,
    "topic": 0.53,
    "in_document": 0.78,
    "next_key": 1.23,
    "careful_channel": 0.31,
    "edits": 0.72,
    "one_edit": 1.07,
    "common_letters": -0.49,
    "same_first_letter": 0.79,
    "same_start": 0.21,
    "added_ending": -0.53,
    "stray_letters": -0.73,
    "stray_pairs": -0.26,
    "sound_edits": -0.79,
    "apostrophe": 2.61,
    "two_words": -0.57,
    "needs_capital": -0.77,
}
_PICKED_WEIGHT = 6.0  # One recent choice outweighs most other evidence.
_RECASED_WEIGHT = 4.0  # "london" is for London, whatever else it is close to.
_COMMON_NAME_LOG_PROB = -14.0
_NEGLIGIBLE = 25.0  # A fix so far behind the best is no fix.
_REMEMBERED_TYPOS = 1024


class Corrector:
    def __init__(self, speller: Speller, habits: Habits) -> None:
        self._speller, self._pack, self._habits = speller, speller.pack, habits
        self._weights = WEIGHTS | self._pack.language.weights.get("ranking", {})
        self._pool = lru_cache(_REMEMBERED_TYPOS)(Gatherer(speller).pool)
        self._vectors = Vectors.of(self._pack)

    def fixes(self, typo: Typo, limit: int) -> list[Fix]:
        """Return the best fixes, in the typo's case."""
        if not (weighed := self.terms(typo)):
            return []
        pool, terms = weighed
        weighed_terms = np.array([*map(terms.get, self._weights)])
        scores = (np.fromiter(self._weights.values(), float) @ weighed_terms).tolist()
        key = fold(typo.word)
        for fix, uses in self._habits.fixes.get(key, {}).items():
            if fold(fix) in pool.words:
                scores[pool.words.index(fold(fix))] += _PICKED_WEIGHT * math.log1p(2 * uses)
        if key in pool.words:
            row = pool.words.index(key)
            is_recased = match_case(pool.spellings[row], typo.word) != typo.word
            is_common = terms["frequency"][row] > _COMMON_NAME_LOG_PROB
            scores[row] += _RECASED_WEIGHT * is_common if is_recased else -math.inf
        top = max(scores)
        odds = {row: math.exp(s - top) for row, s in enumerate(scores) if s > top - _NEGLIGIBLE}
        total, channel = sum(odds.values()), terms["channel"].tolist()
        context = (
            terms["frequency"] + terms["left"] + terms["right"] + terms["far_right"]
        ).tolist()
        return [
            Fix(
                match_case(pool.spellings[row], typo.word),
                odds[row] / total,
                channel[row],
                context[row],
                typo.word,
            )
            for row in sorted(odds, key=odds.__getitem__, reverse=True)[:limit]
        ]

    def terms(self, typo: Typo) -> tuple[Pool, Terms] | None:
        """Return the possible fixes, and for each of the weights what it multiplies."""
        key = fold(typo.word)
        if not 0 < len(key) <= LONGEST_TYPO:
            return None
        if not (pool := self._pool(key, tuple(self._habits.fixes.get(key, ())))):
            return None
        context = Context(self._pack, typo.before, typo.word, typo.after)
        own, right, far_right = context.fit(pool.phrases)
        topic = np.zeros(len(own), np.float32)
        if self._vectors and len(context.history) > 1:
            topic = self._vectors.fit_after(context.history, pool.words)
        return pool, pool.terms | {
            "left": own + pool.terms["log_factor"] - pool.terms["frequency"],
            "right": right,
            "far_right": far_right,
            "topic": topic,
            # A writer who spells well errs by slips of the hand, and stays near the word.
            "next_key": pool.terms["next_key"] * context.is_well_spelled,
            "careful_channel": pool.terms["channel"] * context.is_well_spelled,
            "in_document": np.log1p(
                np.array([*map(typo.uses.get, pool.words, repeat(0))], np.float32)
            ),
            "needs_capital": pool.terms["has_capital"] * typo.word.islower(),
        }
