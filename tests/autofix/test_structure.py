"""Automatic fixes change words of prose, and nothing that a parser sees besides."""

from pathlib import Path
from random import Random

import pytest

from foreword import Foreword
from tests.autofix.structure import apply_autofixes, get_structure, insert_typos

ROOT = Path(__file__).parents[2]
RST_BLOCKS = [
    "The goverment of it\n===================",
    "=====================\n The goverment of it\n=====================",
    "+--------------------+---+\n| The goverment is.  | 3 |\n+--------------------+---+",
    "================ ===\nThe goverment is Two\n================ ===\n"
    "The goverment.   Six\n================ ===",
    "See `the goverment of it`_ and goverment_.",
    ".. _the goverment of it: https://example.org/\n.. _goverment: https://example.org/",
    "See `the goverment is here <https://example.org/>`_ and _`a goverment of ours`.",
    "the goverment of it\n    It is the goverment of the day.",
    "Run this::\n\n    echo the goverment is here",
    ".. note:: It is the goverment of the day.\n\n   It is the goverment of the year.",
    ".. topic:: The goverment of it\n\n   It is the goverment of the day.",
    ".. |the goverment is| replace:: the goverment is\n\nIt is |the goverment is| now.",
    ":the goverment is: It is the goverment of the day.",
    "* It is the goverment of the day [#]_.\n\n.. [#] It is the goverment of the year.",
    ">>> print('the goverment is here')\nthe goverment is here",
    "It is ``the goverment of`` the *goverment of the* day.",
]
MARKDOWN_BLOCKS = [
    "# The goverment of it",
    "It is the goverment of it\nand more\n---",
    "| The goverment is | b |\n|---|---|\n| It is the goverment of it | c |",
    "See [the goverment of it] and [it][the goverment of it] and [the goverment of it][].",
    '[the goverment of it]: https://example.org/\n  "It is the goverment of the day"',
    "See [this](#the-goverment-of-it 'It is the goverment of it') in the goverment of the day.",
    "- It is the goverment of the day.\n\n      echo the goverment is here",
    "> It is the goverment of the day,\nand the goverment of the year.",
    "<div>\nIt is the goverment of the day.\n</div>",
    "It is `the goverment\nof it` and ![the goverment of it](a.png) and **the goverment of** it.",
    "1. ```\n   the goverment is here\n   ```",
]


@pytest.fixture(scope="module")
def foreword():
    return Foreword(learn=False, wrong_words=False, check_strings=True)


def count_changed_lines(foreword, text, name):
    fixed = apply_autofixes(foreword, text, name)
    assert get_structure(fixed, name) == get_structure(text, name)
    return sum(old != new for old, new in zip(text.split("\n"), fixed.split("\n"), strict=True))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("name", "blocks"), [("a.rst", RST_BLOCKS), ("a.md", MARKDOWN_BLOCKS)])
def test_any_order_of_blocks_keeps_its_tree(foreword, name, blocks, seed):
    shuffled = Random(seed).sample(blocks, len(blocks))
    text = "\n\n".join([*shuffled, "It is the goverment of the day.\n"])
    assert count_changed_lines(foreword, text, name) >= 3


@pytest.mark.parametrize(
    "pattern",
    ["docs/*.md", "server/foreword/store/*.py", "editors/pad/*/*.js", "editors/*/lua/*/*.lua"],
)
def test_real_files_with_inserted_typos_keep_their_structure(foreword, pattern):
    changed_count = 0
    for path in sorted(ROOT.glob(pattern)):
        text = path.read_text("utf-8")
        # Python's keywords must stay as they are.
        text = insert_typos(text.replace("continue", "pass").replace("nonlocal", "global"), 0)
        changed_count += count_changed_lines(foreword, text, path.name)
    assert changed_count > 0
