"""Time each format's scanner, to show that it is linear and that an edit costs a paragraph.

    python -m tests.benchmarks.scanning [--hostile]

Prints, in CPU time: seconds to scan 1 MB, its ratio to 100 KB, the ratio of the median edit in
1 MB to that in 10 KB, and the 99th percentile of the former. The text is the test samples
repeated, so it is nearly all markup, and the worst case for cutting it into paragraphs.
--hostile looks instead for the short piece of those samples that is slowest when repeated.
"""

import argparse
from random import Random
from statistics import median, quantiles
from time import process_time

from foreword.formats import Format, find_format
from foreword.formats.document import Document
from tests.formats.samples import CODE, MARKUP


def repeated(text: str, length: int) -> str:
    return (text * (length // len(text) + 1))[:length]


def scan_seconds(text: str, format: Format) -> float:
    started = process_time()
    document = Document(text, format)
    document.prose(len(document.paragraphs) - 1)
    return process_time() - started


def edit_seconds(text: str, format: Format, edits: int = 500) -> list[float]:
    document = Document(text, format)
    document.prose(len(document.paragraphs) - 1)
    random = Random(0)
    times = []
    for _ in range(edits):
        started = process_time()
        offset = random.randrange(len(text))
        document.edit(offset, offset, "e")
        document.glance(document.index_at(offset))
        document.edit(offset, offset + 1, "")
        document.glance(document.index_at(offset))
        times.append((process_time() - started) / 2)
    return times


def report_scaling(file: str, text: str, format: Format) -> None:
    scan_seconds(text, format)  # Compiles the patterns.
    small, large = (scan_seconds(repeated(text, size), format) for size in (100_000, 1_000_000))
    near, far = (edit_seconds(repeated(text, size), format) for size in (10_000, 1_000_000))
    edits = f"{median(far) / median(near):6.2f}x{quantiles(far, n=100)[-1] * 1000:7.2f} ms"
    print(f"{file:16}{large:7.2f} s{large / small:6.1f}x{edits}")


def report_hostile(file: str, text: str, format: Format) -> None:
    pieces = {text[at : at + size] for size in (1, 2, 3, 6) for at in range(len(text))}
    worst = max(sorted(pieces), key=lambda piece: scan_seconds(repeated(piece, 3000), format))
    print(f"{file:16}{scan_seconds(repeated(worst, 1_000_000), format):7.2f} s  {worst!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hostile", action="store_true")
    report = report_hostile if parser.parse_args().hostile else report_scaling
    for file, texts in (MARKUP | CODE).items():
        report(file, "\n\n".join(texts) + "\n\n", find_format(file, None))


if __name__ == "__main__":
    main()
