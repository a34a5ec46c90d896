"""Measure predictions and fixes, for one pack or several side by side.

A .jsonl file lists errors, one a line, as {"text", "start", "end", "right", "kind"}: it gives
the share that is flagged, and the share whose first fix is right. Any other file is taken as
correct text: it gives keystrokes saved, false alarms, entropy, perplexity and unknown words.
In plain text, a blank line starts a new document. Nothing learned from you is used.
"""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

from foreword.api import Foreword
from foreword.cli.numbers import between
from foreword.cli.options import (
    add_format_flag,
    add_settings_flags,
    open_foreword,
    print_json,
    warn,
    warn_of_problems,
)
from foreword.cli.progress import track
from foreword.cli.tables import finite, print_table
from foreword.errors import ForewordError
from foreword.model.pack import Pack
from foreword.store.packs import load_pack
from foreword.training import evaluation
from foreword.training.inputs import inner_name
from foreword.training.inspection import score, surprise
from foreword.training.reading import parted, sentences_of

Row = dict[str, Any]

# Each figure's key in a JSON row, with its name and form in the table.
_FIGURES = {
    "keystrokes_saved": ("keystrokes saved", "{:.1%}"),
    "false_alarms": ("false alarms per 1,000 words", "{:.2f}"),
    "entropy": ("entropy, bits a word", "{:.2f}"),
    "perplexity": ("perplexity", "{:.1f}"),
    "zero_probability": ("words with zero probability", "{:g}"),
    "unknown_rate": ("unknown words", "{:.1%}"),
    "flagged": ("flagged", "{:.1%}"),
    "first_fix_accuracy": ("first fix right", "{:.1%}"),
}
_MEASURES = ("keystrokes", "alarms", "entropy")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--language",
        "--pack",
        action="append",
        dest="packs",
        metavar="NAME",
        help="a language or a pack's folder; repeat it to compare several",
    )
    parser.add_argument(
        "--only", action="append", choices=_MEASURES, help="measure only this in texts"
    )
    parser.add_argument("--kind", action="append", help="try only this kind of error")
    parser.add_argument(
        "--max-words",
        type=between(1, 10**9),
        default=evaluation.WORDS_TYPED,
        metavar="N",
        help="type this many words of each file (default: %(default)s)",
    )
    parser.add_argument(
        "--max-rows",
        type=between(1, 10**9),
        default=evaluation.ROWS_TRIED,
        metavar="N",
        help="try this many errors of each kind in a file, evenly spaced (default: %(default)s)",
    )
    parser.add_argument("--lines", action="store_true", help="for entropy, a line is a sentence")
    add_format_flag(parser)
    add_settings_flags(
        parser,
        ["languages", "suggestions", "wrong_words", "strict_names", "neural", "neural_wait_ms"],
    )


def run(args: argparse.Namespace) -> int:
    names = args.packs or [None]
    forewords = [open_foreword(args, learn=False, language=name) for name in names]
    packs = [load_pack(foreword.settings.language) for foreword in forewords]
    vocabularies = {bytes(pack.tables["vocabulary"]) for pack in packs}
    if len(vocabularies) > 1 and "entropy" in (args.only or _MEASURES):
        sizes = ", ".join(f"{len(pack.vocabulary):,}" for pack in packs)
        warn(f"the vocabularies differ ({sizes} words), so entropy and perplexity do not compare")
    results: list[list[Row]] = [[] for _ in packs]
    for path in track(args.paths, "Measuring"):
        for name, foreword, pack, rows in zip(names, forewords, packs, results, strict=True):
            place = {"file": str(path), "language": name or foreword.settings.language}
            if inner_name(path).lower().endswith((".jsonl", ".ndjson")):
                rows += (place | row for row in _measure_fixes(foreword, path, args))
            else:
                rows.append(place | _measure_text(foreword, pack, path, args))
    for foreword in forewords:
        warn_of_problems(foreword)
    if not results[0]:
        raise ForewordError(f"no error is of the kind {' or '.join(args.kind)}")
    if args.format == "text":
        _print_side_by_side(results)
        return 0
    for row in (row for rows in results for row in rows):
        print_json({key: finite(value) if key in _FIGURES else value for key, value in row.items()})
    return 0


def _measure_fixes(foreword: Foreword, path: Path, args: argparse.Namespace) -> Iterator[Row]:
    for kind, mistakes in evaluation.read_mistakes(path, args.max_rows).items():
        if not args.kind or kind in args.kind:
            total = evaluation.count_corrections(foreword, mistakes)
            yield {
                "kind": kind,
                "rows": total.rows,
                "flagged": total.flagged / total.rows,
                "first_fix_accuracy": total.first_fix_right / total.rows,
            }


def _measure_text(foreword: Foreword, pack: Pack, path: Path, args: argparse.Namespace) -> Row:
    texts, measures = evaluation.read_texts(path), args.only or _MEASURES
    row: Row = {}
    if "keystrokes" in measures:
        typed = evaluation.count_keystrokes(foreword, texts, args.max_words)
        row |= {"words_typed": typed.words, "keystrokes_saved": typed.saved}
    if "alarms" in measures:
        row["false_alarms"] = evaluation.false_alarm_rate(foreword, texts)
    if "entropy" in measures:
        sentences = sentences_of([parted(text, args.lines) for text in texts], pack.abbreviations)
        found = surprise(score(pack, sentences))
        row |= {"entropy": found.bits, "perplexity": found.perplexity}
        row |= {"zero_probability": found.impossible, "unknown_rate": found.unknown_rate}
    return row


def _print_side_by_side(results: list[list[Row]]) -> None:
    """Print a column for each pack, and a block of figures for each file and kind of error."""
    table = [["", *(rows[0]["language"] for rows in results)]]
    for rows in zip(*(rows + _means(rows) for rows in results), strict=True):
        first = rows[0]
        detail = f" ({first['rows']} {first['kind']})" if "kind" in first else ""
        table.append([first["file"] + detail, *[""] * len(rows)])
        for key, (name, form) in _FIGURES.items():
            if key in first and (key != "zero_probability" or any(row[key] for row in rows)):
                cells = (
                    "infinite" if math.isinf(row[key]) else form.format(row[key]) for row in rows
                )
                table.append([f"  {name}", *cells])
    print_table(table)


def _means(rows: list[Row]) -> list[Row]:
    """Return the mean over the texts, and over each kind of error, where there are several."""
    means = []
    for kind in dict.fromkeys(row.get("kind") for row in rows):
        alike = [row for row in rows if row.get("kind") == kind]
        if len(alike) > 1:
            figures = {key: mean(row[key] for row in alike) for key in _FIGURES if key in alike[0]}
            size = {"kind": kind, "rows": sum(row["rows"] for row in alike)} if kind else {}
            means.append({"file": f"mean of {len(alike)} files"} | size | figures)
    return means
