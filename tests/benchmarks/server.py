"""Measure the language server through its protocol, as an editor meets it.

python -m tests.benchmarks.server PROSE [--only NAME ...]

PROSE is a UTF-8 file of English text, repeated to the sizes needed. Round trips are wall time
in the client, so run this on an idle machine.
"""

import argparse
import itertools
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import textwrap
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from foreword.formats import find_format
from tests.lsp.client import SERVE, Client

KB, MB = 1_000, 1_000_000
EMPTY_SERVER = """
from pygls.lsp.server import LanguageServer
server = LanguageServer("empty", "0")
server.feature("textDocument/completion")(lambda params: {"isIncomplete": True, "items": []})
server.start_io()
"""
# How a paragraph is written in each format.
FORMATS = {
    "plaintext": "{}\n\n",
    "markdown": "## Heading\n\n{} See `code` and [a link](page.md).\n\n",
    "restructuredtext": "Heading\n-------\n\n{} See ``code``.\n\n",
    "latex": "\\section{{Heading}}\n{} See $x^2$ and \\emph{{this}}.\n\n",
    "typst": "= Heading\n{} See $x^2$.\n\n",
    "asciidoc": "== Heading\n\n{} See `code`.\n\n",
    "org": "* Heading\n{} See ~code~.\n\n",
    "html": '<p class="text">{} See <code>code</code>.</p>\n\n',
    "git-commit": "{}\n\n",
    "mail": "{}\n\n",
    "python": 'def function(x):\n    """{}"""\n    return x + 1\n\n',
    "javascript": "/* {} */\nconst value = call(1, 'two');\n\n",
}
SENTENCE = "and then we went to see what the others had made of it "
PATHOLOGICAL = {
    "a megabyte on one line, with 45,000 findings": (
        "plaintext",
        "It is a plain né word. " * 45_000,
    ),
    "a 500,000-letter word": ("plaintext", "a" * 500_000),
    "50,000 combining marks": ("plaintext", "e" + "\u0301" * 50_000),
    "deep nesting": ("markdown", "> " * 50_000 + "[(*" * 20_000),
    "nesting past the limit": ("latex", "\\emph{a " * 100_000),
    "unclosed comments": ("javascript", "/* " * 50_000),
    "lone surrogates and NULs": ("markdown", "\ud800 a\udfffb \0\0 c\0d " * 20_000),
}
FILES = {"plaintext": "a.txt", "markdown": "a.md", "latex": "a.tex", "javascript": "a.js"}


class Typist:
    """Types into a fresh line of a document, and keeps no copy of it, which would cost time."""

    def __init__(self, client, text, language="plaintext", share=0.5):
        middle = text.find("\n\n", int(len(text) * share)) + 2
        head, _, tail = find_format(None, language).comment("‸").partition("‸")
        if not find_format(None, language).is_code:
            head = tail = ""
        self.file = client.open(f"{text[:middle]}{head}{tail}\n\n{text[middle:]}", language)
        self.line, self.column = text.count("\n", 0, middle), len(head)

    @property
    def position(self):
        return {"line": self.line, "character": self.column}

    def press(self, key):
        self.file.change({"range": {"start": self.position, "end": self.position}, "text": key})
        self.column += len(key)

    def erase(self, length):
        end = self.position
        self.column -= length
        self.file.change({"range": {"start": self.position, "end": end}, "text": ""})

    def complete(self):
        return self.file.request("completion", position=self.position)


@contextmanager
def server(command=SERVE, **options):
    with (
        tempfile.TemporaryDirectory() as home,
        Client(command, os.environ | {"FOREWORD_HOME": home}) as client,
    ):
        yield client.start(**options)


def document(paragraphs, size, language="plaintext"):
    pieces, length = [], 0
    for paragraph in itertools.cycle(paragraphs):
        pieces.append(FORMATS[language].format(paragraph))
        if (length := length + len(pieces[-1])) >= size:
            return "".join(pieces)


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def cpu_seconds(client):
    used = psutil.Process(client.process.pid).cpu_times()
    return used.user + used.system


