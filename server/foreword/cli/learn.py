"""Learn your words and phrases from files that you have written.

Only correctly spelled prose is learned, and nothing from files whose names say secret.
"""

import argparse
from collections import Counter
from pathlib import Path

from foreword.api import Foreword
from foreword.cli.checking import Checker, Problems, Source, add_verbose_flag
from foreword.cli.options import LANGUAGE_SETTINGS, add_settings_flags, warn
from foreword.cli.progress import track
from foreword.engine.learning import Habit, habits_in
from foreword.store.learned import MAX_ROWS, LearnedStore, strongest
from foreword.store.tree import SkipReason


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="files, folders, or - for standard input",
    )
    add_verbose_flag(parser)
    add_settings_flags(parser, (*LANGUAGE_SETTINGS, "exclude", "ignore_patterns"))
    parser.set_defaults(since=None, filter=False, stdin_name=None)


def run(args: argparse.Namespace) -> int:
    checker, problems = Checker(args, skip_secrets=True), Problems()
    sources = checker.find_sources()
    problems.announce(checker.drain_problems())
    _report_secrets(checker, args.paths, problems)
    habits, word_count = _read_habits(checker, sources)
    problems.announce(checker.drain_problems())
    if checker.has_valid_configuration:
        store = LearnedStore(warn)
        store.catch_up()
        store.save(habits)
        if not Foreword().settings.learn:
            warn("what was learned is not used while your settings say learn = false")
        print(f"Words learned: {word_count}.")
    else:
        problems.announce(["nothing is learned while the settings are invalid"])
    checker.summary.print_line()
    return 2 if problems else 0


def _report_secrets(checker: Checker, named_paths: list[Path], problems: Problems) -> None:
    """Name each secret path. One that the user named fails the run."""
    for path, reason in checker.finder.skipped.items():
        if reason is SkipReason.SECRET:
            message = f"{path}: not learned, since its path says that it holds secrets"
            if path in named_paths:
                problems.announce([message])
            else:
                warn(message)


def _read_habits(checker: Checker, sources: list[Source]) -> tuple[Counter[Habit], int]:
    """Return what the files teach, and their number of words."""
    habits: Counter[Habit] = Counter()
    word_count = 0
    for source in track(sources, "Learning", len(sources)):
        if not checker.has_valid_configuration:
            checker.summary.record_path(source.path, SkipReason.INVALID_SETTINGS)
            continue
        found: Counter[Habit] = Counter()
        skip_reason: SkipReason | None = SkipReason.FAILED  # Stays if the block raises.
        with checker.open_source(source) as checked:
            if isinstance(checked, SkipReason):
                skip_reason = checked
            else:
                found, skip_reason = habits_in(checked.draft), None
                checker.summary.finding_count += len(checked.findings)
        checker.summary.record_path(source.path, skip_reason)
        word_count += sum(count for habit, count in found.items() if len(habit.words) == 1)
        habits.update(found)
        if len(habits) > 10 * MAX_ROWS:
            habits = Counter(dict(strongest(habits, 5 * MAX_ROWS)))
    return habits, word_count
