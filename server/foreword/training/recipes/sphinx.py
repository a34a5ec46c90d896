"""Read a CMU Sphinx binary trie model.

After the header come the tables of quantised values, the unigrams, one array of
bit-packed records for each higher order, and the words. The trie runs backwards:
an n-gram's record holds its first word, and hangs under the n-gram made of the rest.
"""

import math
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foreword.errors import ForewordError
from foreword.training.backoff import BackoffModel

_SIGNATURE = b"Trie Language Model"
_TO_NATURAL_LOG = math.log(1.0001)
_CODE_BITS = 16  # A probability or backoff weight is a position in a table.
_UNIGRAM = np.dtype([("log_prob", "<f4"), ("log_backoff", "<f4"), ("children", "<u4")])


def read_sphinx(path: Path) -> BackoffModel:
    file = BytesIO(path.read_bytes())
    if file.read(len(_SIGNATURE)) != _SIGNATURE:
        raise ForewordError(f"{path} is not a Sphinx trie model")
    order = file.read(1)[0]
    counts: list[int] = np.frombuffer(file.read(4 * order), "<u4").tolist()
    file.read(4)  # The kind of quantiser: there is only one.
    tables = (np.frombuffer(file.read(4 << _CODE_BITS), "<f4") for _ in range(2 * order - 3))
    values = iter([table * _TO_NATURAL_LOG for table in tables])

    # Every array ends in a spare record, which says where the last one's children end.
    unigrams = np.frombuffer(file.read(_UNIGRAM.itemsize * (counts[0] + 1)), _UNIGRAM)
    children = unigrams["children"].astype(np.int64)
    rows = np.arange(counts[0])[:, None]
    log_probs, log_backoffs = (
        unigrams[name][:-1] * _TO_NATURAL_LOG for name in ("log_prob", "log_backoff")
    )
    orders = [(rows, log_probs, log_backoffs)]

    word_bits = counts[0].bit_length()
    for n in range(1, order):
        rest = np.repeat(rows, np.diff(children), axis=0)
        used = len(rest)  # The header may count records that nothing points to.
        if n + 1 < order:
            widths = [word_bits, _CODE_BITS, _CODE_BITS, counts[n + 1].bit_length()]
            first, backoff_codes, prob_codes, children = _records(file, counts[n] + 1, widths)
            children = children[: used + 1]
            log_probs, log_backoffs = next(values)[prob_codes], next(values)[backoff_codes]
        else:
            first, prob_codes = _records(file, counts[n] + 1, [word_bits, _CODE_BITS])
            log_probs, log_backoffs = next(values)[prob_codes], np.zeros(used)
        rows = np.column_stack([first[:used], rest])
        orders.append((rows, log_probs[:used], log_backoffs[:used]))

    file.read(4)  # The size of the words in bytes.
    return BackoffModel.from_ngrams(file.read().decode().split("\0")[:-1], orders)


def _records(file: BytesIO, count: int, widths: list[int]) -> list[NDArray[np.int64]]:
    """Read records whose fields have these widths in bits, and return a column for each."""
    data = file.read(math.ceil(count * sum(widths) / 8) + 8)
    # The 64 bits that start at each byte.
    windows = np.ndarray(len(data) - 7, "<i8", data, strides=(1,))
    starts = np.arange(count) * sum(widths)
    columns = []
    for width in widths:
        columns.append((windows[starts // 8] >> (starts % 8)) & ((1 << width) - 1))
        starts += width
    return columns
