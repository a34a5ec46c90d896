"""Find the text between quotation marks, in the styles of all European languages.

A mark's shape says little (Swedish opens with ”, Danish with »), so its neighbours decide whether
it opens or closes.
"""

import re
from collections.abc import Iterator

from foreword.text.tokens import PAD

_DOUBLE_MARK = re.compile(f"(?:[\"“”„«»]|``|''){PAD}*+")
# An apostrophe before a number ('90s) is no quotation mark.
_SINGLE_MARK = re.compile(rf"(?<![`'])['‘’‚›‹`]{PAD}*+(?![\d`'])")
_PARAGRAPH_END = re.compile(r"\n[ \t]*\n")
_MAX_QUOTATION_LENGTH = 3000


def find_quotations(prose: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the quotations from `start` to `end`. One with no closer lasts to a blank line."""

    def find_paragraph_end(offset: int) -> int:
        limit = min(offset + _MAX_QUOTATION_LENGTH, end)
        match = _PARAGRAPH_END.search(prose, offset, limit)
        return match.start() if match else limit

    for pattern in (_DOUBLE_MARK, _SINGLE_MARK):
        openers: list[int] = []
        last_opener = None
        for mark in pattern.finditer(prose, start, end):
            before, after = (
                prose[mark.start() - 1 : mark.start()],
                prose[mark.end() : mark.end() + 1],
            )
            if (before.isalnum() or before == PAD) and after.isalnum():
                continue
            if before.strip() and before not in "([{":
                is_opener = after.isalnum()
            else:
                is_opener = bool(after.strip()) or not openers  # French has spaces inside.
            if is_opener:
                openers.append(last_opener := mark.start())
            elif openers and mark.start() - openers[-1] < _MAX_QUOTATION_LENGTH:
                yield openers.pop(), mark.end()
            elif last_opener is not None and mark.start() < find_paragraph_end(last_opener):
                yield last_opener, mark.end()  # The earlier closer was an apostrophe: users'.
        yield from ((opener, find_paragraph_end(opener)) for opener in openers)
