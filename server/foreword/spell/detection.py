"""Tell which language each stretch of a text is in.

The text is cut wherever the language could change: at sentence ends, quotation marks and line
ends. Each piece has a score in each language (fluency.py), and the best path through the pieces
pays for every change. So a long sentence decides for itself and a heading follows its neighbours.

Only the main language's pack is asked about every word. Another language must first be likely by
its profile alone, which keeps its pack shut for as long as nobody writes in it.
"""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from foreword.spell.checking import Speller
from foreword.spell.fluency import Fluency, Words
from foreword.spell.profiles import profiles, users_of
from foreword.spell.relatives import count_markers
from foreword.text.tokens import BREAK, LONGEST_WORD, WORD, fold, normal

UNIDENTIFIED = "und"

_CHANGE_COSTS = {"start": 5.0, "block": 3.0, "sentence": 3.0, "quote": 4.0, "line": 5.0}
# A note hides every misspelling, so it takes more evidence than a change of pack.
_COST_WITHOUT_PACK = 8.0
_LEAST_GAIN = 5.0  # Over the main language, to consider one without a pack or a common word.
_LEAST_STRANGE_WORDS = 3
_LONGEST_SHORT_WORD = 3
# A relative takes over with this many markers, and so many more for each marker against it.
_MIN_MARKERS, _MARKER_RATIO = 2, 3
_PLAIN_SCORE = 1.25  # For each word.

_CUT = (
    rf"(?![\w ])(?:(?P<block>{BREAK}++|\n[^\S\n]*+\n)|(?P<sentence>[.!?…]++[\"”“»«’')]*+(?!\w))"
    r"|(?P<quote>[\"“”„«»‘:()]|(?<!\w)['’]|['’](?!\w))|(?P<line>\n))"
)


class Stretch(NamedTuple):
    start: int
    end: int
    tag: str


class _Piece(NamedTuple):
    start: int
    change_cost: float
    words: Words


