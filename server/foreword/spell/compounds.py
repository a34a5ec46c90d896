"""Words beyond the vocabulary: new compounds, and the lexicon's rare forms.

A new compound's probability is that of each part in its place, times the share of a text that such
words make up. That one estimate serves to accept it, to rank it as a fix and to complete it. The
dictionaries' rules alone would let typos through: "desvære" can be read as "des" and "være".
"""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from foreword.model.compounds import Parts
from foreword.model.lexicon import FIRST_PATTERN_BIT, Flag
from foreword.model.pack import Pack
from foreword.model.tables import map_trie
from foreword.text.edits import one_edit_away
from foreword.text.tokens import LONGEST_WORD

# Log probabilities, chosen on the evaluation sets. A pack's `weights` may replace them.
WEIGHTS = {
    "new_compound": -4.0,
    "further_part": -2.5,
    "unseen_head": -13.5,
    "unseen_end": -15.0,
    "short_part": -3.0,  # For each letter under three: short parts fit by chance.
    "loose": -3.0,
    "rare_form": -19.5,
    "inflection": -2.0,
    "slip": -9.0,  # That one given word was mistyped in one given way.
    "likely_slip": -6.5,  # Two letters swapped, or one doubled or left single.
}
_SHORTEST_LOOSE_PART = 4
_SHARED_START = 4
_COMMON_LOG_PROB = -8.0
_UNSEEN_AT_MOST = -15.5

_BEGIN, _MIDDLE, _END = int(Flag.BEGIN), int(Flag.MIDDLE), int(Flag.END)
_WITHHELD = int(Flag.NO_SUGGEST | Flag.FORBIDDEN)


