"""Find the fixes that the index of common words cannot: rare forms, and compounds with a bad part.

The sound parts at a typo's two ends are kept, and the lexicon is probed for what lies between.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from foreword.model.compounds import Parts
from foreword.model.lexicon import Flag
from foreword.model.pack import Pack
from foreword.spell.compounds import Compounder
from foreword.text.edits import one_edit_away
from foreword.text.tokens import LONGEST_WORD

_MOST_CANDIDATES = 8
_MOST_GAPS = 5
_LONGEST_GAP = 24
_SHORTEST_PART, _SHORTEST_COMPOUND = 3, 8
_COST_OF_A_LETTER = 2.5  # In nats, in an average word.
_INDEXED_LOG_PROB = -15.0  # A word as common as this is found by the index.
_BEAM = 12
_LEAST_TELLING_LETTERS, _LEAST_TELLING_LOG_PROB = 12, -32.0
# A linking letter is got wrong far more often than the channel takes any other letter to be.
_LINK_BONUS = 6.0

_BEGIN, _MIDDLE, _END = int(Flag.BEGIN), int(Flag.MIDDLE), int(Flag.END)
_WITHHELD = int(Flag.NO_SUGGEST | Flag.FORBIDDEN)


class Mender:
    def __init__(self, pack: Pack, compounds: Compounder) -> None:
        self._pack, self._compounds = pack, compounds
        language = pack.language
        self._stand_ins = [
            (typed, letter) for letter, group in language.stand_ins.items() for typed in group
        ]
        alike = [pair for groups in language.like_sounds for pair in permutations(groups, 2)]
        self._group_edits = [pair for pair in alike + self._stand_ins if len("".join(pair)) > 2]

    def candidates(self, typo: str) -> list[tuple[str, int, float]]:
        """Return fixes for a folded typo, each with the id that stands for it in n-grams and the
        log factor by which it is likelier than that id."""
        if len(typo) > LONGEST_WORD:
            return []
        found = {
            word: cased
            for cased in self._compounds.cases(typo)
            for word in (*self._with_a_part_mended(cased), *self._with_letters_restored(cased))
        }
        rated = filter(None, map(self._rate, found, found.values()))
        log_probs = self._pack.ngrams.unigram_log_probs
        return [
            (word, id, log_prob - float(log_probs[id].clip(-30)))
            for log_prob, word, id in heapq.nlargest(_MOST_CANDIDATES, rated)
        ]

    def is_mistyped_compound(self, key: str) -> bool:
        """Tell whether a long word that passes for a name is one edit from a compound."""
        if not self._compounds.is_active or not _LEAST_TELLING_LETTERS <= len(key) <= LONGEST_WORD:
            return False
        has_sound_part = any(len(key) - (end - start) > 4 for start, end in self._gaps(key))
        return has_sound_part and self.best_log_prob(key) > _LEAST_TELLING_LOG_PROB

    def best_log_prob(self, key: str) -> float:
        """Return the log probability of the likeliest rare word one edit from a folded one."""
        rated = (self._rate(word, key) for word in set(self._with_a_part_mended(key)) - {key})
        return max((found[0] for found in rated if found), default=-math.inf)

    def _rate(self, word: str, typo: str) -> tuple[float, str, int] | None:
        pack, compounds, vocabulary = self._pack, self._compounds, self._pack.vocabulary
        id = vocabulary.id(word.lower())
        seen = float(pack.ngrams.unigram_log_probs[id]) if vocabulary.offered[id] else -math.inf
        if seen > _INDEXED_LOG_PROB:
            return None
        may_be_compound = compounds.is_active and len(word) >= _SHORTEST_COMPOUND
        log_prob, parts = (may_be_compound and compounds.analyse(word)) or (-math.inf, ())
        if any(pack.lexicon.flags(form) & _WITHHELD for form in (word, *parts)):
            return None
        if pack.lexicon.flags(word) & pack.region:
            log_prob = max(log_prob, compounds.rare_form_log_prob(word))
        if (log_prob := max(log_prob, seen)) == -math.inf:
            return None
        spelling = word if seen == -math.inf else vocabulary.spelling(id)
        if parts and id == vocabulary.unknown:
            id = vocabulary.id(parts[-1])  # A compound behaves as its last part does.
        return log_prob + _LINK_BONUS * self._differs_in_link(parts, typo), spelling, id

    def _differs_in_link(self, parts: Parts, typo: str) -> bool:
        """Tell whether a typo is these parts with a linking letter dropped, added or changed."""
        links = self._pack.language.linking_letters
        for joint in range(1, len(parts)):
            head, tail = "".join(parts[:joint]), "".join(parts[joint:])
            if not typo.endswith(tail) or (typed := typo.removesuffix(tail)) == head:
                continue
            # The writer took the word as it stands alone, or gave it a link that it does not take.
            stem = head[:-1] if head[-1] in links else head
            is_plain = self._pack.lexicon.flags(typed.removeprefix("".join(parts[: joint - 1])))
            if typed.startswith(stem) and len(typed) <= len(stem) + 1 and is_plain:
                return True
        return False

    def _with_a_part_mended(self, typo: str) -> Iterator[str]:
        pack = self._pack
        for start, end in [(0, len(typo)), *self._gaps(typo)]:
            role = (_MIDDLE if start else _BEGIN) if typo[end:] else _END if start else 0
            for part, flags in pack.lexicon.among(self._variants(typo[start:end])):
                if flags & (role | pack.region):
                    yield typo[:start] + part + typo[end:]

    def _variants(self, part: str) -> list[str]:
        variants = one_edit_away(part, self._pack.language.letters)
        for typed, meant in self._group_edits:
            at = part.find(typed)
            while at >= 0:
                variants.append(part[:at] + meant + part[at + len(typed) :])
                at = part.find(typed, at + 1)
        return variants

    def _with_letters_restored(self, typo: str) -> Iterator[str]:
        """Yield the words that a keyboard without some of the letters would turn into the typo."""
        if sum(map(typo.count, {typed for typed, _ in self._stand_ins})) < 2:
            return  # One such letter is one edit.
        lexicon = self._pack.lexicon
        # At each offset in the typo: the whole parts read so far, and the start of the next.
        readings: dict[int, set[tuple[str, str]]] = defaultdict(set, {0: {("", "")}})
        for at, letter in enumerate(typo):
            steps = [(letter, letter), *(s for s in self._stand_ins if typo.startswith(s[0], at))]
            for done, part in sorted(readings[at], key=lambda r: (len(r[0]), r))[:_BEAM]:
                for typed, meant in steps:
                    if lexicon.has_prefix(longer := part + meant):
                        readings[at + len(typed)].add((done, longer))
                        role = _MIDDLE if done else _BEGIN
                        if len(longer) >= _SHORTEST_PART and lexicon.flags(longer) & role:
                            readings[at + len(typed)].add((done + longer, ""))
        words = (done + part for done, part in readings[len(typo)] if lexicon.flags(part))
        yield from (word for word in words if word != typo)

    def _gaps(self, typo: str) -> list[tuple[int, int]]:
        """Return the spans most likely to hold the fault, with sound parts before and after."""
        if not self._compounds.is_active or len(typo) < _SHORTEST_COMPOUND - 1:
            return []
        beginnings = self._pack.compounds.beginnings(typo, self._compounds.head_cost)
        starts = {0: 0.0} | {start: cost for start, (cost, _) in beginnings.items()}
        ends = self._endings(typo)
        rated = [
            (before + after + _COST_OF_A_LETTER * (end - start), start, end)
            for start, before in starts.items()
            for end, after in ends.items()
            if 2 <= end - start <= min(_LONGEST_GAP, len(typo) - _SHORTEST_PART)
        ]
        return [(start, end) for _, start, end in heapq.nsmallest(_MOST_GAPS, rated)]

    def _endings(self, typo: str) -> dict[int, float]:
        """Return each offset from which the rest can close a compound, with the cost of that."""
        costs = {len(typo): 0.0}
        for start in range(len(typo) - _SHORTEST_PART, 1, -1):
            for part, flags in self._pack.lexicon.prefix_items(typo[start:]):
                end = start + len(part)
                if end == len(typo) and flags & (_END | self._pack.region):
                    cost = self._compounds.end_cost(part)
                elif end < len(typo) and end in costs and flags & _MIDDLE:
                    cost = self._compounds.head_cost(part) + costs[end]
                else:
                    continue
                costs[start] = min(cost, costs.get(start, math.inf))
        return costs
