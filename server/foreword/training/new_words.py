"""Decide which of a corpus's words belong in the lexicon, and in what case."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from foreword.model.pack import Pack
from foreword.spell.pairs import CommonPairs
from foreword.spell.slips import Slips
from foreword.text.tokens import LONGEST_WORD, WORD, fold

LEAST_COUNT = 2
# In log odds. Seen twice, nine in ten of codespell's typos fall short, and a quarter of the new
# words in PostgreSQL's manual; each doubling of the count then makes up for some doubt.
_DOUBT, _EVIDENCE = 0.5, 0.5
_FAR_COMMONER = 8
_LONGEST_ACRONYM = 5


def cased_forms(forms: Iterable[str], spellings: Mapping[str, float]) -> dict[str, list[str]]:
    """Return each folded word's forms, commonest first. `spellings` counts them in mid-sentence."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for form in sorted(filter(_may_be_word, forms), key=lambda form: -spellings.get(form, 0)):
        variants = found[fold(form)]
        if spellings.get(form):
            variants.append(form)
        elif not variants:
            # Seen only where any word would have a capital.
            variants.append(form.lower() if form == form.capitalize() else form)
    return found


def attested(candidates: Mapping[str, str], frequencies: Counter[str], base: Pack) -> list[str]:
    """Return those new words that are unlikely to be typos. `candidates` gives their usual forms.

    A new word must recur, the more often the more it looks like a slip in one of the base's
    words, and it must not be one edit from a word that is far commoner in the same texts.
    """
    slips = Slips(base, CommonPairs(base))
    ranked = [(word, count) for word, count in frequencies.most_common() if count >= LEAST_COUNT]
    commoner: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    filed = 0
    accepted = []
    for word, count in ranked:
        while ranked[filed][1] >= _FAR_COMMONER * count:
            commoner[ranked[filed][0][0], len(ranked[filed][0])].append(ranked[filed][0])
            filed += 1
        if word in candidates:
            is_acronym = candidates[word].isupper() and len(word) <= _LONGEST_ACRONYM
            doubt = slips.log_odds(word) + _DOUBT - _EVIDENCE * math.log2(count - 1)
            if is_acronym or (doubt < 0 and not _is_near(word, commoner)):
                accepted.append(word)
    return accepted


def _may_be_word(form: str) -> bool:
    return len(form) <= LONGEST_WORD and bool(WORD.fullmatch(form))


def _is_near(word: str, others: Mapping[tuple[str, int], list[str]]) -> bool:
    """Tell whether a word is one edit from any of `others`, filed by first letter and length."""
    for length in range(len(word) - 1, len(word) + 2):
        choices = others.get((word[0], length), [])
        found = extractOne(word, choices, scorer=OSA.distance, score_cutoff=1)
        # Another letter at the end is an inflection as often as not.
        if found and (found[0] != word[:-1] or word[-1] == word[-2]):
            return True
    return False
