"""Show a sentence's probability under a pack's n-gram model, word by word.

The order is the length of the longest n-gram that the model lists for the word and those before
it; below the model's own order, it has backed off.
"""

import argparse
import math

from foreword.cli.options import add_format_flag, add_settings_flags, open_foreword, print_json
from foreword.cli.tables import finite, print_table
from foreword.errors import ForewordError
from foreword.store.packs import load_pack
from foreword.text.tokens import END, START, UNKNOWN
from foreword.training.inspection import Scored, score, surprise
from foreword.training.reading import Text, sentences_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="one or more sentences")
    add_format_flag(parser)
    add_settings_flags(parser, ["language"])


def run(args: argparse.Namespace) -> int:
    pack = load_pack(open_foreword(args).settings.language)
    found = sentences_of([Text(" ".join(args.text))], pack.abbreviations)
    if not found:
        raise ForewordError("the text holds no words")
    for number, sentence in enumerate(found):
        scored = score(pack, [sentence])
        if args.format == "json":
            _print_rows(scored)
        else:
            print("\n" * bool(number), end="")
            _print_table(scored)
    return 0


def _print_rows(scored: list[Scored]) -> None:
    """Print a row for each token. The last one's running total is the sentence's."""
    total = 0.0
    for token, log_prob, order, known in [Scored(START, 0.0, 0, True), *scored]:
        total += log_prob / math.log(10)
        row = {"word": token, "probability": math.exp(log_prob), "order": order, "known": known}
        print_json(row | {"log10": finite(log_prob / math.log(10)), "total_log10": finite(total)})


def _print_table(scored: list[Scored]) -> None:
    rows: list[tuple[object, ...]] = [("word", "probability", "bits", "order"), (START, 1, "", "")]
    for token, log_prob, order, known in scored:
        name = token if known or token in (UNKNOWN, END) else f"{token} {UNKNOWN}"
        rows.append((name, _probability(log_prob), f"{abs(log_prob) / math.log(2):.2f}", order))
    total, mean = sum(one.log_prob for one in scored), surprise(scored)
    print_table([*rows, ("sentence", _probability(total), f"{abs(total) / math.log(2):.2f}", "")])
    if mean.impossible:
        print("Zero probability: the perplexity is infinite.")
    else:
        print(f"{abs(mean.bits):.2f} bits a word, perplexity {mean.perplexity:.2f}")


def _probability(log_prob: float) -> str:
    if -math.inf < log_prob < -700:  # Too small for a float, but not zero.
        return f"1e{log_prob / math.log(10):.0f}"
    return f"{math.exp(log_prob):.4g}"