class Compounder:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._weights = WEIGHTS | dict(pack.language.weights)
        self.is_active = "compound_heads" in pack.tables
        self.analyse = lru_cache(maxsize=4096)(self._find_parts)
        self.head_cost = lru_cache(maxsize=4096)(self._find_head_cost)

    def accepts(self, word: str, best_mending: Callable[[str], float]) -> bool:
        """Tell whether a word is a compound, and likelier than a slip in another word.

        `best_mending` gives the log probability of the likeliest rare word one edit away. It is
        slow, so it is asked only about a reading that the dictionary does not vouch for.
        """
        if "compound_rules" not in self._pack.tables:
            return False
        cases = [word, word[:1].lower() + word[1:]]
        if word.isupper():
            cases += [word.lower(), word.capitalize()]
        found = max(filter(None, map(self.analyse, cases)), default=None)
        if found is None or not self.is_active:
            return found is not None
        if self._has_rival(word, found[0]):
            return False
        is_strict = any(map(self._pack.compounds.split, cases))
        return is_strict or best_mending(word.lower()) + self._weights["slip"] < found[0]

    def cases(self, key: str) -> list[str]:
        """Return the ways in which a folded word may stand in the lexicon."""
        return [key, key.capitalize()] if self._weights.get("capital_nouns") else [key]

    def is_part(self, word: str, before: str, after: str) -> bool:
        """Tell whether a hyphen beside a word makes it a part: `skatte- och`, `7-åriga`."""
        if not self.is_active:
            return False
        for form in {word, word.lower()}:
            if after == "-" and (
                self._pack.lexicon.flags(form + "-") & self._pack.region or self._may_begin(form)
            ):
                return True
            if before == "-" and self._may_follow(form):
                return True
        return False

    def rare_form_log_prob(self, word: str) -> float:
        """Return the log probability of a listed form that was never seen, by its relatives'."""
        vocabulary, weights = self._pack.vocabulary, self._weights
        stems = [stem for stem in vocabulary.prefixes(word) if len(stem) >= max(5, len(word) - 4)]
        kin = self._pack.ngrams.unigram_log_probs[vocabulary.ids(stems)].max(initial=-math.inf)
        return float(np.clip(kin + weights["inflection"], weights["rare_form"], _UNSEEN_AT_MOST))

    def completions(self, prefix: str, limit: int) -> list[tuple[str, float]]:
        """Return the likeliest new compounds with a folded prefix, and their probabilities."""
        if not self.is_active:
            return []
        pack = self._pack
        found: dict[str, float] = {}
        prefix = self.cases(prefix)[-1]
        heads = pack.compounds.beginnings(prefix, self.head_cost).items()
        for start, (cost, parts) in heapq.nsmallest(3, heads, key=lambda h: h[1][0] - 3 * h[0]):
            if any(pack.lexicon.flags(part) & _WITHHELD for part in parts):
                continue
            first, stop = pack.vocabulary.prefix_range(prefix[start:])
            ends = self._end_probs[first:stop]
            best = self._commonest_ends if start == len(prefix) else _top(ends, 2 * limit)
            scale = math.exp(self._weights["new_compound"] - self._weights["further_part"] - cost)
            for place in best[: 2 * limit].tolist():
                end = pack.vocabulary.token(first + place)
                word = prefix[:start] + end
                if ends[place] and pack.compounds.may_end(parts, end) and end[0] * 3 not in word:
                    found[word] = found.get(word, 0) + scale * float(ends[place])
        new = [item for item in found.items() if self._is_new(item[0])]
        return heapq.nlargest(limit, new, key=lambda item: item[1])

    def head_log_prob(self, part: str) -> float:
        """Return how likely a compound is to begin with a form."""
        position = self._heads.get(part)
        if position is None:
            return float(self._weights["unseen_head"])
        return float(self._pack.tables["compound_head_log_probs"][position])

    def end_log_prob(self, part: str) -> float:
        probability = self._end_probs[self._pack.vocabulary.id(part)]
        return math.log(probability) if probability else self._weights["unseen_end"]

    @cached_property
    def _heads(self) -> dict[str, int]:
        return map_trie(self._pack.tables["compound_heads"])  # type: ignore[no-any-return]

    @cached_property
    def _end_probs(self) -> NDArray[np.float32]:
        return self._pack.tables["compound_end_probs"]  # type: ignore[no-any-return]

    @cached_property
    def _commonest_ends(self) -> NDArray[np.intp]:
        return _top(self._end_probs, 100)

    def _shortness(self, part: str) -> float:
        return float(self._weights["short_part"] * max(0, 3 - len(part)))

    def _find_head_cost(self, part: str) -> float:
        weights = self._weights
        return -float(self.head_log_prob(part) + weights["further_part"] + self._shortness(part))

    def end_cost(self, part: str) -> float:
        return -self.end_log_prob(part) - self._shortness(part)

    def _find_parts(self, word: str) -> tuple[float, Parts] | None:
        """Return a compound's log probability and its likeliest parts."""
        compounds = self._pack.compounds
        if len(word) > LONGEST_WORD:
            return None
        if not self.is_active:
            return (0.0, parts) if (parts := compounds.split(word)) else None
        if parts := compounds.split(word, self.head_cost, self.end_cost):
            return self._parts_log_prob(parts), parts
        loose = self._weights["loose"]
        rated = ((self._parts_log_prob(parts) + loose, parts) for parts in self._loose_splits(word))
        return max(rated, default=None)

    def _parts_log_prob(self, parts: Parts) -> float:
        cost = sum(map(self.head_cost, parts[:-1])) + self.end_cost(parts[-1])
        return float(self._weights["new_compound"] - self._weights["further_part"] - cost)

    def _loose_splits(self, word: str) -> Iterator[Parts]:
        """Yield the readings in which a part is a plain word that the dictionary gives no role.

        Having no probabilities, dictionaries withhold roles from many words that do compound.
        """
        lexicon = self._pack.lexicon
        if not self._weights.get("loose_compounds") or lexicon.flags(word) & _WITHHELD:
            return
        # At each offset, the fewest parts that lead there, and whether they all have their roles.
        heads: dict[int, tuple[Parts, bool]] = {0: ((), True)}
        for start in range(len(word)):
            if start not in heads or (start and word[start] * 2 == word[start - 2 : start]):
                continue
            before, is_strict = heads[start]
            for part, flags in lexicon.prefix_items(word[start:]):
                end = start + len(part)
                has_role = bool(
                    flags & (_END if end == len(word) else _MIDDLE if start else _BEGIN)
                )
                is_last, shortest = end == len(word), _SHORTEST_LOOSE_PART - has_role
                if len(part) < shortest or not (has_role or self._is_plain(part, is_last)):
                    continue
                if not is_last:
                    heads.setdefault(end, ((*before, part), is_strict and has_role))
                # If all the parts have their roles, one of the dictionary's other rules said no.
                elif before and not (is_strict and has_role):
                    yield *before, part

    def _may_begin(self, form: str) -> bool:
        cost, parts = self._pack.compounds.beginnings(form, self.head_cost).get(len(form), (0, ()))
        return len(parts) == 1 or (bool(parts) and not self._has_rival(form, -cost))

    def _may_follow(self, form: str) -> bool:
        """Tell whether a form may end a compound, or go on from a number in one of the patterns."""
        lexicon = self._pack.lexicon
        return bool(lexicon.flags(form) & _END) or any(
            flags >> FIRST_PATTERN_BIT and (part == form or lexicon.flags(form[len(part) :]) & _END)
            for part, flags in lexicon.prefix_items(form)
            if len(part) > 2
        )

    def _is_plain(self, part: str, is_last: bool) -> bool:
        """Tell whether a form may be a part without having the role."""
        pack = self._pack
        flags, id = pack.lexicon.flags(part), pack.vocabulary.id(part.lower())
        # A very common word is rather a neighbour that has lost its space.
        if id != pack.vocabulary.unknown and pack.ngrams.unigram_log_probs[id] > _COMMON_LOG_PROB:
            return False
        if is_last or flags & _BEGIN:
            return bool(flags & pack.region) or not is_last
        # Where the dictionary gives a form with a linking letter, that is the only one.
        linked = (s + link for s in (part, part[:-1]) for link in pack.language.linking_letters)
        return bool(flags & pack.region) and not any(pack.lexicon.flags(f) & _BEGIN for f in linked)

    def _has_rival(self, word: str, log_prob: float) -> bool:
        """Tell whether a slip in some word of the vocabulary explains a word better."""
        pack, is_lower, word = self._pack, word.islower(), word.lower()
        vocabulary, log_probs = pack.vocabulary, pack.ngrams.unigram_log_probs
        if vocabulary.offered[id := vocabulary.id(word)]:
            # Many a name is a compound by chance, which is no excuse for losing its capital.
            is_name = is_lower and not vocabulary.spelling(id).islower()
            return bool(is_name and log_probs[id] + self._weights["likely_slip"] > log_prob)
        for rival in self._neighbours(word):
            id = vocabulary.id(rival)
            is_likely = sorted(rival) == sorted(word) or _single(rival) == _single(word)
            # Another inflection of a long word speaks for the compound, not against it.
            is_kin = len(word) > 11 and rival[: len(word) - 2] == word[:-2] and not is_likely
            slip = self._weights["likely_slip" if is_likely else "slip"]
            if vocabulary.offered[id] and not is_kin and log_probs[id] + slip > log_prob:
                return True
        return False

    def _neighbours(self, word: str) -> list[str]:
        """Return the vocabulary's words one edit away. Few share a start, so those are compared."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        vocabulary, rest = self._pack.vocabulary, word[_SHARED_START + 1 :]
        starts = one_edit_away(word[: _SHARED_START + 1], self._pack.language.letters)
        alike = vocabulary.starting_with(word[:_SHARED_START])
        return [
            *vocabulary.among([start + rest for start in starts]),
            *(m[0] for m in extract(word, alike, scorer=OSA.distance, score_cutoff=1, limit=None)),
        ]

    def _is_new(self, word: str) -> bool:
        return not self._pack.vocabulary.offered[self._pack.vocabulary.id(word.lower())]


def _single(word: str) -> list[str]:
    """Return a word's letters without the doubled ones."""
    return [letter for letter, _ in groupby(word)]


def _top(values: NDArray[np.float32], count: int) -> NDArray[np.intp]:
    """Return the places of the greatest values, greatest first."""
    places = np.argpartition(-values, count)[:count] if len(values) > count else range(len(values))
    return np.asarray(places, np.intp)[np.argsort(-values[places])]
