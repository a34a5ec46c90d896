"""Find words that were typed twice."""

import re
from collections.abc import Iterator
from itertools import compress
from operator import eq

import numpy as np

from foreword.model.pack import Pack
from foreword.spell.findings import REPEATED_WORD, Finding
from foreword.text.tokens import WORD, fold, normal, places_of

# A pair is meant if the word is likelier after itself than anywhere (a log ratio). The model's
# texts have slips too, so `that that` is near `the the`, and a language also lists its `doubles`.
_MEANT_FROM = 0.1
# A little markup or one line end may come between them; more space is a table's.
_ENDS = r"(?![\w/-]|['’]\w)"
_RUN = (
    rf"(?<![\w/-])(?<!\w['’])(?P<first>{WORD.pattern})(?P<gap> {{1,4}}|[ \t]*+\n[ \t]*+)"
    rf"(?P<second>(?P=first)){_ENDS}(?:(?P=gap)(?P=first){_ENDS})*+"
)


def repeated_words(
    pack: Pack, words: list[str], text: str, start: int, end: int
) -> Iterator[Finding]:
    """Yield the doubled words in a stretch of prose, given all its `words`."""
    lowered = list(map(str.lower, words))
    doubled = set(compress(words, map(eq, lowered, lowered[1:])))
    done = start
    for at in sorted(at for word in doubled for at in places_of(word, text, start, end)):
        if at < done or not (run := re.compile(_RUN, re.IGNORECASE).match(text, at, end)):
            continue
        done = run.end()
        first, second = run["first"], run["second"]
        # `The the` is a slip, while "the The" and "Bora Bora" hold names.
        is_plain = second.islower() or (first == second and second.isupper())
        if not is_plain or _is_meant(pack, first):
            continue
        if run["gap"] == " ":
            yield Finding(*run.span(), normal(run[0]), REPEATED_WORD, (normal(first),))
        else:  # What lies between them may be markup, which a fix must keep.
            yield Finding(*run.span("second"), normal(second), REPEATED_WORD, ("",))


def _is_meant(pack: Pack, word: str) -> bool:
    id = pack.vocabulary.id(fold(word))
    if id == pack.vocabulary.unknown or fold(word) in pack.language.doubles:
        return True
    followers = pack.ngrams.successors([id], id, id + 1)[1] if pack.ngrams.order > 1 else ()
    return bool(np.any(followers - pack.ngrams.unigram_log_probs[id] >= _MEANT_FROM))
