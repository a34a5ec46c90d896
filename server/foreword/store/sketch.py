"""A lossy count of uses that cannot be turned back into text.

The sketch is two arrays of short salted fingerprints: of the keys used once, and of those used
twice. Both are filled with random values at creation. A key overwrites a random slot, so neither
the number of real keys nor their order shows, old keys age out, and the false-positive rate is
constant: 1 in 128 for one use and 1 in 512 for two. For a list of 7,776 words, that is 4 billion
false triples, and 76 false continuations of every pair of words.
"""

import hashlib
import secrets
from typing import Self

import numpy as np

SKETCH_VERSION = 1
MAX_COUNT = 2
_FINGERPRINT_MASK = (1 << 22) - 1
_SLOT_COUNTS = (32_768, 8_192)
_SALT_BYTES = 16
_SKETCH_BYTES = _SALT_BYTES + 4 * sum(_SLOT_COUNTS)


class Sketch:
    def __init__(self, data: bytes) -> None:
        if len(data) != _SKETCH_BYTES:
            raise ValueError(f"expected {_SKETCH_BYTES} bytes of sketch data, got {len(data)}")
        self._salt = data[:_SALT_BYTES]
        self._slots = np.frombuffer(data, "<u4", offset=_SALT_BYTES).copy()
        self._slots &= _FINGERPRINT_MASK
        self._levels = np.split(self._slots, _SLOT_COUNTS[:1])

    @classmethod
    def create_random(cls) -> Self:
        return cls(secrets.token_bytes(_SKETCH_BYTES))

    def to_bytes(self) -> bytes:
        return self._salt + self._slots.tobytes()

    def get_count(self, key: str) -> int:
        """Return the estimated count of `key`, from 0 to MAX_COUNT."""
        fingerprint = self._compute_fingerprint(key)
        counts = (count for count, level in enumerate(self._levels, 1) if fingerprint in level)
        return max(counts, default=0)

    def set_count(self, key: str, count: int) -> None:
        """Record `count` uses of `key`. A count of 0 leaves no trace of it."""
        fingerprint = self._compute_fingerprint(key)
        for level_count, level in enumerate(self._levels, 1):
            indexes = np.flatnonzero(level == fingerprint)
            if level_count != count:
                level[indexes] = [secrets.randbelow(_FINGERPRINT_MASK + 1) for _ in indexes]
            elif not len(indexes):
                level[secrets.randbelow(len(level))] = fingerprint

    def _compute_fingerprint(self, key: str) -> int:
        digest = hashlib.blake2s(key.encode(errors="replace"), digest_size=4, key=self._salt)
        return int.from_bytes(digest.digest()) & _FINGERPRINT_MASK
