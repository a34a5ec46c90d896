"""What open documents share: the settings, the languages and the writer's words and habits."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from foreword.engine.draft import Draft
from foreword.formats.document import Document
from foreword.formats.format import Format
from foreword.model.adaptive import Habits
from foreword.model.pack import Pack
from foreword.settings import Settings
from foreword.spell.checking import Speller
from foreword.spell.findings import Fix, Typo
from foreword.spell.joins import Joins
from foreword.spell.languages import Languages
from foreword.spell.wordlists import WordLists
from foreword.spell.wrong_words import WrongWords
from foreword.text.casing import match_apostrophes
from foreword.text.tokens import normal

if TYPE_CHECKING:
    from foreword.engine.consultant import Consultant
    from foreword.spell.ranking import Corrector


class Engine:
    def __init__(
        self, settings: Settings, packs: Sequence[Pack], words: WordLists, habits: Habits
    ) -> None:
        """The first pack is that of the main language."""
        self.habits = habits
        self.consultant: Consultant | None = None
        # Also those that the setting `languages` leaves out.
        self.load_installed_packs: Callable[[], Sequence[Pack]] = list
        self.drafts: list[Draft] = []
        # The drafts that the privacy policy keeps from informing any other.
        self.private_drafts: set[Draft] = set()
        self.configure(settings, packs, words)

    def configure(self, settings: Settings, packs: Sequence[Pack], words: WordLists) -> None:
        """Change what the engine works with. Open drafts are checked anew."""
        self.settings, self.packs, self.words = settings, packs, words
        # Each is made when its language first needs it.
        self.speller = cache(lambda pack: Speller(pack, words, settings))
        self.corrector = cache(self._make_corrector)
        self.wrong_words = cache(lambda pack: WrongWords(self.speller(pack)))
        self.joins = cache(lambda pack: Joins(self.speller(pack)))
        self.languages = Languages([self.speller(pack) for pack in packs])
        for draft in self.drafts:
            draft.recheck()

    def open(self, text: str, format: Format) -> Draft:
        self.drafts.append(Draft(self, Document(text, format)))
        return self.drafts[-1]

    def get_shared_drafts(self) -> list[Draft]:
        """Return the open drafts whose text may inform other drafts, last opened first."""
        return [draft for draft in reversed(self.drafts) if draft not in self.private_drafts]

    def suggest(self, word: str) -> list[Fix]:
        """Return what may have been meant by a word on its own, best first."""
        fixes = self.corrector(self.packs[0]).fixes(Typo(normal(word)), self.settings.suggestions)
        return [fix._replace(text=match_apostrophes(fix.text, word)) for fix in fixes]

    def _make_corrector(self, pack: Pack) -> Corrector:
        from foreword.spell.ranking import Corrector  # A clean text is checked quicker without it.

        return Corrector(self.speller(pack), self.habits)
