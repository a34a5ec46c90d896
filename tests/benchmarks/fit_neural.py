"""Fit the few weights that join the neural model to the rest. It must be installed.

    python -m tests.benchmarks.fit_neural words TEXT...       advice.WEIGHTS
    python -m tests.benchmarks.fit_neural fixes ERRORS...     judging.WEIGHTS
    python -m tests.benchmarks.fit_neural bar ERRORS... TEXT...  judging.CONFIRMING_GAIN

Words are fitted on what follows the first 3,000 of each text, which are kept for measuring.
"""

import argparse
from pathlib import Path

import numpy as np

from foreword import Foreword
from foreword.neural import advice, excerpts, judging
from foreword.neural.installed import model_folder
from foreword.neural.link import NOW
from foreword.neural.service import shared_service
from foreword.settings import LONGEST_WAIT_MS
from foreword.spell.findings import MISSPELLING, WRONG_WORD
from foreword.text.tokens import fold
from foreword.training.evaluation import COUNTED_WORD, WORDS_TYPED, read_mistakes, read_texts
from tests.benchmarks.fit_prediction import FITTED_LETTERS, Recording, fit, keystrokes_saved

FITTED_WORDS = 3000
FITTED_ROWS = 500
CLEAN_CHARACTERS = 100_000
FIXES = 20


def record_words(path):
    """Type a text, and note the evidence before each of a word's first letters."""
    foreword = Foreword(learn=False, neural=True, neural_wait_ms=LONGEST_WAIT_MS)
    whole = "\n\n".join(text.text for text in read_texts(path))
    ends = [match.end() for match in COUNTED_WORD.finditer(whole)]
    cut = whole.index("\n", ends[WORDS_TYPED]) + 1
    blocks, queries, hidden, width = [], [], [], 0
    for text in whole[cut : ends[WORDS_TYPED + FITTED_WORDS]].split("\n\n"):
        draft = foreword.open("")
        for match in COUNTED_WORD.finditer(text):
            word = match[0]
            for letters in range(min(len(word), FITTED_LETTERS + 2)):
                end, cursor = len(draft.document), match.start() + letters
                draft.edit(end, end, text[end:cursor])
                place = draft.writing.place(cursor, foreword.engine.packs[0])
                if not place or not (adviser := place.completer.adviser):
                    break
                outlook, prefix = place.completer.outlook, fold(word[:letters])
                shortlist = outlook.slate(word[:letters], Proposer(adviser))
                blocks.append(adviser.evidence(prefix, shortlist).astype(np.float32))
                columns = {word: width + n for n, word in enumerate(shortlist.words)}
                rest = width + len(columns)
                queries.append((width, columns.get(fold(word), rest), letters, len(word)))
                hidden += [rest, columns.get(prefix, rest)]
                width = rest + 1
        draft.close()
    starts, rights, letters, lengths = np.array(queries).T
    evidence = np.hstack(blocks)
    return Recording(evidence, starts, rights, np.array(hidden), letters, lengths, advice.FEATURES)


class Proposer:
    """An adviser that adds its words to a slate, and leaves the probabilities alone."""

    def __init__(self, adviser):
        self.proposals = adviser.proposals

    def revise(self, prefix, slate):
        return slate


def fit_words(paths):
    recordings = [*map(record_words, paths)]
    weights, _ = fit(advice.WEIGHTS, recordings, 30)
    print({e: {name: round(value, 2) for name, value in w.items()} for e, w in weights.items()})
    print("keystrokes saved", [round(keystrokes_saved(weights, each), 3) for each in recordings])


def judged(service, draft, finding, words):
    passages = excerpts.passages(draft.document, finding, words)
    return service.judgement(passages, NOW).result() if len(passages) > 1 else None


def findings_of(foreword, path, kinds, code):
    """Yield the draft, the finding and the right word for each flagged row of some kinds."""
    rows = read_mistakes(path, FITTED_ROWS)
    for text, start, end, right, _ in (row for kind in kinds for row in rows.get(kind, ())):
        draft = foreword.open(text)
        for finding in draft.findings():
            if (finding.start, finding.end, finding.code) == (start, end, code):
                yield draft, finding, fold(right)
        draft.close()


def record_fixes(service, path):
    foreword, rows = Foreword(language="en-US", learn=False, suggestions=FIXES), []
    for draft, finding, right in findings_of(foreword, path, ["nonword", "merge"], MISSPELLING):
        fixes = judging.contenders(draft.fixes(finding))
        if right in (words := [fold(fix.text) for fix in fixes]):
            log_probs = judged(service, draft, finding, [fix.text for fix in fixes])
            if log_probs is not None:
                rows.append((judging.terms(fixes, log_probs), words.index(right)))
    return rows


def fit_fixes(service, paths):
    """Maximise the likelihood of the right fixes, by damped Newton steps."""
    files = [record_fixes(service, path) for path in paths]
    weights = np.eye(len(judging.WEIGHTS))[0]
    print("first before", first_right(files, weights))
    for _ in range(50):
        gradient, curvature = 0, np.eye(len(weights))
        for terms, right in (row for rows in files for row in rows):
            odds = np.exp(weights @ terms - (weights @ terms).max())
            spread = terms - (terms @ odds / odds.sum())[:, None]
            gradient += spread[:, right]
            curvature += spread * odds / odds.sum() @ spread.T
        weights += np.linalg.solve(curvature, gradient) / 4
    print(dict(zip(judging.WEIGHTS, weights.round(2).tolist(), strict=True)))
    print("first after", first_right(files, weights))


def first_right(files, weights):
    return [f"{sum((weights @ t).argmax() == at for t, at in rows)}/{len(rows)}" for rows in files]


def fit_bar(service, paths):
    """Show how many right findings, and how many false alarms, each bar lets stand."""
    foreword, right, false = Foreword(learn=False), [], []

    def note(gains, draft, finding):
        log_probs = judged(service, draft, finding, [finding.word, *finding.replacements])
        if log_probs is not None:
            gains.append(log_probs[1] - log_probs[0])

    for path in paths:
        if path.suffix == ".jsonl":
            for draft, found, meant in findings_of(
                foreword, path, ["realword", "split"], WRONG_WORD
            ):
                if fold(found.replacements[0]) == meant:
                    note(right, draft, found)
        else:
            draft = foreword.open(path.read_text("utf-8")[:CLEAN_CHARACTERS])
            for finding in (each for each in draft.findings() if each.code == WRONG_WORD):
                note(false, draft, finding)
    print(f"{len(right)} right findings, {len(false)} in clean text")
    for bar in range(-2, 6):
        print(bar, np.sum(np.array(right) > bar), np.sum(np.array(false) > bar))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("words", "fixes", "bar"))
    parser.add_argument("files", nargs="+", type=Path)
    args = parser.parse_args()
    service = shared_service(model_folder())
    if args.what == "words":
        fit_words(args.files)
    else:
        (fit_fixes if args.what == "fixes" else fit_bar)(service, args.files)


if __name__ == "__main__":
    main()
