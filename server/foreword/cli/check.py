"""Report the misspellings in files and folders.

The exit status is 0 if there are none, 1 if there are some, and 2 if something could not be read.
"""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from foreword.cli.checking import STDIN, Checker, Problems, Source, add_file_flags
from foreword.cli.options import add_format_flag, print_json
from foreword.cli.progress import track
from foreword.cli.reports import PRINTERS, Report, make_reports
from foreword.errors import ForewordError
from foreword.store.files import stamp
from foreword.store.tree import SkipReason
from foreword.text.tokens import normal

# A process takes about as long to start as this much text takes to check.
BYTES_PER_PROCESS = 200_000
FILES_PER_TASK = 8
# Windows cannot wait for more.
MAX_PROCESSES = 61


class Outcome(NamedTuple):
    """What came of one file: reports, or with `--list` its unknown words."""

    path: Path
    skip_reason: SkipReason | None
    reports: list[Report]
    words: list[str]
    problems: list[str]


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_flags(parser)
    add_format_flag(parser, "github", "sarif")
    parser.add_argument(
        "--list", action="store_true", help="print just the unknown words, each once; the quickest"
    )
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="the most processes to use (default: one a core)"
    )


def run(args: argparse.Namespace) -> int:
    if args.list:
        if args.format not in ("text", "json"):
            raise ForewordError(f"--list prints text or json, not {args.format}")
        args.wrong_words = args.neural = False
    checker = Checker(args)
    sources = checker.find_sources()
    problems = Problems()
    codes: Counter[str] = Counter()
    words: set[str] = set()

    def reports(outcomes: Iterable[Outcome]) -> Iterator[Report]:
        for outcome in outcomes:
            problems.announce(outcome.problems)
            checker.summary.record_path(outcome.path, outcome.skip_reason)
            checker.summary.finding_count += len(outcome.reports) + len(outcome.words)
            words.update(outcome.words)
            codes.update(report.code for report in outcome.reports)
            yield from outcome.reports

    problems.announce(checker.drain_problems())
    with ExitStack() as stack:
        outcomes = _check_all(checker, sources, args, stack)
        if len(sources) > 1 and sys.stderr.isatty():
            # Nothing is printed until the bar is gone: it would draw the lines into its own stream.
            outcomes = list(track(outcomes, "Checking", len(sources)))
        PRINTERS[args.format](reports(outcomes))
    sorted_words = sorted(words, key=lambda word: (word.casefold(), word))
    if args.format == "json":
        for word in sorted_words:
            print_json({"word": word})
    elif words:
        from foreword.cli.word_output import print_words

        problems.announce(print_words(sorted_words, checker.projects.instances))
    checker.summary.print_line(*[f"Unknown words: {len(words)}."] if args.list else [])
    return 2 if problems else int(bool(words) or any(map(checker.fails, codes)))


def _check_all(
    checker: Checker, sources: list[Source], args: argparse.Namespace, stack: ExitStack
) -> Iterable[Outcome]:
    """Check the files, on as many cores as pay, and give the outcomes in the files' order."""
    sizes = [status[1] if (status := stamp(source.path)) else 0 for source in sources]
    total = sum(sizes)
    processes = min(
        args.jobs or os.process_cpu_count() or 1, total // BYTES_PER_PROCESS, MAX_PROCESSES
    )
    # Each process would load a neural model of its own.
    if processes <= 1 or STDIN in args.paths or checker.is_neural:
        return (_check(checker, source, args.list) for source in sources)
    from foreword.workers import start_workers

    killed_message = "a process was killed; if memory ran out, try --jobs 1"
    initializer = partial(_Worker.start, args)
    pool = stack.enter_context(start_workers(processes, killed_message, initializer, can_fork=True))
    tasks = []  # A file that would keep one process busy long after the others is shared.
    for source, size in zip(sources, sizes, strict=True):
        shares = max(round(processes * size / total), 1)
        tasks += [source._replace(share=(number, shares)) for number in range(shares)]
    per_task = min(FILES_PER_TASK, len(sources) // (4 * processes)) if tasks == sources else 1
    return pool.map(_Worker.check, tasks, chunksize=max(per_task, 1))


def _check(checker: Checker, source: Source, just_words: bool) -> Outcome:
    reports: list[Report] = []
    words: list[str] = []
    skip_reason: SkipReason | None = SkipReason.FAILED  # Stays if the block raises.
    with checker.open_source(source) as checked:
        if isinstance(checked, SkipReason):
            skip_reason = checked
        elif just_words:
            words += (normal(f.word) for f in checked.findings if f.code == "misspelling")
            skip_reason = None
        else:
            reports += make_reports(checked)
            skip_reason = None
    return Outcome(source.path, skip_reason, reports, words, checker.drain_problems())


class _Worker:
    """The state of one of the pool's processes."""

    checker: Checker
    just_words: bool

    @classmethod
    def start(cls, args: argparse.Namespace) -> None:
        cls.checker, cls.just_words = Checker(args), args.list

    @classmethod
    def check(cls, source: Source) -> Outcome:
        return _check(cls.checker, source, cls.just_words)
