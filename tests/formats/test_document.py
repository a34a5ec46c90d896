import re
import tracemalloc
from contextlib import contextmanager
from itertools import accumulate, pairwise
from random import Random
from unittest.mock import patch

import pytest

from foreword.errors import ForewordError
from foreword.formats import cutting, find_format
from foreword.formats import document as document_module
from foreword.formats.document import LOOK_BACK, MAX_DOCUMENT_LENGTH, Document
from foreword.formats.lexer import Frame, Scan
from tests.formats.samples import SAMPLES

FILES = sorted({file for file, _ in SAMPLES})
ODDITIES = ["\0", "\ud800", "\ufeff", "\r", "\r\n", "\n\n", "\u2029", "\ufffc", "é", "🎉", "\u0301"]
DIRECTIVES = [f" foreword:{verb} " for verb in ("disable", "enable", "disable-next-line")]


def scraps(random, file, count):
    """Join pieces of a format's samples, which makes for much half-typed markup."""
    texts = [text for name, text in SAMPLES if name == file]
    pieces = []
    for _ in range(count):
        text = random.choice(texts)
        start = random.randrange(len(text))
        pieces.append(text[start : start + random.randrange(60)])
        pieces.append(random.choice([*ODDITIES, *DIRECTIVES, *[""] * 20, "x" * 150]))
    return "".join(pieces)


@contextmanager
def small_paragraphs():
    """Shrink the limits, so that short texts meet every kind of cut."""
    with (
        patch.multiple(cutting, MIN_LENGTH=10, _FORCED_LENGTH=30, MAX_LENGTH=100),
        patch.object(document_module, "MAX_LENGTH", 100),
    ):
        yield


def every_prose(document):
    return [document.prose(index) for index in range(len(document.paragraphs))]


@pytest.mark.parametrize("file", FILES)
def test_edits_equal_a_fresh_open(file):
    random = Random(file)
    format = find_format(file, None)
    with small_paragraphs():
        text = scraps(random, file, 30)
        document = Document(text, format)
        known = set()
        for _ in range(40):
            for _ in range(random.randint(1, 3)):
                start = random.randint(0, len(text))
                end = min(start + random.choice([0, 0, 1, 5, 200]), len(text))
                typed = scraps(random, file, random.randrange(3))
                document.edit(start, end, typed)
                text = text[:start] + typed + text[end:]
                document.glance(random.randrange(len(document.paragraphs)))
            # A client that follows the changes alone ends up with every current paragraph.
            changed = {index: document.prose(index) for index in document.changes()}
            document.settle(changed)
            known.update(changed.values())
            known.difference_update(document.drain_dropped())
            fresh = every_prose(Document(text, format))
            assert document.text == text
            assert known == set(every_prose(document))
            assert all(
                a.says_the_same(b) for a, b in zip(every_prose(document), fresh, strict=True)
            )
            assert all(len(prose.text) == len(prose.source) for prose in fresh)


@pytest.mark.parametrize("file", FILES)
def test_spans_are_sorted_and_disjoint(file):
    random = Random(file)
    for mode in find_format(file, None, strings=True).passes:
        for _ in range(30):
            text = "\n" + scraps(random, file, 10)
            scan = Scan(text, (Frame(mode),), is_first=True)
            for spans in (scan.spans, scan.stops):
                bounds = [0, *(bound for span in spans for bound in span[:2]), len(text)]
                assert all(a <= b for a, b in pairwise(bounds))
                assert all(start < end for start, end, _ in spans)


@pytest.mark.parametrize("seed", range(10))
def test_lines_and_positions(seed):
    random = Random(seed)
    with small_paragraphs():
        document = Document(scraps(random, "a.md", 10), find_format(None, None))
        document.edit(5, 20, scraps(random, "a.md", 10))
    text = document.text
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
    assert document.line_count == len(lines)
    for number, (line, end) in enumerate(zip(lines, accumulate(map(len, lines)), strict=True)):
        start = end - len(line)
        assert document.line_start(number) == start
        assert document.line_text(number) == line.rstrip("\r\n")
        assert document.slice(start, start + len(line)) == line
        assert all(document.position(start + at) == (number, at) for at in range(len(line)))


@pytest.mark.parametrize("separator", ["\n\n", "\n", " "])
def test_an_edit_keeps_all_other_paragraphs(separator):
    text = separator.join(f"This is sentence number {number}." for number in range(5000))
    document = Document(text, find_format("a.md", None))
    before = set(every_prose(document))
    document.settle(document.changes())
    for offset in (1000, 50_000):
        document.edit(offset, offset, "x")
    assert len(list(document.changes())) == 2 * (1 + LOOK_BACK)
    assert len(set(every_prose(document)) - before) == 2
    assert max(len(paragraph.text) for paragraph in document.paragraphs) <= cutting.MAX_LENGTH


def test_edits_leave_nothing_behind():
    document = Document("Some words.\n\n" * 100, find_format("a.md", None))
    tracemalloc.start()
    for _ in range(2000):
        document.edit(500, 501, "x")
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 50_000


def test_a_glance_does_not_scan_the_text_before_it():
    document = Document("Some words.\n\n" * 10_000, find_format("a.md", None))
    assert "Some words" in document.glance(len(document.paragraphs) - 1).text
    assert sum(paragraph.prose is not None for paragraph in document.paragraphs) < 10


@pytest.mark.parametrize("item", ["[^1]: A note.", "Term\n: meaning", "!!! note\n    Text", "- a"])
def test_a_long_row_of_items_is_not_taken_for_nesting(item):
    Document(f"{item}\n" * 200, find_format("a.md", None)).check_depth()


def test_nesting_past_the_limit_is_refused_until_it_is_undone():
    document = Document("Some words.\n\n" * 50 + "{" * 101, find_format("a.tex", None))
    with pytest.raises(ForewordError, match=r"near line \d\d+: nested deeper"):
        document.check_depth()
    document.edit(len(document) - 1, len(document), "")
    document.check_depth()


def test_text_past_the_limit_is_refused_and_nothing_is_lost():
    document = Document("kept", find_format(None, None))
    with pytest.raises(ForewordError, match="limit is 32,000,000"):
        document.edit(0, 0, "a" * MAX_DOCUMENT_LENGTH)
    assert document.text == "kept"


@pytest.mark.parametrize("file", ["a.txt", "a.md", "a.tex", "a.typ", "a.html", "a.rs"])
@pytest.mark.parametrize(
    "text",
    ["a" * 500_000, "e" + "\u0301" * 50_000, "\0\udc00" * 5000, "{[(<b>/* > - " * 2000, ""],
    ids=["word", "marks", "controls", "nesting", "empty"],
)
def test_pathological_text_is_scanned(file, text):
    document = Document(text, find_format(file, None))
    assert sum(len(prose.text) for prose in every_prose(document)) == len(text)
