"""Prediction within one open document: the place of the cursor, and what was last worked out."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from math import exp
from typing import TYPE_CHECKING, NamedTuple

from foreword.engine.completion import Completion
from foreword.engine.edited_word import EditedWord
from foreword.formats.document import Document
from foreword.formats.prose import Prose
from foreword.model.adaptive import Counts
from foreword.model.pack import Pack
from foreword.predict import ghost, letters
from foreword.predict.background import Background
from foreword.predict.completion import Completer, Offer
from foreword.predict.outlook import Outlook
from foreword.predict.rare import RareWords
from foreword.predict.suffix import find_infix_offers
from foreword.predict.surroundings import (
    WHOLLY_READ,
    Cursor,
    Surroundings,
    cursor_at,
    readable,
)
from foreword.predict.writer import WordSource, Writer
from foreword.spell.checking import Speller
from foreword.spell.wordlists import WordLists
from foreword.text.casing import match_apostrophes, match_case
from foreword.text.tokens import fold, normal

if TYPE_CHECKING:
    from foreword.engine import Engine

# How many other open documents lend their words, the last opened first.
_OTHER_DOCUMENTS = 4
# A word with fewer uses in another document may be a password, and has no effect on this one.
_MIN_SHARED_USES = 3
# A word does not follow these without a space.
_CLOSING_MARKS = tuple(",.;:!?)")
# Letters may be a whole word if it has this share of the uses of all words that start so.
_WHOLE_FROM = 0.05


class Place(NamedTuple):
    """A cursor at which words may be offered, in the paragraph that starts at `base`."""

    base: int
    prose: Prose
    cursor: Cursor
    completer: Completer


class Writing:
    def __init__(
        self, engine: Engine, document: Document, counts: Counts, edited_word: EditedWord
    ) -> None:
        self._engine = engine
        self.document = document
        self.counts = counts
        self._edited_word = edited_word
        self._surroundings: dict[Pack, Surroundings] = {}
        self._last: tuple[object, Outlook] | None = None

    def complete(self, offset: int, limit: int, pack: Pack) -> list[Completion]:
        """Return the words for the cursor, best first. None of them deletes the next word."""
        if (place := self.place(offset, pack)) is None:
            return []
        offers = self._find_infix_offers(place, offset, pack)
        if offers is None:
            joined = fold(place.prose.text[place.cursor.start : place.cursor.end])
            if place.base + place.cursor.end > offset:
                place = self.place(offset, pack, split=True) or place
            typed = place.cursor.typed
            words = (offer for offer in place.completer.offers(typed) if fold(offer.word) != joined)
            offers = [*self._expansions(typed), *islice(words, limit)]
        base, prose, cursor, _ = place
        before = _gap(prose, cursor)
        after = " " if prose.source[cursor.end : cursor.end + 1].isalnum() else ""
        start, end = base + cursor.start, base + cursor.end
        return [
            Completion(
                start, end, before + match_apostrophes(word, prose.text) + after, probability
            )
            for word, probability in offers[:limit]
        ]

    def continuation(self, offset: int, pack: Pack) -> str:
        """Return the ghost text to insert at the cursor, or ""."""
        if (place := self.place(offset, pack)) is None:
            return ""
        text, within, typed = place.prose.text, offset - place.base, place.cursor.typed
        if text[within : within + 1].isalnum() or text.endswith(_CLOSING_MARKS, 0, within):
            return ""
        if self._expansions(typed):  # Editors accept ghost text in preference to the list.
            return ""
        return match_apostrophes(ghost.continuation(place.completer, typed), text)

    def next_letters(self, offset: int, pack: Pack) -> dict[str, float]:
        """Return the probability of each next letter, with a space for the word's end."""
        place = self.place(offset, pack)
        return letters.next_letters(place.completer, place.cursor.typed) if place else {}

    def place(self, offset: int, pack: Pack, *, split: bool = False) -> Place | None:
        """Return all that predicts at an offset, or None where no word may be offered."""
        engine, document = self._engine, self.document
        index = document.index_at(offset)
        base, prose = document.start_of(index), document.glance(index)
        text, within = readable(prose), offset - base
        is_restored = text[within - 1 : within].isalpha()
        cursor = cursor_at(text, within, split=split)
        if cursor is None or not (is_restored or prose.is_prose(within)):
            return None
        if pack not in self._surroundings:
            self._surroundings[pack] = Surroundings(document, pack.abbreviations)
        window = self._surroundings[pack].window(index, text, cursor)
        background, rare = _sources(pack)
        own = [self.counts] if len(document) > WHOLLY_READ else []
        sources = [*map(WordSource, [*own, _listed(engine.words)]), *self._get_shared_sources()]
        distant = [source for source in sources if source.counts.weights]
        # The letters of one word share an outlook.
        key = window, cursor.following, split, distant, engine.habits, engine.habits.changes
        if self._last is None or self._last[0] != key:
            writer = Writer(engine.habits, pack.language.tag, engine.words.accepted, distant)
            following = cursor.following and fold(cursor.following)
            self._last = key, Outlook(background, window, writer, following, split)
        completer = Completer(self._last[1], rare, _screen(engine.speller(pack)))
        if consultant := engine.consultant:
            where = document, base + cursor.start, _gap(prose, cursor), cursor.typed
            completer = completer._replace(adviser=consultant.adviser(*where, completer.outlook))
        return Place(base, prose, cursor, completer)

    def anticipate(self, offset: int, pack: Pack) -> None:
        """Tell the consultant where the next word will start, unless this one is unfinished."""
        index, consultant = self.document.index_at(offset), self._engine.consultant
        prose, within = self.document.glance(index), offset - self.document.start_of(index)
        if consultant and prose.is_prose(within) and (cursor := cursor_at(prose.text, within)):
            if not cursor.typed:
                consultant.anticipate(self.document, offset, _gap(prose, cursor), pack)
            elif _may_be_whole(fold(cursor.typed), _sources(pack)[0]):
                consultant.anticipate(self.document, offset, " ", pack)

    def _find_infix_offers(self, place: Place, offset: int, pack: Pack) -> list[Offer] | None:
        """Return the offers for a cursor within a word, or None if the word ends at `offset`."""
        base, prose, cursor, completer = place
        if base + cursor.end == offset:
            return None
        suffix = normal(readable(prose)[offset - base : cursor.end])
        original = normal(self._edited_word.get_original(base + cursor.end))
        accepts = self._engine.speller(pack).accepts
        return find_infix_offers(completer, cursor.typed, suffix, original, accepts)

    def _get_shared_sources(self) -> list[WordSource]:
        """Return the frequent words of other open documents. Word sequences are never shared."""
        writings = (draft.writing for draft in self._engine.get_shared_drafts())
        others = islice((writing for writing in writings if writing is not self), _OTHER_DOCUMENTS)
        return [WordSource(other.counts, _MIN_SHARED_USES) for other in others]

    def _expansions(self, typed: str) -> list[Offer]:
        """Return what the typed letters stand for, if they are one of the user's abbreviations."""
        if not (abbreviations := self._engine.settings.abbreviations):
            return []
        if expansion := abbreviations.get(typed):
            return [Offer(expansion, 1.0)]
        expansion = abbreviations.get(fold(typed)) or abbreviations.get(typed.upper())
        return [Offer(match_case(expansion, typed[:1]), 1.0)] if expansion else []


@lru_cache(8)
def _sources(pack: Pack) -> tuple[Background, RareWords]:
    background = Background(pack)
    return background, RareWords(background)


@lru_cache(8)
def _screen(speller: Speller) -> Callable[[str], bool]:
    return lru_cache(4096)(speller.may_offer)


@lru_cache(8)
def _listed(words: WordLists) -> Counts:
    counts = Counts()
    counts.update(words.accepted.values())
    return counts


def _gap(prose: Prose, cursor: Cursor) -> str:
    return " " if not cursor.typed and prose.text.endswith(_CLOSING_MARKS, 0, cursor.start) else ""


def _may_be_whole(word: str, background: Background) -> bool:
    longer = background.stretch(word).frequency
    if word not in background.vocabulary:
        return not longer
    log_prob = background.ngrams.unigram_log_probs[background.vocabulary.id(word)]
    return exp(log_prob) > _WHOLE_FROM * longer
