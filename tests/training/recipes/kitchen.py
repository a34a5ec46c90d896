"""Tiny made-up packages, served to the real pip from a folder."""

import gzip
import hashlib
import random
import zipfile

import msgpack

LANGUAGE = """
tag = "en"
name = "English"
letters = "abcdefghijklmnopqrstuvwxyz"
regions = ["US", "GB"]
offensive = ["darn(ed)?"]
"""

RECIPE = """
format = 1
licence = "CC0-1.0"
licence_text = "COPYING"
vocabulary = 1000
most_bytes = 2_000_000
capital_pairs = true

[words.common]
packages = ["tiny-sources"]
paths = ["common.txt"]
reader = "words"
credit = "A made-up word list"
licence = "MIT"
terms = "LICENSE"

[words.american]
paths = ["american.txt"]
reader = "words"
regions = ["US"]
credit = "Foreword"
licence = "MIT"

[words.rare]
packages = ["tiny-*"]
paths = ["rare.txt"]
reader = "words"
screened = true
credit = "A made-up list of rare words"
licence = "MIT"

[frequencies.general]
packages = ["tiny-sources"]
paths = ["frequencies.gz"]
reader = "wordfreq"
credit = "Made-up frequencies"
licence = "CC0-1.0"

[typos.listed]
packages = ["tiny-sources"]
paths = ["typos.txt"]
reader = "codespell"
credit = "Made-up typos"
licence = "CC0-1.0"

[texts.stories]
packages = ["tiny-sources"]
paths = ["stories/*.txt"]
skip = ["README.txt"]
reader = "plain"
credit = "Made-up stories"
licence = "CC0-1.0"

[texts.letters]
packages = ["tiny-sources"]
paths = ["letters.html"]
reader = "markup"
held_out = 200
credit = "Made-up letters"
licence = "CC0-1.0"

[packages]
tiny-sources = {{ registry = "pypi", version = "1.0", sha256 = "{sha256}" }}
"""

COMMON = "the a we and saw like green tea old bridge in London darn darned dark with garden gardens"


def paragraphs(count, seed):
    choose = random.Random(seed).choice
    things = [
        "green tea",
        "the old bridge in London",
        "a garden and gardens",
        "gardens",
        "the darn color",
        "Dark Gardens",
    ]
    return [
        " ".join(f"We {choose(['saw', 'like'])} {choose(things)}." for _ in range(4))
        for _ in range(count)
    ]


def frequency_list(bands):
    """Return a file in wordfreq's format, from the words of each band of centibels."""
    lists = [bands.get(band, "").split() for band in range(max(bands) + 1)]
    return gzip.compress(msgpack.packb([{"format": "cB", "version": 1}, *lists]), mtime=0)


def publish(folder, files):
    """Write the wheel of `tiny-sources` 1.0 in a folder, and return its SHA-256."""
    info = "tiny_sources-1.0.dist-info"
    files = files | {
        f"{info}/METADATA": "Metadata-Version: 2.1\nName: tiny-sources\nVersion: 1.0\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    folder.mkdir(exist_ok=True)
    path = folder / "tiny_sources-1.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_recipe(root):
    """Write `root/pack` with a recipe, and return the variables that point pip at its package."""
    sha256 = publish(
        root / "index",
        {
            "LICENSE": "Use these words as you like.",
            "common.txt": COMMON.replace(" ", "\n"),
            "rare.txt": "# Rare words\nquokka\nwih\ngardden\nlondon\ncolor\n",
            "typos.txt": "gardden->garden\ngrean->green, great,\n",
            "frequencies.gz": frequency_list(
                {150: "the a we with in", 300: "saw like green tea old darn", 600: "dark zoltan"}
            ),
            "stories/README.txt": "We saw a quokka. " * 50,
            "stories/one.txt": "\n\n".join([*paragraphs(200, 1), "Dies ist kein Englisch, tea."]),
            "letters.html": "".join(f"<p>{text}</p>" for text in paragraphs(30, 2)),
        },
    )
    (root / "pack").mkdir()
    (root / "pack/language.toml").write_text(LANGUAGE)
    (root / "pack/american.txt").write_text("color\n")
    (root / "pack/recipe.toml").write_text(RECIPE.format(sha256=sha256))
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(root / "index")}
