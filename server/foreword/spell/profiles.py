"""What can be said of a word's language without opening a pack: common words, and letters."""

import math
from functools import cache, cached_property, lru_cache
from pathlib import Path

from foreword.text.tokens import WORD, fold

# By Zipf's law the nth word has about 0.1 / n of a text; an ordinary word has about 2e-5.
_TOP_WORD_ODDS = 5000
_LEAST_COMMON = 0.25  # Of a text's words. In its own language about half are.


class Profile:
    def __init__(self, name: str, ranked_words: str) -> None:
        self.name = name
        self.ranked_words = f" {ranked_words} "  # Searched as it is, to keep start-up short.

    @cached_property
    def log_odds(self) -> dict[str, float]:
        """How much likelier each common word is than an ordinary one."""
        ranked = enumerate(self.ranked_words.split(), 2)
        return {word: math.log(_TOP_WORD_ODDS / rank) for rank, word in ranked}

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset("abcdefghijklmnopqrstuvwxyz'" + self.ranked_words)


@cache
def profiles() -> dict[str, Profile]:
    """Return the profiles by tag. `training.recipes.common_words` writes their file."""
    lines = Path(__file__).with_name("common_words.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {tag: Profile(name, words) for tag, name, words in rows}


def language_name(tag: str, text: str) -> str:
    """Return what to call a text's language. The nearest profile may be only a distant relative."""
    profile, words = profiles().get(tag.partition("-")[0].lower()), WORD.findall(fold(text))
    if profile and sum(word in profile.log_odds for word in words) >= _LEAST_COMMON * len(words):
        return profile.name
    return "a language with no pack"


@lru_cache(maxsize=4096)
def users_of(word: str) -> list[str]:
    """Return the tags of the languages in which a folded word is common."""
    spaced = f" {word} "
    rows = profiles().items() if word in _all_common_words() else ()
    return [tag for tag, profile in rows if spaced in profile.ranked_words]


@cache
def _all_common_words() -> frozenset[str]:
    return frozenset("".join(profile.ranked_words for profile in profiles().values()).split())
