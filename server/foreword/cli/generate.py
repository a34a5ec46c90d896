"""Sample sentences from a pack's n-gram model, each word in proportion to its probability."""

import argparse
from itertools import islice

from foreword.cli.numbers import between
from foreword.cli.options import add_format_flag, add_settings_flags, open_foreword, print_json
from foreword.cli.terminal import inert
from foreword.store.packs import load_pack
from foreword.text.casing import capitalise
from foreword.text.tokens import END, is_word, sentences, tokens
from foreword.training.inspection import generate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("prompt", nargs="*", metavar="PROMPT", help="how every sentence begins")
    parser.add_argument(
        "-n",
        "--count",
        type=between(1, 10**6),
        default=5,
        metavar="N",
        help="sentences (default: 5)",
    )
    parser.add_argument(
        "--seed", type=between(0, 2**64), metavar="N", help="the same seed gives the same sentences"
    )
    parser.add_argument(
        "--order", type=between(1, 10), metavar="N", help="use no n-gram longer than this"
    )
    add_format_flag(parser)
    add_settings_flags(parser, ["language"])


def run(args: argparse.Namespace) -> int:
    pack = load_pack(open_foreword(args).settings.language)
    prompt = " ".join(args.prompt).strip()
    found = tokens(prompt, pack.abbreviations)
    is_begun = bool(found) and found[-1].key != END
    opening = sentences(prompt, pack.abbreviations)[-1] if is_begun else []
    for words in islice(
        generate(pack, opening, args.order or pack.ngrams.order, args.seed), args.count
    ):
        written = words if is_begun else [*map(capitalise, words[:1]), *words[1:]]
        ending = "".join(f" {word}" if is_word(word) else word for word in written)
        text = f"{prompt}{ending.rstrip(',')}.".lstrip()
        if args.format == "json":
            print_json({"text": text, "words": words})
        else:
            print(inert(text))
    return 0