def summary(times):
    last = statistics.quantiles(times, n=100, method="inclusive")[-1]
    return (
        f"median {statistics.median(times):.2f} ms, 99th percentile {last:.2f} ms, n={len(times)}"
    )


def round_trips(paragraphs):
    with server() as client:
        typist = Typist(client, document(paragraphs, 10 * KB))
        times = []
        for key in " ".join(" ".join(paragraphs[-30:]).split())[:1000]:
            typist.press(key)
            typist.file.diagnostics()
            times.append(milliseconds(typist.complete))
        print("Completion:", summary(times))
        typist.file.close()
        print("Empty request:", summary([milliseconds(typist.complete) for _ in range(500)]))

        # Two neighbouring letters change places in one long word of each paragraph.
        swap = random.Random(0)
        times = []
        for paragraph in paragraphs[:400]:
            if words := list(re.finditer(r"\b[a-z]{5,}\b", paragraph)):
                at = swap.choice(words).start() + swap.randrange(1, 4)
                typo = f"{paragraph[:at]}{paragraph[at + 1]}‸{paragraph[at]}{paragraph[at + 2 :]}"
                file = client.open(typo)
                file.diagnostics()
                here = file.range(file.cursor, file.cursor)
                start = time.perf_counter()
                if file.request("codeAction", range=here, context={"diagnostics": []}):
                    times.append(1000 * (time.perf_counter() - start))
                file.close()
        print("Fix list:", summary(times))


def sizes(paragraphs):
    print("Key to completions and to diagnostics, median ms in 10 KB and 1 MB, and their ratio:")
    for language in FORMATS:
        with server() as client:
            typists = [
                Typist(client, document(paragraphs, n, language), language) for n in (10 * KB, MB)
            ]
            shown = [len(typist.file.diagnostics()) for typist in typists]
            completions, diagnostics = ([], []), ([], [])
            # The two sizes take turns, so that the machine's moods touch both alike.
            for key, (size, typist) in itertools.product(SENTENCE * 2, enumerate(typists)):
                time.sleep(0.01)
                start = time.perf_counter()
                typist.press(key)
                typist.complete()
                completions[size].append(1000 * (time.perf_counter() - start))
                typist.file.diagnostics()
                diagnostics[size].append(1000 * (time.perf_counter() - start))
        medians = [map(statistics.median, times) for times in (completions, diagnostics)]
        cells = [f"{small:6.2f} {large:6.2f} {large / small:4.2f}x" for small, large in medians]
        print(f"  {language:17}{cells[0]}   {cells[1]}   ({shown[0]} and {shown[1]} underlines)")


def first_check(paragraphs):
    with server() as client:
        start = time.perf_counter()
        typist = Typist(client, document(paragraphs, 10 * MB, "markdown"), "markdown")
        typist.complete()
        opened, times = time.perf_counter() - start, []
        for key in itertools.cycle(SENTENCE):
            if typist.file.uri in client.published:
                break
            times.append(milliseconds(lambda key: (typist.press(key), typist.complete()), key))
            # Now and then the writer stops for long enough that the server would like to save.
            time.sleep(0.05 if len(times) % 100 else 2.1)
        print(f"Key to completions while 10 MB are first checked: {summary(times)}")
        print(f"  open after {opened:.1f} s, checked after {time.perf_counter() - start:.1f} s")


def start_up(paragraphs):
    def first_completion(command):
        start = time.perf_counter()
        with server(command) as client:
            client.open(paragraphs[0] + " ").completions()
            return time.perf_counter() - start, cpu_seconds(client)

    commands = SERVE, [sys.executable, "-c", EMPTY_SERVER]
    runs = [[first_completion(command) for command in commands] for _ in range(9)]
    for index, clock in enumerate(("wall", "CPU")):
        ours, empty = (statistics.median(run[side][index] for run in runs) for side in (0, 1))
        print(
            f"Start to first completion, {clock}: {ours:.2f} s; empty pygls {empty:.2f} s;", end=""
        )
        print(f" {ours / empty:.2f}x")


