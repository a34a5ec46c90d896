"""What the rest of a document says about a word that one paragraph finds wrong.

How often the word occurs is no evidence: a writer who misspells it once does so every time.
"""

from collections import Counter

from foreword.formats.prose import Prose
from foreword.spell.findings import MISSPELLING, WRONG_WORD, Finding
from foreword.spell.names import Names
from foreword.text.tokens import fold

# Words of every program's comments, which elsewhere are as likely to be slips. Model-labelled.
_CODE_JARGON = frozenset(
    """
    algo atime baz bool buf coeff cond ctime decl dep dest dir dll dst dtor dup fd fn fns foo fs
    funcs gc gid iff impls ints json kwarg len mem mtime nan nans nop nul perf pid pos ptr ptrs pty
    rect req rhs str sys tmp uid util val vals
    """.split()
)


class Evidence:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._disabled = 0
        self._is_code = False
        # In how many paragraphs each folded word is so used.
        self._allowed: Counter[str] = Counter()
        self._identifiers: Counter[str] = Counter()
        self._code_words: Counter[str] = Counter()
        # The uses, by their kind's number, that have come or gone since `drain_news`.
        self._news: set[tuple[int, str]] = set()
        self._was_disabled = False

    def update(self, prose: Prose, times: int) -> None:
        """Take in a paragraph, or with `times=-1` take it out again."""
        self._disabled += prose.disables_file * times
        self._is_code |= prose.is_code
        uses = (
            (self._allowed, prose.allowed_words),
            (self._identifiers, prose.identifiers),
            (self._code_words, prose.code_words),
        )
        for kind, (counts, words) in enumerate(uses):
            if words and times > 0:
                self._news ^= {(kind, word) for word in words if word not in counts}
                counts.update(words)
            elif words:
                counts.subtract(words)
                for word in [word for word in words if not counts[word]]:
                    self._news ^= {(kind, word)}
                    del counts[word]

    def drain_news(self) -> bool:
        """Tell whether `excuses` may judge otherwise than it did at the last call."""
        has_news = bool(self._news) or self._was_disabled != bool(self._disabled)
        self._news, self._was_disabled = set(), bool(self._disabled)
        return has_news

    def excuses(self, finding: Finding) -> bool:
        if not (self._disabled or self._allowed or self._is_code or self._code_words):
            return False
        key = fold(finding.word)
        stem = key.partition("'")[0]
        if self._disabled or key in self._allowed or key.removesuffix("'s") in self._allowed:
            return True
        if finding.code == WRONG_WORD and finding.word[1:].islower():
            # A term that the document also writes as code is meant, but code is full of "in" too.
            is_term = key in self._identifiers or key in self._code_words
            return is_term and not self._names.is_grammar_word(key)
        if finding.code != MISSPELLING:
            return False
        if stem in self._identifiers or (self._is_code and stem in _CODE_JARGON):
            return True
        # A typo may be quoted as code or be part of an address, so these excuse no clear slip.
        mentioned = {stem, stem.removesuffix("s")}
        return any(word in self._code_words for word in mentioned) and not self._names.is_slip(key)
