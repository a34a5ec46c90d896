"""Fuzz one of the readers of files and messages. Not part of CI.

    pip install atheris
    python -m tests.fuzz.readers READER -max_total_time=60 -timeout=3

A reader may refuse its input with `ForewordError`; anything else that it raises is a failure.
The fuzzer starts from the reader's sample.
"""

import asyncio
import json
import logging
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(
    include=["foreword.store", "foreword.settings", "foreword.lsp", "foreword.training"]
):
    from foreword import Foreword
    from foreword.engine.learning import Habit
    from foreword.errors import ForewordError
    from foreword.lsp.features import create_server
    from foreword.lsp.pad.folders import PadFolders
    from foreword.model.language import Language
    from foreword.store import tree
    from foreword.store.configuration import load_configuration
    from foreword.store.home import data_folder
    from foreword.store.learned import LearnedStore
    from foreword.store.packs import MANIFEST, load_pack, write_pack
    from foreword.store.pad import PHRASES, PadText
    from foreword.store.wordlists import append_word
    from foreword.training.arpa import read_arpa
    from foreword.training.count_files import CountFiles
    from foreword.training.foreign import adopt
    from foreword.training.hunspell.describing import describe
    from foreword.training.hunspell.expansion import expand

SETTINGS = """language = "en-GB"
languages = ["en"]
severity = "hint"
suggestions = 3
exclude = ["build/", "!*.md", "a/**/[b-d]?"]
ignore_patterns = ['\\bID-\\d{2,4}(?:x|y)+']
words = ["zorblat", "!bad -> good"]
forbidden = { utilise = "use" }
[abbreviations]
z = "zorblat time"
"""
CSPELL = """{ // A comment
"words": ["zorblat", "*part*"], "flagWords": ["bad: good, fine"], "dictionaries": ["own"],
"dictionaryDefinitions": [{"name": "own", "path": "./own.txt"},], /* more */ }"""
CSPELL_YAML = "words: &a [zorblat]\nignoreWords: *a\nflagWords:\n  - bad->good\n? [a]\n"
WORDS = "# A list\r\nzorblat # why\r\n!bad -> good\r\nNaïve’s +part+\r\n"
ARPA = """\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-99\t<s>\t-0.3
-0.5\t</s>
-0.5\tThe\t-0.2
-0.5\tcat

\\2-grams:
-0.1\t<s> The
-0.2\tThe cat

\\end\\
"""
COUNTS = 'the cat\t3\n<s> The 2\nthe 4\n{"ngram": ["a", "dog"], "count": 2}\n'
HUNSPELL = """SET UTF-8
FLAG long
TRY abcde
KEY qwe|asd
AF 2
AF AaZz
AF Bb
REP 1
REP f ph
MAP 1
MAP aå(aa)
OCONV 1
OCONV a b
COMPOUNDFLAG Zz
COMPOUNDMIN 2
COMPOUNDRULE 1
COMPOUNDRULE (Aa)*(Bb)
SFX Aa Y 1
SFX Aa y ies/2 [^aeiou]y
PFX Bb N 1
PFX Bb 0 un .
====2
city/1
do\\/g/2 po:noun
"""
PLACE = {"textDocument": {"uri": "u:1"}, "position": {"line": 0, "character": 5}}
RANGE = {"start": PLACE["position"], "end": PLACE["position"]}
MESSAGES = "\n".join(
    json.dumps({"jsonrpc": "2.0", **fields, "method": method, "params": params})
    for fields, method, params in [
        ({"id": 1}, "initialize", {"capabilities": {"textDocument": {"diagnostic": {}}}}),
        (
            {},
            "textDocument/didOpen",
            {"textDocument": {"uri": "u:1", "languageId": "c", "version": 1, "text": "//a teh"}},
        ),
        (
            {},
            "textDocument/didChange",
            {
                "textDocument": {"uri": "u:1", "version": 2},
                "contentChanges": [{"range": RANGE, "text": "é\r"}, {"text": "// a teh"}],
            },
        ),
        ({"id": 2}, "textDocument/completion", PLACE),
        ({"id": 3}, "textDocument/diagnostic", PLACE),
        ({}, "$/cancelRequest", {"id": 3}),
        (
            {"id": "4"},
            "textDocument/codeAction",
            {**PLACE, "range": RANGE, "context": {"diagnostics": [], "only": ["quickfix"]}},
        ),
        ({"id": 5}, "workspace/executeCommand", {"command": "foreword.pause", "arguments": [True]}),
        ({}, "workspace/didChangeConfiguration", {"settings": {"foreword": {"suggestions": 2}}}),
    ]
)


