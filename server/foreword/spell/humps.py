"""Find a space that was lost beside a capital, where the result passes for an identifier."""

import re
from collections.abc import Iterator

from foreword.formats.prose import Prose
from foreword.spell.checking import Speller
from foreword.spell.findings import WRONG_WORD, Finding

_HALVES = re.compile(r"([A-Z]?[a-z]+)([A-Z][a-z]*|[A-Z]+)|([A-Z]{3,})([a-z]+)")
_COMMON_PAIR_LOG_PROB = -11.5


def lost_spaces(speller: Speller, prose: Prose) -> Iterator[Finding]:
    """Yield common pairs of words whose capitals are their own, unlike those of `setUp`."""
    vocabulary = speller.pack.vocabulary
    for start, end in () if prose.is_code else prose.mixed_case_words():
        word = prose.source[start:end]
        if not (match := _HALVES.fullmatch(word)) or speller.accepts(word):
            continue
        first, second = filter(None, match.groups())
        ids = [vocabulary.id(first.lower()), vocabulary.id(second.lower())]
        is_hump = second[1:].islower() and second != vocabulary.spelling(ids[1])
        log_prob = speller.pack.ngrams.phrase_log_prob(ids)
        if not is_hump and vocabulary.offered[ids].all() and log_prob > _COMMON_PAIR_LOG_PROB:
            yield Finding(start, end, word, WRONG_WORD, (f"{first} {second}",))
