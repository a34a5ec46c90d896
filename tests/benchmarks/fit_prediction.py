"""Fit the weights of the prediction mixture, and show what each kind of evidence is worth.

    python tests/benchmarks/fit_prediction.py TEXT_FOLDER [--write] [--ablate]

The folder holds files named `<language>-<name>.txt`, with a blank line between documents. The
first 3,000 words of each are kept for measuring, and the weights are fitted on what follows.
The evidence for every keystroke is recorded once, so that fitting needs no typing.
"""

import argparse
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from foreword.api import Foreword
from foreword.formats import find_format
from foreword.model.mixture import EVERY_EXPERT, Mixture
from foreword.predict import weights as weights_module
from foreword.predict.outlook import FEATURES
from foreword.text.tokens import START, fold, is_word, sentences
from foreword.training.evaluation import COUNTED_WORD, WORDS_TYPED, read_texts

FITTED_WORDS = 2500
FITTED_LETTERS = 3
SUGGESTIONS = 5
# Each ablation drops these features, and the experts named after them.
ABLATIONS = {
    "word vectors": ["fit"],
    "the document's phrases": ["after1", "after2"],
    "inflections of recent words": ["stem"],
    "all of the document": ["used", "stem", "after1", "after2"],
    "case": ["capital", "lower"],
    "adapting to the text": ["repeats"],
    "all but the pack's n-grams": [
        name
        for name in FEATURES
        if name not in ("ngram", "frequency", "peak") and "rest" not in name
    ],
}


@dataclass
class Recording:
    """The evidence for many queries side by side, and for each query where it is and what for."""

    evidence: np.ndarray
    starts: np.ndarray
    rights: np.ndarray  # The column of the word that came, or of the rest.
    hidden: np.ndarray  # Columns that are never shown: the rest, and the typed letters themselves.
    letters: np.ndarray
    word_lengths: np.ndarray
    features: tuple = FEATURES  # The names of the evidence's rows.


def record(texts, language, most_words, earlier=""):
    """Type the documents, noting the evidence before each of a word's first letters.

    If there is `earlier` text, that is learned first, and then each line as it is finished.
    """
    foreword = Foreword(language=language, languages=[language], learn=False)
    engine = foreword.engine
    blocks, queries, hidden, width, words = [], [], [], 0, 0
    learn(engine.habits, language, earlier)
    for text in texts:
        draft = engine.open("", find_format(None, None))
        pack, learned = engine.packs[0], 0
        for match in list(COUNTED_WORD.finditer(text))[: most_words - words]:
            words += 1
            start, word = match.start(), match[0]
            draft.edit(len(draft.document), len(draft.document), text[len(draft.document) : start])
            if words % 50 == 0:
                for _ in draft.analyse():
                    pass
            if earlier and (line_start := text.rfind("\n", 0, start) + 1) > learned:
                learn(engine.habits, language, text[learned:line_start])
                learned = line_start
            draft.edit(start, start, word[0])
            places = [draft.writing.place(start + letters, pack) for letters in (1, 0)]
            draft.edit(start, start + 1, "")
            places[1] = draft.writing.place(start, pack)
            for letters in range(len(word) if all(places) else 0):
                outlook = places[not letters].completer.outlook
                shortlist = outlook.shortlist(prefix := fold(word[:letters]))
                evidence = outlook.evidence(word[:letters], shortlist)
                columns = {word: width + n for n, word in enumerate(shortlist)}
                rest = width + len(shortlist)
                blocks.append(evidence.astype(np.float32))
                queries.append((width, columns.get(fold(word), rest), letters, len(word)))
                hidden += [rest, columns.get(prefix, rest)]
                width = rest + 1
                likelier = evidence[FEATURES.index("ngram")]
                rank = np.count_nonzero(likelier > likelier[queries[-1][1] - width])
                if letters >= FITTED_LETTERS and fold(word) in columns and rank < SUGGESTIONS:
                    break
        if earlier:
            learn(engine.habits, language, text[learned:])
        draft.close()
    starts, rights, letters, lengths = np.array(queries).T
    return Recording(np.hstack(blocks), starts, rights, np.array(hidden), letters, lengths)


def learn(habits, language, text):
    for sentence in sentences(text):
        row = [START, *map(fold, sentence)]
        for end in (end for end in range(1, len(row)) if is_word(row[end])):
            for start in range(max(end - 2, 0), end + 1):
                habits.add(language, tuple(row[start : end + 1]))


