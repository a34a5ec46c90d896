"""Find the words that a misspelled start was meant for: `fisi` for physical, `ogsa` for `også`.

Candidates start one edit from the typed letters, or with letters that the typed ones stand in
for, or sound like them. The spelling corrector's channel then prices each one's first letters.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.model.pack import Pack
from foreword.predict.background import Background
from foreword.spell.channel import Channel
from foreword.spell.sounds import Sounds
from foreword.text.edits import one_edit_away

# Only so many of the commonest words are reached by an edit or by sound, and by so many bytes.
_INDEXED_WORDS = 30_000
_SPELLING_BYTES, _SOUND_BYTES = 10, 6
_CANDIDATES = 24
_MOST_RESPELLINGS = 16
_STAND_IN_COST = 1.0


def start_tables(pack: Pack) -> dict[str, Any]:
    """Return the tables of common words, sorted by their first letters and first sounds."""
    vocabulary, sounds = pack.vocabulary, Sounds(pack.language)
    offered = np.flatnonzero(vocabulary.offered)
    ids = offered[np.argsort(-pack.ngrams.unigram_log_probs[offered])[:_INDEXED_WORDS]]
    words = [vocabulary.token(id) for id in ids.tolist()]
    tables = {}
    for name, keys in (
        ("spellings", _encoded(words, _SPELLING_BYTES)),
        ("sounds", _encoded([sounds.key(word) for word in words], _SOUND_BYTES)),
    ):
        order = np.argsort(keys, kind="stable")
        tables[f"start_{name}"] = keys[order]
        tables[f"start_{name}_ids"] = ids[order].astype(np.int32)
    return tables


class Forgiver:
    def __init__(self, background: Background) -> None:
        self._background, self._pack = background, background.pack
        self._sounds = Sounds(self._pack.language)
        self._channel = Channel(self._pack.tables)

    def costs(self, prefix: str, nearby: Sequence[str]) -> dict[str, float]:
        """Return folded words, some perhaps from `nearby`, with -ln P(typed prefix | word)."""
        # A letter is added, lest the rules for a word's end apply.
        sound = self._sounds.key(prefix + "m")[:-1]
        edited = list(one_edit_away(prefix, self._pack.language.letters))
        words = [*self._commonest("spellings", edited), *self._commonest("sounds", [sound])]
        words = [word for word in dict.fromkeys([*words, *nearby]) if not word.startswith(prefix)]
        costs = dict(zip(words, self._start_costs(prefix, words), strict=True)) if words else {}
        for start in islice(self._respellings(prefix), _MOST_RESPELLINGS):
            if start != prefix:
                costs |= dict.fromkeys(self._background.stretch(start).commonest, _STAND_IN_COST)
        return costs

    def _commonest(self, table: str, starts: list[str]) -> tuple[str, ...]:
        """Return the commonest words whose key in a table has one of these starts."""
        keys, ids = self._pack.tables[f"start_{table}"], self._pack.tables[f"start_{table}_ids"]
        lows = _encoded(starts, keys.itemsize)
        highs = np.strings.ljust(lows, keys.itemsize, b"\xff")
        firsts, lasts = keys.searchsorted(lows), keys.searchsorted(highs, "right")
        spans = np.column_stack((firsts, lasts))[firsts < lasts].tolist()
        found = np.unique(np.concatenate([ids[:0], *(ids[first:last] for first, last in spans)]))
        log_probs = self._pack.ngrams.unigram_log_probs.take(found)
        return self._background.best(found, log_probs, _CANDIDATES)

    def _start_costs(self, prefix: str, words: list[str]) -> list[float]:
        """Return the cost of typing the prefix for each word's best-fitting first letters."""
        lengths = range(len(prefix) - 1, len(prefix) + 3)
        starts: dict[str, int] = {}
        places = [[starts.setdefault(word[:n], len(starts)) for n in lengths] for word in words]
        costs: list[float] = self._channel.costs(prefix, list(starts))[places].min(axis=1).tolist()
        return costs

    def _respellings(self, prefix: str) -> Iterator[str]:
        """Yield the starts of words that the prefix spells if some letters are stand-ins."""
        starts = [("", prefix)]
        while starts:
            done, rest = starts.pop()
            if not self._background.stretch(done).frequency:
                continue
            if not rest:
                yield done
                continue
            starts.append((done + rest[0], rest[1:]))
            for letter, stand_ins in self._pack.language.stand_ins.items():
                starts += [(done + letter, rest[len(s) :]) for s in stand_ins if rest.startswith(s)]


def _encoded(texts: Sequence[str], width: int) -> NDArray[np.bytes_]:
    return np.array([text.encode() for text in texts], f"S{width}")
