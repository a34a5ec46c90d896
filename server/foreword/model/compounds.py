"""Recognise compounds by their dictionary's own rules.

There are two kinds, as in Hunspell. A *free* compound is a form that may begin one, any number
that may stand in the middle, and one that may end it. A *pattern* is a regular expression over
classes of stems, and mostly serves numbers written out. Linking letters belong to the form that
they follow: the lexicon lists "fødselsdags" as a beginning.

Whether a possible compound is also likely is the business of `spell.compounds`.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import lru_cache

from foreword.model.lexicon import Flag, Lexicon
from foreword.model.tables import Tables
from foreword.text.tokens import LONGEST_WORD

Parts = tuple[str, ...]
Cost = Callable[[str], float]
_Steps = tuple[tuple[int, str], ...]
_State = frozenset[_Steps]

# Plain ints, since arithmetic on enum members is ten times slower.
_BEGIN, _MIDDLE, _END, _STEM = map(int, (Flag.BEGIN, Flag.MIDDLE, Flag.END, Flag.STEM))
_CAPITALISES, _FORBIDDEN, _ALONE = map(int, (Flag.CAPITALISES, Flag.FORBIDDEN, Flag.REGIONS))
_SEEN = int(Flag.SEEN)


@dataclass(frozen=True)
class CompoundRules:
    """What a dictionary says about compounds, apart from each form's own flags."""

    free: bool = False
    # Each pattern is a list of steps: a class's bit, and "*", "?" or nothing.
    patterns: list[list[tuple[int, str]]] = field(default_factory=list)
    min_letters: int = 3
    max_parts: int = 10
    # No letter three times in a row across a joint; and may one of the three be dropped?
    bars_triples: bool = False
    shortens_triples: bool = False
    bars_repeats: bool = False
    bars_capitals: bool = False
    # No compound that one of these replacements turns into a listed word.
    typical_faults: list[tuple[str, str]] = field(default_factory=list)

    def tables(self) -> dict[str, bytes]:
        return {"compound_rules": json.dumps(asdict(self)).encode()}

    @classmethod
    def read(cls, tables: Tables) -> CompoundRules:
        if "compound_rules" not in tables:
            return cls()
        return cls(**json.loads(bytes(tables["compound_rules"])))


def _one(part: str) -> float:
    return 1.0


class Compounds:
    def __init__(self, lexicon: Lexicon, rules: CompoundRules) -> None:
        self._lexicon = lexicon
        self.rules = rules
        self._patterns = _Patterns(rules.patterns)

    def split(self, word: str, cost: Cost = _one, end_cost: Cost | None = None) -> Parts | None:
        """The parts that cost least, if the word, in this very case, is an allowed compound."""
        if len(word) > LONGEST_WORD or self._lexicon.flags(word) & _FORBIDDEN:
            return None
        found = min(self._free_splits(word, cost, end_cost or cost), default=None)
        is_phrase = found and self._lexicon.flags(" ".join(found[1]))
        if found and not is_phrase and not self._is_typical_fault(word):
            return found[1]
        return self._match(word, self._patterns.start, (), set()) if self.rules.patterns else None

    def beginnings(self, text: str, cost: Cost = _one) -> dict[int, tuple[float, Parts]]:
        """Each offset at which a further part may start, with the cheapest parts before it."""
        if not self.rules.free:
            return {}
        text, rules = text[:LONGEST_WORD], self.rules
        best: dict[int, tuple[float, Parts]] = {0: (0.0, ())}
        for start in range(len(text)):
            if start not in best or len(best[start][1]) + 2 > rules.max_parts:
                continue
            spent, before = best[start]
            for part, flags in self._lexicon.prefix_items(text[start:]):
                if not flags & (_MIDDLE if start else _BEGIN) or not self._joins(before, part):
                    continue
                path, end = (spent + cost(part), (*before, part)), start + len(part)
                shared = rules.shortens_triples and end > 2 and part[-2:] == part[-1] * 2
                barred = rules.bars_triples and part[-1] * 3 in text[max(0, end - 2) : end + 2]
                for following in range(end - shared, end + 1 - barred):
                    if following not in best or path < best[following]:
                        best[following] = path
        del best[0]
        return best

    def may_end(self, before: Parts, last: str) -> bool:
        """Whether `last` may close a compound that begins with these parts."""
        flags = self._lexicon.flags(last)
        return bool(
            flags & _END
            and self._joins(before, last)
            and not (self.rules.bars_repeats and last == before[-1])
            and not (flags & _CAPITALISES and before[0].islower())
        )

    def _free_splits(self, word: str, cost: Cost, end_cost: Cost) -> Iterator[tuple[float, Parts]]:
        for start, (spent, before) in self.beginnings(word, cost).items():
            if self.may_end(before, last := word[start:]):
                yield spent + end_cost(last), (*before, last)

    def _joins(self, before: Parts, part: str) -> bool:
        joint = before[-1][-1] + part[0] if before and self.rules.bars_capitals else "-"
        return len(part) >= self.rules.min_letters and ("-" in joint or joint == joint.lower())

    def _is_typical_fault(self, word: str) -> bool:
        for fault, mended in self.rules.typical_faults:
            at = word.find(fault)
            while at >= 0:
                flags = self._lexicon.flags(word[:at] + mended + word[at + len(fault) :])
                # Compounds that were added from text are not the dictionary's.
                if flags & _ALONE and not flags & _SEEN:
                    return True
                at = word.find(fault, at + 1)
        return False

    def _match(
        self, rest: str, state: _State, before: Parts, tried: set[tuple[int, _State]]
    ) -> Parts | None:
        """Finish a pattern. Only the last part may be inflected."""
        if (len(rest), state) in tried:
            return None
        tried.add((len(rest), state))
        for part, flags in self._lexicon.prefix_items(rest):
            after = self._patterns.advance(state, flags)
            if not after or len(part) < self.rules.min_letters:
                continue
            if part == rest:
                return (*before, part) if before and () in after else None
            if flags & _STEM and (
                found := self._match(rest[len(part) :], after, (*before, part), tried)
            ):
                return found
        return None


class _Patterns:
    """An automaton for all the patterns at once. A state is what is left of each."""

    def __init__(self, patterns: list[list[tuple[int, str]]]) -> None:
        self.start = _skipping(tuple((bit, times) for bit, times in steps) for steps in patterns)
        self.advance = lru_cache(maxsize=4096)(self._advance)

    @staticmethod
    def _advance(state: _State, flags: int) -> _State:
        return _skipping(
            steps if steps[0][1] == "*" else steps[1:]
            for steps in state
            if steps and steps[0][0] & flags
        )


def _skipping(remainders: Iterable[_Steps]) -> _State:
    """These, and what is left of them once optional steps are skipped."""
    state = set()
    for steps in remainders:
        state.add(steps)
        while steps and steps[0][1]:
            steps = steps[1:]
            state.add(steps)
    return frozenset(state)
