"""Measure what learning a long text's first half saves in typing its second half.

    python -m tests.benchmarks.learning FILE [LANGUAGE]

The first half is ignored, imported with `foreword learn`, typed in one process, or typed with a
restart every 300 words. The second half is then typed into empty documents.
"""

import os
import sys
import tempfile
from itertools import batched
from pathlib import Path

from foreword import Foreword
from foreword.cli import main
from foreword.training.evaluation import count_keystrokes, read_texts


def type_text(text, language, words_per_process):
    for words in batched(text.split(" "), words_per_process, strict=False):
        foreword = Foreword(language=language)
        draft = foreword.open("")
        for keys in batched(" ".join(words) + " ", 3, strict=False):
            foreword.edit(draft, len(draft.document), len(draft.document), "".join(keys))
        foreword.close(draft)


def measure(path, language="en"):
    lines = Path(path).read_text("utf-8").splitlines(keepends=True)
    first_half = "".join(lines[: len(lines) // 2])
    with tempfile.TemporaryDirectory() as scratch:
        first, second = Path(scratch, "first.txt"), Path(scratch, "second.txt")
        first.write_text(first_half, "utf-8")
        second.write_text("".join(lines[len(lines) // 2 :]), "utf-8")
        methods = {
            "ignored": lambda: None,
            "imported": lambda: main(["learn", "--language", language, str(first)]),
            "typed": lambda: type_text(first_half, language, len(first_half)),
            "typed with restarts": lambda: type_text(first_half, language, 300),
        }
        for name, learn_text in methods.items():
            os.environ["FOREWORD_HOME"] = str(Path(scratch, name))
            learn_text()
            foreword = Foreword(language=language)
            foreword.predict("")  # The learned store is loaded on first use.
            keystrokes = count_keystrokes(foreword, read_texts(second))
            print(f"{name}: {keystrokes.saved:.2%} saved over {keystrokes.words} words")


if __name__ == "__main__":
    measure(*sys.argv[1:])
