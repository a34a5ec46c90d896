"""Write a pack's notice: its licence, and credit to every source."""

from pathlib import Path

from foreword.errors import ForewordError
from foreword.training.recipes.cache import Cache
from foreword.training.recipes.recipe import Recipe, Source

_SIGNATURE = "`foreword pack rebuild` writes this file from `recipe.toml`."


def check_notice_path(path: Path) -> None:
    """Raise if `path` holds anything but an earlier notice."""
    if path.exists() and path.stat().st_size and _SIGNATURE.encode() not in path.read_bytes():
        raise ForewordError(f"{path}: not written by Foreword; move it, or it would be replaced")


def notice(name: str, recipe: Recipe, cache: Cache) -> str:
    credits = dict.fromkeys(map(_credit, recipe.sources))
    terms = {
        package.name: (cache.unpacked(package) / source.terms).read_text(encoding="utf-8")
        for source in recipe.sources
        for package in source.packages[:1]
        if source.terms
    }
    parts = [
        f"# The {name} pack",
        _SIGNATURE,
        f"The tables are under the licence {recipe.licence} ({recipe.licence_text}).\n"
        "They hold words and statistics worked out from the sources below, which were filtered\n"
        "and combined to that end. No source's authors endorse them. They come with no warranty.",
        "\n".join(["| Source | Licence | Package |", "|---|---|---|", *credits]),
        *(f"## Terms of {package}\n\n````text\n{t.strip()}\n````" for package, t in terms.items()),
    ]
    return "\n\n".join(parts) + "\n"


def _credit(source: Source) -> str:
    packages = ", ".join(f"`{package.name}` {package.version}" for package in source.packages)
    return f"| {source.credit} | {source.licence} | {packages or 'none: beside the recipe'} |"
