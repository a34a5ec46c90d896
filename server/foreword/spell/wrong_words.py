"""Find correctly spelled words that are probably not the ones meant, or are spaced wrongly.

A word is suspected when its neighbours do not favour it. Each of its rivals is then put in its
place, and a logistic model weighs how much better the n-grams like that sentence against how
unlikely the slip is. Whole batches of text are scored at once, and cheap evidence comes first.
"""

import math
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from foreword.model.ngrams import ABSENT
from foreword.model.vectors import NEAR_TOKENS, Vectors
from foreword.spell.checking import Speller
from foreword.spell.context import fit_phrases
from foreword.spell.findings import WRONG_WORD, Finding
from foreword.spell.reading import Numbers, Reading
from foreword.spell.rivals import Changes, Rivals
from foreword.text.casing import match_case
from foreword.text.tokens import UNKNOWN, normal

# Fitted with tests/benchmarks/fit_wrong_words.py, the first three so that 0 is the bar. A
# language's `weights` may raise that, as `wrong_word_bar`.
WEIGHTS = {
    "swapped": -1.64,
    "joined": -2.44,
    "parted": 4.73,
    "left_gain": 0.44,
    "right_gain": 0.49,
    "far_gain": 0.31,
    "channel": 0.42,
    "same_sound": 0.89,
    # These two by judgement, since the fitted rows leave out lost apostrophes.
    "apostrophe": 1.25,
    "apostrophe_odds": 0.7,
    "inflection": -1.82,
    "same_initial": 0.9,
    "length": 1.3,
    "typed_frequency": 0.42,
    "joined_odds": 0.23,
    "misspellings_near": 0.82,
    "pair_uses": -1.6,
    "grammar_left": 0.31,
    "grammar_right": 0.25,
}
# A change is given up when its log odds are under these: by its words' frequencies, by the pairs
# that it makes, by all its n-grams, and by all but the word vectors.
_LEAST_BY_WORDS, _LEAST_BY_PAIRS, _LEAST_BY_NGRAMS, _LEAST_BY_MOST = -7.5, -3.2, -3.5, -4.0
_JOINING_MARK = re.compile(r"[-/]|(?<=s)['’](?!\w)")  # n-gram, and/or, users'

Terms = dict[str, Numbers]


class Doubts(NamedTuple):
    """Changes that would make a text likelier, with what each of the weights multiplies."""

    changes: Changes
    terms: Terms

    def only(self, is_kept: Numbers) -> Doubts:
        kept = np.flatnonzero(is_kept)
        return Doubts(self.changes.only(kept), {name: t[kept] for name, t in self.terms.items()})

    def log_odds(self) -> Numbers:
        weights = np.array([*map(WEIGHTS.get, self.terms)])
        return weights @ np.array([*self.terms.values()])  # type: ignore[no-any-return]


