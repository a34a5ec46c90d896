"""Stretches of a text that are not prose, and the mask that overwrites them.

Invariant: spans are sorted, disjoint code-point offsets. Markup is overwritten, never
removed, so an offset in the mask is the same offset in the source.
"""

from collections.abc import Iterable
from enum import IntEnum

from foreword.text.tokens import BREAK, OBJECT, PAD


class Kind(IntEnum):
    """What a stretch of text is, as far as checking and completing care."""

    PROSE = 0
    STOP = 1  # A line end that ends a sentence, after which prose goes on.
    JOINT = 2  # Markup inside a word.
    MARKUP = 3  # Markup that a sentence runs through.
    BOUNDARY = 4  # Markup that ends a sentence, and comments that are not checked.
    INLINE = 5  # Code, maths or a reference that stands for a word.
    CODE = 6  # Code that ends a sentence.
    STRING = 7  # A string literal in code.


# A span holds a kind, or the letter that its source encodes.
Span = tuple[int, int, Kind | str]

_FILLS = {
    Kind.STOP: BREAK,
    Kind.JOINT: PAD,
    Kind.MARKUP: " ",
    Kind.BOUNDARY: BREAK,
    Kind.INLINE: OBJECT,
    Kind.CODE: BREAK,
    Kind.STRING: BREAK,
}


def mask(text: str, spans: Iterable[Span]) -> str:
    """Return `text` with each span overwritten."""
    pieces = []
    position = 0
    for start, end, kind in spans:
        size = end - start
        fill = kind.ljust(size, PAD) if isinstance(kind, str) else _FILLS[kind] * size
        pieces += [text[position:start], fill]
        position = end
    pieces.append(text[position:])
    return "".join(pieces)
