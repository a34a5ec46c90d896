"""Print known replacements as a unified diff, in time linear in the size of the file."""

import os
import re
import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from foreword.cli.terminal import inert
from foreword.store.files import TextFile

_CONTEXT_LINES = 3


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class _Block(NamedTuple):
    """The old lines from index `start` up to `end`, and the replacements within them."""

    start: int
    end: int
    replacements: list[Replacement]


def apply_replacements(
    text: str, replacements: Sequence[Replacement], start: int = 0, end: int | None = None
) -> str:
    """Return `text[start:end]` with the sorted, disjoint `replacements` applied."""
    pieces: list[str] = []
    for replacement in replacements:
        pieces += text[start : replacement.start], replacement.text
        start = replacement.end
    return "".join(pieces) + text[start:end]


def print_patch(name: str, file: TextFile, replacements: Sequence[Replacement]) -> None:
    """Print a diff: inert on a terminal, and elsewhere as bytes that `patch` accepts."""
    if not replacements:
        return
    header = "--- {0}\n+++ {0}\n".format(_quote_name(name))
    mark = "\ufeff" if file.bom else ""
    shifted = [
        Replacement(start + len(mark), end + len(mark), new) for start, end, new in replacements
    ]
    lines = list(_format_hunks(mark + file.text, shifted))
    if sys.stdout.isatty():
        print(header, end="")
        for line in lines:
            print(inert(line.rstrip("\r\n").expandtabs()))
        return
    no_line_end = "\n\\ No newline at end of file\n"
    body = "".join(line if line.endswith("\n") else line + no_line_end for line in lines)
    # No patch applies to UTF-16, so its diff is for reading.
    is_unicode = file.encoding.startswith("utf")
    sys.stdout.buffer.write(header.encode() + (body.encode() if is_unicode else file.encode(body)))


def _quote_name(name: str) -> str:
    name = Path(name).as_posix()
    if inert(name) != name or '"' in name or "\\" in name:
        return '"' + "".join(f"\\{byte:03o}" for byte in os.fsencode(name)) + '"'
    # Without a tab, `patch` ends the name at its first space.
    return name + "\t" * (" " in name)


def _format_hunks(text: str, replacements: Sequence[Replacement]) -> Iterator[str]:
    lines = _split_lines(text)
    offsets = [0, *accumulate(map(len, lines))]
    added_count = 0
    for blocks in _group_hunks(offsets, replacements):
        first = index = max(blocks[0].start - _CONTEXT_LINES, 0)
        body: list[str] = []
        for start, end, own in blocks:
            new_text = apply_replacements(text, own, offsets[start], offsets[end])
            body += (f" {line}" for line in lines[index:start])
            body += (f"-{line}" for line in lines[start:end])
            body += (f"+{line}" for line in _split_lines(new_text))
            index = end
        body += (f" {line}" for line in lines[index : index + _CONTEXT_LINES])
        old_count, new_count = (sum(line[0] != sign for line in body) for sign in "+-")
        old_range = _format_range(first, old_count)
        yield f"@@ -{old_range} +{_format_range(first + added_count, new_count)} @@\n"
        yield from body
        added_count += new_count - old_count


def _group_hunks(offsets: list[int], replacements: Sequence[Replacement]) -> list[list[_Block]]:
    """Merge replacements on adjacent lines into blocks, and nearby blocks into hunks."""
    hunks: list[list[_Block]] = []
    line_count = len(offsets) - 1
    for replacement in replacements:
        start = min(bisect_right(offsets, replacement.start), line_count) - 1
        end = min(bisect_right(offsets, replacement.end), line_count)
        if not hunks or start - hunks[-1][-1].end > 2 * _CONTEXT_LINES:
            hunks.append([_Block(start, end, [])])
        elif start > hunks[-1][-1].end:
            hunks[-1].append(_Block(start, end, []))
        else:
            hunks[-1][-1] = hunks[-1][-1]._replace(end=end)
        hunks[-1][-1].replacements.append(replacement)
    return hunks


def _format_range(index: int, count: int) -> str:
    return str(index + 1) if count == 1 else f"{index + bool(count)},{count}"


def _split_lines(text: str) -> list[str]:
    """Split as `patch` does: at line feeds only."""
    return re.findall(r".*\n|.+", text)
