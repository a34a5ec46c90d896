"""The parts of a document that the network reads."""

import re
from collections.abc import Iterable

from foreword.formats.document import Document
from foreword.spell.findings import Finding

# It reads at least so many characters before a word. More would slow each pass, for little gain.
# The start moves in steps, because each move spoils the cache.
_LEAST_BEFORE, _STEP = 2600, 1000
_BEFORE_FINDING, _AFTER_FINDING = 200, 60
_CAPITALS_RUN = 3  # Fewer words in capitals are mostly abbreviations.
# Whole words only: the letters of one that is being typed would each ask for a new judgement.
_NEXT_WORDS = re.compile(r"\S*(?:\s+\S+(?=\s)|\s+\S*[^\w\s]$){0,4}")
_FIRST_WORD = re.compile(r"^\S*\s+")


def leading_up_to(document: Document, offset: int) -> str:
    return _since(document, max(offset - _LEAST_BEFORE, 0) // _STEP * _STEP, offset)


def ends_in_capitals(text: str) -> bool:
    words = text.rpartition("\n")[2].split()[-_CAPITALS_RUN:]
    return len(words) == _CAPITALS_RUN and all(map(str.isupper, words))


def passages(document: Document, finding: Finding, words: Iterable[str]) -> tuple[str, ...]:
    """Return the text around a finding with each word in its place; nothing if it stands alone."""
    before = _since(document, max(finding.start - _BEFORE_FINDING, 0), finding.start)
    rest = _clean(document.slice(finding.end, min(finding.end + _AFTER_FINDING, len(document))))
    after = match[0] if (match := _NEXT_WORDS.match(rest)) else ""
    if not any(map(str.isalpha, before + after)):
        return ()
    return tuple(before + word + after for word in words)


def _since(document: Document, start: int, end: int) -> str:
    text = _clean(document.slice(start, end))
    return _FIRST_WORD.sub("", text) if start else text.removeprefix("\ufeff")


def _clean(text: str) -> str:
    """Make line ends alike, and replace lone surrogates, which the tokenizer refuses."""
    return re.sub("\r\n?", "\n", text).encode(errors="replace").decode()
