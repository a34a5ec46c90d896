"""Decide which words are misspelled.

A word passes if the lexicon or a word list accepts it, or if it is an accepted word with a
possessive or the like. An unknown word is still left alone where its neighbours show that it is
no word of its own (21st, bl.a., pre-war), and where it is more probably a name than a slip.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, filterfalse

from foreword.formats.prose import Prose
from foreword.model.lexicon import Flag
from foreword.model.pack import Pack
from foreword.settings import Settings
from foreword.spell.compounds import Compounder
from foreword.spell.contractions import BareContractions
from foreword.spell.findings import FORBIDDEN_WORD, MISSPELLING, Finding
from foreword.spell.mending import Mender
from foreword.spell.names import Names
from foreword.spell.pairs import CommonPairs
from foreword.spell.phrases import Phrases
from foreword.spell.repeats import repeated_words
from foreword.spell.wordlists import WordLists
from foreword.text.casing import match_case
from foreword.text.tokens import LONGEST_WORD, WORD, fold, normal, places_of

_NO_SUGGEST, _KEEP_CASE = int(Flag.NO_SUGGEST), int(Flag.KEEP_CASE)
_SHORTEST_PART = 4  # Shorter parts of identifiers are mostly abbreviations.
_CONTEXT = 30  # Characters on each side that a verdict looks at.
_MOST_REMEMBERED = 200_000
LINE_END_HYPHEN = r"[-‐¬][^\S\n]*\n\s*"
_HASH_OR_UNIT = re.compile(r"[a-f]{7,}|[µμ][a-z]{1,3}")


class Speller:
    """One language's verdicts on words, under the user's settings and lists."""

    def __init__(self, pack: Pack, words: WordLists, settings: Settings) -> None:
        self.pack, self.words, self.settings = pack, words, settings
        self.compounds, self.pairs = Compounder(pack), CommonPairs(pack)
        self.bare_contractions = BareContractions(pack)
        # Words as written that need no second look.
        self._known: set[str] = set()
        self._unknown: set[str] = set()
        self._is_meant = lru_cache(maxsize=20_000)(self._is_meant_anywhere)
        # A paragraph is read for its language, and then at once to be checked.
        self.read = lru_cache(maxsize=1)(self._read)

    @cached_property
    def names(self) -> Names:
        return Names(self.pack, self.pairs)

    @cached_property
    def mender(self) -> Mender:
        return Mender(self.pack, self.compounds)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.pack.language.phrases)

    def accepts(self, word: str) -> bool:
        """Tell whether the lexicon or a word list has a word in this case, or a plainer one."""
        word = normal(word)
        key = word.lower()
        if key in self.words.forbidden:
            return False
        if self._flags(word) or key in self.words.accepted:
            return True
        if self.compounds.accepts(word, self.mender.best_log_prob):
            return True
        stem, apostrophe, ending = word.rpartition("'")
        return bool(apostrophe and stem) and self._takes(stem, ending.lower())

    def may_offer(self, word: str) -> bool:
        """Tell whether a word may be suggested: it is accepted, or would pass as a name."""
        key = fold(word)
        if self.bare_contractions.is_mostly_a_slip(key) and key not in self.words.accepted:
            return False
        if self.accepts(word):
            return not self._flags(normal(word)) & _NO_SUGGEST
        return (
            word[:1].isupper()
            and not self.settings.strict_names
            and key not in self.words.forbidden
            and not self._is_no_word(key)
            and not any(re.fullmatch(pattern, key) for pattern in self.pack.language.offensive)
            and self.names.is_name(normal(word), "", "")
        )

    def check(self, text: str, start: int, end: int) -> Iterator[Finding]:
        """Yield the findings in a stretch of prose, in no order."""
        words, unknown = self.read(text[start:end])
        for word in filterfalse(self._is_meant, unknown):
            # The verdict depends only on the surroundings, which a long list repeats.
            verdicts: dict[str, Finding | None] = {}
            for at in places_of(word, text, start, end):
                stop = at + len(word)
                around = text[max(at - _CONTEXT, 0) : at] + "\0" + text[stop : stop + _CONTEXT]
                if around not in verdicts:
                    verdicts[around] = self._verdict(text, at, stop)
                if finding := verdicts[around]:
                    yield Finding(at, stop, *finding[2:])
        phrases = (
            _forbidden(start + match.start(), start + match.end(), normal(match[0]), better)
            for match, better in self.words.forbidden_phrases(words, text[start:end])
        )
        for finding in chain(repeated_words(self.pack, words, text, start, end), phrases):
            if unknown.isdisjoint(WORD.findall(finding.word)):  # Else its words have their own.
                yield finding

    def check_identifiers(self, prose: Prose) -> Iterator[Finding]:
        """Yield the parts of identifiers that are slips. Code is full of other unknown words."""
        for start, end in prose.identifier_parts():
            part = prose.source[start:end]
            if (
                _SHORTEST_PART <= len(part) <= LONGEST_WORD
                and self.unknown_among([part.upper()])
                and self.names.is_slip(part)
            ):
                yield Finding(start, end, normal(part), MISSPELLING)

    def unknown_among(self, words: Iterable[str]) -> set[str]:
        if len(self._known) + len(self._unknown) > _MOST_REMEMBERED:
            self._known, self._unknown = set(), set()
        unknown = set(filterfalse(self._known.__contains__, words))
        new = unknown - self._unknown
        self._known.update(filter(self.accepts, new))
        unknown = unknown - self._known
        self._unknown |= unknown
        return unknown

    def _read(self, text: str) -> tuple[list[str], set[str]]:
        """Return a text's words as written, and those that are not accepted."""
        words = WORD.findall(text)
        return words, self.unknown_among(words)

    def _flags(self, word: str) -> int:
        flags, region = self.pack.lexicon.flags, self.pack.region
        if (found := flags(word)) & region:
            return found
        if word.islower():
            return 0
        plainer = (word.lower(), word.capitalize()) if word.isupper() else ()
        for found in map(flags, (word[:1].lower() + word[1:], *plainer)):
            if found & region and not found & _KEEP_CASE:
                return found
        return 0

    def _takes(self, stem: str, ending: str) -> bool:
        """Tell whether an ending may follow a stem and an apostrophe, as in "parser's"."""
        if fold(stem) in self.words.accepted:
            return ending == "s" or ending in self.pack.language.clitics
        if ending not in self.pack.language.clitics or not self._flags(stem):
            return False
        return ending != "s" or not self.names.is_grammar_word(stem.lower())  # Not `your's`.

    def _is_meant_anywhere(self, written: str) -> bool:
        """Tell whether an unknown word passes whatever stands around it, as most names do."""
        word, key = normal(written), fold(written)
        if key in self.words.forbidden:
            return False
        if self._is_no_word(key):
            return True
        if word.islower():
            return self.names.is_coinage(word)
        # A name is doubted most where it opens a text; an acronym, among other capitals.
        is_name = not word.isupper() and self.names.is_name(word, "", "")
        return self._may_be_name(key) and (is_name or self.names.is_coinage(word))

    def _may_be_name(self, key: str) -> bool:
        return not self.settings.strict_names and not self.mender.is_mistyped_compound(key)

    def _verdict(self, text: str, start: int, end: int) -> Finding | None:
        word = normal(text[start:end])
        key = word.lower()
        if key in self.words.forbidden:
            return _forbidden(start, end, word, self.words.forbidden[key])
        before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
        if (
            self._is_fragment(key, text, start, end)
            or (
                not word.islower()
                and self.names.is_name(word, before, after)
                and self._may_be_name(key)
            )
            or self._is_listed_with_neighbour(text, start, end)
            or self._is_split_at_line_end(before, word, after)
            or self.phrases.hold(text, start, end)
            or fold(_with_its_hyphens(before, word, after)) in self.words.accepted
        ):
            return None
        return Finding(start, end, word, MISSPELLING)

    def _is_no_word(self, key: str) -> bool:
        letters = self.pack.language.letters
        return (
            not 1 < len(key) <= LONGEST_WORD
            or not key.replace("'", "").isalpha()  # m², or a pile of combining marks
            or bool(_HASH_OR_UNIT.fullmatch(key))
            or (bool(letters) and set(key).isdisjoint(letters))  # Another script.
        )

    def _is_fragment(self, key: str, text: str, start: int, end: int) -> bool:
        """Tell whether an unknown word is a piece of something that is in order."""
        before, after = text[max(start - 2, 0) : start].rjust(2), text[end : end + 2].ljust(2)
        if before[1].isdigit() or (before[0].isdigit() and before[1] in "'’:"):
            return True  # 21st, 1990's
        is_attached, numerals = (
            not any(map(str.isspace, before)),
            self.pack.language.numeral_endings,
        )
        if (is_attached and key in numerals) or (key[1] == "'" and key[2:] in numerals):
            return True  # n-th, (k+1)th, i'th
        if (before[1] == "." and before[0].isalpha()) or (after[0] == "." and after[1].isalpha()):
            return True  # f.eks.
        if before[1] == ":" and before[0].isalpha() and key in self.pack.language.clitics:
            return True  # tv:n
        if self.compounds.is_part(normal(text[start:end]), before[1], after[0]):
            return True
        if after[0] == "." and key in self.pack.abbreviations:
            return True
        is_particle = len(key) <= 3 and after[1].isupper()  # al-Khwarizmi
        if after[0] in "-‐‑" and (is_particle or key in self.pack.language.prefixes):
            return True
        return (
            before[1] in "-‐‑(" and not before[0].isspace() and key in self.pack.language.suffixes
        )

    def _is_split_at_line_end(self, before: str, word: str, after: str) -> bool:
        """Tell whether `word` is one half of an accepted word that was hyphenated for layout."""
        head = re.search(rf"(\w+){LINE_END_HYPHEN}\Z", before)
        tail = re.match(rf"{LINE_END_HYPHEN}(\w+)", after)
        return bool(
            (head and self.accepts(head[1] + word)) or (tail and self.accepts(word + tail[1]))
        )

    def _is_listed_with_neighbour(self, text: str, start: int, end: int) -> bool:
        """Tell whether the lexicon has a word together with the next: week-end, "bl a"."""
        word = text[start:end]
        left = re.search(r"\w+[- ]\Z", text[max(start - 20, 0) : start])
        right = re.match(r"[- ]\w+", text[end : end + 20])
        pairs = ([left[0] + word] if left else []) + ([word + right[0]] if right else [])
        dotted = [pair.replace(" ", ".") + "." for pair in pairs if len(pair) < 8]
        return any(self._flags(normal(form)) for form in pairs + dotted)


def _with_its_hyphens(before: str, word: str, after: str) -> str:
    """Return a word with the parts that hyphens join to it."""
    head, tail = re.split(r"[^\w-]", before)[-1], re.split(r"[^\w-]", after)[0]
    return f"{head}{word}{tail}".strip("-")


def _forbidden(start: int, end: int, word: str, better: str) -> Finding:
    return Finding(start, end, word, FORBIDDEN_WORD, (match_case(better, word),) if better else ())
