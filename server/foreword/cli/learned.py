"""Show, export or remove what Foreword has learned from you."""

import argparse
import re
from collections.abc import Iterable
from itertools import pairwise

from foreword.cli.numbers import between
from foreword.cli.options import add_format_flag, print_json, warn
from foreword.cli.terminal import inert
from foreword.engine.learning import Habit
from foreword.errors import ForewordError
from foreword.store.learned import LearnedStore
from foreword.text.tokens import fold


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="show the words, phrases and fixes, strongest first")
    listing.add_argument(
        "--limit", type=between(0, 10**9), metavar="N", help="show only the N strongest"
    )
    add_format_flag(listing)
    forget = actions.add_parser("forget", help="wipe words or phrases, and all that contains them")
    forget.add_argument("texts", nargs="+", metavar="TEXT", help="a word, or a phrase in quotes")
    export = actions.add_parser("export", help="print everything as JSON, one object a line")
    export.set_defaults(format="json", limit=None)
    actions.add_parser("clear", help="wipe everything")


def run(args: argparse.Namespace) -> int:
    store = LearnedStore(warn)
    if args.action in ("list", "export"):
        for habit, weight in store.totals().most_common(args.limit):
            _show(habit, weight, args.format)
        return 0
    if args.action == "clear":
        count = store.forget(lambda habit: True)
    else:
        traces = {trace for text in args.texts for trace in _forgotten_traces(text)}
        count = store.forget(lambda habit: not traces.isdisjoint(_traces(habit)))
    print(f"Entries forgotten: {count}.")
    for copy in store.damaged_copies():
        warn(f"{copy} is a damaged store that may still hold the text; delete it if you wish")
    return 0


def _show(habit: Habit, weight: float, format: str) -> None:
    is_fix = habit.kind == "fix"
    text = " ".join(habit.words[is_fix:])
    if format == "json":
        detail = {"typo": habit.words[0]} if is_fix else {"language": habit.language}
        print_json({"kind": habit.kind, **detail, "text": text, "weight": round(weight, 4)})
    else:
        shown = f"{habit.words[0]} -> {text}" if is_fix else text
        print(inert(f"{weight:8.2f}  {habit.language or habit.kind:5}  {shown}"))


def _forgotten_traces(text: str) -> list[tuple[str, ...]]:
    """A word is known by itself, and a phrase by any two of its words in a row."""
    words = _bare(text.split())
    if not words:
        raise ForewordError(f"{text!r} holds no word to forget")
    return list(pairwise(words)) or [(words[0],)]


def _traces(habit: Habit) -> list[tuple[str, ...]]:
    words = _bare(habit.words)
    return [*zip(words), *pairwise(words)]


def _bare(words: Iterable[str]) -> list[str]:
    """Return the words folded and cut at hyphens, without punctuation and possessive endings."""
    pieces = re.findall(r"\w+(?:'\w+)*", fold(" ".join(words)))
    return [piece.removesuffix("'s") for piece in pieces]
