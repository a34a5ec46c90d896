"""Show the words whose vectors are nearest to a word's: those that stand in the same places."""

import argparse
from itertools import islice

from foreword.cli.options import (
    WORD_SETTINGS,
    add_format_flag,
    add_settings_flags,
    open_foreword,
    print_json,
)
from foreword.cli.tables import print_table
from foreword.errors import ForewordError
from foreword.model.vectors import Vectors
from foreword.text.tokens import fold


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD")
    add_format_flag(parser)
    add_settings_flags(parser, WORD_SETTINGS)


def run(args: argparse.Namespace) -> int:
    engine = open_foreword(args).engine
    pack, word = engine.packs[0], fold(args.word)
    if (vectors := Vectors.of(pack)) is None:
        raise ForewordError(f"the pack {pack.tag!r} has no word vectors: it had too little text")
    if not word.isprintable() or word not in vectors:
        raise ForewordError(f"{args.word!r} has no vector: it is too rare in the pack's text")
    vocabulary, speller = pack.vocabulary, engine.speller(pack)
    offered = (
        (spelling, similarity)
        for other, similarity in vectors.neighbours(word)
        if vocabulary.offered[id := vocabulary.id(other)]
        and speller.may_offer(spelling := vocabulary.spelling(id))
    )
    nearest = list(islice(offered, engine.settings.suggestions))
    if args.format == "json":
        for spelling, similarity in nearest:
            print_json({"word": spelling, "similarity": round(similarity, 4)})
    else:
        print_table((spelling, f"{similarity:.2f}") for spelling, similarity in nearest)
    return 0
