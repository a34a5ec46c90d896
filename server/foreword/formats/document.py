"""An editable text, cut into paragraphs that are scanned only when asked for.

Invariant: after any edits, the paragraphs and their prose equal those of a fresh open.
An edit costs the paragraphs around it, and a few NumPy operations on arrays of offsets.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np

from foreword.errors import ForewordError
from foreword.formats.cutting import MAX_LENGTH, is_closed, paragraph_end
from foreword.formats.format import Format, State
from foreword.formats.lexer import MAX_DEPTH, Frame, Mode, Scan, Stack
from foreword.formats.prose import Prose
from foreword.text.lines import count_line_ends, line_starts
from foreword.text.spans import Kind

# In code points: ten times War and Peace.
MAX_DOCUMENT_LENGTH = 32_000_000
# A paragraph is read in the light of so many before it, so a change reaches as many after it.
LOOK_BACK = 3
# How many paragraphs a glance may scan.
_GLANCE = 6
_EMPTY_FRAME = Frame(Mode(Kind.PROSE))


class Paragraph:
    """A piece of the text, and what scanning it last gave."""

    __slots__ = (
        "_line_starts",
        "_lookahead",
        "entry",
        "exit",
        "is_read_ahead",
        "prose",
        "reads_ahead",
        "text",
    )

    def __init__(self, text: str) -> None:
        self.text = text
        self.prose: Prose | None = None
        self.entry: State | None = None
        self.exit: State | None = None
        # Whether its scan depends on later paragraphs, and whether an earlier one's does on it.
        self.reads_ahead = self.is_read_ahead = False
        self._line_starts: list[int] | None = None
        self._lookahead: tuple[Stack, Stack] = ((), ())

    @property
    def line_starts(self) -> list[int]:
        if self._line_starts is None:
            self._line_starts = line_starts(self.text)
        return self._line_starts

    def get_remaining_frames(self, frames: Stack) -> Stack:
        """Return what is still open of `frames` after this paragraph's unmasked text."""
        self.is_read_ahead = True
        if self._lookahead[0] != frames:
            text = "\n" + self.text.replace("\r\n", "\n").replace("\r", "\n")
            scan = Scan(text, (_EMPTY_FRAME, *frames), is_first=False)
            self._lookahead = frames, tuple(scan.stack[1:])
        return self._lookahead[1]

    def is_too_deep(self) -> bool:
        """Tell whether nesting has passed the limit here or before."""
        return self.exit is not None and self.exit.is_too_deep


