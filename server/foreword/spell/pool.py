"""Gather a typo's possible fixes, and measure all about them that does not depend on context."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, LCSseq, Prefix

from foreword.model.ngrams import ABSENT, RAREST_LOG_PROB
from foreword.spell.candidates import Candidates, Found
from foreword.spell.channel import Channel
from foreword.spell.checking import Speller
from foreword.spell.irregular import irregular_forms
from foreword.text.keyboard import neighbouring_keys
from foreword.text.tokens import fold

Terms = dict[str, NDArray[Any]]

# Most typos are near one word, and so get a dozen candidates; one that is near none gets more.
_FROM_THE_INDEX, _MARGIN = 80, 30
_LISTED_LOG_PROB = -11.0  # A word that the user has listed or picked is one that they use.
_RARE_LOG_PROB = -14.0
_LONG_WORD = 7
_LEAST_COST = 2.5
_NEXT_KEY_COST = 3.0
_TELLING_LETTERS = 4  # To agree in more than these says little more.


class Pool(NamedTuple):
    words: list[str]  # Folded.
    spellings: list[str]
    phrases: NDArray[np.int64]  # The two ids that stand for each in the n-grams; see `fit_phrases`.
    terms: Terms


class _Option(NamedTuple):
    spelling: str
    first_id: int
    id: int
    log_factor: float = 0.0  # How much likelier it is than those ids.
    indexed: Found | None = None
    is_irregular: bool = False  # The typo is this form, made by a rule that it does not follow.


class _Measures(NamedTuple):
    """Those after `channel` make up for what its table of edits misjudges."""

    frequency: float
    log_factor: float
    usage: float
    rarity: float
    has_capital: bool
    two_words: bool
    channel: float
    next_key: float
    edits: int
    one_edit: bool
    apostrophe: bool
    common_letters: int
    same_first_letter: bool
    same_start: int
    added_ending: bool
    stray_letters: int
    stray_pairs: int
    sound_edits: int


class Gatherer:
    def __init__(self, speller: Speller) -> None:
        self._speller, self._pack = speller, speller.pack
        self._candidates = Candidates(self._pack)
        self._channel = Channel(self._pack.tables)
        self._neighbours = frozenset(neighbouring_keys(self._pack.language.keyboard))
        self._irregular = irregular_forms(self._pack.language)
        self._log_probs = self._pack.ngrams.unigram_log_probs.data

    def pool(self, typo: str, picked: tuple[str, ...]) -> Pool | None:
        """Return the possible fixes for a folded typo, among them those `picked` for it before."""
        spell, forbidden = self._pack.vocabulary.spelling, self._speller.words.forbidden.keys()
        near = self._candidates.near(typo, _FROM_THE_INDEX, _MARGIN)
        found = [_Option(spell(row[0]), ABSENT, row[0], 0.0, row) for row in near]
        found += self._extras(typo, picked, [option.spelling for option in found])
        options = {option.spelling.lower(): option for option in found}
        if forbidden:
            options = {
                w: option for w, option in options.items() if forbidden.isdisjoint(w.split())
            }
        if not options:
            return None
        measures = np.array([*self._measure(typo, options)], np.float32).T
        return Pool(
            list(options),
            [option.spelling for option in options.values()],
            np.array([option[1:3] for option in options.values()]),
            dict(zip(_Measures._fields, measures, strict=True)),
        )

    def _extras(self, typo: str, picked: Sequence[str], indexed: Sequence[str]) -> list[_Option]:
        """Return the fixes that the index cannot hold."""
        speller, vocabulary, found = self._speller, self._pack.vocabulary, []
        # Probing for rare forms is slow, and without compounds they seldom beat a near word.
        reach = 1 if len(typo) < _LONG_WORD else 2
        is_near = any(OSA.distance(typo, word.lower()) <= reach for word in indexed)
        if speller.compounds.is_active or not is_near:
            found += [
                _Option(w, ABSENT, id, factor) for w, id, factor in speller.mender.candidates(typo)
            ]
        for word in [*speller.words.near(typo), *filter(speller.may_offer, picked)]:
            id = vocabulary.id(fold(word))
            lack = _LISTED_LOG_PROB - self._log_prob(id)
            found.append(
                _Option(word, ABSENT, id, lack if id == vocabulary.unknown else max(lack, 0))
            )
        halves = vocabulary.halves(typo, self._pack.region)
        for ids in sorted(halves, key=lambda ids: -sum(map(self._log_prob, ids)))[:2]:
            found.append(_Option(" ".join(map(vocabulary.spelling, ids)), *ids))
        if not is_near:
            found += self._phrases(typo)
        for word in filter(speller.may_offer, self._irregular.get(typo, ())):
            found.append(_Option(word, ABSENT, vocabulary.id(word), is_irregular=True))
        return found

    def _phrases(self, typo: str) -> Iterator[_Option]:
        """Yield the listed trigrams that make up a typo. Each ranks as its last two words do."""
        vocabulary, region = self._pack.vocabulary, self._pack.region
        for head in vocabulary.prefixes(typo):
            for rest in vocabulary.halves(typo[len(head) :], region):
                ids = vocabulary.id(head), *rest
                _, orders = self._pack.ngrams.score(np.array(ids))
                if orders[-1] == len(ids) and vocabulary.offered[ids[0]] & region:
                    yield _Option(" ".join(map(vocabulary.spelling, ids)), *rest)

    def _measure(self, typo: str, options: dict[str, _Option]) -> Iterator[_Measures]:
        typed, bare = self._candidates.sketch(typo), typo.replace("'", "")
        endings = tuple([end for end in self._pack.language.suffixes if end[-1] != typo[-1]])
        # Who writes `teached` for "taught" has spelled without fault what they meant to.
        aims = [typo if option.is_irregular else word for word, option in options.items()]
        costs = self._channel.costs(typo, aims).tolist()
        for word, option, cost in zip(aims, options.values(), costs, strict=True):
            spelling, first_id, id, log_factor, indexed, _ = option
            frequency = self._log_prob(id) + log_factor
            if first_id != ABSENT:
                frequency += self._log_prob(first_id)
            if indexed:
                _, usage, letters, pairs, sound_key = indexed
            else:
                letters, pairs, _, sound_key = self._candidates.sketch(word.replace(" ", ""))
                usage = frequency
            edits, start = OSA.distance(typo, word), Prefix.similarity(typo, word)
            is_replaced = edits == 1 and len(word) == len(typo)
            is_next_key = is_replaced and (word[start], typo[start]) in self._neighbours
            yield _Measures(
                frequency,
                log_factor,
                usage,
                rarity=min(usage - _RARE_LOG_PROB, 0),
                has_capital=not spelling.islower(),
                two_words=first_id != ABSENT,
                # The cheapest edits are those that the training lists happen to be full of.
                channel=-max(cost, _LEAST_COST),
                # Hitting the next key costs about the same whatever the two letters are.
                next_key=max(cost - _NEXT_KEY_COST, 0) if is_next_key else 0,
                edits=edits,
                one_edit=edits == 1,
                apostrophe=edits == 1 and word.replace("'", "") == bare,
                common_letters=LCSseq.similarity(typo, word),
                same_first_letter=start > 0,
                same_start=min(start, _TELLING_LETTERS),
                added_ending=word.endswith(endings),
                # What a typo has that its word lacks is stronger evidence than what it leaves out.
                stray_letters=(typed.letters & ~letters).bit_count(),
                stray_pairs=(typed.pairs & ~pairs).bit_count(),
                sound_edits=OSA.distance(typed.sound_key, sound_key),
            )

    def _log_prob(self, id: int) -> float:
        return max(self._log_probs[id], RAREST_LOG_PROB)
