"""Make a pack from your own texts, to use as `--language DIR`.

Alone, the pack knows only your texts. With `--base en` they are mixed into that pack, at a weight
fitted on held-out text. The input may also be files of n-gram counts, or one ARPA model. Files
may be compressed (.gz, .bz2, .xz). The pack holds phrases of your texts: keep it as private.
"""

import argparse
import math
import re
from collections.abc import Sequence
from pathlib import Path

from foreword.cli.numbers import between
from foreword.cli.options import add_format_flag, print_json, warn
from foreword.cli.progress import stages
from foreword.cli.terminal import inert
from foreword.errors import ForewordError
from foreword.model.language import Language
from foreword.model.pack import Pack
from foreword.store.configuration import pack_name
from foreword.store.pack_directory import MANIFEST
from foreword.store.packs import installed_languages, load_pack
from foreword.store.wordlists import Entries
from foreword.training import smoothing
from foreword.training.arpa import is_exported_arpa, save_arpa
from foreword.training.backoff import BackoffModel
from foreword.training.counting import MAX_ORDER
from foreword.training.foreign import kind_of, require_text
from foreword.training.inputs import read_whole
from foreword.training.reading import find_files
from foreword.training.trainer import Options, Trainer

_SMOOTHINGS = {
    "mle": smoothing.Smoothing(),
    "add-k": smoothing.AddK(),
    "interpolation": None,
    "katz": smoothing.Katz(),
    "kneser-ney": smoothing.KneserNey(),
}
_TAG = r"([a-z]{2,3})(?:[-_]\w+)*"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="files, and folders of them")
    add("--out", required=True, type=Path, metavar="DIR", help="where to write the pack")
    add_format_flag(parser)

    add = parser.add_argument_group("input").add_argument
    add(
        "--input",
        choices=("text", "counts", "arpa"),
        help="what the files hold (default: as they look)",
    )
    add("--lines", action="store_true", help="in plain text, a line is a sentence")
    add("--language", metavar="TAG", help="whose keyboard and abbreviations apply (default: en)")
    add("--word-list", type=Path, metavar="FILE", help="the lexicon; with a base, additions to it")

    add = parser.add_argument_group("mixing").add_argument
    add("--base", metavar="NAME", help="a language or a pack's folder to mix the input into")
    add(
        "--share",
        type=between(0.001, 0.999),
        help="the input's share of the mixture (default: fitted)",
    )
    add(
        "--held-out",
        action="append",
        type=Path,
        metavar="PATH",
        help="text to fit weights on (default: a part of the input)",
    )

    add = parser.add_argument_group("estimation").add_argument
    add(
        "--order",
        type=between(1, MAX_ORDER),
        metavar="N",
        help="words in the longest n-grams, 1 to 5 (default: 3)",
    )
    add("--smoothing", choices=_SMOOTHINGS, help="(default: kneser-ney)")
    add("--k", type=between(1e-9, 1e6), help="what add-k adds to each count (default: 1, add-one)")
    add(
        "--weights",
        metavar="W,W,...",
        help="interpolation's weight for each order, unigrams first; one more before them is"
        " the uniform distribution's (default: fitted)",
    )
    add(
        "--unknown",
        choices=("rare", "first", "none"),
        default="none",
        help="what becomes the unknown word: rare words, each word's first occurrence, or nothing"
        " (default: none)",
    )
    add(
        "--rare-below",
        type=between(1, 10**9),
        metavar="N",
        help="a word seen less often is rare (default: 2)",
    )

    add = parser.add_argument_group("output").add_argument
    add(
        "--max-size",
        type=_size,
        metavar="SIZE",
        help="prune the pack to a size, such as 20MB or 500kB",
    )
    add("--arpa", type=Path, metavar="FILE", help="also write the model in ARPA format")
    add(
        "--vectors",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="learn word vectors, or adapt the base's: the slowest step",
    )


def run(args: argparse.Namespace) -> int:
    files = find_files(args.paths, warn)
    kind = args.input or kind_of(files)
    options = _options(args, kind)
    if args.input != "text":
        require_text(options.held_out)
    if args.arpa:
        _check_arpa_path(args.arpa, args.out, [*files, *options.held_out])
    base = load_pack(pack_name(args.base, Path())) if args.base else None
    with stages() as stage:
        trainer = Trainer(base or _kin(args.language or "en"), base, options, stage)
        trainer.train(files, kind, args.out)
        model = BackoffModel.of(load_pack(args.out))
        if args.arpa:
            stage("Writing ARPA", None)
            save_arpa(model, args.arpa)
    sizes = [model.index.count(order) for order in range(1, model.order + 1)]
    privacy = "The pack holds phrases of your texts: keep it as private as they are."
    notes = [*dict.fromkeys(trainer.notes), privacy]
    if args.format == "json":
        print_json({"pack": str(args.out.resolve()), "ngrams": sizes, "notes": notes})
    else:
        print("Made", ", ".join(f"{size:,} {n}-grams" for n, size in enumerate(sizes, 1)) + ".")
        print(*notes, inert(f"Use it with --language {args.out.resolve()}"), sep="\n")
    return 0


