"""Measure Foreword as a writer meets it: through the engine, on texts and on lists of errors."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from foreword.api import Foreword
from foreword.engine import Draft
from foreword.errors import ForewordError
from foreword.formats import find_format
from foreword.text.tokens import fold
from foreword.training.inputs import inner_name, read_lines, read_whole
from foreword.training.reading import Text, is_plain, prose_of

# The measure's own idea of a word, which must not move when the tokenizer's does.
COUNTED_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
WORDS_TYPED = 3000
ROWS_TRIED = 500


class Mistake(NamedTuple):
    """An error at `text[start:end]`, and what was meant."""

    text: str
    start: int
    end: int
    right: str
    kind: str = "error"


@dataclass
class Keystrokes:
    words: int = 0
    unaided: int = 0
    aided: int = 0

    @property
    def saved(self) -> float:
        return 1 - self.aided / self.unaided if self.unaided else 0


@dataclass
class Corrections:
    rows: int = 0
    flagged: int = 0
    first_fix_right: int = 0


def read_texts(path: Path) -> list[Text]:
    """Return a file's documents. In plain text, a blank line starts a new one."""
    name = inner_name(path)
    text = re.sub("\r\n?", "\n", read_whole(path))
    parts = re.split(r"\n\s*\n", text) if is_plain(name) else [text]
    texts = [Text(part, name) for part in parts if COUNTED_WORD.search(part)]
    if not any(COUNTED_WORD.search(prose_of(text)) for text in texts):
        raise ForewordError(f"{path}: holds no words")
    return texts


def read_mistakes(path: Path, most: int = ROWS_TRIED) -> dict[str, list[Mistake]]:
    """Return up to `most` rows of each kind, evenly spaced, since many lists are sorted."""
    kinds = defaultdict(list)
    for number, line in read_lines(path):
        mistake = _parse_mistake(line, f"{path}:{number}")
        kinds[mistake.kind].append(mistake)
    if not kinds:
        raise ForewordError(f"{path}: holds no rows")
    return {
        kind: [rows[n * len(rows) // most] for n in range(most)] if len(rows) > most else rows
        for kind, rows in sorted(kinds.items())
    }


def count_keystrokes(
    foreword: Foreword, texts: Iterable[Text], most_words: int = WORDS_TYPED
) -> Keystrokes:
    """Type each document from empty, taking every word as soon as it is suggested.

    A word costs the letters typed and one key more: a space, or the one that takes it.
    """
    total = Keystrokes()
    for text in texts:
        # In markup, only the prose is typed with help.
        words = COUNTED_WORD.finditer(text.text)
        prose = text.text if is_plain(text.name) else prose_of(text)
        with _draft(foreword, Text("", text.name)) as draft:
            for word in (word for word in words if prose.startswith(word[0], word.start())):
                if total.words == most_words:
                    return total
                _append(draft, text.text[len(draft.document) : word.start()])
                for _ in draft.analyse():
                    pass
                total.words += 1
                total.unaided += len(word[0]) + 1
                total.aided += _letters_needed(draft, word[0]) + 1
    return total


def count_corrections(foreword: Foreword, mistakes: Sequence[Mistake]) -> Corrections:
    total = Corrections(len(mistakes))
    for mistake in mistakes:
        text, start, end, right, _ = mistake
        with _draft(foreword, Text(text)) as draft:
            found = [one for one in draft.findings() if one.start < end and start < one.end]
            # A fix may replace more or less than the row marks, so whole texts are compared.
            fixed = [
                fold(text[: finding.start] + fix.text + text[finding.end :])
                for finding in found
                for fix in draft.fixes(finding)[:1]
            ]
        total.flagged += bool(found)
        total.first_fix_right += fold(text[:start] + right + text[end:]) in fixed[:1]
    return total


def false_alarm_rate(foreword: Foreword, texts: Iterable[Text]) -> float:
    """Return the findings per 1,000 words of texts that are taken to be right."""
    findings = words = 0
    for text in texts:
        with _draft(foreword, text) as draft:
            findings += len(draft.findings())
        words += len(COUNTED_WORD.findall(text.text))
    return 1000 * findings / words


def _letters_needed(draft: Draft, word: str) -> int:
    """Type a word at the end; return how many letters it took until it was suggested."""
    wanted = fold(word)
    for typed, letter in enumerate(word):
        if any(fold(offer.text) == wanted for offer in draft.complete(len(draft.document))):
            _append(draft, word[typed:])
            return typed
        _append(draft, letter)
    return len(word)


def _append(draft: Draft, text: str) -> None:
    end = len(draft.document)
    draft.edit(end, end, text)


@contextmanager
def _draft(foreword: Foreword, text: Text) -> Iterator[Draft]:
    draft = foreword.engine.open(text.text, find_format(text.name, None))
    try:
        yield draft
    finally:
        draft.close()


def _parse_mistake(line: str, place: str) -> Mistake:
    try:
        row = json.loads(line)
    except ValueError, RecursionError:
        row = None
    match row:
        case {"text": str(text), "start": int(start), "end": int(end), "right": str(right)}:
            if not 0 <= start < end <= len(text) or row.get("wrong") not in (None, text[start:end]):
                raise ForewordError(
                    f"{place}: start and end do not mark the wrong word in the text"
                )
            return Mistake(text, start, end, right, str(row.get("kind", "error")))
    raise ForewordError(f"{place}: expected a JSON object with text, start, end and right")