def memory(paragraphs):
    with server() as client:

        def report(moment):
            client.request("foreword/status")
            used = psutil.Process(client.process.pid).memory_info()
            # Pages of the packs and libraries, which the system may take back. Only Linux tells.
            mapped = f", {used.shared / MB:.0f} of them mapped" if psutil.LINUX else ""
            print(f"Resident memory {moment}: {used.rss / MB:.0f} MB{mapped}", flush=True)

        typist = Typist(client, document(paragraphs, 10 * KB))
        for key in SENTENCE + "teh ":
            typist.press(key)
            typist.complete()
        client.execute("fixAll")
        report("with English")
        large = client.open(document(paragraphs, MB, "markdown"), "markdown")
        large.diagnostics()
        report("with 1 MB open")
        large.close()

        typist = Typist(client, document(paragraphs, 10 * KB))
        edits = itertools.count(1)
        keys = itertools.cycle(" ".join(" ".join(paragraphs[:50]).split()))
        for number, key in zip(edits, itertools.islice(keys, 100_000), strict=False):
            typist.press(key if key.isascii() else " ")
            if number % 10 == 0:
                typist.complete()
            if number % 200 == 0:
                typist.file.diagnostics()
                typist.erase(200)
            if number in (10_000, 50_000, 100_000):
                report(f"after {number:,} edits")
        for number in range(1, 1001):
            file = client.open(document(paragraphs[number % len(paragraphs) :], 10 * KB))
            file.diagnostics()
            file.close()
            if number in (100, 500, 1000):
                report(f"after {number:,} files opened and closed")


def scaling(paragraphs):
    shapes = {
        "document": lambda size: document(paragraphs, size, "markdown"),
        "line": lambda size: " ".join(document(paragraphs, size).split()),
    }
    for name, make in shapes.items():
        seconds = []
        for size in (300 * KB, 3 * MB):
            with server() as client:
                client.open("Warm up teh ").diagnostics()
                used = cpu_seconds(client)
                client.open(make(size), "markdown").diagnostics()
                seconds.append(cpu_seconds(client) - used)
        small, large = seconds
        print(f"CPU for a {name} of 0.3 and 3 MB: {small:.2f}, {large:.2f} s; {large / small:.1f}x")


def pathological(paragraphs):
    line = " ".join(document(paragraphs, MB).split())
    texts = {"a megabyte of prose on one line": ("plaintext", line)} | PATHOLOGICAL
    with server() as client:
        client.open("Warm up teh ").diagnostics()
        for name, (language, text) in texts.items():
            start, used = time.perf_counter(), cpu_seconds(client)
            file = client.open(text, language)
            file.type("x")
            file.completions(), file.ghost_text(), file.actions(), file.diagnostics()
            wall, cpu = time.perf_counter() - start, cpu_seconds(client) - used
            file.close()
            print(f"{name}: {wall:.2f} s ({cpu:.2f} s of CPU) to open, type, complete and check;")
            check = [*SERVE[:-1], "check", "--stdin-name", FILES[language], "-"]
            # In a file, an early NUL means binary, and a surrogate cannot be written.
            data = (" " * 10_000 + text).encode(errors="replace")
            start = time.perf_counter()
            status = subprocess.run(check, input=data, capture_output=True).returncode
            print(f"  {time.perf_counter() - start:.2f} s for the command, with status {status}")


def main():
    parts = (round_trips, sizes, first_check, start_up, memory, scaling, pathological)
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path)
    parser.add_argument("--only", nargs="+", choices=by_name, default=by_name)
    args = parser.parse_args()
    # Characters that would open markup in one format or another are left out.
    words = re.sub(r"[^\w.,;?!'’ -]|_", " ", args.prose.read_text("utf-8")).split()
    paragraphs = [
        textwrap.fill(" ".join(words[at : at + 70]), 80) for at in range(0, len(words), 70)
    ]
    for name in args.only:
        by_name[name](paragraphs)


if __name__ == "__main__":
    main()
