"""Count the n-grams of texts, and show how few of the possible ones occur.

Words are counted in lower case, with <s> and </s> around each sentence. `--format json` and
`--format tsv` print every n-gram, and `foreword train` reads both.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from foreword.cli.numbers import between
from foreword.cli.options import (
    add_format_flag,
    add_settings_flags,
    open_foreword,
    print_json,
    warn,
)
from foreword.cli.tables import print_table
from foreword.store.packs import load_pack
from foreword.text.tokens import START
from foreword.training.backoff import word_list
from foreword.training.counting import MAX_ORDER, Counts, count_ngrams
from foreword.training.reading import find_files, read_corpus

# A table with more columns or rows than these gives way to a list.
_MOST_WORDS, _MOST_CONTEXTS = 20, 40

Row = tuple[tuple[str, ...], int]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE", help="files or folders")
    parser.add_argument(
        "--order",
        type=between(1, MAX_ORDER),
        default=2,
        metavar="N",
        help="words in an n-gram (default: 2)",
    )
    parser.add_argument(
        "--top",
        type=between(1, 10**9),
        metavar="N",
        help="list only this many (default for text: 20)",
    )
    parser.add_argument("--lines", action="store_true", help="in plain text, a line is a sentence")
    add_format_flag(parser, "tsv")
    add_settings_flags(parser, ["language"])


def run(args: argparse.Namespace) -> int:
    pack = load_pack(open_foreword(args).settings.language)
    corpus = read_corpus(find_files(args.paths, warn), pack.abbreviations, by_line=args.lines)
    frequencies = corpus.frequencies()
    counts = count_ngrams(corpus, word_list(frequencies), args.order)
    if counts.min_count > 1:
        warn(f"too many n-grams: those seen fewer than {counts.min_count} times are not listed")
    rows = _commonest(counts, args.order)
    if args.format != "text":
        for ngram, count in islice(rows, args.top):
            if args.format == "json":
                print_json({"ngram": ngram, "count": count})
            else:
                print(" ".join(ngram), count, sep="\t")
        return 0
    tally = counts.occurrences[-1]
    words = len(frequencies.keys() - {START})
    is_small = words <= _MOST_WORDS and np.count_nonzero(tally.totals) <= _MOST_CONTEXTS
    if is_small and args.order > 1 and not args.top:
        _print_grid(dict(rows))
    else:
        print_table((" ".join(ngram), count) for ngram, count in islice(rows, args.top or 20))
    seen = int(tally.spectrum[1:].sum())
    # START may stand only first in an n-gram and END only last, so never inside it.
    possible = words ** min(args.order, 2) * (words - 1) ** max(args.order - 2, 0)
    print(
        f"\n{int(tally.totals.sum()):,} {args.order}-grams, {seen:,} different,"
        f" {int(tally.spectrum[1]):,} seen once."
        f"\nSparsity: {_percent(1 - seen / possible)} of the {possible:,} possible were never seen."
    )
    return 0


def _commonest(counts: Counts, order: int) -> Iterator[Row]:
    seen = counts.occurrences[-1].counts
    ranks = np.argsort(-seen, kind="stable")[: np.count_nonzero(seen)]
    words = np.array(counts.words, object)
    for rows in np.array_split(ranks, len(ranks) // 10_000 + 1):
        ngrams = zip(*(words[column] for column in counts.index.columns(order, rows)), strict=True)
        yield from zip(ngrams, seen[rows].tolist(), strict=True)


def _print_grid(counts: dict[tuple[str, ...], int]) -> None:
    words = sorted({ngram[-1] for ngram in counts})
    rows = [
        [" ".join(context), *(counts.get((*context, word), 0) for word in words)]
        for context in sorted({ngram[:-1] for ngram in counts})
    ]
    print_table([["", *words], *rows])


def _percent(share: float) -> str:
    return "over 99.99%" if share > 0.9999 else f"{share:.2%}"
