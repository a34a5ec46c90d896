"""Show the likeliest next words of a text, with their probabilities.

If the text ends in the middle of a word, that word is completed instead:

  foreword predict "Thank you very"
  foreword predict "Thank you very mu"
"""

import argparse
import sys

import numpy as np
from numpy.typing import NDArray

from foreword.cli.options import (
    WORD_SETTINGS,
    add_format_flag,
    add_settings_flags,
    open_foreword,
    print_json,
    warn_of_problems,
)
from foreword.cli.tables import print_table
from foreword.engine import Engine
from foreword.model.pack import Pack
from foreword.text.tokens import END, START, is_word, tokens

_BAR_WIDTH = 30


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT")
    parser.add_argument(
        "--pack-only",
        action="store_true",
        help="show the n-gram model's own distribution, marks such as </s> included, "
        "leaving out the document, learned text and word vectors",
    )
    add_format_flag(parser)
    add_settings_flags(parser, (*WORD_SETTINGS, "abbreviations", "learn", "neural"))


def run(args: argparse.Namespace) -> int:
    foreword = open_foreword(args)
    engine = foreword.engine
    text = args.text.encode(errors="replace").decode()
    if _ends_in_whole_word(text, engine):
        text += " "
    if args.pack_only:
        rows = _by_pack(text, engine)
    else:
        rows = [(offer.text.strip(), offer.probability) for offer in foreword.predict(text)]
    warn_of_problems(foreword)
    if args.format == "json":
        for word, probability in rows:
            print_json({"word": word, "probability": probability})
    else:
        block = "█" if sys.stdout.encoding.lower().startswith("utf") else "#"
        longest = max((probability for _, probability in rows), default=0) or 1
        bars = [(word, f"{p:6.1%}", block * round(_BAR_WIDTH * p / longest)) for word, p in rows]
        print_table(bars, left=3)
    return 0


def _by_pack(text: str, engine: Engine) -> list[tuple[str, float]]:
    pack = engine.packs[0]
    vocabulary = pack.vocabulary
    rows: list[tuple[str, float]] = []
    prefix, start, probabilities = _distribution(text, pack)
    for place in np.argsort(-probabilities, kind="stable").tolist():
        word = vocabulary.spelling(start + place)
        if not probabilities[place] or len(rows) == engine.settings.suggestions:
            break
        if word != START and (not is_word(word) or engine.speller(pack).may_offer(word)):
            rows.append(
                (word, float(probabilities[place] / (probabilities.sum() if prefix else 1)))
            )
    return rows


def _ends_in_whole_word(text: str, engine: Engine) -> bool:
    """Tell whether the last letters are likelier a word than the start of a longer one."""
    for pack in engine.packs:
        prefix, _, probabilities = _distribution(text, pack)
        if not prefix or prefix in engine.settings.abbreviations:
            return False
        if probabilities.any():
            return prefix in pack.vocabulary and probabilities[0] > probabilities[1:].sum()
    return False


def _distribution(text: str, pack: Pack) -> tuple[str, int, NDArray[np.float32]]:
    """Return the last word if it may be unfinished, the first id that starts so, and the
    probabilities from that id on."""
    found = tokens(text, pack.abbreviations)
    is_open = found and found[-1].end == len(text) and is_word(found[-1].key)
    prefix = found.pop().key if is_open else ""
    history = [START]
    for token in found:
        history = [START] if token.key == END else [*history[-pack.ngrams.order :], token.key]
    start, stop = pack.vocabulary.prefix_range(prefix)
    return (
        prefix,
        start,
        pack.ngrams.distribution(pack.vocabulary.ids(history).tolist(), start, stop),
    )
