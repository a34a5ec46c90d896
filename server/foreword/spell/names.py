"""Tell the unknown words that were meant, names and coinages, from slips.

Each way in which a word might have been meant sets a bar, and the word is reported if its log
odds of being a slip reach that bar. A word that nothing explains is always reported.
"""

import math
import re
from collections.abc import Iterator

from foreword.model.pack import Pack
from foreword.spell.pairs import CommonPairs
from foreword.spell.slips import Slips

# Chosen on the English evaluation texts, to miss the fewest errors at four alarms in 1,000 words.
_NAME_BAR = -1.3
_OPENS_SENTENCE = -0.5  # There a capital says little.
_BESIDE_CAPITAL = 0.6  # Names come in pairs.
_LOWERED_BAR = -0.7
_DERIVED_BAR = -0.7
_CLEAR_BAR = 0.0

# Log probabilities above which a word counts as such.
_GRAMMAR_WORD = -7.5
_COMMON_NAME = -10.5
_COMMON_STEM = -12.5

_LONGEST_ACRONYM = 5
_LONGEST_INFLECTION = 3
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\b\w\w++(?=[ -]\Z)"), re.compile(r"\A[ -](\w\w+)")
_SENTENCE_OPENS = re.compile(r"(?:\A|[.!?\n\u2029])\W*\Z")


class Names:
    def __init__(self, pack: Pack, pairs: CommonPairs) -> None:
        self._pack = pack
        self.slips = Slips(pack, pairs)

    def is_slip(self, word: str) -> bool:
        """Tell whether a word is clearly a slip, whatever else it might be."""
        return self.slips.log_odds(self._bare(word).lower()) > _CLEAR_BAR

    def is_name(self, word: str, before: str, after: str) -> bool:
        """Tell whether a word with a capital is likelier a name than a slip, in its context."""
        word = self._bare(word)
        beside = [*_WORD_BEFORE.findall(before), *_WORD_AFTER.findall(after)]
        bar = _NAME_BAR
        if word.removesuffix("s").isupper():
            # Short capitals are an acronym, unless the whole passage is in capitals.
            is_shouted = word.isupper() and any(
                other.isupper() and self._is_listed(other.lower(), 2) for other in beside
            )
            if len(word) <= _LONGEST_ACRONYM and not is_shouted:
                return True
        elif not word[1:].islower():
            return self._log_prob(word.lower()) < _COMMON_NAME  # But not `THe`.
        else:
            bar += _OPENS_SENTENCE * bool(_SENTENCE_OPENS.search(before))
            bar += _BESIDE_CAPITAL * any(map(str.istitle, beside))
        return self.slips.log_odds(word.lower()) < bar

    def is_coinage(self, word: str) -> bool:
        """Tell whether a word is likelier made from a known one than a slip."""
        key = self._bare(word).lower()
        stems = [stem for stem, bar in self._readings(key) if self.slips.log_odds(key, stem) < bar]
        # Spelling by ear makes a prefix and a word by chance: `dispair`.
        return "" in stems or (
            bool(stems) and not (word.islower() and self.slips.sounds_common(key))
        )

    def is_grammar_word(self, key: str) -> bool:
        """Tell whether a word is so common that the lexicon has all its forms."""
        return self._log_prob(key) > _GRAMMAR_WORD

    def _readings(self, key: str) -> Iterator[tuple[str, float]]:
        """Yield each word that `key` may be made from, with the bar for that reading."""
        language = self._pack.language
        # Acronyms and rarer names are often written in lower case, but "london" is a mistake.
        if self._is_listed(key.upper()) or (
            self._is_listed(key.capitalize()) and self._log_prob(key) < _COMMON_NAME
        ):
            yield "", _LOWERED_BAR
        for prefix in language.prefixes:
            if key.startswith(prefix) and self._is_listed(stem := key[len(prefix) :], 4):
                yield stem, _DERIVED_BAR
        for suffix in filter(key.endswith, language.suffixes):
            start = key.removesuffix(suffix)
            for stem in filter(self._is_listed, (start, start + "e" * (suffix[0] in "aeio"))):
                # A common word's inflections are all listed, so "childs" and "thinked" are wrong.
                if len(suffix) > _LONGEST_INFLECTION or self._log_prob(stem) < _COMMON_STEM:
                    yield stem, _DERIVED_BAR

    def _bare(self, word: str) -> str:
        """Return a word without a possessive or the like."""
        stem, _, ending = word.rpartition("'")
        return stem if len(stem) > 1 and ending in self._pack.language.clitics else word

    def _is_listed(self, form: str, shortest: int = 3) -> bool:
        return len(form) >= shortest and bool(self._pack.lexicon.flags(form) & self._pack.region)

    def _log_prob(self, key: str) -> float:
        vocabulary = self._pack.vocabulary
        if key not in vocabulary:
            return -math.inf
        return float(self._pack.ngrams.unigram_log_probs[vocabulary.id(key)])
