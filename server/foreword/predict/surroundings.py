"""Read the text around a cursor into a window, reusing what was read for the last keystroke.

Oldest first, a window holds the text after the cursor and the text before it, and never text of
another document. Typing changes only its last few tokens, so only those are read again.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from foreword.formats.document import Document, Paragraph
from foreword.formats.format import State
from foreword.formats.prose import Prose
from foreword.predict.window import WINDOW_TOKENS, Numbering, Slots, Window
from foreword.text.tokens import BREAK, END, START, WORD, Token, is_word, normal, tokens

# No real word is longer, and nothing is offered for one that is.
MAX_WORD_LENGTH = 64
# How many characters are read before the cursor and after it.
_BEFORE, _AFTER = 5 * WINDOW_TOKENS, WINDOW_TOKENS
# A document of this many characters is all in the window, wherever the cursor is.
WHOLLY_READ = _AFTER
# Blank slots that make the text after the cursor less recent than the text before it.
_GAP = np.zeros(100, np.intp)
_MAX_SLOTS = 2 * WINDOW_TOKENS
_NEXT_WORD = re.compile(rf"[ \t]*({WORD.pattern})")
_BEFORE_CAPITAL = re.compile(r"\n(?=[ \t]*[A-ZÀ-Þ])")


class Cursor(NamedTuple):
    """The word at a cursor, perhaps empty, with offsets into its paragraph's prose."""

    start: int
    end: int
    typed: str  # Its letters before the cursor.
    following: str | None  # The word after it, unless punctuation or a line's end comes first.


def readable(prose: Prose) -> str:
    """Return a paragraph as prediction reads it.

    A word in mixed case, which checking takes for an identifier, is a word again: McAllister.
    The sentence ends before each line that starts with a capital, as after a greeting.
    """
    text = prose.text
    for start, end in prose.mixed_case_words():
        text = text[:start] + prose.source[start:end] + text[end:]
    return _BEFORE_CAPITAL.sub(BREAK, text)


def cursor_at(prose: str, offset: int, *, split: bool = False) -> Cursor | None:
    """Return the word at an offset, or None where no word can be: within a number, say.

    With `split`, letters after the offset are the next word.
    """
    left = max(offset - MAX_WORD_LENGTH, prose.rfind(" ", 0, offset) + 1, 0)
    start = end = offset
    # One more letter makes a word of whatever stands before the cursor: nothing, or "don'".
    around = prose[left:offset] + "x" + prose[offset : offset + MAX_WORD_LENGTH]
    for match in WORD.finditer(around):
        if match.end() > offset - left:
            start, end = left + match.start(), left + match.end() - 1
            break
    if split or start == offset:
        end = offset  # The word that begins here is the next one, and stays.
    if start and (prose[start - 1].isalnum() or prose[start - 1] in "_\ufffc"):
        return None
    after = _NEXT_WORD.match(prose, end, end + MAX_WORD_LENGTH)
    return Cursor(start, end, normal(prose[start:offset]), after[1] if after else None)


class Surroundings:
    """Makes the windows of one document."""

    def __init__(self, document: Document, abbreviations: Container[str]) -> None:
        self._document = document
        self._abbreviations = abbreviations
        self._reset()

    def _reset(self) -> None:
        self._numbering = Numbering()
        self._paragraphs: dict[Paragraph, Slots] = {}
        self._around: list[Paragraph | str] = []
        self._around_slots = _GAP
        # The start of the cursor's paragraph, up to a word, and its slots.
        self._settled = ""
        self._settled_slots: Slots = np.zeros(0, np.intp)
        self._last: tuple[str, Window] | None = None

    def window(self, index: int, prose: str, cursor: Cursor) -> Window:
        """Return the window for a cursor in a paragraph: the same object while nothing changes."""
        if len(self._numbering.tokens) > _MAX_SLOTS:
            self._reset()
        self._read_around(index, prose[cursor.end : cursor.end + _AFTER])
        head = prose[max(cursor.start - _BEFORE, 0) : cursor.start]
        if self._last is None or self._last[0] != head:
            slots = np.concatenate((self._around_slots, self._read_head(head)))
            self._last = head, Window(self._numbering, slots)
        return self._last[1]

    def _read_around(self, index: int, tail: str) -> None:
        document = self._document
        start = document.start_of(index)
        first, last = document.index_at(start - _BEFORE), document.index_at(start + _AFTER)
        before, after = document.paragraphs[first:index], document.paragraphs[index + 1 : last + 1]
        around: list[Paragraph | str] = [*after, tail, *before]
        if around == self._around:
            return
        known, self._paragraphs = self._paragraphs, {}

        def read(paragraphs: Sequence[Paragraph]) -> Iterator[Slots]:
            for paragraph in paragraphs:
                if (slots := known.get(paragraph)) is None:
                    # A paragraph that the scan has yet to reach is read as if it stood alone.
                    prose = paragraph.prose or document.format.scan(paragraph.text, State())[0]
                    slots = self._read(readable(prose)[:_BEFORE])
                self._paragraphs[paragraph] = slots
                yield slots

        parts = [*read(after), self._read(tail)]
        parts += [_GAP, np.array(self._numbering.encode([START])), *read(before)]
        self._around, self._around_slots = around, np.concatenate(parts)[-WINDOW_TOKENS:]
        self._last = None

    def _read_head(self, head: str) -> Slots:
        if not (head.startswith(self._settled) and WORD.match(head, len(self._settled))):
            self._settled, self._settled_slots = "", self._settled_slots[:0]
        fresh = head[len(self._settled) :]
        found = tokens(fresh, self._abbreviations)
        slots = np.concatenate((self._settled_slots, self._encode(fresh, found)))
        # Reading can resume at a word after a space, since no token looks back past that.
        for passed, token in enumerate(reversed(found), 1):
            if is_word(token.key) and token.start and fresh[token.start - 1] in " \n":
                self._settled += fresh[: token.start]
                self._settled_slots = slots[:-passed]
                break
        return slots

    def _read(self, prose: str) -> Slots:
        return self._encode(prose, tokens(prose, self._abbreviations))

    def _encode(self, prose: str, found: list[Token]) -> Slots:
        """Return the slots of some prose's tokens, with START for each sentence's end."""
        slots = self._numbering.encode([START if key == END else key for _, _, key in found])
        for left, right in pairwise(found):
            self._numbering.separators[left.key, right.key] = prose[left.end : right.start]
        previous = ""
        for start, end, key in found:
            if is_word(key):
                spelling = normal(prose[start:end])
                is_quoted = prose[start - 1 : start] not in " \n-"
                self._numbering.note_spelling(key, spelling, "" if is_quoted else previous)
                previous = spelling
            elif key in (END, ":"):
                previous = ""
        return np.array(slots, np.intp)
