"""Fit the weights that find compounds written apart, and show what each bar would cost.

Usage: python tests/benchmarks/fit_joins.py EVAL_FOLDER [--misses]

Right pairs come from `text/`. Wrong ones are the real splits in `spelling/`, and compounds of
`text/` cut at their last joint. The real splits are also scored by a fit that leaves them out.
"""

import sys
from pathlib import Path

import numpy as np

from foreword.api import Foreword
from foreword.spell.joins import Joins
from foreword.spell.reading import Reading
from foreword.text.tokens import WORD
from foreword.training.evaluation import read_mistakes

REAL_WEIGHT, MADE_WEIGHT = 4, 0.15


def pairs_at(joins, pack, cases):
    """The pairs that start where each (text, start) says."""
    pairs = joins.pairs(Reading(pack, [text for text, _ in cases]))
    return [pair for pair in pairs if pair.start == cases[pair.text][1]]


def cut_compounds(speller, lines):
    for line in lines:
        for match in WORD.finditer(line):
            parts = len(match[0]) > 8 and speller.pack.compounds.split(match[0])
            if parts and min(map(len, parts)) > 2:
                joint = match.end() - len(parts[-1])
                yield f"{line[:joint]} {line[joint:]}", match.start()


def fit(sets):
    """Logistic regression by Newton's method, over (features, label, weight) sets."""
    x = np.vstack([features for features, _, _ in sets])
    y, weights = (np.concatenate([np.full(len(s[0]), s[n]) for s in sets]) for n in (1, 2))
    beta = np.zeros(x.shape[1])
    for _ in range(30):
        p = 1 / (1 + np.exp(-x @ beta))
        curvature = (x.T * (weights * p * (1 - p))) @ x + np.eye(len(beta))
        beta += np.linalg.solve(curvature, x.T @ (weights * (y - p)) - beta)
    return beta


def main(folder):
    made, real, reports = [], [], []
    for tag in ("da", "sv"):
        engine = Foreword(language=tag, learn=False).engine
        pack = engine.packs[0]
        speller = engine.speller(pack)
        joins = Joins(speller)
        for path in sorted(folder.glob(f"*/{tag}-*")):
            if path.suffix == ".txt":
                lines = path.read_text("utf-8").splitlines()
                pairs, total = (
                    joins.pairs(Reading(pack, lines)),
                    len(WORD.findall(" ".join(lines))) / 1000,
                )
                cut = joins.features(pairs_at(joins, pack, list(cut_compounds(speller, lines))))
                made.append((np.column_stack(list(cut.values())), 1, MADE_WEIGHT))
            elif path.suffix == ".jsonl":
                rows = read_mistakes(path)["split"]
                pairs, total = (
                    pairs_at(joins, pack, [(r.text, r.start) for r in rows]),
                    len(rows) / 100,
                )
            else:
                continue
            pairs = [pair for pair in pairs if joins.joined(pair.first, pair.second)]
            features = joins.features(pairs)
            table = np.column_stack(list(features.values()))
            is_real = path.suffix == ".jsonl"
            (real if is_real else made).append((table, is_real, REAL_WEIGHT if is_real else 1))
            reports.append((path.name, pairs, table, total))
    bars = np.arange(-1, 3.5, 0.5)
    for title, beta in (("without the real splits", fit(made)), ("with them", fit(made + real))):
        print(f"Fitted {title}: alarms a thousand words, or % found, at bars", bars)
        for name, _, table, total in reports:
            print(f"{name:24}", *(f"{(table @ beta > bar).sum() / total:6.1f}" for bar in bars))
    print({name: round(float(weight), 2) for name, weight in zip(features, beta, strict=True)})
    for name, pairs, table, _ in reports if "--misses" in sys.argv else ():
        ranked = sorted(zip(table @ beta, pairs, strict=True), reverse=name.endswith(".txt"))
        print(name, ", ".join(f"{p.first} {p.second} {score:.1f}" for score, p in ranked[:35]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
