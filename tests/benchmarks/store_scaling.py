"""Time a command with a word list, a learned store and a tree of files, each at two sizes.

    python -m tests.benchmarks.store_scaling

Each figure is the least CPU time of five runs in this process, so without Python's start.
"""

import contextlib
import itertools
import os
import string
import tempfile
import time
from pathlib import Path

from foreword.cli import main
from foreword.engine.learning import Habit
from foreword.store.learned import LearnedStore

PAGE = "# A trip\n\nWe climbed the mountian, and came down again before it was dark.\n"


def seconds(arguments):
    started = time.process_time()
    with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stdout(nowhere):
        assert main(arguments) < 2
    return time.process_time() - started


def made_up_words(count):
    letters = itertools.product(string.ascii_lowercase, repeat=4)
    return ["".join(word) + "zq" for word in itertools.islice(letters, count)]


def word_list(folder, size):
    (folder / "foreword-words.txt").write_text("\n".join(made_up_words(size)))
    (folder / "page.md").write_text(PAGE)
    return "check", "page.md"


def learned_store(folder, size):
    habits = {Habit("phrase", "en", (word, "the", "hill")): 1 for word in made_up_words(size)}
    LearnedStore(print).save(habits)
    return "predict", "We climbed the "


def tree(folder, size):
    (folder / ".gitignore").write_text("build/\n*.log\n")
    for number in range(size):
        (folder / f"{number // 20}").mkdir(exist_ok=True)
        (folder / f"{number // 20}" / f"{number}.md").write_text(PAGE)
    return "check", "--list", "--jobs", "1"


def measure(prepare, size):
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["FOREWORD_HOME"] = str(Path(scratch, "home"))
        arguments = prepare(Path(scratch), size)
        return min(seconds(arguments) for _ in range(5))


if __name__ == "__main__":
    for prepare, size in ((word_list, 45_000), (learned_store, 5_000), (tree, 300)):
        small, large = (measure(prepare, size * times) for times in (1, 10))
        times = f"{size:,} in {small:.2f} s, {size * 10:,} in {large:.2f} s"
        print(f"{prepare.__name__}: {times}; {large / small:.1f}x")
