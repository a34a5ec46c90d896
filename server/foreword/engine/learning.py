"""Work out from a draft's edits what the writer typed, and what may be learned from it.

Text counts as typed if it arrives a few letters at a time, or is what the draft has just offered.
The stretches that hold such text move along with later edits. They are read only at a harvest,
so that a keystroke costs next to nothing. A later harvest retracts what has been deleted since.

Invariant: every word of a habit was typed, is finished, and is accepted by a dictionary or list.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from foreword.engine.span_counts import SpanCounts
from foreword.text.difference import difference
from foreword.text.tokens import END, START, UNKNOWN, fold, is_word, normal, tokens

if TYPE_CHECKING:
    from foreword.engine import Draft

ORDER = 3
# An editor may send a few quick keystrokes as one edit.
KEYSTROKE_LETTERS = 3
# These bound what an edit costs.
MAX_STRETCHES = 100
MAX_OFFERS = 100
# After a long replacement, counted text is looked for in this many of its paragraphs.
MAX_SEARCHED_PARAGRAPHS = 30
# Words, with a hyphen at most, among punctuation and markup: not "hunter2" or "my-dog-is-rex".
PLAIN_WORD = r"[^\w@$%^&=+]*_*[^\W\d_]+(?:['’]\w{1,2})?(?:[-–—/][^\W\d_]+)?_*[^\w@$%^&=+]*"

Stretch = tuple[int, int]


class Habit(NamedTuple):
    """A "phrase" of up to three tokens in a language, or a "fix": a typo, then what was picked."""

    kind: str
    language: str
    words: tuple[str, ...]


class Offer(NamedTuple):
    start: int
    text: str
    typo: str


class Learner:
    """Follows the edits of one draft."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.forget()

    def forget(self) -> None:
        """Treat all that has been typed so far as merely opened."""
        self._span_counts: SpanCounts[Habit] = SpanCounts()
        self.discard_typed_text()

    def discard_typed_text(self) -> None:
        """Count no more of the present text. What has been counted can still be retracted."""
        self._typed: list[Stretch] = []
        self._completions: deque[Offer] = deque(maxlen=MAX_OFFERS)
        self._fixes: deque[Offer] = deque(maxlen=MAX_OFFERS)
        # Where a word may still be growing.
        self._caret: int | None = None
        self._harvested = True
        self._length = len(self._draft.document)

    @property
    def is_full(self) -> bool:
        """Whether a harvest is due, lest typed text be lost track of."""
        return self._span_counts.stale_count >= MAX_STRETCHES // 2

    def record_edit(self, start: int, removed: str, text: str, *, learn: bool = True) -> None:
        """Note that `text` has replaced `removed` at `start`, and whether it was typed."""
        draft, end = self._draft, start + len(removed)
        while draft.offers:
            offered_at, _, offered, typo = draft.offers.popleft()
            (self._fixes if typo else self._completions).append(Offer(offered_at, offered, typo))
        if removed and text:
            head, tail, text = difference(removed, text)
            start, end = start + head, start + tail
        new_end = start + len(text)
        for offers in (self._completions, self._fixes):
            if any(start < offer.start for offer in offers):
                moved = [_moved_offer(offer, start, end, new_end) for offer in offers]
                offers.clear()
                offers.extend(filter(None, moved))
        letters = len(text.strip())
        by_key = letters <= KEYSTROKE_LETTERS and start < new_end
        accepted = letters > KEYSTROKE_LETTERS and self._is_offered(start, text)
        typed = learn and (by_key or accepted)
        if not learn:
            self._fixes.clear()
        self._typed = _moved(self._typed, start, end, new_end, typed)
        self._span_counts.record_edit(start, end, new_end, is_typed=typed)
        if self._caret is not None and self._harvested:
            # The last harvest left out the word at the caret, which this edit may finish.
            caret = self._caret if self._caret <= start else max(self._caret + new_end - end, start)
            self._span_counts.record_edit(caret, caret, caret, is_typed=bool(self._typed))
        self._caret = None if accepted else new_end
        self._harvested = False
        self._length = len(draft.document)

    def harvest(self) -> Counter[Habit]:
        """Return the change in uses since the last harvest. An unfinished word is left out."""
        self.check_length()
        if self._harvested:
            return Counter()
        self._harvested = True
        draft, document = self._draft, self._draft.document
        fixes = [(document.index_at(start), fix) for start, fix in self._picked_fixes()]

        def is_typed(start: int, end: int) -> bool:
            is_covered = any(left <= start and end <= right for left, right in self._typed)
            return is_covered and not self._is_growing(end)

        def select_paragraphs(indexes: range) -> list[int]:
            if len(indexes) <= MAX_SEARCHED_PARAGRAPHS:
                return list(indexes)
            spans = [range(document.index_at(a), document.index_at(b) + 1) for a, b in self._typed]
            typed = {index for span in spans for index in span if index in indexes}
            return sorted(typed.union(indexes[:MAX_SEARCHED_PARAGRAPHS]))

        def count_typed(index: int) -> Counter[Habit]:
            picked = Counter(fix for fix_index, fix in fixes if fix_index == index)
            return picked + Counter(_phrases(draft, index, is_typed))

        def count_present(index: int, entries: Counter[Habit]) -> Counter[Habit]:
            present = Counter(_phrases(draft, index, lambda *_: True))
            text = fold(document.prose(index).text)
            for fix in (entry for entry in entries if entry.kind == "fix"):
                pattern = rf"\b{re.escape(fold(' '.join(fix.words[1:])))}\b"
                present[fix] = len(re.findall(pattern, text))
            return present

        return self._span_counts.recount(document, select_paragraphs, count_typed, count_present)

    def check_length(self) -> None:
        """After an edit that went past this object, the stretches may cover anything."""
        if len(self._draft.document) != self._length:
            self.forget()

    def _is_offered(self, start: int, text: str) -> bool:
        """Tell whether text that has just been put in is a completion, or the start of one."""
        end = start + len(text.rstrip())
        # One word that finishes typed letters: a completion, though perhaps not Foreword's.
        goes_on = any(left < start <= right for left, right in self._typed)
        if goes_on and self._draft.document.slice(start - 1, end).isalpha():
            return True
        return any(
            offer.start <= start
            and end <= offer.start + len(offer.text)
            and offer.text.startswith(self._draft.document.slice(offer.start, end))
            for offer in self._completions
        )

    def _picked_fixes(self) -> Iterator[tuple[int, Habit]]:
        """Yield the offered fixes that now stand where their typos stood, however they came."""
        taken = {
            offer.start: offer
            for offer in sorted(self._fixes, key=lambda offer: len(offer.text))
            if offer.text and self._stands(offer.start, offer.text)
            if not self._stands(offer.start, offer.typo)
        }
        for start, text, typo in taken.values():
            end = start + len(text)
            self._typed = _moved(self._typed, start, end, end, True)
            self._span_counts.record_edit(start, end, end, is_typed=True)
            if self._caret is not None and start <= self._caret <= end:
                self._caret = None
            if typo.replace("'", "").replace("’", "").isalpha():
                yield start, Habit("fix", "", (fold(typo), *normal(text).split()))
        self._fixes = deque((o for o in self._fixes if o.start not in taken), maxlen=MAX_OFFERS)

    def _stands(self, start: int, word: str) -> bool:
        document = self._draft.document
        there = document.slice(start, min(start + len(word) + 1, len(document)))
        return there.startswith(word) and not there[len(word) :].isalpha()

    def _is_growing(self, end: int) -> bool:
        if self._caret is None or not 0 <= self._caret - end <= 1:
            return False
        return self._draft.document.slice(end, self._caret) in ("", "'", "’", "-", "_", "@", "/")


