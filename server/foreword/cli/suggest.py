"""Print what may have been meant by a word, best first."""

import argparse

from foreword.cli.options import (
    WORD_SETTINGS,
    add_format_flag,
    add_settings_flags,
    open_foreword,
    print_json,
    warn_of_problems,
)
from foreword.cli.terminal import inert


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="the word as it was typed")
    parser.add_argument(
        "--explain", action="store_true", help="show each fix's edits and the parts of its score"
    )
    add_format_flag(parser)
    add_settings_flags(parser, (*WORD_SETTINGS, "learn"))


def run(args: argparse.Namespace) -> int:
    foreword = open_foreword(args)
    fixes = foreword.suggest(args.word)
    warn_of_problems(foreword)
    width = max((len(fix.text) for fix in fixes), default=0) + 2
    if args.explain and args.format == "text" and fixes:
        print(f"{'fix':{width}}probability  ln P(typo|fix)  ln P(fix)  edits")
    for fix in fixes:
        if args.format == "json":
            names = ["text", "probability"]
            names += ["edits", "channel_log_prob", "context_log_prob"] * args.explain
            print_json({name: getattr(fix, name) for name in names})
        elif args.explain:
            scores = (
                f"{fix.probability:11.4f}{fix.channel_log_prob:16.2f}{fix.context_log_prob:11.2f}"
            )
            print(inert(f"{fix.text:{width}}{scores}  {', '.join(fix.edits)}"))
        else:
            print(inert(fix.text))
    return 0
