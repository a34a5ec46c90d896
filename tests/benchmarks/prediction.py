"""Measure prediction through the engine: the list, ghost text and forgiving.

    python tests/benchmarks/prediction.py EVAL_FOLDER [list|ghost|forgiving]...

The folder holds `text/<language>-<name>.txt` and `spelling/<language>-<name>.jsonl`.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import numpy as np

from foreword.api import Foreword
from foreword.engine import Draft
from foreword.formats import find_format
from foreword.text.tokens import fold
from foreword.training.evaluation import (
    COUNTED_WORD,
    WORDS_TYPED,
    count_keystrokes,
    read_mistakes,
    read_texts,
)

PLAIN = find_format(None, None)


def opened(language):
    return Foreword(language=language, learn=False)


def measure_list(path, language):
    """Keystrokes saved by five suggestions, and the processor time of each request."""
    times, complete = [], Draft.complete

    def timed(*args):
        before = time.thread_time()
        found = complete(*args)
        times.append(1000 * (time.thread_time() - before))
        return found

    Draft.complete = timed
    saved = count_keystrokes(opened(language), read_texts(path)).saved
    Draft.complete = complete
    return {
        "saved %": 100 * saved,
        "median ms": np.median(times),
        "p99 ms": np.percentile(times, 99),
    }


def measure_ghost(path, language):
    """Type with ghost text alone, taking it only when all of it is right, which costs one key.

    As with the list, that key stands for the space after the word too.
    """
    engine, total = opened(language).engine, Counter()
    for text, _ in read_texts(path):
        draft, taken_until = engine.open("", PLAIN), 0
        for word in list(COUNTED_WORD.finditer(text))[: WORDS_TYPED - total["words"]]:
            total.update(words=1, unaided=len(word[0]) + 1)
            if word.end() <= taken_until:
                continue
            total["aided"] += 1
            for offset in range(word.start(), word.end()):
                length = len(draft.document)
                draft.edit(length, length, text[length:offset])
                ghost = draft.continuation(offset)
                end = offset + len(ghost)
                is_whole = COUNTED_WORD.match("x" + text[end : end + 2])[0] == "x"
                is_right = bool(ghost) and is_whole and fold(text[offset:end]) == fold(ghost)
                total.update(asked=1, shown=bool(ghost), right=is_right, long=" " in ghost)
                if is_right:
                    taken_until = end
                    total["taken"] += 1
                    break
                total["aided"] += 1
        draft.close()
    return {
        "shown %": 100 * total["shown"] / total["asked"],
        "right %": 100 * total["right"] / total["shown"],
        "several words %": 100 * total["long"] / total["shown"],
        "saved %": 100 * (1 - total["aided"] / total["unaided"]),
        "paying for the space %": 100 * (1 - (total["aided"] + total["taken"]) / total["unaided"]),
    }


def measure_forgiving(path, language):
    """How often the meant word is listed, once the typed letters have left its spelling."""
    engine, reached = opened(language).engine, {"4 letters": [], "6 letters": [], "any": []}
    for text, start, end, right, _ in read_mistakes(path, 200).get("nonword", []):
        listed = {}
        for letters in range(1, end - start + 1):
            if not fold(right).startswith(fold(text[start : start + letters])):
                draft = engine.open(text[: start + letters], PLAIN)
                offers = draft.complete(start + letters)
                listed[letters] = fold(right) in [fold(offer.text) for offer in offers]
                draft.close()
        reached["4 letters"] += [listed[4]] if 4 in listed else []
        reached["6 letters"] += [listed[6]] if 6 in listed else []
        reached["any"] += [any(listed.values())] if listed else []
    return {f"{name} %": 100 * np.mean(found) for name, found in reached.items() if found}


MEASURES = {
    "list": (measure_list, "text/{}-*.txt"),
    "ghost": (measure_ghost, "text/{}-*.txt"),
    "forgiving": (measure_forgiving, "spelling/{}-*.jsonl"),
}


def show(name, figures):
    print(f"  {name:22}", *(f"{key} {value:6.2f}  " for key, value in figures.items()), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("measures", nargs="*", default=MEASURES)
    parser.add_argument("--language", action="append")
    args = parser.parse_args()
    for name in args.measures:
        measure, pattern = MEASURES[name]
        for language in args.language or ("en", "da", "sv"):
            print(name, language)
            rows = []
            for path in sorted(args.folder.glob(pattern.format(language))):
                if figures := measure(path, language):
                    rows.append(figures)
                    show(path.stem, figures)
            show("mean", {key: np.mean([r[key] for r in rows if key in r]) for key in rows[0]})


if __name__ == "__main__":
    main()
