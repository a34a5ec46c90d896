"""Measure the fixes that `foreword fix --write` applies unasked.

    python -m tests.benchmarks.sure_fixes FILE...

For a .jsonl of errors, it counts the right and wrong ones. For any other file, which is taken to be
clean, it lists each change, to be read: such texts hold real typos too.
"""

import sys
from pathlib import Path

from foreword import Foreword
from foreword.text.tokens import fold
from foreword.training.evaluation import read_mistakes, read_texts

foreword = Foreword(learn=False, wrong_words=False)


def changes(text, name=None):
    draft = foreword.open(text, name)
    found = [(one, fix.text) for one in draft.findings() if (fix := draft.sure_fix(one))]
    foreword.close(draft)
    return found


for path in map(Path, sys.argv[1:]):
    if path.suffix == ".jsonl":
        rows = read_mistakes(path)["nonword"]
        verdicts = [
            fold(text[: one.start] + fix + text[one.end :])
            == fold(text[:start] + right + text[end:])
            for text, start, end, right, _ in rows
            for one, fix in changes(text)
            if one.start < end and start < one.end
        ]
        print(f"{path.name}: {sum(verdicts)} of {len(rows)} fixed, {verdicts.count(False)} wrongly")
    else:
        found = [change for text in read_texts(path) for change in changes(text.text, text.name)]
        print(f"{path.name}:", *(f"{one.word}→{fix}" for one, fix in found))
