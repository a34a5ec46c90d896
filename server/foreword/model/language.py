"""All that is particular to a language, as its `language.toml` gives it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Language(NamedTuple):
    tag: str
    name: str = ""  # In the language itself.
    letters: str = ""  # The alphabet, in order and in lower case.
    keyboard: Sequence[str] = ()  # Rows of letter keys, from the top.
    regions: Sequence[str] = ()  # Up to four, such as "US"; they number the lexicon's region bits.
    abbreviations: Sequence[str] = ()  # Folded, without the full stop, which ends no sentence.
    offensive: Sequence[str] = ()  # Regular expressions for words that are never offered.
    # [pattern, replacement] pairs that, applied in order, turn a folded word into its sound key.
    sound_rules: Sequence[Sequence[str]] = ()
    # Each is a set of letter groups, of up to three letters, that are written for one another.
    like_sounds: Sequence[Sequence[str]] = ()
    # What is typed for a letter that the keyboard lacks: {"å": ["a", "aa"]}.
    stand_ins: Mapping[str, Sequence[str]] = {}
    doubles: Sequence[str] = ()  # Words that grammar may put twice in a row.
    clitics: Sequence[str] = ()  # Endings that any word may take after an apostrophe.
    numeral_endings: Sequence[str] = ()  # A variable takes them as a number does: n-th.
    phrases: Sequence[str] = ()  # Folded set phrases, in which nothing is reported: "per se".
    # Parts that form new words freely, with or without a hyphen.
    prefixes: Sequence[str] = ()
    suffixes: Sequence[str] = ()
    # Each is a set of endings that sound the same, so that only grammar tells which is right.
    confused_endings: Sequence[Sequence[str]] = ()
    # By endings, the stems that take none of them, each with its forms: {"ed": ["go went gone"]}.
    irregular: Mapping[str, Sequence[str]] = {}
    linking_letters: Sequence[str] = ()
    # A word that takes one of these is an adjective, which stands apart from its noun.
    superlative_endings: Sequence[str] = ()
    weights: Mapping[str, Any] = {}  # Fitted values that differ from the defaults, by their names.
