import bz2
import gzip
import json
import math
import struct

import numpy as np
import polib
import pytest

from foreword.errors import ForewordError
from foreword.training.recipes import lists
from foreword.training.recipes.sphinx import read_sphinx
from foreword.training.recipes.texts import READERS

MAIL = """From: someone@example.org
Subject: Lunch

Somebody wrote:
> Shall we eat?

Yes, at
noon.
--
A signature
"""
WIKI = """<mediawiki xmlns="urn:wiki"><page><text>== Life ==
'''Owls''' hunt [[mouse|mice]].&lt;ref&gt;A book&lt;/ref&gt;{{cite}}
* A list</text></page></mediawiki>"""
WORDNET = '001 n 01 owl 0 | a bird of the night; "the owl hooted"; "wise as an owl"\n'
CHAT = {"id": {"messages": [[{"text": "Hello"}, {"text": "Tea?"}], [{"text": "Yes"}]]}}
GAME = [{"id": "lamp_old", "//": "Not shown to the player.", "text": ["The $1 lamp is lit."]}]
PAGE = "<h1>Title</h1><p>Call <code>f<b>()</b></code> for<br>café.</p><pre><p>x = 1</p></pre>"


@pytest.mark.parametrize(
    ("reader", "content", "expected"),
    [
        ("plain", "One\r\ntwo.\r\n\r\nThree.", ["One two.", "Three."]),
        ("tokenised", "I do n't ( yet ) , no .\nIt 's $ 5 .", ["I don't (yet), no.", "It's $5."]),
        ("tagged", "We_PRP 're_VBP gon_VBG na_TO\nwin_VB ._.", ["We're gonna win."]),
        ("reviews", "[t]title\nlens[+2]##good lens .", ["good lens."]),
        ("framenet", "<text>Salt &amp; pepper . </text>", ["Salt & pepper."]),
        ("wordnet-examples", WORDNET, ["the owl hooted", "wise as an owl"]),
        ("wordnet-glosses", WORDNET, ["a bird of the night;"]),
        ("fortunes", "Be\nkind.\n\t\t-- Anonymous\n%\nSleep.\n", ["Be kind.", "Sleep."]),
        ("dictd", gzip.compress(b"[rare] See {hack}.", mtime=0), ["See hack."]),
        (
            "definitions",
            gzip.compress(b"a b c /a/\nOwl\n1. (rare) a bird at night", mtime=0),
            ["a bird at night"],
        ),
        ("mail", MAIL, ["Yes, at noon."]),
        ("chats", json.dumps(CHAT), ["Hello", "Tea?", "Yes"]),
        ("json-strings", json.dumps(GAME), ["The \ufffc lamp is lit."]),
        ("markup", PAGE, ["Call \ufffc for café."]),
        ("markup", "", []),
        ("wikipedia", bz2.compress(WIKI.encode()), ["Owls hunt mice."]),
    ],
)
def test_a_reader_leaves_the_running_text(tmp_path, reader, content, expected):
    path = tmp_path / "source"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert [" ".join(p.split()) for p in READERS[reader](path, "utf-8") if p.strip()] == expected


def test_only_translated_sentences_are_read_from_a_catalogue(tmp_path):
    catalogue = polib.MOFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for original, translation in [
        ("Open", "_Åbn"),
        ("Could not open %s.", "Kunne ikke _åbne <b>%s</b>."),
        ("This is left as it was.", "This is left as it was."),
    ]:
        catalogue.append(polib.MOEntry(msgid=original, msgstr=translation))
    catalogue.save(str(tmp_path / "da.mo"))
    assert list(READERS["gettext"](tmp_path / "da.mo", "utf-8")) == ["Kunne ikke åbne \ufffc."]


@pytest.mark.parametrize(
    ("reader", "content", "expected"),
    [
        (lists.counts, "\\1-grams:\n12 Oslo\n3 i dag\n", [("Oslo", 12), ("i dag", 3)]),
        (lists.counted_names, "12 Oslo\n3 dag\n", ["Oslo"]),
        (
            lists.codespell,
            "a->b\nc->d, e,\nf->g, why",
            [tuple(p) for p in ("ab", "cd", "ce", "fg")],
        ),
        (lists.cmudict, "to T UW\nto(2) T AH\n", [("to", ["T", "UW"]), ("to", ["T", "AH"])]),
    ],
)
def test_lists_are_read(tmp_path, reader, content, expected):
    (tmp_path / "list").write_text(content)
    assert list(reader(tmp_path / "list", "utf-8")) == expected


def packed(records, widths):
    number = shift = 0
    for record in records:
        for value, width in zip(record, widths, strict=True):
            number |= value << shift
            shift += width
    return number.to_bytes(math.ceil(shift / 8) + 8, "little")


def test_a_sphinx_model_is_read_forwards(tmp_path):
    def unit(probability):
        return math.log(probability, 1.0001)

    def table(*probabilities):
        return np.pad(
            np.array([unit(p) for p in probabilities], "<f4"), (0, 65536 - len(probabilities))
        )

    # The words are c, a, b; the n-grams "b c", "a b" and "a b c" hang under their last word.
    unigrams = [(0.2, 1, 0), (0.5, 0.8, 1), (0.3, 0.9, 1), (1, 1, 2)]
    parts = [
        b"Trie Language Model\3" + struct.pack("<4I", 3, 2, 1, 1),
        *(t.tobytes() for t in (table(0.4, 0.6), table(1, 0.25), table(0.1, 0.7))),
        *(struct.pack("<ffI", unit(p), unit(backoff), n) for p, backoff, n in unigrams),
        packed([(2, 0, 0, 0), (1, 1, 1, 1), (0, 0, 0, 1)], [2, 16, 16, 1]),
        packed([(1, 1), (0, 0)], [2, 16]),
        struct.pack("<I", 6) + b"c\0a\0b\0",
    ]
    (tmp_path / "model").write_bytes(b"".join(parts))
    model = read_sphinx(tmp_path / "model")
    for text, expected in {"abc": 0.7, "cbc": 0.4, "cab": 0.6, "aba": 0.25 * 0.9 * 0.5}.items():
        columns = list(model.ids(text)[:, None])
        assert np.exp(model.log_probs(columns)) == pytest.approx([expected], rel=1e-4)


def test_another_file_is_no_sphinx_model(tmp_path):
    (tmp_path / "model").write_text("\\data\\")
    with pytest.raises(ForewordError, match="not a Sphinx"):
        read_sphinx(tmp_path / "model")