def record_file(path):
    """Return a file's recording for measuring, and those for fitting: without habits and with."""
    language = path.name.partition("-")[0]
    texts = [text.text for text in read_texts(path)]
    whole = "\n\n".join(texts)
    ends = [match.end() for match in COUNTED_WORD.finditer(whole)]
    measured = record(texts, language, WORDS_TYPED)
    if len(ends) < WORDS_TYPED + FITTED_WORDS:
        return measured, []
    cut = whole.index("\n", ends[WORDS_TYPED])
    later = whole[cut:].split("\n\n")
    with_habits = record(later, language, FITTED_WORDS // 3, earlier=whole[:cut])
    return measured, [record(later, language, FITTED_WORDS), with_habits]


def scores_of(weights, recording):
    """Return each expert's score for each column, and each query's sum."""
    matrix = Mixture(weights, recording.features).matrix.astype(np.float32)
    scores = np.exp(np.clip(matrix @ recording.evidence, -60, 60))
    return scores, np.add.reduceat(scores.sum(axis=0), recording.starts)


def losses_and_gradients(weights, recording):
    """Return, for each early keystroke, its log loss and that loss's gradient by each weight."""
    scores, totals = scores_of(weights, recording)
    rights = scores[:, recording.rights]
    losses = np.log(totals / rights.sum(axis=0))
    scores /= totals.repeat(np.diff(recording.starts, append=scores.shape[1]))
    scores[:, recording.rights] -= rights / rights.sum(axis=0)
    shares = dict(zip((name for name in weights if name != EVERY_EXPERT), scores, strict=True))
    shares[EVERY_EXPERT] = scores.sum(axis=0)
    rows = dict(zip(recording.features, recording.evidence, strict=True))
    gradients = [
        np.add.reduceat(shares[expert] * rows[name], recording.starts)
        for expert in weights
        for name in weights[expert]
    ]
    early = recording.letters <= FITTED_LETTERS
    return losses[early], np.array(gradients, float)[:, early]


def fit(weights, recordings, steps):
    """Minimise the log loss by Newton steps, with the gradients' scatter for a Hessian."""

    def weighed(values):
        remaining = iter(values.tolist())
        return {expert: {name: next(remaining) for name in weights[expert]} for expert in weights}

    def measure(values):
        parts = [losses_and_gradients(weighed(values), recording) for recording in recordings]
        return np.hstack([p[0] for p in parts]).mean(), np.hstack([p[1] for p in parts])

    values = np.array([value for expert in weights.values() for value in expert.values()])
    loss, gradients = measure(values)
    damping = 10.0
    for _ in range(steps):
        curvature = gradients @ gradients.T + damping * np.eye(len(values))
        tried = values - np.linalg.solve(curvature, gradients.sum(axis=1))
        new_loss, new_gradients = measure(tried)
        if not new_loss < loss:
            damping *= 10
            continue
        gain, values, loss, gradients = loss - new_loss, tried, new_loss, new_gradients
        damping = max(damping / 3, 1)
        if gain < 1e-4:
            break
    return weighed(values), loss


def keystrokes_saved(weights, recording):
    """Return the share saved, as if every word on a shortlist could be offered."""
    scores = scores_of(weights, recording)[0].sum(axis=0)
    scores[recording.hidden] = 0
    rights = scores[recording.rights]
    better = scores > rights.repeat(np.diff(recording.starts, append=len(scores)))
    shown = (np.add.reduceat(better, recording.starts, dtype=int) < SUGGESTIONS) & (rights > 0)
    firsts = np.flatnonzero(recording.letters == 0)
    lasts = np.append(firsts[1:], len(shown)) - 1
    needed = np.where(shown, recording.letters, recording.word_lengths)
    needed[lasts] = np.minimum(needed[lasts], recording.letters[lasts] + 1)
    aided = np.minimum.reduceat(needed, firsts) + 1
    return 1 - aided.sum() / (recording.word_lengths[firsts] + 1).sum()


def report(name, weights, loss, measured):
    saved = {}
    for path, recording in measured.items():
        saved.setdefault(path.name[:2], []).append(100 * keystrokes_saved(weights, recording))
    cells = " | ".join(f"{language} {np.mean(shares):.2f}" for language, shares in saved.items())
    print(f"| {name} | {loss:.4f} | {cells} |", flush=True)


def without(weights, features):
    return {
        expert: {name: value for name, value in weights[expert].items() if name not in features}
        for expert in weights
        if expert not in features
    }


def write(weights):
    rounded = {e: {name: round(value, 2) for name, value in w.items()} for e, w in weights.items()}
    path = Path(weights_module.__file__)
    head = path.read_text("utf-8").partition("WEIGHTS =")[0]
    path.write_text(f"{head}WEIGHTS = {rounded}\n", "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", path], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("texts", type=Path)
    parser.add_argument("--write", action="store_true", help="save the weights in the source")
    parser.add_argument("--ablate", action="store_true", help="fit again without each evidence")
    args = parser.parse_args()
    recorded = {path: record_file(path) for path in sorted(args.texts.glob("*.txt"))}
    measured = {path: both[0] for path, both in recorded.items()}
    fitted = [recording for both in recorded.values() for recording in both[1]]
    weights, loss = fit(weights_module.WEIGHTS, fitted, 30)
    report("everything", weights, loss, measured)
    if args.write:
        write(weights)
    for name, features in ABLATIONS.items() if args.ablate else ():
        report(f"without {name}", *fit(without(weights, features), fitted, 6), measured)


if __name__ == "__main__":
    main()
