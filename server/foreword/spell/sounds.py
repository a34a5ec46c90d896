"""A word's sound key: what is left of it when spellings that sound alike are made the same."""

import re
from collections.abc import Callable
from functools import cached_property

from foreword.model.language import Language


class Sounds:
    def __init__(self, language: Language) -> None:
        self._language = language

    @cached_property
    def _rules(self) -> list[tuple[Callable[[str, str], str], str]]:
        return [(re.compile(pattern).sub, sound) for pattern, sound in self._language.sound_rules]

    def key(self, word: str) -> str:
        for substitute, sound in self._rules:
            word = substitute(sound, word)
        return word
