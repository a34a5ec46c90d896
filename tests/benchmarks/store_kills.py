"""Kill two writers at random moments, and check that nothing that they saved is lost or damaged.

    python -m tests.benchmarks.store_kills [ROUNDS]

Each writer adds words to one list, types a phrase three times and saves it, and runs
`foreword fix --write` on one file, over and over. It prints each step once the step has returned.
"""

import contextlib
import io
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

LIST_START = b"\xef\xbb\xbf# Kept as it is\r\nzzqx"
WRONG = ("We climbed the mountian.\r\n\r\n```\r\n" + "x = 1\r\n" * 3000 + "```\r\n").encode(
    "utf-16"
)
RIGHT = WRONG.decode("utf-16").replace("mountian", "mountain").encode("utf-16")


def write_for_ever(folder, name):
    from foreword import Foreword
    from foreword.cli import main
    from foreword.store.files import write_atomically

    foreword = Foreword(folder)
    draft = foreword.open("")
    for step in itertools.count():
        word = "zz" + "".join(chr(97 + int(digit)) for digit in f"{name}{step}") + "end"
        foreword.add_word(word, "project")
        print("word", word, flush=True)
        for letter in "A purple walrus. " * 3:
            foreword.edit(draft, len(draft.document), len(draft.document), letter)
        foreword.flush()
        assert not foreword.problems, foreword.problems
        print("phrase", flush=True)
        write_atomically(folder / "text.md", WRONG)
        with contextlib.redirect_stderr(io.StringIO()):
            main(["fix", "--write", str(folder / "text.md")])
        print("fixed", flush=True)


def run(folder, rounds):
    """Return how many steps of each kind were confirmed; raise if one was lost."""
    from foreword.engine.learning import Habit
    from foreword.store.learned import LearnedStore

    (folder / "foreword-words.txt").write_bytes(LIST_START)
    (folder / "text.md").write_bytes(WRONG)
    chance, steps, words, problems = random.Random(1), Counter(), set(), []
    for round_ in range(rounds):
        command = [sys.executable, __file__, "--writer", str(folder)]
        writers = [
            subprocess.Popen([*command, f"{round_:04}{n}"], stdout=subprocess.PIPE, text=True)
            for n in range(2)
        ]
        # Both have been through every kind of step, so the kills fall among writes.
        lines = [writer.stdout.readline() for writer in writers for _ in range(3)]
        for writer in writers:
            time.sleep(chance.uniform(0, 0.05))
            assert writer.poll() is None, "a writer failed"
            writer.kill()
        for writer in writers:
            with writer:
                lines += [line for line in writer.stdout if line.endswith("\n")]
        steps.update(line.split()[0] for line in lines)
        words.update(line.split()[1] for line in lines if line.startswith("word"))

        listed = (folder / "foreword-words.txt").read_bytes()
        assert listed.startswith(LIST_START + b"\r\n") and listed.endswith(b"\r\n")
        entries = listed[len(LIST_START) :].decode().split()
        assert words <= set(entries) and all(
            e.count("zz") == 1 and e[-3:] == "end" for e in entries
        )
        totals = LearnedStore(problems.append).totals()
        saved = round(totals[Habit("phrase", "en", ("a", "purple", "walrus"))] / 3)
        assert not problems and steps["phrase"] <= saved <= steps["phrase"] + 2 * (round_ + 1)
        assert saved == round(totals[Habit("phrase", "en", ("purple",))] / 3), "half of a save"
        assert (folder / "text.md").read_bytes() in (WRONG, RIGHT)
    return steps


if __name__ == "__main__":
    if sys.argv[1:2] == ["--writer"]:
        write_for_ever(Path(sys.argv[2]), sys.argv[3])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FOREWORD_HOME"] = str(Path(scratch, "home"))
        count = int(sys.argv[1]) if sys.argv[1:] else 200
        print(f"{count} rounds, nothing lost or damaged:", dict(run(Path(scratch), count)))
