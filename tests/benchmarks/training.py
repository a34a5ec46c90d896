"""Measure training: its speed, its memory, its estimates and what it gains on a manual.

    python tests/benchmarks/training.py nltk TEXT            beside nltk.lm's fit
    python tests/benchmarks/training.py lmplz TEXT PROGRAM   perplexity beside KenLM's estimator
    python tests/benchmarks/training.py scale 1 10 100       time and memory, by millions of words
    python tests/benchmarks/training.py manual FOLDER [OTHER_TEXT...]

They need nltk, kenlm and psutil from pip; lmplz is built from kenlm's source.
TEXT is plain text of a million words or more. FOLDER holds a manual, a chapter a file, that is not
among the English pack's sources; OTHER_TEXT shows what training on it does to other subjects.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import accumulate, takewhile
from pathlib import Path
from statistics import mean

import numpy as np

from foreword.store.packs import load_pack
from foreword.text.tokens import fold, is_word
from foreword.training.backoff import word_list
from foreword.training.corpus import Corpus
from foreword.training.counting import count_ngrams
from foreword.training.inspection import score, surprise
from foreword.training.reading import Text, find_files, sentences_of
from foreword.training.smoothing import estimate

FOREWORD = [sys.executable, "-m", "foreword"]


def foreword(*arguments):
    command = [*FOREWORD, *map(str, arguments), "--format", "json"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(line) for line in output.splitlines()]


def timed(work, accounts=slice(4)):
    """Return the seconds of processor time, other processes' included, and of the clock."""
    before, started = sum(os.times()[accounts]), time.perf_counter()
    work()
    return sum(os.times()[accounts]) - before, time.perf_counter() - started


def first_million(path):
    found = sentences_of([Text(path.read_text("utf-8"))], frozenset())
    totals = accumulate(sum(map(is_word, sentence)) for sentence in found)
    count = len(list(takewhile(lambda total: total <= 10**6, totals)))
    return [[fold(token) for token in sentence] for sentence in found[:count]]


def write_sentences(path, sentences):
    path.write_text("".join(" ".join(sentence) + "\n" for sentence in sentences), "utf-8")
    return path


def beside_nltk(args, folder):
    from nltk.lm import KneserNeyInterpolated
    from nltk.lm.preprocessing import padded_everygram_pipeline

    sentences = first_million(args.text)
    words = [list(filter(is_word, sentence)) for sentence in sentences]
    train = ("train", write_sentences(folder / "text.txt", words), "--out", folder / "pack")

    def ours():
        corpus = Corpus(sentences)
        estimate(count_ngrams(corpus, word_list(corpus.frequencies()), 3))

    theirs = timed(lambda: KneserNeyInterpolated(3).fit(*padded_everygram_pipeline(3, sentences)))
    for name, (cpu, wall) in {
        "nltk.lm, from tokens to counts": theirs,
        "Foreword, from tokens to a smoothed model": sorted(timed(ours) for _ in range(3))[1],
        "foreword train --no-vectors, from file to pack": timed(
            lambda: foreword(*train, "--no-vectors")
        ),
        "foreword train, from file to pack": timed(lambda: foreword(*train)),
    }.items():
        ratios = f"{theirs[0] / cpu:.1f} and {theirs[1] / wall:.1f} times as fast"
        print(f"{name}: {cpu:.2f} s of CPU, {wall:.2f} s; {ratios}")


def beside_lmplz(args, folder):
    import kenlm

    # Words alone, which both programs read alike.
    sentences = [[word for word in one if word.isalpha()] for one in first_million(args.text)]
    sentences = list(filter(None, sentences))
    seen, unseen = sentences[: len(sentences) * 9 // 10], sentences[len(sentences) * 9 // 10 :]
    text = write_sentences(folder / "text.txt", seen)
    tokens = sum(len(sentence) + 1 for sentence in unseen)

    def perplexity(arpa):
        config = kenlm.Config()
        config.show_progress = False
        model = kenlm.Model(str(arpa), config)
        return 10 ** -(sum(model.score(" ".join(sentence)) for sentence in unseen) / tokens)

    for order in (2, 3, 5):
        ours, theirs, pack = folder / "ours.arpa", folder / "theirs.arpa", folder / "pack"
        foreword("train", text, "--order", order, "--no-vectors", "--out", pack, "--arpa", ours)
        command = [args.program, "-o", str(order), "-S", "500M", "--text", text, "--arpa", theirs]
        subprocess.run(command, check=True, capture_output=True)
        own = surprise(score(load_pack(pack), unseen)).perplexity
        print(
            f"order {order}: Foreword {own:.2f}, its ARPA file in kenlm {perplexity(ours):.2f},"
            f" lmplz {perplexity(theirs):.2f}"
        )


def write_babble(path, millions):
    """Write words drawn independently by Zipf's law, which gives more n-grams than real text."""
    random = np.random.default_rng(0)
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    size = 600_000
    long_names = random.choice(letters, (size, 8)).view("U8").ravel().tolist()
    names = [name[: 2 + int(math.log(n, 7))] for n, name in enumerate(long_names, 1)]
    words = np.array([*names, *(f"{name}.\n" for name in names)], object)
    shares = np.cumsum(np.arange(2, size + 2) ** -1.15)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(millions):
            ranks = shares.searchsorted(random.random(10**6) * shares[-1])
            file.write(" ".join(words[ranks + size * (random.random(10**6) < 0.06)].tolist()) + " ")


def scale(args, folder):
    import psutil

    for millions in args.millions:
        write_babble(folder / "text.txt", millions)
        peaks = [0]

        def train(peaks=peaks):
            command = ["train", folder / "text.txt", "--out", folder / "pack", *args.flags.split()]
            process = psutil.Popen([*FOREWORD, *command])
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    family = [process, *process.children(recursive=True)]
                    peaks.append(sum(member.memory_info().rss for member in family))
                time.sleep(0.1)
            assert process.returncode == 0

        cpu, wall = timed(train, slice(2, 4))  # Without our own watching.
        print(
            f"{millions}M words: {cpu:.1f} s of CPU, {wall:.1f} s, peak {max(peaks) / 1e6:.0f} MB"
        )


def manual(args, folder):
    chapters = find_files([args.folder], print)
    unseen = chapters[4::5]
    seen = [chapter for chapter in chapters if chapter not in unseen]
    print(*foreword("train", *seen, "--base", "en", "--out", folder / "pack")[0]["notes"], sep="\n")
    packs = ("--language", "en", "--language", folder / "pack", "--only", "keystrokes")
    for name, files in {
        "unseen chapters": unseen,
        "other text": args.others,
    }.items():
        if files:
            rows = foreword("evaluate", *files, *packs)
            saved = [100 * row["keystrokes_saved"] for row in rows]
            before, after = mean(saved[: len(files)]), mean(saved[len(files) :])
            print(
                f"{name} ({len(files)} files): {before:.1f}% of keystrokes saved, then {after:.1f}%"
            )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)

    def command(name, run):
        commands.add_parser(name).set_defaults(run=run)
        return commands.choices[name].add_argument

    command("nltk", beside_nltk)("text", type=Path)
    add = command("lmplz", beside_lmplz)
    add("text", type=Path)
    add("program")
    add = command("scale", scale)
    add("millions", nargs="+", type=int)
    add("--flags", default="", help="for foreword train")
    add = command("manual", manual)
    add("folder", type=Path)
    add("others", nargs="*", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOREWORD_HOME"] = folder
        args.run(args, Path(folder))


if __name__ == "__main__":
    main()
