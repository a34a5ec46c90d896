"""The command line. Each command is a module, imported only when it is the one that runs."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from types import ModuleType

from foreword import __version__
from foreword.cli.terminal import inert
from foreword.errors import ForewordError

COMMANDS = {
    "check": "report misspellings in files and folders",
    "fix": "correct misspellings, one by one or all that are sure",
    "suggest": "rank the fixes for a word",
    "predict": "show the likeliest next words of a text",
    "serve": "run the language server on stdio",
    "pad": "open the writing pad in a browser",
    "setup": "install the plugin for an editor",
    "doctor": "show the version, packs, settings and where data lives",
    "learn": "learn from your own writing",
    "learned": "show or remove what has been learned",
    "train": "make a pack from your own texts",
    "pack": "list and build language packs",
    "neural": "install the optional neural model",
    "evaluate": "measure predictions and fixes",
    "counts": "count the n-grams of a text",
    "score": "show a sentence's probability, word by word",
    "generate": "sample sentences from a model",
    "similar": "show the words most like a word",
    "distance": "show the edit distance between two words",
}
FAILURE = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # Our arrays are small: starting a pool of threads for them costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed by whoever started us.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    try:
        if not arguments or arguments[0] not in COMMANDS:
            _overview().parse_args(arguments[:1])
        command = _load(arguments[0])
        parser = argparse.ArgumentParser(
            prog=f"foreword {arguments[0]}",
            description=command.__doc__,
            # Each new flag is tried on a formatter, and asking for the terminal's width is slow.
            formatter_class=partial(argparse.HelpFormatter, width=80),
        )
        command.configure(parser)
        parser.formatter_class = argparse.RawDescriptionHelpFormatter
        status: int = command.run(_parse(parser, arguments[1:]))
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILURE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        from foreword.store.files import describe

        return _fail(describe(error))
    except ForewordError as error:
        return _fail(str(error))
    return status


def _load(name: str) -> ModuleType:
    # Importing makes many objects and little garbage, so collecting meanwhile only costs time.
    gc.disable()
    try:
        return import_module(f"foreword.cli.{name}")
    finally:
        gc.freeze()
        gc.enable()


def _parse(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    """Let flags stand between paths too, where `argparse` can do so: not after a subcommand."""
    args, unplaced = parser.parse_known_args(arguments)
    if not unplaced:
        return args
    return (parser.parse_intermixed_args if "paths" in args else parser.parse_args)(arguments)


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="foreword",
        description="Predict the next word, complete the current one and fix spelling, offline.",
        epilog="Exit status: 0 clean, 1 findings, 2 failure. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"foreword {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _fail(message: str) -> int:
    print(f"foreword: {inert(message)}", file=sys.stderr)
    return FAILURE
