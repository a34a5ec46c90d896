"""Fuzz every format's scanner and the document that edits it. Not part of CI.

    pip install atheris
    python -m tests.fuzz.scanners -max_total_time=300 -timeout=3

Coverage cannot see inside a regular expression, so inputs mix the fuzzer's characters with
pieces of the test samples.
"""

import sys

import atheris

with atheris.instrument_imports(include=["foreword"]):
    from foreword.formats import find_format
    from foreword.formats.document import Document
    from tests.formats.samples import CODE, MARKUP

    SAMPLES = [
        (find_format(file, None, strings=strings), "\n".join(texts))
        for file, texts in (MARKUP | CODE).items()
        for strings in (False, True)
    ]


def some_text(data: atheris.FuzzedDataProvider, sample: str, pieces: int) -> str:
    text = ""
    for _ in range(data.ConsumeIntInRange(0, pieces)):
        start = data.ConsumeIntInRange(0, len(sample))
        text += sample[start : start + data.ConsumeIntInRange(0, 120)]
        text += data.ConsumeUnicode(data.ConsumeIntInRange(0, 6))
    return text


def edit_equals_fresh_open(raw: bytes) -> None:
    data = atheris.FuzzedDataProvider(raw)
    format, sample = data.PickValueInList(SAMPLES)
    document = Document(some_text(data, sample, 20), format)
    document.prose(len(document.paragraphs) - 1)
    start = data.ConsumeIntInRange(0, len(document))
    document.edit(start, data.ConsumeIntInRange(start, len(document)), some_text(data, sample, 2))

    fresh = Document(document.text, format)
    assert len(fresh.paragraphs) == len(document.paragraphs)
    for index in range(len(fresh.paragraphs)):
        prose = document.prose(index)
        assert prose.says_the_same(fresh.prose(index))
        assert len(prose.text) == len(prose.source)
        assert len(prose.kinds) in (0, len(prose.source) + 1)
        assert all(0 <= start < end <= len(prose.source) for start, end, _ in prose.languages)


if __name__ == "__main__":
    atheris.Setup(sys.argv, edit_equals_fresh_open)
    atheris.Fuzz()
