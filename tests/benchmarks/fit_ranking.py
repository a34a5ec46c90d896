"""Fit the weights that rank fixes, and show what each term is worth.

    python -m tests.benchmarks.fit_ranking EVAL/spelling/en-*.jsonl --language en-US [--ablate]

The weights maximise the likelihood of the right fix, with each file counting the same. Accuracy
is also given with each file left out of the fit, and counts a row whether it is flagged or not.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import numpy as np

from foreword import Foreword
from foreword.spell.ranking import WEIGHTS, Typo
from foreword.text.keyboard import neighbouring_keys
from foreword.text.tokens import WORD, fold, normal
from foreword.training.evaluation import Mistake, read_mistakes

MOST_ROWS = 1500
SLIPS = 500
POOL = 92
PULL = 3e-5  # Towards zero, for the terms that few rows speak of.


def nonwords(path):
    kinds = read_mistakes(path, MOST_ROWS)
    return kinds["nonword"] + kinds.get("merge", [])


def key_slips(path, speller):
    """Return errors made by hitting the next key in a clean text. Lists of misspellings hold
    few of these, since proofreading and spelling tests leave them out."""
    chance, keys = random.Random(0), sorted(neighbouring_keys(speller.pack.language.keyboard))
    mistakes = []
    for line in path.read_text("utf-8").splitlines():
        if words := [word for word in WORD.finditer(line) if len(word[0]) > 2]:
            word = chance.choice(words)
            at = chance.randrange(*word.span())
            hit = chance.choice([other for key, other in keys if key == line[at]] or [line[at]])
            text = line[:at] + hit + line[at + 1 :]
            if speller.accepts(word[0]) and not speller.accepts(text[slice(*word.span())]):
                mistakes.append(Mistake(text, *word.span(), word[0]))
    return mistakes[:SLIPS]


def record(corrector, mistakes, names):
    """Return the terms of each row's fixes, which places hold one, and which is right (or -1)."""
    terms = np.zeros((len(mistakes), POOL, len(names)), np.float32)
    filled = np.zeros(terms.shape[:2], bool)
    right = np.full(len(mistakes), -1)
    for row, (text, start, end, meant, _) in enumerate(mistakes):
        counts = Counter(map(fold, WORD.findall(text)))
        typo = Typo(normal(text[start:end]), text[:start], text[end:], counts)
        if weighed := corrector.terms(typo):
            pool, found = weighed
            words = pool.words[:POOL]
            terms[row, : len(words)] = np.array([found[name][:POOL] for name in names]).T
            filled[row, : len(words)] = [spelled != typo.word for spelled in pool.spellings[:POOL]]
            if fold(meant) in words and filled[row, words.index(fold(meant))]:
                right[row] = words.index(fold(meant))
    return terms, filled, right


def fit(files, used):
    """Newton's method on the multinomial log loss."""
    terms, filled, right = (np.concatenate([f[n][f[2] >= 0] for f in files]) for n in range(3))
    share = np.concatenate([np.full((f[2] >= 0).sum(), 1 / len(f[2])) for f in files]) / len(files)
    terms = terms[..., used] - terms[np.arange(len(right)), right][:, None, used]
    weights = np.array([*WEIGHTS.values()], np.float32)[used] / 2
    for _ in range(10):
        scores = np.where(filled, terms @ weights, -np.inf)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        odds /= odds.sum(1, keepdims=True)
        mean = np.einsum("rf,rft->rt", odds, terms)
        spread = (terms - mean[:, None]) * np.sqrt(odds * share[:, None], dtype="f4")[..., None]
        spread = spread.reshape(-1, len(weights))
        curvature = spread.T @ spread + PULL * np.eye(len(weights))
        step = np.linalg.solve(curvature, share @ mean + PULL * weights)
        weights -= step / (1 + np.sqrt(step @ curvature @ step))  # Damped, or it overshoots.
    full = np.zeros(len(used))
    full[used] = weights
    return full


def accuracy(file, weights):
    terms, filled, right = file
    return 100 * np.mean(np.where(filled, terms @ weights, -np.inf).argmax(1) == right)


def show(label, figures):
    print(f"{label:26}" + "".join(f"{figure:7.1f}" for figure in [*figures, np.mean(figures)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="+", type=Path, help="errors, or a .txt to make key slips in"
    )
    parser.add_argument("--language", default="en-US")
    parser.add_argument("--ablate", action="store_true", help="refit without each term")
    args = parser.parse_args()
    engine = Foreword(language=args.language, learn=False).engine
    corrector, names = engine.corrector(engine.packs[0]), list(WEIGHTS)
    speller = engine.speller(engine.packs[0])
    rows = [key_slips(f, speller) if f.suffix == ".txt" else nonwords(f) for f in args.files]
    files = [record(corrector, mistakes, names) for mistakes in rows]
    everything = np.ones(len(names), bool)
    weights = fit(files, everything)
    print({name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)})
    print(" " * 26 + "".join(f"{file.stem[3:9]:>7}" for file in args.files) + "   mean")
    show("among the candidates", [100 * np.mean(right >= 0) for _, _, right in files])
    show("first", [accuracy(file, weights) for file in files])
    if len(files) > 1:
        rest = ([other for other in files if other is not file] for file in files)
        show(
            "first, left out",
            [accuracy(f, fit(r, everything)) for f, r in zip(files, rest, strict=True)],
        )
    for name in names if args.ablate else ():
        without = fit(files, np.array(names) != name)
        show(f"without {name}", [accuracy(file, without) for file in files])


if __name__ == "__main__":
    main()
