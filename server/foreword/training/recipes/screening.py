"""Keep out of the lexicon the rare words that would hide common typos.

Large word lists and running text hold both words that people need (`tuple`, `lockdown`)
and strings that are nearly always slips (`fo`, `wich`, `dont`). Frequencies tell them apart.
"""

from collections.abc import Container, Mapping, Set

# A slip at one place in a word is made in about one use in a thousand. Many more fall on short
# words, and on those with an apostrophe.
_LEAST_SHARE = 0.002
_LEAST_SHARE_IF_SLIPPERY = 0.02
_LEAST_SHARE_IF_COMPOUND = 0.3
_SHORT = 4
_UNSEEN = 5e-9  # Half of the lowest frequency that the lists record.


class Screen:
    def __init__(
        self, sure_words: Set[str], frequencies: Mapping[str, float], typos: Container[str]
    ) -> None:
        self._frequencies = frequencies
        self._typos = typos
        # The commonest sure word that fits each pattern, in which "?" stands for one letter.
        self._commonest: dict[str, float] = {}
        self._with_apostrophe: dict[str, float] = {}
        for word in sorted(frequencies.keys() & sure_words, key=frequencies.__getitem__):
            frequency = frequencies[word]
            self._commonest.update(dict.fromkeys([word, *_blanked(word)], frequency))
            if "'" in word:
                self._with_apostrophe[word.replace("'", "")] = frequency

    def passes(self, form: str, least_frequency: float = 0, presumed_frequency: float = 0) -> bool:
        word = form.lower()
        frequency = self._frequencies.get(word, _UNSEEN)
        if frequency < least_frequency:
            return False
        is_typo = word in self._typos or self._with_apostrophe.get(word, 0) > frequency
        if form[1:] != word[1:] and (len(word) < _SHORT or not is_typo):
            return True  # Nobody types an acronym or an inner capital by accident.
        if is_typo:
            return False
        is_slippery = form == word and (len(word) <= _SHORT or "'" in word)
        share = _LEAST_SHARE_IF_SLIPPERY if is_slippery else _LEAST_SHARE
        return max(frequency, presumed_frequency) >= share * self._commonest_neighbour(word)

    def passes_as_compound(self, word: str) -> bool:
        """Rules that join any parts make words of many slips, so this asks for more."""
        frequency = self._frequencies.get(word, _UNSEEN)
        return frequency >= _LEAST_SHARE_IF_COMPOUND * self._commonest_neighbour(word)

    def _commonest_neighbour(self, word: str) -> float:
        """The frequency of the commonest sure word that is one edit away."""
        cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
        patterns = [
            *_blanked(word),
            *(f"{head}?{tail}" for head, tail in cuts),
            *(head + tail[1:] for head, tail in cuts[:-1]),
            *(head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[:-2]),
        ]
        return max(self._commonest.get(pattern, 0) for pattern in patterns)


def _blanked(word: str) -> list[str]:
    return [f"{word[:place]}?{word[place + 1 :]}" for place in range(len(word))]
