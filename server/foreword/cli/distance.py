"""Show how many edits turn one word into another, and which.

Levenshtein's edits insert, delete or substitute a letter. Damerau's also transpose two. The
keyboard metric is Damerau's, with half the cost for substituting a neighbouring key.
"""

import argparse
import unicodedata

from foreword.cli.options import add_format_flag, add_settings_flags, open_foreword, print_json
from foreword.cli.tables import print_table
from foreword.errors import ForewordError
from foreword.store.packs import load_pack
from foreword.text.alignment import Alignment, Cost, align
from foreword.text.keyboard import neighbouring_keys

_SIGNS = {"keep": "=", "substitute": "s", "delete": "d", "insert": "i", "transpose": "t"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="A")
    parser.add_argument("target", metavar="B")
    parser.add_argument(
        "--metric",
        choices=("levenshtein", "damerau", "keyboard"),
        default="levenshtein",
        help="which edits there are, and their costs (default: levenshtein)",
    )
    parser.add_argument(
        "--table", action="store_true", help="show the Wagner-Fischer table and its cheapest path"
    )
    add_format_flag(parser)
    add_settings_flags(parser, ["language"])


def run(args: argparse.Namespace) -> int:
    source, target = (unicodedata.normalize("NFC", text) for text in (args.source, args.target))
    if args.metric == "keyboard":
        alignment = align(source, target, transpose=True, substitution=_key_cost(args))
    else:
        alignment = align(source, target, transpose=args.metric == "damerau")
    if args.format == "json":
        row = {
            "distance": alignment.distance,
            "steps": [step._asdict() for step in alignment.steps],
        }
        print_json(row | ({"table": alignment.table, "path": alignment.path} if args.table else {}))
        return 0
    print(f"{alignment.distance:g}")
    columns = [
        (step.source or "-", step.target or "-", _SIGNS[step.kind]) for step in alignment.steps
    ]
    print_table(zip(*columns, strict=True), left=len(columns))
    if args.table:
        print()
        _print_wagner_fischer(source, target, alignment)
    return 0


def _key_cost(args: argparse.Namespace) -> Cost:
    language = load_pack(open_foreword(args).settings.language).language
    if not language.keyboard:
        raise ForewordError(f"the pack for {language.tag} describes no keyboard")
    pairs = neighbouring_keys(language.keyboard)
    return lambda old, new: 0.5 if (old.lower(), new.lower()) in pairs else 1


def _print_wagner_fischer(source: str, target: str, alignment: Alignment) -> None:
    path = set(alignment.path)
    rows = [["", "", *(f"{letter} " for letter in target)]]
    for i, (letter, costs) in enumerate(zip(["", *source], alignment.table, strict=True)):
        cells = (f"[{cost:g}]" if (i, j) in path else f"{cost:g} " for j, cost in enumerate(costs))
        rows.append([letter, *cells])
    print_table(rows)
