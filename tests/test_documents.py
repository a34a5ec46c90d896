"""Small documents with the exact findings expected, each standing for a kind of fault.

documents.jsonl is model-written. With `language` set to a case's `lang`, exactly the substrings
in `flag` are reported, in order, and `fix` gives the first fix for a word.
"""

import json
from pathlib import Path

import pytest

from foreword.api import Foreword

LINES = Path(__file__).with_name("documents.jsonl").read_text("utf-8").rstrip("\n").split("\n")
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_document(case):
    text = case["text"]
    draft = Foreword(language=case["lang"], learn=False).open(
        text, case["file"], case["language_id"]
    )
    found = {finding: text[finding.start : finding.end] for finding in draft.findings()}
    assert list(found.values()) == case["flag"]
    expected = case.get("fix", {})
    fixes = {
        word: next((fix.text for fix in draft.fixes(finding)), None)
        for finding, word in found.items()
        if word in expected
    }
    assert fixes == expected
