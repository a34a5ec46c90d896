"""How often a sentence's language is told right, and whether bad spelling passes for foreign.

Usage: python tests/benchmarks/languages.py EVAL_FOLDER [--misses]

Sentences of five words or more from `text/` are read each alone, and shuffled into one paragraph
with those of the other languages, with each language as the main one.
"""

import json
import random
import re
import sys
from collections import Counter
from itertools import accumulate
from pathlib import Path
from statistics import mode

from foreword.api import Foreword
from foreword.formats import find_format
from foreword.training.evaluation import COUNTED_WORD

TAGS = ("en", "da", "sv")
SAMPLE = 1000


def sentences(folder, tag):
    text = "\n".join(path.read_text("utf-8") for path in sorted(folder.glob(f"text/{tag}-*.txt")))
    found = re.split(r"\n|(?<=[a-zæøåäö]{4}[.!?]) (?=[A-ZÆØÅÄÖ])", text)
    long = [one for one in found if sum(w.strip(".,!?").isalpha() for w in one.split()) >= 5]
    return [(tag, sentence) for sentence in random.Random(1).sample(long, SAMPLE)]


def language_of(draft, start, sentence):
    """The language of most of a sentence's words."""
    words = list(COUNTED_WORD.finditer(sentence))
    probes = (words[len(words) * part // 6] for part in (1, 3, 5))
    return mode(draft.language_at(start + word.start()) for word in probes)


def told(engine, rows):
    draft = engine.open("\n".join(sentence for _, sentence in rows), find_format(None, None))
    starts = accumulate((len(sentence) + 1 for _, sentence in rows), initial=0)
    found = [language_of(draft, at, row[1]) for at, row in zip(starts, rows, strict=False)]
    draft.close()
    return found


def main(folder):
    rows = [row for tag in TAGS for row in sentences(folder, tag)]
    random.Random(2).shuffle(rows)
    for main_tag in TAGS:
        engine = Foreword(language=main_tag, learn=False).engine
        alone = [told(engine, [row])[0] for row in rows]
        for way, found in (("alone", alone), ("shuffled", told(engine, rows))):
            misses = [(got, *row) for got, row in zip(found, rows, strict=True) if got != row[0]]
            wrong = Counter(tag for _, tag, _ in misses)
            shares = ", ".join(f"{tag} {1 - wrong[tag] / SAMPLE:.1%}" for tag in TAGS)
            print(f"language={main_tag}, {way}: {shares}")
            for miss in misses if "--misses" in sys.argv else ():
                print("   ", *miss)
    foreword = Foreword(learn=False, wrong_words=False)
    for path in sorted(folder.glob("spelling/en-*.jsonl")):
        lines = {json.loads(line)["text"] for line in path.read_text("utf-8").splitlines()[:2000]}
        strays = []
        for line in lines:
            draft = foreword.engine.open(line, find_format(None, None))
            passages = foreword.engine.languages.passages(draft.document.prose(0), "en")
            strays += [(p.tag, line[p.start : p.end]) for p in passages if p.tag != "en"]
            draft.close()
        print(f"{path.stem}: {len(strays)} passages in {len(lines)} lines are not English", strays)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