def habits_in(draft: Draft) -> Counter[Habit]:
    """Return the habits that a whole document shows, for a writer who says that it is theirs."""
    habits: Counter[Habit] = Counter()
    for index in range(len(draft.document.paragraphs)):
        habits.update(_phrases(draft, index, lambda *_: True))
    return habits


def _phrases(draft: Draft, index: int, is_typed: Callable[[int, int], bool]) -> Iterator[Habit]:
    """Yield the n-grams of a paragraph that end in a word and hold only learnable tokens."""
    prose, base = draft.document.prose(index), draft.document.start_of(index)
    text = prose.text
    unfit = bytearray(len(text))
    for finding in draft.findings_in(base, base + len(text)):
        start, end = max(finding.start - base, 0), min(finding.end - base, len(text))
        unfit[start:end] = b"\1" * (end - start)
    token_like = bytearray(len(text))
    for chunk in re.finditer(r"\S+", text):
        if not chunk[0].isalpha() and (len(chunk[0]) > 60 or not _is_plain(chunk[0])):
            token_like[chunk.start() : chunk.end()] = b"\1" * len(chunk[0])
    history: tuple[str, ...] = (START,)
    for start, end, key in tokens(text, draft.abbreviations_at(base)):
        if key == END:
            history = (START,)
        elif key == UNKNOWN or unfit[start] or not is_typed(base + start, base + end):
            history = ()
        elif not is_word(key):
            history = (*history, key)[1 - ORDER :]
        elif token_like[start] or not draft.accepts(word := normal(text[start:end]), base + start):
            history = ()
        else:
            # A capital that only begins the sentence says nothing of the word.
            if word != fold(word) and draft.accepts(fold(word), base + start):
                word = fold(word)
            ngram = (*history, word)
            language = draft.language_at(base + start)
            yield from (Habit("phrase", language, ngram[n:]) for n in range(len(ngram)))
            history = (*history, fold(word))[1 - ORDER :]


def _is_plain(chunk: str) -> bool:
    return bool(re.fullmatch(PLAIN_WORD, normal(chunk)))


def _moved(
    stretches: list[Stretch], start: int, end: int, new_end: int, add: bool
) -> list[Stretch]:
    """Return the stretches after an edit, with the new text among them if `add`."""
    shift = new_end - end
    before = [(left, min(right, start)) for left, right in stretches if left < start]
    after = [(max(left, end) + shift, right + shift) for left, right in stretches if right > end]
    if add or start == new_end:
        left = before.pop()[0] if before and before[-1][1] == start else start
        right = after.pop(0)[1] if after and after[0][0] == new_end else new_end
        before += [(left, right)] * (left < right)
    # Those nearest to the edit are the likeliest to be needed again.
    return before[-MAX_STRETCHES:] + after[:MAX_STRETCHES]


def _moved_offer(offer: Offer, start: int, end: int, new_end: int) -> Offer | None:
    if start >= offer.start:
        return offer
    return offer._replace(start=offer.start + new_end - end) if end <= offer.start else None