class Document:
    """A text in a format. It always has a paragraph, and only an empty text has an empty one."""

    def __init__(self, text: str, format: Format) -> None:
        self.format = format
        self.paragraphs = [Paragraph("")]
        # Code points and line ends before each paragraph, and in all of them.
        # NumPy shifts them after an edit, but single items are quicker to read through a view.
        self._offsets = np.zeros(2, np.int64).data
        self._lines = np.zeros(2, np.int64).data
        # One flag a paragraph: its prose may be out of date; it is among the `changes`.
        self._stale = bytearray(b"\1")
        self._changed = bytearray(b"\1")
        self._dropped: list[Prose] = []
        self.edit(0, 0, text)

    def __len__(self) -> int:
        return self._offsets[-1]

    @property
    def text(self) -> str:
        return "".join([paragraph.text for paragraph in self.paragraphs])

    def slice(self, start: int, end: int) -> str:
        first, last = self.index_at(start), self.index_at(end)
        base = self.start_of(first)
        text = "".join([paragraph.text for paragraph in self.paragraphs[first : last + 1]])
        return text[max(start - base, 0) : max(end - base, 0)]

    def start_of(self, index: int) -> int:
        return self._offsets[index]

    def index_at(self, offset: int) -> int:
        """Return the paragraph that holds `offset`; the end of the text is in the last."""
        return bisect_right(self._offsets, offset, 1, len(self.paragraphs)) - 1

    @property
    def line_count(self) -> int:
        return self._lines[-1] + 1

    def line_start(self, line: int) -> int:
        """Return where a line starts; lines past the last start at the end of the text."""
        if line <= 0:
            return 0
        if line >= self.line_count:
            return len(self)
        index = bisect_left(self._lines, line) - 1
        within = self.paragraphs[index].line_starts[line - self._lines[index] - 1]
        return self.start_of(index) + within

    def line_text(self, line: int) -> str:
        return self.slice(self.line_start(line), self.line_start(line + 1)).rstrip("\r\n")

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and the column, in code points, both counted from 0."""
        index = self.index_at(offset)
        within = offset - self.start_of(index)
        starts = self.paragraphs[index].line_starts
        passed = bisect_right(starts, within)
        line = self._lines[index] + passed
        return line, within - starts[passed - 1] if passed else offset - self.line_start(line)

    def edit(self, start: int, end: int, text: str) -> None:
        """Replace the text from `start` to `end`."""
        if not 0 <= start <= end <= len(self):
            raise ForewordError(f"the range {start}-{end} is outside the text")
        _check_length(len(self) + len(text) - (end - start))
        first, earliest = self.index_at(start - 1), self.index_at(start - MAX_LENGTH - 1)
        while first > earliest and not is_closed(self.paragraphs[first - 1].text):
            first -= 1
        pieces, last = self._cut_again(first, start, end, text)
        # Most paragraphs that were cut again are as they were.
        while len(pieces) > 1 and first < last - 1 and pieces[0] == self.paragraphs[first].text:
            del pieces[0]
            first += 1
        self._replace(first, last, pieces)

    def _cut_again(self, first: int, start: int, end: int, text: str) -> tuple[list[str], int]:
        """Cut the edited text from paragraph `first` on; also return the first that is spared."""
        base = self.start_of(first)
        head = self.slice(base, start) + text
        reach = 2 * MAX_LENGTH
        while True:
            window = head + self.slice(end, end + reach)
            is_whole = end + reach >= len(self)
            pieces = []
            for piece_start, piece_end in _cuts(window):
                if not is_whole and max(piece_start + MAX_LENGTH, piece_end) >= len(window):
                    break
                pieces.append(window[piece_start:piece_end])
                if piece_end == len(window):
                    return pieces, len(self.paragraphs)
                if piece_end >= len(head):
                    old_offset = end + piece_end - len(head)
                    if self.start_of(index := self.index_at(old_offset)) == old_offset:
                        return pieces, index
            reach *= 4

    def _replace(self, first: int, last: int, pieces: list[str]) -> None:
        self._invalidate_lookaheads(first)
        # A text that is sent whole, or repeats itself, brings many paragraphs back unchanged.
        unused: dict[str, list[Paragraph]] = {}
        for paragraph in reversed(self.paragraphs[first:last]):
            if paragraph.prose:
                unused.setdefault(paragraph.text, []).append(paragraph)
        self.paragraphs[first:last] = [
            same.pop() if unused and (same := unused.get(piece)) else Paragraph(piece)
            for piece in pieces
        ]
        self._dropped += [old.prose for same in unused.values() for old in same if old.prose]
        self._offsets = _splice(self._offsets, first, last, list(map(len, pieces)))
        self._lines = _splice(self._lines, first, last, list(map(count_line_ends, pieces)))
        self._stale[first:last] = self._changed[first:last] = b"\1" * len(pieces)
        self._note_change(first + len(pieces) - 1)

    def _invalidate_lookaheads(self, index: int) -> None:
        """Mark as stale the paragraphs whose search for a closer has read the one at `index`."""
        while index and self.paragraphs[index].is_read_ahead:
            self.paragraphs[index].is_read_ahead = False
            index -= 1
            if self.paragraphs[index].reads_ahead:
                self._stale[index] = 1
                self._note_change(index)

    def prose(self, index: int) -> Prose:
        """Return a paragraph's prose: the same object until its text or inherited state changes."""
        while (stale := self._stale.find(1, 0, index + 1)) >= 0:
            self._refresh(stale)
        prose = self.paragraphs[index].prose
        assert prose is not None
        return prose

    def glance(self, index: int) -> Prose:
        """Return a paragraph's prose at once, guessing its state if the scan is far behind."""
        if (stale := self._stale.find(1, 0, index + 1)) < 0:
            return self.prose(index)
        if self._stale.count(1, stale, index + 1) <= _GLANCE:
            for _ in range(_GLANCE):
                self._refresh(stale)
                if (stale := self._stale.find(1, stale, index + 1)) < 0:
                    return self.prose(index)
        # A guess is kept, but stays stale, so the scan will put it right when it gets there.
        state = None
        for paragraph in self.paragraphs[max(index - _GLANCE, 0) : index + 1]:
            if paragraph.prose is None:
                self._scan(paragraph, state or State(), None)
            state = paragraph.exit
        prose = self.paragraphs[index].prose
        assert prose is not None
        return prose

    def check_depth(self, name: str = "the text") -> None:
        """Scan the text, and refuse it as soon as it is nested past the limit."""
        scanned = len(self.paragraphs)
        while (stale := self._stale.find(1)) >= 0:
            self._refresh(stale)
            if self.paragraphs[stale].is_too_deep():
                scanned = stale + 1
                break
        first = bisect_left(self.paragraphs, True, hi=scanned, key=Paragraph.is_too_deep)
        if first < scanned:
            place = f"{name}, near line {self._lines[first] + 1}"
            raise ForewordError(f"{place}: nested deeper than the limit of {MAX_DEPTH} levels")

    def has_unclosed_construct(self) -> bool:
        """Scan the text, and tell whether a fence, a comment or a string in it is never closed."""
        self.prose(len(self.paragraphs) - 1)
        state = self.paragraphs[-1].exit
        assert state is not None
        frames = (frame for stack in state.stacks or () for frame in stack)
        return bool(state.unclosed) or any(frame.mode.needs_closer for frame in frames)

    def unscanned_before(self, offset: int) -> int:
        """Return how many characters `prose` may have to scan to reach an offset."""
        stale = self._stale.find(1, 0, self.index_at(offset))
        return offset - self.start_of(stale) if stale >= 0 else 0

    def _refresh(self, index: int) -> None:
        paragraph = self.paragraphs[index]
        entry = (self.paragraphs[index - 1].exit if index else None) or State()
        if paragraph.entry != entry or paragraph.reads_ahead:
            self._scan(paragraph, entry, index)
        self._stale[index] = 0
        following = index + 1
        if (
            following < len(self.paragraphs)
            and not self._stale[following]
            and self.paragraphs[following].entry != paragraph.exit
        ):
            self._stale[following] = 1
            self._note_change(following)

    def _scan(self, paragraph: Paragraph, entry: State, index: int | None) -> None:
        """Scan the `paragraph` at `index`; without an index, assume that its constructs close."""

        def has_closer(frames: Stack) -> bool:
            paragraph.reads_ahead = True
            if index is None:
                return True
            for following in range(index + 1, len(self.paragraphs)):
                if not (frames := self.paragraphs[following].get_remaining_frames(frames)):
                    return True
            return False

        old, paragraph.reads_ahead = paragraph.prose, False
        prose, paragraph.exit = self.format.scan(paragraph.text, entry, has_closer)
        paragraph.entry = entry
        # A new state often leaves the prose as it was, and then so are its findings.
        if not (old and old.says_the_same(prose)):
            paragraph.prose = prose
            self._dropped += [old] if old else []

    def _note_change(self, index: int) -> None:
        stop = min(index + 1 + LOOK_BACK, len(self.paragraphs))
        self._changed[index:stop] = b"\1" * (stop - index)

    def changes(self) -> Iterator[int]:
        """Yield, in order, the paragraphs that a change has reached since they were settled.

        Asking for the prose of one may add later ones, which are then yielded too.
        """
        index = -1
        while (index := self._changed.find(1, index + 1)) >= 0:
            yield index

    def settle(self, indexes: Iterable[int]) -> None:
        for index in indexes:
            self._changed[index] = 0

    def unsettle(self) -> None:
        """Count every paragraph among the `changes`."""
        self._changed = bytearray(b"\1") * len(self.paragraphs)

    @property
    def is_settled(self) -> bool:
        return 1 not in self._changed

    def drain_dropped(self) -> list[Prose]:
        """Return the prose that has gone out of date since the last call."""
        dropped, self._dropped = self._dropped, []
        return dropped


def _check_length(length: int) -> None:
    if length > MAX_DOCUMENT_LENGTH:
        raise ForewordError(
            f"the text has {length:,} characters; the limit is {MAX_DOCUMENT_LENGTH:,}"
        )


def _cuts(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while True:
        end = paragraph_end(text, start)
        yield start, end
        if end == len(text):
            return
        start = end


def _splice(totals: memoryview, first: int, last: int, sizes: list[int]) -> memoryview:
    """Return running totals in which `sizes` replace those from `first` to `last`."""
    middle = list(accumulate(sizes, initial=totals[first]))
    growth, array = middle[-1] - totals[last], np.asarray(totals.obj)
    if len(sizes) == last - first:
        array[first : last + 1] = middle
    else:
        array = np.concatenate((array[:first], middle, array[last + 1 :]))
    if growth:
        array[first + len(middle) :] += growth
    return array.data
