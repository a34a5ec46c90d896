"""How well some words fit a language, in nats against ordinary words of that language."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import compress, count

from foreword.model.lexicon import Flag
from foreword.model.pack import Pack
from foreword.spell.checking import Speller
from foreword.spell.profiles import Profile, profiles, users_of
from foreword.text.tokens import fold

# The score of a word that is not among a language's commonest; see tests/benchmarks/languages.py.
_REJECTED = -4.5
_RAREST = -2.0
_ORDINARY_LOG_PROB = -12.0
_UNCHECKED = -1.5  # Where there is no pack to ask.
_OWN_LETTER = 2.0  # Added for a letter that the main language lacks.
_ALIEN_LETTER = -5.0
_NAME_SHARE = 0.25  # Names travel, so a capital within a sentence discounts the evidence.

# What an unknown word adds to the doubt that a paragraph is all in the main language.
_DOUBT, _NAME_DOUBT, _MOST_DOUBT = 4.0, 1.5, 6.0
_ENOUGH_ALARMS = 6  # To suspect all of a paragraph without reading on.

_SHORTEST_COMPOUND = 8
_ANY_REGION = int(Flag.REGIONS)
_CACHED_WORDS = 30_000

Scorer = Callable[[str], float]
Words = tuple[str, ...]


class Fluency:
    def __init__(self, spellers: Mapping[str, Speller]) -> None:
        """The spellers are by tag, the main language's first."""
        self._spellers = spellers
        self._main = next(iter(spellers))
        self.letters = frozenset(spellers[self._main].pack.language.letters + "'")
        # A language that compounds freely accepts much that is foreign, so each miss counts more.
        self._most_doubt = _NAME_DOUBT if spellers[self._main].compounds.is_active else _MOST_DOUBT
        self._scorers: dict[tuple[str, bool], Scorer] = {}
        # While a paragraph is being written, all but one of its pieces stay the same.
        self.score = lru_cache(maxsize=2048)(self._sum_scores)

    def suspects(self, text: str) -> set[str]:
        """Return, cheaply, the folded unknown words in runs that fit the main language badly.

        Nearly every paragraph of a document in one language has none, names and typos and all.
        """
        words, unknown = self._spellers[self._main].read(text)
        suspects, run = set[str](), list[str]()
        doubt, previous, alarms = 0.0, 0, 0
        for place in compress(count(), map(unknown.__contains__, words)) if unknown else ():
            doubt -= sum(map(self._reassurance, words[previous : min(place, previous + 6)]))
            if doubt <= 0:
                doubt, run = 0, []
            word, previous = words[place], place + 1
            run.append(fold(word))
            is_telling = not word.isascii() or bool(users_of(word.lower()))
            doubt += (_DOUBT if word.islower() else _NAME_DOUBT) * (1 + is_telling)
            beside = words[max(place - 1, 0) : place] + words[previous : previous + 1]
            reassurance = min(map(self._reassurance, beside), default=0)
            if doubt - reassurance >= self._most_doubt or (is_telling and len(words) < 4):
                suspects.update(run)
                run, alarms = [], alarms + 1
                if alarms == _ENOUGH_ALARMS:
                    return set(map(fold, unknown))
        return suspects

    def _reassurance(self, word: str) -> float:
        profile = profiles().get(self._main)
        return profile.log_odds.get(word, 1.0) if profile else 1.0

    def _sum_scores(self, tag: str, may_open: bool, words: Words) -> float:
        """Score a piece by a language's profile, and also by its pack if that may be opened."""
        speller = self._spellers.get(tag) if may_open else None
        if (key := (tag, speller is not None)) not in self._scorers:
            self._scorers[key] = self._scorer(profiles().get(tag), speller)
        score = self._scorers[key]
        # The first word's capital is the sentence's, and says nothing of names.
        return score(words[0]) * (1 if words[0].islower() else 3) + sum(map(score, words[1:]))

    def _scorer(self, profile: Profile | None, speller: Speller | None) -> Scorer:
        log_odds = profile.log_odds if profile else {}

        @lru_cache(maxsize=_CACHED_WORDS)
        def score(word: str) -> float:
            key = fold(word)
            if speller and _has(speller, word):
                value = log_odds.get(key) or _familiarity(key, speller.pack)
            elif not speller and key in log_odds:
                value = log_odds[key]
            else:
                value = _REJECTED if speller else _UNCHECKED
                if profile and not profile.letters.issuperset(key):
                    value += _ALIEN_LETTER
                elif not self.letters.issuperset(key):
                    value += _OWN_LETTER
            return value * (_NAME_SHARE if word[0].isupper() else 1)

        return score


def _has(speller: Speller, word: str) -> bool:
    """Tell whether a language has a word in any case. Quicker, and laxer, than `accepts`."""
    pack, key = speller.pack, word.lower()
    forms = dict.fromkeys((key, word, key.capitalize()))
    return (
        any(pack.lexicon.flags(form) & _ANY_REGION for form in forms)
        or key in speller.words.accepted
        or (len(key) >= _SHORTEST_COMPOUND and pack.compounds.split(key) is not None)
    )


def _familiarity(word: str, pack: Pack) -> float:
    """Score an accepted word by its frequency, which tells a loan from the language it left."""
    id = pack.vocabulary.id(word)
    if id == pack.vocabulary.unknown:
        return _RAREST
    return max(_RAREST, 0.6 * (float(pack.ngrams.unigram_log_probs[id]) - _ORDINARY_LOG_PROB))
