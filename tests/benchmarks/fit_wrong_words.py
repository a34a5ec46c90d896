"""Fit the weights that tell wrong words, split words and words run together from right ones.

    python -m tests.benchmarks.fit_wrong_words --errors ROWS.jsonl... --clean TEXT.txt...

A logistic regression: the rows' right fixes against every change that is considered in the clean
texts, or for the rows' sound words. Without the latter, a few misspellings would cast doubt on all
their neighbours. Each kind of change then has its bias moved, to allow it its share of the false
alarms.
"""

import argparse
import sys
from collections import defaultdict
from itertools import chain
from pathlib import Path

import numpy as np

from foreword import Foreword
from foreword.formats import find_format
from foreword.formats.document import Document
from foreword.spell.reading import Reading
from foreword.spell.wrong_words import WEIGHTS
from foreword.text.tokens import fold
from foreword.training.evaluation import COUNTED_WORD, read_mistakes, read_texts

# Each kind of row, in the order of the biases, and its false alarms per 1,000 words.
KINDS = {"realword": 0.5, "split": 0.12, "merge": 0.07}


def paragraphs(text):
    document = Document(text.text, find_format(text.name, None))
    return [document.prose(index).text for index in range(len(document.paragraphs))]


def matrix(doubts):
    nothing = np.zeros(len(doubts.changes.at))
    return np.array([doubts.terms.get(name, nothing) for name in WEIGHTS], float).T


def right_changes(detector, pack, mistakes):
    """Return the terms of the changes that mend their row."""
    reading = Reading(pack, [mistake.text for mistake in mistakes])
    doubts, is_right = detector.doubts(reading), []
    for at, after, *ids in zip(*doubts.changes[:4], strict=True):
        number, *span = reading.span(at, after)
        _, start, end, right, _ = mistakes[number]
        meant = " ".join(pack.vocabulary.token(id) for id in ids if id >= 0)
        is_right.append(span == [start, end] and meant == fold(right))
    return matrix(doubts)[is_right]


def needless_changes(detector, pack, path):
    """Return the terms of the changes that touch none of the errors in their row's text."""
    errors = defaultdict(list)
    for mistake in chain(*read_mistakes(path, sys.maxsize).values()):
        errors[mistake.text].append(mistake)
    reading = Reading(pack, list(errors))
    doubts = detector.doubts(reading)
    is_needless = [
        all(error.end <= start or end <= error.start for error in errors[reading.texts[number]])
        for number, start, end in map(reading.span, *doubts.changes[:2])
    ]
    return matrix(doubts)[is_needless]


def logistic(right, wrong):
    terms = np.concatenate([right, wrong])
    labels = np.arange(len(terms)) < len(right)
    weights = np.zeros(terms.shape[1])
    for _ in range(20):
        odds = 1 / (1 + np.exp(-(terms @ weights).clip(-30, 30)))
        curvature = terms.T * (odds * (1 - odds)) @ terms + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, terms.T @ (odds - labels) + weights)
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", nargs="+", type=Path, required=True)
    parser.add_argument("--clean", nargs="+", type=Path, required=True)
    parser.add_argument("--language", default="en")
    args = parser.parse_args()
    engine = Foreword(language=args.language, learn=False).engine
    pack = engine.packs[0]
    detector = engine.wrong_words(pack)
    texts = [text for path in args.clean for text in read_texts(path)]
    words = sum(len(COUNTED_WORD.findall(text.text)) for text in texts)
    clean = Reading(pack, [paragraph for text in texts for paragraph in paragraphs(text)])
    wrong = matrix(detector.doubts(clean))
    rows = {
        f"{kind} in {path.stem}": mistakes
        for path in args.errors
        for kind, mistakes in read_mistakes(path).items()
        if kind in KINDS
    }
    right = {name: right_changes(detector, pack, mistakes) for name, mistakes in rows.items()}
    needless = [needless_changes(detector, pack, path) for path in args.errors]
    weights = logistic(np.concatenate([*right.values()]), np.concatenate([wrong, *needless]))
    for name in ("apostrophe", "apostrophe_odds"):
        weights[[*WEIGHTS].index(name)] = WEIGHTS[name]
    for bias, alarms in enumerate(KINDS.values()):
        scores = wrong[wrong[:, bias] > 0] @ weights
        weights[bias] -= np.sort(scores)[-round(alarms * words / 1000)]
    for name, terms in right.items():
        considered, found = len(terms), (terms @ weights > 0).sum()
        print(f"{name}: {len(rows[name])} rows, {considered=}, {found} over the bar")
    for path, terms in zip(args.errors, needless, strict=True):
        print(f"sound words in {path.stem}: {(terms @ weights > 0).sum()} over the bar")
    print(dict(zip(WEIGHTS, weights.round(2).tolist(), strict=True)))


if __name__ == "__main__":
    main()
