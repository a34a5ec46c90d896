"""Build a pack from a Hunspell dictionary, and compare it with Hunspell on real text.

Usage: python tests/benchmarks/hunspell_packs.py DICTIONARY.dic FILE_OR_FOLDER [--misses]

The pack is built without the text, in a temporary folder. Each word but a sentence's first
is judged by itself, before any guess that it is a name.
Typos are the text's longer words with two letters swapped.
"""

import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from libhunspell import Hunspell

from foreword.api import Foreword
from foreword.text.tokens import is_word
from foreword.training.hunspell.building import build_from_hunspell
from foreword.training.reading import find_files, read_corpus


def swapped(word, chance):
    at = chance.randrange(1, len(word) - 1)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def main(dictionary, text, folder):
    start = time.process_time()
    summary = build_from_hunspell(dictionary, folder)
    pack = folder / summary.language.tag
    size = sum(file.stat().st_size for file in pack.rglob("*.table")) / 1e6
    print(f"{summary.forms:,} forms, {time.process_time() - start:.0f} s, {size:.0f} MB")
    engine = Foreword(language=str(pack), learn=False).engine
    speller, hunspell = engine.speller(engine.packs[0]), Hunspell(dictionary)
    forms = read_corpus(find_files([text], print), frozenset()).spellings()
    words = Counter({word: count for word, count in forms.items() if is_word(word)})
    differing = [
        word for word, _ in words.most_common() if speller.accepts(word) != hunspell.accepts(word)
    ]
    for who, found in (
        ("Foreword", [word for word in differing if speller.accepts(word)]),
        ("Hunspell", [word for word in differing if not speller.accepts(word)]),
    ):
        share = sum(words[word] for word in found) / words.total()
        print(f"only {who} accepts {share:.3%} of {words.total():,} words")
        print(*found[: 40 if "--misses" in sys.argv else 0])
    chance = random.Random(1)
    meant = chance.sample([w for w in words if len(w) > 5 and hunspell.accepts(w)], 200)
    typos = [(typo, w) for w in meant if not hunspell.accepts(typo := swapped(w, chance))]
    right = sum([fix.text for fix in engine.suggest(typo)[:1]] == [w] for typo, w in typos)
    print(f"first fix right for {right / len(typos):.0%} of {len(typos)} swaps")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(temporary))
