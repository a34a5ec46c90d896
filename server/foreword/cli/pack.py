"""List the installed language packs, or build one."""

import argparse
from pathlib import Path
from typing import Any

from foreword.cli.options import add_format_flag, print_json, warn
from foreword.cli.progress import stages
from foreword.cli.tables import print_table
from foreword.cli.terminal import inert
from foreword.errors import ForewordError
from foreword.store.home import data_folder, make_private_folder
from foreword.store.packs import load_pack, pack_folders, shipped


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    listing = actions.add_parser("list", help="show the installed packs")
    add_format_flag(listing)
    listing.set_defaults(act=_list)

    build = actions.add_parser("build", help="make and install a pack from a Hunspell dictionary")
    build.add_argument("dictionary", type=Path, help="NAME.dic, with NAME.aff beside it")
    build.add_argument(
        "texts", type=Path, nargs="*", metavar="TEXT", help="files or folders to predict from"
    )
    build.add_argument("--tag", help="the language's tag (default: from the dictionary's name)")
    build.set_defaults(act=_build)

    rebuild = actions.add_parser("rebuild", help="make a shipped pack again from its sources")
    rebuild.add_argument("recipe", metavar="TAG", help="en, da, sv, or a folder with a recipe")
    rebuild.add_argument(
        "--cache", type=Path, metavar="FOLDER", help="where to keep the downloaded sources"
    )
    rebuild.set_defaults(act=_rebuild)


def run(args: argparse.Namespace) -> int:
    args.act(args)
    return 0


def _list(args: argparse.Namespace) -> None:
    rows = []
    for tag, folder in pack_folders().items():
        try:
            pack = load_pack(folder)
            words = len(pack.vocabulary)
        except ForewordError as error:
            warn(str(error))
            continue
        size = sum(file.stat().st_size for file in (folder / "tables").iterdir())
        regions = [f"{tag}-{region}" for region in pack.language.regions]
        names = {"tag": tag, "name": pack.language.name, "regions": regions, "folder": str(folder)}
        rows.append({**names, "vocabulary": words, "bytes": size})
        if args.format == "json":
            print_json(rows[-1])
    if args.format == "text":
        print_table([("Tags", "Name", "Folder", "Words", "MB"), *map(_cells, rows)], left=3)


def _cells(row: dict[str, Any]) -> tuple[str, ...]:
    tags = " ".join([row["tag"], *row["regions"]])
    return tags, row["name"], row["folder"], f"{row['vocabulary']:,}", f"{row['bytes'] / 1e6:.1f}"


def _build(args: argparse.Namespace) -> None:
    from foreword.training.foreign import require_text
    from foreword.training.hunspell.building import build_from_hunspell
    from foreword.training.reading import find_files

    texts = find_files(args.texts, warn)
    require_text(texts)
    packs_directory = make_private_folder(data_folder()) / "packs"
    with stages() as stage:
        made = build_from_hunspell(args.dictionary, packs_directory, args.tag, texts, stage)
    sizes = f"{made.forms:,} forms and {made.text_words:,} words of text"
    print(inert(f"Installed the pack {made.language.tag}, from {sizes}."))


def _rebuild(args: argparse.Namespace) -> None:
    import platformdirs

    try:
        from foreword.training.recipes.build import rebuild
    except ModuleNotFoundError as error:
        raise ForewordError(f"{error.name} is missing: install Foreword's `packs` extra") from None

    is_tag = Path(args.recipe).name == args.recipe
    folder = shipped("dictionaries") / args.recipe if is_tag else Path(args.recipe)
    if not (folder / "recipe.toml").is_file():
        raise ForewordError(f"there is no recipe.toml in {folder}")
    cache = args.cache or platformdirs.user_cache_path("foreword", appauthor=False)
    with stages() as stage:
        rebuild(folder, cache, stage)
    print(inert(f"Rebuilt the pack in {folder}."))
