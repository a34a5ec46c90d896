"""Recognise other toolkits' models and counts, and fit their words to our tokens."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from foreword.errors import ForewordError
from foreword.text.tokens import END, NUMBER, START, UNKNOWN, WORD, fold, normal, tokens
from foreword.training.backoff import BackoffModel
from foreword.training.count_tables import is_count_table
from foreword.training.inputs import inner_name, read_head

MARKS = {"<S>": START, "</S>": END, "<UNK>": UNKNOWN}

_KINDS_BY_ENDING = {".arpa": "arpa", ".counts": "counts"}


def kind_of(files: Sequence[Path]) -> str:
    """Return what all the files hold: "text", "counts" or "arpa"."""
    examples = {_kind(file): file for file in files}
    if len(examples) > 1:
        found = ", ".join(f"{file} holds {kind}" for kind, file in examples.items())
        raise ForewordError(f"{found}; train on one kind at a time, or say which with --input")
    return next(iter(examples))


def require_text(files: Sequence[Path]) -> None:
    """Raise if one of `files` holds counts or a model, where only prose can be used."""
    for file in files:
        if (kind := _kind(file)) != "text":
            raise ForewordError(f"{file}: holds {kind}, where running text is needed")


def _kind(file: Path) -> str:
    if kind := _KINDS_BY_ENDING.get(Path(inner_name(file)).suffix.lower()):
        return kind
    if "\\data\\" in read_head(file).splitlines():
        return "arpa"
    return "counts" if is_count_table(file) else "text"


def own_token(word: str) -> str:
    """Return the token that a word of another tokenizer would be in our text, its case kept.

    What we would split or skip stays as it is: it takes its probability, but is never offered.
    """
    if WORD.fullmatch(word):
        return normal(word)
    if not word.isprintable() or word.split() != [word]:
        return UNKNOWN
    is_number = [token.key for token in tokens(word)] == [NUMBER]
    return NUMBER if is_number else MARKS.get(word, word)


def adopt(model: BackoffModel) -> tuple[BackoffModel, dict[str, float]]:
    """Return the model over our folded tokens, and the probability of each cased form."""
    forms = [own_token(word) for word in model.words]
    spellings = dict(zip(forms, np.exp(model.levels[0].log_probs).tolist(), strict=True))
    names = dict(zip(model.words, map(fold, forms), strict=True))
    # Left alone if it can be, so that it scores exactly as it did where it was made.
    is_ours = all(word == name for word, name in names.items())
    return model if is_ours else model.renamed(names), spellings
