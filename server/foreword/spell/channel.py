"""How likely a writer who means one word is to type another: the noisy channel's P(typo | word).

An edit turns a group of up to three letters into another (`ph` to `f`, `e$` to `$`, where ^ and $
are the word's ends), and has a cost in nats. A typo's cost is that of the cheapest series of
edits (Brill and Moore, 2000): a Damerau-Levenshtein distance with weights and longer edits. The
table behind it is filled for all candidates at once, one row for each letter of the typo.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foreword.model.tables import Tables

LONGEST_GROUP = 3
LONGEST_TYPO = 64  # The costs of a longer one might not fit in the table's 16 bits.
FIRST, LAST, OTHER = "^", "$", "?"  # OTHER stands for each letter outside the alphabet.

_UNITS_PER_NAT = 16  # Costs are small integers, which NumPy adds and compares quickest.
_NEVER = 8000
_UNLISTED = 1  # The id of a group that no edit starts from. The empty group's is 0.

EditCosts = Mapping[tuple[str, str], float]


class Channel:
    def __init__(self, tables: Tables) -> None:
        alphabet = bytes(tables["channel"]).decode()
        self._codes = _letter_codes(alphabet)
        self._base = len(alphabet) + 1
        self._group_ids: NDArray[np.int16] = tables["channel_groups"]
        self._omissions: NDArray[np.int16] = tables["channel_omissions"]
        # For each edit, in order: the typed group's number; the meant group's id and the cost.
        self._typed: NDArray[np.unsignedinteger] = tables["channel_typed"]
        self._edits: NDArray[np.int16] = tables["channel_edits"]

    @staticmethod
    def tables(costs: EditCosts) -> dict[str, Any]:
        """Return the tables for the costs of (meant, typed) groups, which must include keeping,
        replacing, adding and omitting each letter."""
        meant_groups = sorted({meant for meant, _ in costs} - {""})
        alphabet = "".join(group for group in meant_groups if len(group) == 1)
        ids = {"": 0} | {group: id for id, group in enumerate(meant_groups, _UNLISTED + 1)}
        group_ids = np.full((len(alphabet) + 1) ** LONGEST_GROUP, _UNLISTED, np.int16)
        omissions = np.zeros(len(ids) + 1, np.int16)
        for group, id in ids.items():
            group_ids[_number(group, alphabet)] = id
            omissions[id] = sum(round(costs[letter, ""] * _UNITS_PER_NAT) for letter in group)
        # Each edit is refunded the cost of omitting its letters, and each word is charged it in
        # the end. That makes omission free within the table: a running minimum.
        edits = sorted(
            (
                _number(typed, alphabet),
                ids[meant],
                round(cost * _UNITS_PER_NAT) - omissions[ids[meant]],
            )
            for (meant, typed), cost in costs.items()
            if typed
        )
        columns = np.array(edits).T
        return {
            "channel": alphabet.encode(),
            "channel_groups": group_ids,
            "channel_omissions": omissions,
            "channel_typed": columns[0].astype(np.min_scalar_type(len(group_ids))),
            "channel_edits": np.ascontiguousarray(columns[1:], np.int16),
        }

    def costs(self, typo: str, words: Sequence[str]) -> NDArray[np.float32]:
        """Return -ln P(typo | word) for each word. All are folded."""
        numbers = self._numbers([*words, typo])
        groups = self._group_ids.take(numbers[..., :-1])
        # A group that would reach back past the start is no group.
        groups[:3, 0] = groups[:2, 1] = groups[0, 2] = _UNLISTED
        rows, depth = len(typo) + 2, LONGEST_GROUP
        steps = self._edits_into(numbers[:depth, 1 : rows + 1, -1].T.ravel(), groups)
        steps = steps.reshape(rows, depth, *groups.shape)
        # table[j, i] is the cost of typing j letters for a word's first i, after some padding.
        table = np.full((depth + rows, depth + groups.shape[1], len(words)), _NEVER, np.int16)
        table[depth - 1, depth:] = 0
        by_row, by_letter, by_word = table.strides
        strides = (by_row, by_row, by_letter, by_letter, by_word)
        origins = np.ndarray(steps.shape, np.int16, table.data, 0, strides)
        for origin, ways, row in zip(origins, steps, table[depth:, depth:], strict=True):
            ways += origin
            np.minimum.accumulate(np.minimum.reduce(ways, (0, 1)), out=row)
        # Omitting the padding after a short word is free, so every word ends in the last cell.
        total = table[-1, -1] + np.add.reduce(self._omissions.take(groups[-2]))
        return np.divide(total, _UNITS_PER_NAT, dtype=np.float32)  # type: ignore[no-any-return]

    def _numbers(self, words: Sequence[str]) -> NDArray[np.intp]:
        """Return the numbers of the groups that end at each place in each word, longest first."""
        spelled = np.array([f"\0\0\0{FIRST}{word}{LAST}" for word in words])
        letters = self._codes.take(spelled.view(np.uint32).reshape(len(words), -1).T, mode="clip")
        numbers = np.zeros((LONGEST_GROUP + 1, len(letters) - 2, len(words)), np.intp)
        numbers[2] = letters[2:]
        numbers[1] = numbers[2] + letters[1:-1] * self._base
        numbers[0] = numbers[1] + letters[:-2] * self._base**2
        return numbers

    def _edits_into(self, typed: NDArray[np.intp], groups: NDArray[np.int16]) -> NDArray[np.int16]:
        """Return what it costs to type each numbered group for each of the meant `groups`."""
        wanted = typed.astype(self._typed.dtype)
        stops = self._typed.searchsorted(wanted, "right")
        counts = stops - self._typed.searchsorted(wanted)
        listed = (stops - counts.cumsum()).repeat(counts)
        listed += np.arange(len(listed))
        meant, cost = self._edits.take(listed, axis=1)
        # Only a few hundred groups are in play. They get a column each, and the rest share one.
        is_in_play = np.zeros(len(self._omissions), bool)
        is_in_play.put(groups, True)
        in_play = is_in_play.nonzero()[0]
        columns = np.zeros(len(is_in_play), np.int16)
        columns[in_play] = np.arange(1, len(in_play) + 1)
        costs = np.full((len(typed), len(in_play) + 1), _NEVER, np.int16)
        rows = np.arange(0, costs.size, costs.shape[1]).repeat(counts)
        costs.ravel()[rows + columns.take(meant)] = cost
        return costs.take(columns.take(groups), axis=1, mode="clip")


def _number(group: str, alphabet: str) -> int:
    """Return a group read as a number whose digits are its letters."""
    base = len(alphabet) + 1
    return sum((alphabet.index(letter) + 1) * base**n for n, letter in enumerate(reversed(group)))


def _letter_codes(alphabet: str) -> NDArray[np.intp]:
    """Return each code point's digit. Padding is 0; the last entry serves all higher ones."""
    codes = np.full(max(map(ord, alphabet)) + 2, alphabet.index(OTHER) + 1, np.intp)
    codes[[0, *map(ord, alphabet)]] = range(len(alphabet) + 1)
    return codes