def project_file(name):
    def read(data):
        Path(name).write_bytes(data)
        foreword = Foreword(".", learn=False, wrong_words=False, languages=["en"])
        foreword.check("We utilise ID-12x, a bad zorblet.")
        foreword.excludes("a/b/c.txt")
        list(tree.FileFinder(lambda *_: False, foreword.problems.append, print).find_files(Path()))
        if name.endswith(".txt"):
            append_word(Path(name), "added")
            assert Path(name).read_bytes().startswith(data)
            assert "added" in load_configuration(Path(), {}, {}).entries.accepted

    return read


def pack(data):
    """Whatever is read without a complaint is what was written."""
    manifest, _, table = data.partition(b"====")
    Path(MANIFEST).write_bytes(manifest)
    next(Path("tables").glob("*.table")).write_bytes(table)
    assert load_pack(Path()).tables["numbers"].tolist() == [0, 1, 2]


def pack_sample():
    write_pack(Path(), Language("xx"), {"numbers": np.arange(3)})
    table = next(Path("tables").glob("*.table"))
    return Path(MANIFEST).read_bytes() + b"====" + table.read_bytes()


def pad(data):
    text = PadText(None)
    text.path.write_bytes(data)
    (data_folder() / "pad" / "phrases.json").write_bytes(data)
    with suppress(ForewordError), PHRASES.changing():
        pass
    stored = text.load()
    assert text.save(*stored) and text.load().text == stored.text.replace("\0", "\ufffd")


def learned(data):
    store = LearnedStore(lambda _: None)
    store.path.write_bytes(data)
    store.catch_up()
    store.save({Habit("phrase", "en", ("a", "b")): 1})
    store.totals()
    for copy in store.damaged_copies():
        copy.unlink()


def learned_sample():
    store = LearnedStore(print)
    store.save({Habit("phrase", "en", ("a", "b")): 1, Habit("fix", "", ("teh", "the")): 2})
    return store.path.read_bytes()


def arpa(data):
    Path("a.arpa").write_bytes(data)
    adopt(read_arpa(Path("a.arpa")))


def counts(data):
    Path("a.counts").write_bytes(data)
    files = CountFiles([Path("a.counts")])
    list(files.encoded(["<s>", "</s>", "<unk>", *files.frequencies()]))


def hunspell(data):
    affixes, _, stems = data.partition(b"====")
    Path("a.aff").write_bytes(affixes)
    Path("a.dic").write_bytes(stems)
    describe(expand(Path("a.dic")), "xx", "")


class FailOnError(logging.Handler):
    def emit(self, record):
        if record.levelno >= logging.ERROR:
            sys.exit(record.getMessage())


def messages(data):
    """The server logs an error for each bug that it meets."""

    async def lines():
        for line in data.split(b"\n"):
            yield line

    def receive(body):
        assert json.loads(body)["jsonrpc"] == "2.0"

    logging.getLogger().handlers = [FailOnError()]
    # As on the pad, no message can name a file.
    asyncio.run(create_server(PadFolders(None, {"learn": False})).serve(lines(), receive))


READERS = {
    "settings": (project_file("foreword.toml"), SETTINGS.encode),
    "cspell": (project_file("cspell.json"), CSPELL.encode),
    "cspell-yaml": (project_file("cspell.yaml"), CSPELL_YAML.encode),
    "words": (project_file("foreword-words.txt"), WORDS.encode),
    "gitignore": (project_file(".gitignore"), "build/\n!*.md\n/a/**/[!b-d]?\\ \n".encode),
    "pack": (pack, pack_sample),
    "pad": (pad, '{"version": 1,\r\n"entries": {"Tak, Åse": "t"}}'.encode),
    "learned": (learned, learned_sample),
    "arpa": (arpa, ARPA.encode),
    "counts": (counts, COUNTS.encode),
    "hunspell": (hunspell, HUNSPELL.encode),
    "messages": (messages, MESSAGES.encode),
}


def main(name="", *flags):
    if name not in READERS:
        sys.exit(f"{__doc__}\nREADER is one of: {', '.join(READERS)}")
    read, sample = READERS[name]

    def attempt(data):
        with suppress(ForewordError):
            read(data)

    failures = f"-artifact_prefix={Path.cwd()}/{name}-"
    # The fuzzer ends the process itself, so this folder is left behind.
    os.chdir(tempfile.mkdtemp(prefix="foreword-fuzz-"))
    os.environ["FOREWORD_HOME"] = str(Path("home").absolute())
    Path("corpus").mkdir()
    Path("corpus/sample").write_bytes(sample())
    _kept_mapped = load_pack("en")
    atheris.Setup([sys.argv[0], "corpus", failures, *flags], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
