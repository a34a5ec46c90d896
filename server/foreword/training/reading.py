"""Turn the user's files into a corpus, on all cores."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.formats import find_format
from foreword.formats.document import Document
from foreword.projects import ProjectCache
from foreword.store.files import BinaryFileError
from foreword.store.generated import has_generated_header
from foreword.store.patterns import Report
from foreword.store.tree import FileFinder, SkipReason
from foreword.text.tokens import BREAK, sentences
from foreword.training.corpus import Corpus, Passage
from foreword.training.inputs import inner_name, read_blocks, read_head, read_whole
from foreword.training.passages import tokenise
from foreword.training.stages import Advance, unwatched
from foreword.workers import start_workers

_BATCH_LENGTH = 500_000  # Characters handed to a process at a time.
_BATCHES_WITHOUT_HELP = 8  # Up to this many take less time than starting processes does.
_MOST_PROCESSES = 12  # Each takes about 130 MB.
_POLICY_EXPLANATIONS = {
    SkipReason.SECRET: "its path says that it holds secrets",
    SkipReason.EXCLUDED: "it is excluded by the settings or is a word list",
}


class Text(NamedTuple):
    """A document or a part of one, and the file name that gives its format."""

    text: str
    name: str = ""


def find_files(paths: Sequence[Path], report: Report) -> list[Path]:
    """Return the named files, and those in named directories that `learn` would read; each once.

    Excluded and secret files are reported and left out, even if named. Invalid settings raise.
    """
    projects = ProjectCache()
    finder = FileFinder(
        projects.excludes_path, report, report, skip_secrets=True, get_name=inner_name
    )
    files: dict[Path, Path] = {}
    for path in paths:
        for file in finder.find_files(path):
            real_path = file.resolve(strict=True)
            if not file.is_file():
                raise ForewordError(f"{file}: not a regular file")  # A pipe cannot be read twice.
            if file == path or _is_written_text(file):
                files.setdefault(real_path, file)
    for problem in projects.drain_problems():
        report(problem)
    if not (projects.has_valid_configuration and finder.has_valid_ignore_files):
        raise ForewordError("no text is read while the settings are invalid")
    for path, reason in finder.skipped.items():
        if reason in _POLICY_EXPLANATIONS:
            report(f"{path}: left out, since {_POLICY_EXPLANATIONS[reason]}")
    if paths and not files:
        reasons = ", ".join(sorted(set(finder.skipped.values()) - {SkipReason.UNKNOWN_FORMAT}))
        cause = f"every file is skipped ({reasons})" if reasons else "no file is in a known format"
        raise ForewordError(f"{paths[0]}: the corpus is empty: {cause}")
    return list(files.values())


def read_corpus(
    files: Sequence[Path],
    abbreviations: frozenset[str],
    *,
    by_line: bool = False,
    advance: Advance = unwatched,
) -> Corpus:
    """Return the files' prose. With `by_line`, a line end in plain text ends a sentence."""
    texts = (text for file in files for text in _texts(file, by_line, advance))
    corpus = Corpus()
    with closing(_passages(_batches(texts), abbreviations)) as passages:
        for passage in passages:
            corpus.add_passage(passage)
    if not len(corpus):
        raise no_words(files)
    return corpus


def no_words(files: Sequence[Path]) -> ForewordError:
    """Return the error for files that hold nothing to learn from."""
    others = f", nor in the {len(files) - 1} other files" if len(files) > 1 else ""
    return ForewordError(f"{files[0]}:1: the corpus is empty: no words here{others}")


def is_plain(name: str) -> bool:
    return find_format(name, None).name == find_format(None, None).name


def prose_of(text: Text) -> str:
    """Return the text with all that is not prose overwritten."""
    document = Document(text.text, find_format(text.name, None))
    return "".join(document.prose(index).text for index in range(len(document.paragraphs)))


def parted(text: Text, by_line: bool) -> Text:
    """End a sentence at each line of plain text if asked to, or if nothing else ends any."""
    if is_plain(text.name) and (by_line or not any(mark in text.text for mark in ".!?")):
        return text._replace(text=text.text.replace("\n", "\n\n"))
    return text


def sentences_of(texts: Iterable[Text], abbreviations: frozenset[str]) -> list[list[str]]:
    return sentences(BREAK.join(map(prose_of, texts)), abbreviations)


def _is_written_text(file: Path) -> bool:
    """Tell whether a file is neither binary nor generated."""
    try:
        return not has_generated_header(read_head(file), inner_name(file))
    except BinaryFileError:
        return False


def _texts(file: Path, by_line: bool, advance: Advance) -> Iterator[Text]:
    name = inner_name(file)
    if not is_plain(name):
        # Markup cannot be cut: what a line means depends on those before it.
        yield Text(read_whole(file, advance), name)
        return
    for block in read_blocks(file, advance):
        yield parted(Text(block, name), by_line)


def _batches(texts: Iterable[Text]) -> Iterator[list[Text]]:
    batch: list[Text] = []
    length = 0
    for text in texts:
        batch.append(text)
        length += len(text.text)
        if length >= _BATCH_LENGTH:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def _passages(batches: Iterator[list[Text]], abbreviations: frozenset[str]) -> Generator[Passage]:
    first = list(islice(batches, _BATCHES_WITHOUT_HELP + 1))
    if len(first) <= _BATCHES_WITHOUT_HELP:
        yield from (_tokenise(batch, abbreviations) for batch in first)
        return
    processes = min(os.process_cpu_count() or 1, _MOST_PROCESSES)
    with start_workers(processes, "a process that read the texts was killed") as pool:
        # Unlike `pool.map`, this reads only a little ahead.
        pending: deque[Future[Passage]] = deque()
        for batch in chain(first, batches):
            pending.append(pool.submit(_tokenise, batch, abbreviations))
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _tokenise(batch: list[Text], abbreviations: frozenset[str]) -> Passage:
    return tokenise(BREAK.join(map(prose_of, batch)), abbreviations)
