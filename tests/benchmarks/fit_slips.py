"""Fit the weights by which spell/slips.py tells slips from names, and print them.

    python -m tests.benchmarks.fit_slips EVALUATION_FOLDER

Names are the distinct unknown capitalised words of text/en-*.txt. Slips are the nonword errors
of spelling/en-*.jsonl, but for Birkbeck's, which come from spelling tests.
"""

import json
import sys
from pathlib import Path

import numpy as np

from foreword.api import Foreword
from foreword.spell.pairs import CommonPairs
from foreword.spell.slips import WEIGHTS, Slips
from foreword.text.tokens import WORD

# Errors in lower case are many, and stand in for those that open a sentence.
LOWER_CASE_WEIGHT = {"ewt": 0.3, "holbrook": 0.3, "peps": 0.3, "toefl": 0.0, "wikipedia": 0.0}


def examples(folder: Path, foreword: Foreword) -> dict[str, tuple[bool, float]]:
    """Return whether each folded word is a slip, and its weight in the fit."""
    found = {}
    speller = foreword.engine.speller(foreword.engine.packs[0])
    for path in sorted(folder.glob("text/en-*.txt")):
        for word in sorted(speller.unknown_among(WORD.findall(path.read_text("utf-8")))):
            if word.istitle() and len(word) > 2:
                found[word.lower()] = (False, 1.0)
    for name, lower_case_weight in LOWER_CASE_WEIGHT.items():
        for line in (folder / f"spelling/en-{name}.jsonl").read_text("utf-8").splitlines():
            row = json.loads(line)
            word = row["wrong"]
            weight = 1.0 if word.istitle() else lower_case_weight
            is_unknown = word.isalpha() and not speller.accepts(word.title())
            if row["kind"] == "nonword" and weight and is_unknown:
                found[word.lower()] = (True, weight)
    return found


def main() -> None:
    foreword = Foreword(language="en", learn=False)
    pack = foreword.engine.packs[0]
    slips = Slips(pack, CommonPairs(pack))
    found = examples(Path(sys.argv[1]), foreword)
    rows = np.array([[f.get(name, 0) for name in WEIGHTS] for f in map(slips.features, found)])
    labels, weights = np.array(list(found.values())).T
    fitted = np.zeros(len(WEIGHTS))
    for _ in range(25):  # Newton's method, with a unit ridge.
        chances = 1 / (1 + np.exp(-rows @ fitted))
        curvature = (rows.T * (weights * chances * (1 - chances))) @ rows + np.eye(len(fitted))
        fitted += np.linalg.solve(curvature, rows.T @ (weights * (labels - chances)) - fitted)
    print(json.dumps(dict(zip(WEIGHTS, fitted.round(2).tolist(), strict=True)), indent=4))


if __name__ == "__main__":
    main()