def _check_arpa_path(path: Path, output_directory: Path, inputs: Sequence[Path]) -> None:
    """Raise if `path` cannot be written, or holds anything but an earlier `--arpa` file."""
    target, pack = path.resolve(), output_directory.resolve()
    if target in {file.resolve() for file in inputs}:
        raise ForewordError(f"{path}: --arpa would overwrite an input")
    if pack.is_relative_to(target) or target.is_relative_to((pack / MANIFEST).parent):
        raise ForewordError(f"{path}: --arpa would overwrite a part of --out")
    if not (target.parent.is_dir() or pack.is_relative_to(target.parent)):
        raise ForewordError(f"{path}: No such file or directory")
    is_empty_file = path.is_file() and not path.stat().st_size
    if path.exists() and not (is_empty_file or is_exported_arpa(path)):
        raise ForewordError(
            f"{path}: not an ARPA file that Foreword wrote; move it, or give --arpa another name"
        )


def _options(args: argparse.Namespace, kind: str) -> Options:
    """Return the options, after refusing any that would have no effect."""
    name = args.smoothing or (
        "add-k" if args.k else "interpolation" if args.weights else "kneser-ney"
    )
    fits = name == "interpolation" and not args.weights
    for is_wrong, message in [
        (args.k and name != "add-k", "--k is for --smoothing add-k"),
        (args.weights and name != "interpolation", "--weights is for --smoothing interpolation"),
        (args.rare_below and args.unknown != "rare", "--rare-below is for --unknown rare"),
        (args.share and not args.base, "--share needs --base"),
        (args.base and args.language, "--base sets the language; leave out --language"),
        (kind != "text" and args.unknown == "first", "--unknown first needs text"),
        (kind == "counts" and fits and not args.held_out, "counts need --weights or --held-out"),
        (
            kind == "arpa" and (args.order or name != "kneser-ney" or args.unknown != "none"),
            "an ARPA model has its own order, smoothing and unknown word",
        ),
    ]:
        if is_wrong:
            raise ForewordError(message)
    order, chosen = args.order or 3, _SMOOTHINGS[name]
    if args.k:
        chosen = smoothing.AddK(args.k)
    if args.weights:
        chosen = smoothing.Interpolation(_weights(args.weights, order))
    return Options(
        order=order,
        smoothing=chosen,
        unknown=args.unknown,
        rare_below=args.rare_below or 2,
        word_list=_listed(args.word_list) if args.word_list else None,
        share=args.share,
        held_out=find_files(args.held_out or [], warn),
        by_line=args.lines,
        most_bytes=args.max_size,
        vectors=args.vectors,
    )


def _weights(text: str, order: int) -> Sequence[float]:
    try:
        weights = [float(part) for part in text.split(",")]
    except ValueError:
        weights = []
    if (
        len(weights) - order not in (0, 1)
        or min(weights) < 0
        or not math.isclose(sum(weights), 1, abs_tol=0.011)
    ):
        raise ForewordError(
            f"--weights needs {order} numbers from 0 to 1 that sum to 1, with commas"
        )
    return weights if len(weights) > order else [0, *weights]


def _listed(path: Path) -> list[str]:
    entries = Entries()
    entries.add_lines(read_whole(path).splitlines())
    if not entries.accepted:
        raise ForewordError(f"{path}:1: the word list is empty")
    return entries.accepted


def _kin(name: str) -> Pack:
    """Return an installed language's pack, or for any other tag, an empty one."""
    if not (match := re.fullmatch(_TAG, name.lower())):
        return load_pack(pack_name(name, Path()))
    tag = match[1]  # A pack that stands alone has no regions.
    return load_pack(tag) if tag in installed_languages() else Pack(Language(tag, tag), {})


def _size(text: str) -> int:
    size = re.fullmatch(r"(\d{1,12}(?:\.\d+)?) ?([kmg])b?", text.lower())
    if not size:
        raise argparse.ArgumentTypeError("must be a size such as 20MB or 500kB")
    return int(float(size[1]) * 1000 ** " kmg".index(size[2]))
