"""Fill a list that the shortlist leaves short: with rare forms, new compounds and forgiven starts.

This is slower than the rest of prediction, and runs only as far as a list has room.
"""

from functools import cached_property, lru_cache
from itertools import islice
from math import exp

from foreword.predict.background import Background
from foreword.predict.forgiving import Forgiver
from foreword.predict.outlook import Outlook
from foreword.spell.compounds import Compounder

_MIN_LETTERS = 3
_FORMS_READ = 24
_COMPOUNDS = 12
_NEARBY_WORDS = 8
# How common a form is that the lexicon has and the vocabulary lacks.
_RARE_FREQUENCY = 1e-8
# Four letters that start words as common as this need no forgiving. Each further letter makes a
# match by chance this much rarer.
_PLAUSIBLE_FREQUENCY, _PER_LETTER = 1e-5, 0.2
# Forgiven words that are this much less likely than the best word are noise.
_NOISE = 1e-3


class RareWords:
    def __init__(self, background: Background) -> None:
        self._background, self._pack = background, background.pack
        self._compounder = Compounder(self._pack)
        self._forms = lru_cache(256)(self._find_forms)

    def offers(self, outlook: Outlook, prefix: str) -> list[tuple[str, float]]:
        """Return words for a folded prefix, best first, with probabilities that sum to one."""
        if len(prefix) < _MIN_LETTERS:
            return []
        exact = self._background.stretch(prefix).frequency
        chances = self._forms(prefix)
        is_doubtful = exact < _PLAUSIBLE_FREQUENCY * _PER_LETTER ** max(len(prefix) - 4, 0)
        if is_doubtful and {"start_sounds", "channel"} <= self._pack.tables.keys():
            forgiven = self._forgiven(outlook, prefix)
            least = _NOISE * max([exact, *forgiven.values()])
            chances = {word: p for word, p in forgiven.items() if p > least} | chances
        total = sum(chances.values())
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)
        return [(word, chances[word] / total) for word in ranked]

    def _find_forms(self, prefix: str) -> dict[str, float]:
        """Return spellings from beyond the vocabulary, with their frequencies."""
        listed = {
            form: _RARE_FREQUENCY / len(form)
            for start in (prefix.capitalize(), prefix)
            for form, flags in islice(self._pack.lexicon.items(start), _FORMS_READ)
            if flags & self._pack.region
        }
        return listed | dict(self._compounder.completions(prefix, _COMPOUNDS))

    def _forgiven(self, outlook: Outlook, prefix: str) -> dict[str, float]:
        costs = self._forgiver.costs(prefix, outlook.window.leaders(prefix[:2], _NEARBY_WORDS))
        chances = outlook.chances(list(costs)).tolist() if costs else []
        return {word: p * exp(-costs[word]) for word, p in zip(costs, chances, strict=True)}

    @cached_property
    def _forgiver(self) -> Forgiver:
        return Forgiver(self._background)
