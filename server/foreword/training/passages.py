"""Tokenise much text quickly, with the same result as `text.tokens.sentences`.

What lies between two spaces is tokenised alike wherever it stands, and most of it recurs. So each
distinct piece goes through the tokenizer once, and NumPy puts the results together.
"""

import re
from functools import lru_cache
from itertools import chain

import numpy as np

from foreword.text.tokens import BREAK, NUMBER, UNKNOWN, WORD, is_word, normal, tokens
from foreword.training.corpus import END_ID, START_ID, Passage, numbering

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_STOP = " ! "


def tokenise(prose: str, abbreviations: frozenset[str]) -> Passage:
    pieces = numbering()
    text = _BLANK_LINE.sub(_STOP, prose.replace(BREAK, _STOP)) + _STOP
    places = np.fromiter(map(pieces.__getitem__, text.split()), np.int32)
    parts = [_tokens(piece, abbreviations) for piece in pieces]
    forms = numbering()
    flat = np.fromiter(map(forms.__getitem__, chain.from_iterable(parts)), np.int32)
    sizes = np.fromiter(map(len, parts), np.int64, len(parts))
    lengths = sizes[places]
    shifts = np.cumsum(sizes)[places] - np.cumsum(lengths)
    ids = flat[np.repeat(shifts, lengths) + np.arange(lengths.sum())]

    # A pause or an end counts only if a word has come since the last end.
    is_content = np.array([bool(WORD.match(f)) or f in (NUMBER, UNKNOWN) for f in forms])[ids]
    steps = np.arange(len(ids))
    last_content = np.maximum.accumulate(np.where(is_content, steps, -1))
    last_end = np.maximum.accumulate(np.where(ids == END_ID, steps, -1))
    ids = ids[last_content > np.append(-1, last_end[:-1])]
    starts = np.append(0, np.flatnonzero(ids == END_ID) + 1)[:-1]
    return Passage(list(forms), np.insert(ids, starts, START_ID))


@lru_cache(maxsize=200_000)
def _tokens(piece: str, abbreviations: frozenset[str]) -> tuple[str, ...]:
    if piece.isascii() and piece.isalpha():
        return (piece,)
    text = f"0 {piece}"  # Within a sentence, where no pause or end is skipped.
    found = tokens(text, abbreviations)[1:]
    return tuple(normal(text[start:end]) if is_word(key) else key for start, end, key in found)