class Detector:
    def __init__(self, spellers: Mapping[str, Speller]) -> None:
        """The spellers are by tag, the main language's first."""
        self._spellers = spellers
        self.main = next(iter(spellers))
        self._fluency = Fluency(spellers)
        self._score = self._fluency.score
        self._contenders = lru_cache(maxsize=256)(self._find_contenders)

    def stretches(self, text: str, before: str) -> list[Stretch]:
        """Cut a text where its language changes, given the language that precedes it."""
        suspects = self._fluency.suspects(text) if before == self.main else set()
        if before == self.main and not suspects:
            return [Stretch(0, len(text), before)]
        found: list[Stretch] = []
        for start, end, tag in self._find_stretches(text, before, suspects):
            tag = self._resolve_relative(text[start:end], tag, found[-1].tag if found else before)
            if found and found[-1].tag == tag:
                start = found.pop().start
            found.append(Stretch(start, end, tag))
        return found

    def _resolve_relative(self, text: str, tag: str, before: str) -> str:
        """Return `tag`, or a relative without a pack if `text` has that one's markers."""
        if not (speller := self._spellers.get(tag)):
            return tag
        words, unknown = speller.read(text)
        for relative, own_count, foreign_count in count_markers(words, speller) if unknown else ():
            required_count = _MARKER_RATIO * own_count + _MIN_MARKERS * (relative != before)
            if relative not in self._spellers and foreign_count >= required_count:
                return relative
        return tag

    def _find_stretches(self, text: str, before: str, suspects: set[str]) -> list[Stretch]:
        pieces = _cut(text)
        if pieces and before == self.main:
            pieces = [pieces[0]._replace(change_cost=_CHANGE_COSTS["start"]), *pieces[1:]]
        tags, likeliest = {self.main, before}, before if before in self._spellers else self.main
        favourites = []
        for _, _, words in pieces:
            if len(tags) == 1:  # Until there is a rival, most pieces need no score.
                is_suspect = not suspects.isdisjoint(map(fold, words))
                if is_suspect and not self._is_plainly(likeliest, words):
                    tags.update(self._contenders(words, likeliest))
            elif not self._is_plainly(likeliest, words):
                opened = sorted(tags.intersection(self._spellers), key=self._preference)
                likeliest = max(opened, key=lambda tag: self._score(tag, True, words))
                tags.update(self._contenders(words, likeliest))
            favourites.append(likeliest)
        if len(tags) == 1:
            return [Stretch(0, len(text), before)]
        everything = sorted(tags, key=self._preference)
        choices = [
            [tag] if self._is_plainly(tag, piece.words) else everything
            for tag, piece in zip(favourites, pieces, strict=True)
        ]
        return self._best_path(pieces, choices, before, len(text))

    def _is_plainly(self, tag: str, words: Words) -> bool:
        """Tell whether a piece fits a language so well that no other need be scored."""
        is_fluent = self._score(tag, True, words) > _PLAIN_SCORE * len(words) + _LEAST_GAIN
        return is_fluent and not any(map(users_of, self._spellers[tag].unknown_among(words)))

    def _find_contenders(self, words: Words, best: str) -> list[str]:
        """Return the languages that may explain a piece better than the best so far."""
        strange = self._spellers[best].unknown_among(words)
        if not strange or (len(words) < 2 and words[0].islower()):
            return []
        users = Counter(tag for word in set(map(str.lower, strange)) for tag in users_of(word))
        # Names and a term or two are at home in any language.
        is_ample = sum(not word.istitle() for word in strange) >= _LEAST_STRANGE_WORDS
        has_letters = not self._fluency.letters.issuperset("".join(strange).lower())
        found = []
        for tag in {*users, *self._spellers, UNIDENTIFIED} - {best}:
            if tag in self._spellers and _has_common_word(tag, words):
                least = 0.0
            elif is_ample or (tag in self._spellers and has_letters):
                least = _LEAST_GAIN
            else:
                continue
            if self._score(tag, False, words) - self._score(best, True, words) > least:
                found.append(tag)
        with_pack = [tag for tag in found if tag in self._spellers]
        is_odd = has_letters or max(users.values(), default=0) >= _LEAST_STRANGE_WORDS
        if found == with_pack or (not is_odd and self._are_mostly_slips(strange)):
            return with_pack
        # One typo may happen to be a common word elsewhere ("dont"); two of one language hardly.
        sure = [tag for tag in found if tag in self._spellers or users[tag] > 1]
        is_explained = sure == found or any(users[tag] > 1 for tag in sure)
        return sure if is_explained or self._are_slips(strange, words) else found

    def _are_mostly_slips(self, words: set[str]) -> bool:
        sample = sorted(word for word in words if _LONGEST_SHORT_WORD < len(word) < 20)[:8]
        slips = sum(map(self._spellers[self.main].names.is_slip, sample))
        return slips >= max(_LEAST_STRANGE_WORDS, 0.6 * len(sample))

    def _are_slips(self, words: set[str], piece: Words) -> bool:
        """Tell a row of misspellings, or a few odd terms, from a language that has no profile."""
        if not any(self._fluency.letters.intersection(word.lower()) for word in words):
            return False
        if min(map(len, piece)) > _LONGEST_SHORT_WORD:  # A language has some.
            return True
        sample = sorted(word for word in words if word.islower() and 5 < len(word) < 20)[:8]
        slips = filter(self._spellers[self.main].names.is_slip, sample)
        return len(sample) < 4 or len([*slips]) > 0.4 * len(sample)

    def _preference(self, tag: str) -> tuple[bool, bool, str]:
        return tag != self.main, tag not in self._spellers, tag

    def _best_path(
        self, pieces: list[_Piece], choices: list[list[str]], before: str, length: int
    ) -> list[Stretch]:
        # For each language, the best path that ends in it: its score and its changes, last first.
        paths: dict[str, tuple[float, _Change]] = {before: (0.0, _Change(0, before, None))}
        for (start, cost, words), tags in zip(pieces, choices, strict=True):
            lead, changes = max(paths.values(), key=lambda path: path[0])
            earlier, paths = paths, {}
            for tag in tags:
                entry = lead - cost - _COST_WITHOUT_PACK * (tag not in self._spellers)
                stays = tag in earlier and earlier[tag][0] >= entry
                score, path = earlier[tag] if stays else (entry, _Change(start, tag, changes))
                paths[tag] = score + self._score(tag, True, words), path
        change: _Change | None = max(paths.values(), key=lambda path: path[0])[1]
        found: list[Stretch] = []
        end = length
        while change:
            if change.start < end or not found:
                found.append(Stretch(change.start, end, change.tag))
            end, change = change.start, change.previous
        return found[::-1]


def _has_common_word(tag: str, words: Words) -> bool:
    profile = profiles().get(tag)
    return bool(profile and profile.log_odds.keys() & map(str.lower, words))


class _Change(NamedTuple):
    start: int
    tag: str
    previous: _Change | None


@lru_cache(maxsize=1)  # A paragraph is read after the one before it, and then by itself.
def _cut(text: str) -> list[_Piece]:
    """Return the pieces with their distinct words. Each starts after the cheapest cut before it."""
    pieces: list[_Piece] = []
    start, cost, position = 0, _CHANGE_COSTS["block"], 0
    for cut in (*re.finditer(_CUT, text), None):
        words = WORD.findall(text, position, cut.start() if cut else len(text))
        if words:
            spell = fold if len(words) > 2 and all(map(str.isupper, words)) else normal
            pieces.append(
                _Piece(start, cost, tuple({spell(word[:LONGEST_WORD]): 0 for word in words}))
            )
        if cut:
            position, here = cut.end(), _CHANGE_COSTS[cut.lastgroup or ""]
            if words or (pieces and here < cost):
                start, cost = position, here
    return pieces
