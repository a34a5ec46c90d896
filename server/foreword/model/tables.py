"""A pack's data as the model sees it: named buffers and arrays, wherever they are kept."""

from collections.abc import Mapping
from typing import Any

import marisa_trie

# Each value is a NumPy array, or a buffer for a table that was written as bytes.
Tables = Mapping[str, Any]


def map_trie(buffer: Any) -> marisa_trie.Trie:
    """Read a trie in place. The caller keeps the buffer alive: the trie holds no reference."""
    return marisa_trie.Trie().map(buffer)
