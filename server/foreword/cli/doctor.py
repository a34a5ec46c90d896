"""Show the version, the packs, the settings in force here, and where your data lives."""

import argparse
import json
import platform
from dataclasses import asdict
from pathlib import Path

from foreword import __version__
from foreword.api import Foreword
from foreword.cli.options import add_format_flag, print_json
from foreword.cli.terminal import inert
from foreword.errors import ForewordError
from foreword.store.configuration import load_configuration, user_settings_file
from foreword.store.files import describe
from foreword.store.home import data_folder
from foreword.store.packs import load_pack, pack_folders, shipped
from foreword.store.wordlists import personal_list


def configure(parser: argparse.ArgumentParser) -> None:
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    foreword = Foreword(Path.cwd())
    problems = foreword.problems
    packs = {tag: _examine(folder, problems) for tag, folder in pack_folders().items()}
    neural = foreword.await_neural()
    report = {
        "Program": {
            "version": __version__,
            "python": f"{platform.python_version()} on {platform.system()}",
            "neural model": neural,
        },
        "Packs": packs,
        "Places": {
            "your settings": str(user_settings_file()),
            "your word list": str(personal_list()),
            "learned data": str(data_folder()),
            "project": str(foreword.project),
            "editor plugins": str(shipped("editors")),
        },
    }
    settings = asdict(foreword.settings)
    files = list(map(str, load_configuration(Path.cwd(), {}, {}).sources.used_files))
    if args.format == "json":
        sections = {title.lower(): rows for title, rows in report.items()}
        print_json({**sections, "settings": settings, "files": files, "problems": problems})
    else:
        report["Settings"] = {k: json.dumps(v, ensure_ascii=False) for k, v in settings.items()}
        for title, rows in report.items():
            print(title, *(inert(f"  {name:19}{value}") for name, value in rows.items()), sep="\n")
        for title, lines in (("Files in force", files), ("Problems", problems)):
            print(title, *(f"  {inert(line)}" for line in lines or ["none"]), sep="\n")
    return 1 if problems else 0


def _examine(folder: Path, problems: list[str]) -> str:
    """Describe a pack. Reading every table checks its checksum."""
    try:
        pack = load_pack(folder)
        size = sum(memoryview(table).nbytes for table in pack.tables.values())
    except (ForewordError, OSError) as error:
        problems.append(describe(error))
        return f"damaged, in {folder}"
    return f"{pack.language.name}, {size / 1e6:.0f} MB, in {folder}"
