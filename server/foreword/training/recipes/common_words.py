"""Write `spell/common_words.tsv`, by which languages are told apart before any pack is opened.

Run `python -m foreword.training.recipes.common_words FOLDER` on wordfreq's `data` folder.
"""

import sys
from importlib.resources import files
from itertools import islice
from pathlib import Path

from foreword.text.tokens import WORD
from foreword.training.recipes.lists import wordfreq

WORDS_A_LANGUAGE = 300
# Those of wordfreq's languages that use the Latin alphabet. The others show by their letters.
NAMES = {
    **{"ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German", "en": "English"},
    **{"es": "Spanish", "fi": "Finnish", "fil": "Filipino", "fr": "French", "hu": "Hungarian"},
    **{"id": "Indonesian", "is": "Icelandic", "it": "Italian", "lt": "Lithuanian"},
    **{"lv": "Latvian", "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese"},
    **{"ro": "Romanian", "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovene"},
    **{"sv": "Swedish", "tr": "Turkish", "vi": "Vietnamese"},
}
HEADER = """\
# A language's tag, its name, and its commonest words, commonest first.
# From wordfreq 3.1.1 by Robyn Speer, which credits the SUBTLEX authors: CC BY-SA 4.0.
# Written by foreword.training.recipes.common_words.
"""


def main(folder: Path) -> None:
    lines = [HEADER]
    for tag, name in NAMES.items():
        ranked = (word for word, _ in wordfreq(folder / f"small_{tag}.msgpack.gz", "utf-8"))
        words = islice(filter(WORD.fullmatch, ranked), WORDS_A_LANGUAGE)
        lines.append(f"{tag}\t{name}\t{' '.join(words)}\n")
    target = Path(str(files("foreword.spell"))) / "common_words.tsv"
    target.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
