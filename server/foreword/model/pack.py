"""A language's data, each part read only when it is first needed."""

from functools import cached_property

from foreword.model.compounds import CompoundRules, Compounds
from foreword.model.language import Language
from foreword.model.lexicon import Flag, Lexicon
from foreword.model.ngrams import NgramModel
from foreword.model.tables import Tables
from foreword.model.vocabulary import Vocabulary


class Pack:
    def __init__(self, language: Language, tables: Tables, region: str | None = None) -> None:
        self.language = language
        self.tables = tables
        self.tag = f"{language.tag}-{region}" if region else language.tag
        # The lexicon's bits for the spellings that count.
        self.region = 1 << language.regions.index(region) if region else int(Flag.REGIONS)
        self.abbreviations = frozenset(language.abbreviations)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.tables)

    @cached_property
    def compounds(self) -> Compounds:
        return Compounds(self.lexicon, CompoundRules.read(self.tables))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.tables)

    @cached_property
    def ngrams(self) -> NgramModel:
        return NgramModel(self.tables)