class WrongWords:
    def __init__(self, speller: Speller) -> None:
        self._speller, self._pack = speller, speller.pack
        self._rivals = Rivals(speller)
        self._bar = self._pack.language.weights.get("wrong_word_bar", 0.0)
        self._endings = frozenset(self._pack.language.suffixes)
        self._likeness = lru_cache(maxsize=4096)(self._compare)
        self._vector_row = lru_cache(maxsize=4096)(self._find_vector_row)

    def find(self, reading: Reading) -> Iterator[tuple[int, Finding]]:
        """Yield each finding with the number of its text, the surest first."""
        if "look_alikes" not in self._pack.tables:
            return
        doubts = self.doubts(reading)
        changes, scores = doubts.changes, doubts.log_odds() - self._bar
        taken: set[int] = set()
        for row in np.argsort(-scores, kind="stable")[: (scores > 0).sum()].tolist():
            at, after, *ids = (int(column[row]) for column in changes[:4])
            number, start, end = reading.span(at, after)
            text = reading.texts[number]
            typed = normal(text[start:end])
            meant = [self._pack.vocabulary.spelling(id) for id in ids if id != ABSENT]
            is_name = typed.islower() and meant[0].istitle() and meant[0][1:2].isalpha()
            if (
                taken.isdisjoint(range(at, after))
                and all(map(self._speller.may_offer, meant))
                and not (is_name or self._is_deliberate(text, start, end))
            ):
                # One wrong word makes its neighbours look wrong too.
                taken.update(range(at - 1, after + 1))
                fixes = (match_case(" ".join(meant), typed),)
                yield number, Finding(start, end, typed, WRONG_WORD, fixes)

    def _is_deliberate(self, text: str, start: int, end: int) -> bool:
        """Tell whether something that the model does not see shows a word to be meant."""
        typed = normal(text[start:end])
        return (
            typed.lower() in self._speller.words.accepted
            or bool(_JOINING_MARK.search(text, start - 1, end + 1))
            or (len(typed) == 1 and not text[end : end + 1].isspace())  # A label: (a).
            or (len(typed) > 1 and typed.isupper())  # A marker or an acronym.
            or self._speller.phrases.hold(text, start, end)
        )

    def doubts(self, reading: Reading) -> Doubts:
        """Return the changes that are worth weighing."""
        doubts = self._by_ngrams(reading, self._promising(reading, self._rivals.changes(reading)))
        if not len(doubts.changes.at):
            return doubts
        at, after, first, last, cost, same_sound = doubts.changes
        is_joined, is_parted = after - at > 1, first != ABSENT
        is_swapped = ~(is_joined | is_parted)
        likenesses = np.array([*map(self._likeness, reading.ids[at].tolist(), last.tolist())])
        apostrophe, inflection, same_initial, length = likenesses.T * is_swapped
        meant_frequency = self._pack.ngrams.unigram_log_probs[last]
        doubts.terms.update(
            swapped=is_swapped,
            joined=is_joined,
            parted=is_parted,
            channel=-cost,
            same_sound=same_sound,
            apostrophe=apostrophe,
            # The commoner "can't" is than "cant", the more of the latter's uses are slips too.
            apostrophe_odds=apostrophe * np.maximum(meant_frequency - reading.unigrams[at], 0),
            inflection=inflection,
            same_initial=same_initial,
            length=length,
            typed_frequency=reading.unigrams[at] * ~is_joined,
            joined_odds=self._odds_as_one(reading, doubts.changes) * is_joined,
            # Anyone makes one typo; several tell of a writer who also mixes up words.
            misspellings_near=np.log(np.maximum(reading.misspellings_near(at), 1)),
            pair_uses=np.log(reading.pair_uses(at)),
        )
        doubts = doubts.only(doubts.log_odds() > self._bar + _LEAST_BY_MOST)
        doubts.terms.update(self._grammar(reading, doubts.changes))
        return doubts

    def _promising(self, reading: Reading, changes: Changes) -> Changes:
        """Sift out most changes by their words and pairs alone, which are quick to look up."""
        ngrams, ids = self._pack.ngrams, reading.ids
        unigrams = ngrams.unigram_log_probs
        at, after, first, last, cost, _ = changes
        typed = reading.log_prob(at, after) + reading.lift.take(after)
        log_odds = unigrams.take(last) - typed - cost
        parted = np.flatnonzero(first != ABSENT)
        halves = first[parted], last[parted]
        log_odds[parted] += unigrams.take(halves[0]) + ngrams.lifts(*halves)
        kept = np.flatnonzero(log_odds > _LEAST_BY_WORDS)
        at, after, first, last, _, _ = changes = changes.only(kept)
        log_odds = log_odds.take(kept) + ngrams.lifts(last, ids.take(after))
        log_odds += ngrams.lifts(ids.take(at - 1), np.where(first == ABSENT, last, first))
        return changes.only(np.flatnonzero(log_odds > _LEAST_BY_PAIRS))

    def _by_ngrams(self, reading: Reading, changes: Changes) -> Doubts:
        at, after, first, last, cost, _ = changes
        ids, typed = reading.ids, reading.log_probs
        left, right = ids.take(at[:, None] + [-2, -1]), ids.take(after[:, None] + [0, 1])
        log_probs = fit_phrases(self._pack, left, np.column_stack([first, last]), right)
        terms = {
            "left_gain": log_probs[0] - reading.log_prob(at, after),
            "right_gain": log_probs[1] - typed[after],
            "far_gain": log_probs[2] - typed[after + 1] * (right[:, 0] != ABSENT),
        }
        is_likelier = sum(terms.values()) > np.maximum(_LEAST_BY_NGRAMS + cost, 0)
        return Doubts(changes, terms).only(is_likelier)

    def _odds_as_one(self, reading: Reading, changes: Changes) -> Numbers:
        """Return how much commoner each new word is than two at its place, in any context."""
        ngrams, at = self._pack.ngrams, changes.at
        apart = reading.unigrams[at] + reading.unigrams[at + 1]
        apart += ngrams.lifts(reading.ids[at], reading.ids[at + 1])
        return np.minimum(ngrams.unigram_log_probs[changes.last] - apart, 8)  # type: ignore[no-any-return]

    def _grammar(self, reading: Reading, changes: Changes) -> Terms:
        """Return what the word vectors think of each change, which needs no n-gram to be listed."""
        at, after, first, last, _, _ = changes
        if not len(at) or not self._vectors:
            return {}
        typed = reading.ids.take(at[:, None] + np.arange(-NEAR_TOKENS, 3))
        run = np.column_stack([first, last, reading.ids[after], reading.ids[after + 1]])
        changed = typed.copy()
        changed[:, NEAR_TOKENS:] = np.where(run[:, :1] == ABSENT, run[:, 1:], run[:, :-1])
        ids = np.concatenate([changed, typed])
        rows = np.fromiter(map(self._vector_row, ids.ravel().tolist()), np.intp)
        fits = self._vectors.fit_along(rows.reshape(ids.shape))
        gains = fits[: len(at)] - fits[len(at) :]
        return {"grammar_left": gains[:, 0], "grammar_right": gains[:, 1:].sum(1)}

    def _compare(self, typed_id: int, meant_id: int) -> tuple[bool, bool, bool, float]:
        typed, meant = map(self._pack.vocabulary.token, (typed_id, meant_id))
        shorter, longer = sorted((typed, meant), key=len)
        return (
            meant.replace("'", "") == typed.replace("'", ""),
            len(shorter) > 2 and longer.removeprefix(shorter) in self._endings,
            meant[0] == typed[0],
            math.log(len(typed)),
        )

    def _find_vector_row(self, id: int) -> int:
        assert self._vectors
        return self._vectors.row(UNKNOWN if id == ABSENT else self._pack.vocabulary.token(id))

    @cached_property
    def _vectors(self) -> Vectors | None:
        return Vectors.of(self._pack)
