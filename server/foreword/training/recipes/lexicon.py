"""Gather a pack's accepted forms from a dictionary or from word lists."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from foreword.errors import ForewordError
from foreword.model.compounds import CompoundRules, Compounds
from foreword.model.language import Language
from foreword.model.lexicon import Flag, Lexicon
from foreword.text.tokens import WORD, fold, normal
from foreword.training.recipes.recipe import Recipe, Source
from foreword.training.recipes.screening import Screen
from foreword.training.recipes.sources import Sources

_EVERYWHERE = int(Flag.REGIONS)
_LEAST_USES = 4
_SHORTEST_PART = 3  # Nearly anything can be cut into shorter parts.


class Forms:
    """Forms with their flags. The first lists to know a word decide its case and regions."""

    def __init__(self, recipe: Recipe, sources: Sources, language: Language) -> None:
        self.flags: dict[str, int] = {}
        self.known: set[str] = set()  # The folded words that may stand alone.
        self.rules: CompoundRules | None = None
        self._recipe, self._sources, self._language = recipe, sources, language

    def is_accepted(self, form: str) -> bool:
        return bool(self.flags.get(form, 0) & _EVERYWHERE)

    def add_trusted_lists(self) -> None:
        for source in self._recipe.words:
            if source.reader == "hunspell":
                dictionary = self._sources.dictionary(source)
                self.rules = dictionary.rules
                self._add(dictionary.forms)
            elif not source.screened:
                self._add_list(self._sources.words(source), self._regions(source))
        if self._recipe.accents_optional:
            self._add({_unaccented(form): flags for form, flags in self.flags.items()})

    def add_screened_lists(self, screen: Screen) -> None:
        for source in self._recipe.words:
            if source.screened:
                passed = [
                    form
                    for form in map(normal, self._sources.words(source))
                    if self._has_room(form, source)
                    and screen.passes(form, source.least_frequency, source.presumed_frequency)
                ]
                self._add_list(passed, self._regions(source))

    def add_jargon(self, spellings: Counter[str], screen: Screen) -> None:
        """Add the new words that a carefully edited text uses often, in their commonest case."""
        total = spellings.total()
        for form, uses in spellings.most_common():
            if (
                uses >= _LEAST_USES
                and fold(form) not in self.known
                and screen.passes(form, 0, uses / total)
            ):
                self._add_list([form], _EVERYWHERE)

    def add_compounds(self, attested: Iterable[str], screen: Screen) -> None:
        """List the folded words that the dictionary's rules allow, so that they can be offered."""
        if self.rules is None:
            return
        compounds = Compounds(Lexicon(Lexicon.tables(self.flags)), self.rules)
        for word in attested:
            parts = None if word in self.known else compounds.split(word)
            if parts and min(map(len, parts)) >= _SHORTEST_PART and screen.passes_as_compound(word):
                is_withheld = any(self.flags.get(part, 0) & Flag.NO_SUGGEST for part in parts)
                self._add({word: int(_EVERYWHERE | Flag.SEEN | is_withheld * Flag.NO_SUGGEST)})

    def mark_seen(self, attested: Iterable[str], screen: Screen) -> None:
        """Note the other folded words in use: not accepted, but evidence that a name is one."""
        for word in attested:
            if word not in self.known and WORD.fullmatch(word) and screen.passes(word.capitalize()):
                self._add({word: int(Flag.SEEN)})

    def _has_room(self, form: str, source: Source) -> bool:
        """Whether a screened list may add a form: mostly, only if the word is new."""
        if form in self.flags:
            # That `licence` is frequent is no evidence that Americans write it.
            return bool(source.regions) and not source.least_frequency
        return fold(form) not in self.known or source.presumed_frequency > 0

    def _add(self, forms: Mapping[str, int]) -> None:
        for form, flags in forms.items():
            self.flags[form] = self.flags.get(form, 0) | flags
            if flags & _EVERYWHERE:
                self.known.add(fold(form))

    def _add_list(self, entries: Iterable[str], regions: int) -> None:
        self._add(dict.fromkeys(filter(WORD.fullmatch, map(normal, entries)), regions))

    def _regions(self, source: Source) -> int:
        regions = self._language.regions
        if not set(source.regions) <= set(regions):
            raise ForewordError(f"{source.name}: the regions must be among {list(regions)}")
        return sum(1 << regions.index(region) for region in source.regions) or _EVERYWHERE


def _unaccented(form: str) -> str:
    letters = unicodedata.normalize("NFD", form)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
