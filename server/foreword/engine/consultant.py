"""What the engine asks of a second, slower model, if it is handed one."""

from typing import TYPE_CHECKING, Protocol

from foreword.formats.document import Document
from foreword.model.pack import Pack
from foreword.predict.outlook import Adviser, Outlook
from foreword.spell.findings import Finding, Fix

if TYPE_CHECKING:
    from foreword.engine.draft import Draft


class Consultant(Protocol):
    """It decides itself which languages it knows, and how long an answer is worth waiting for.

    A `gap` is the space, if any, that is yet to be put between the text up to `offset` and a word.
    """

    def anticipate(self, document: Document, offset: int, gap: str, pack: Pack) -> None:
        """Begin work on a word that may soon be asked for."""

    def adviser(
        self, document: Document, offset: int, gap: str, typed: str, outlook: Outlook
    ) -> Adviser | None:
        """Return its say on the word that starts at an offset."""

    def rerank(
        self, document: Document, finding: Finding, fixes: list[Fix], pack: Pack
    ) -> list[Fix]:
        """Return the same fixes, best first."""

    def confirms(self, draft: Draft, finding: Finding) -> bool:
        """Tell whether a finding is to be shown."""
