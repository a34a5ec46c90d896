"""The engine's `Consultant`: it asks the network, and waits only as long as it may.

Invariant: without an answer in time, or after any failure, the engine's own result stands.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

import numpy as np

from foreword.engine import Draft
from foreword.formats.document import Document
from foreword.model.pack import Pack
from foreword.neural import excerpts, judging
from foreword.neural.advice import Advice
from foreword.neural.installed import model_folder
from foreword.neural.link import LATER, SOON
from foreword.neural.service import awaited, shared_service
from foreword.predict.outlook import Outlook
from foreword.settings import LONGEST_WAIT_MS
from foreword.spell.findings import WRONG_WORD, Finding, Fix

# Fixes take a pass each, and are asked for by a writer who has stopped typing.
_FIX_WAITS = 10
_MOST_UNCONFIRMED = 200


class NeuralConsultant:
    def __init__(self, report: Callable[[str], None]) -> None:
        self.wait_ms = 0
        self._report = report
        self._service = shared_service(model_folder())
        # The judgements of findings that were shown without them.
        self._unconfirmed: set[Future[Any]] = set()
        self._has_news = False
        self._missed: tuple[str, str] | None = None
        self._complain()

    @property
    def state(self) -> str:
        """One of "starting", "on" and "failed"."""
        self._complain()
        return self._service.state

    def await_start(self) -> None:
        self._service.await_start()

    def prepare(self, pack: Pack) -> None:
        """Begin what the first prediction in a language needs."""
        if self._knows(pack):
            self._service.pieces(pack)

    def has_news(self) -> bool:
        """Tell whether findings that were shown unconfirmed have been judged since."""
        self._complain()
        self._count_unconfirmed()
        has_news, self._has_news = self._has_news, False
        return has_news

    def anticipate(self, document: Document, offset: int, gap: str, pack: Pack) -> None:
        if self._knows(pack):
            self._service.prediction(excerpts.leading_up_to(document, offset) + gap)

    def adviser(
        self, document: Document, offset: int, gap: str, typed: str, outlook: Outlook
    ) -> Advice | None:
        text = excerpts.leading_up_to(document, offset) + gap
        # One keystroke brings several requests, and a late answer is waited for only once.
        deadline = self._deadline(self._is_patient or self._missed != (text, typed))
        advice = self._advice(deadline, text, typed, outlook)
        self._missed = None if advice else (text, typed)
        return advice

    def rerank(
        self, document: Document, finding: Finding, fixes: list[Fix], pack: Pack
    ) -> list[Fix]:
        contenders = judging.contenders(fixes)
        passages = excerpts.passages(document, finding, (fix.text for fix in contenders))
        if len(passages) < 2 or not self._knows(pack):
            return fixes
        log_probs = awaited(self._service.judgement(passages, SOON), self._deadline(_FIX_WAITS))
        if log_probs is None:
            self._complain()
            return fixes
        return judging.reranked(contenders, log_probs) + fixes[len(contenders) :]

    def confirms(self, draft: Draft, finding: Finding) -> bool:
        if finding.code != WRONG_WORD or not self._service.knows(draft.language_at(finding.start)):
            return True
        words = draft.document.slice(finding.start, finding.end), *finding.replacements
        passages = excerpts.passages(draft.document, finding, words)
        behind = 0 if self._is_patient else self._count_unconfirmed()
        if len(passages) < 2 or behind >= _MOST_UNCONFIRMED:
            return True
        future = self._service.judgement(passages, LATER)
        # While others are pending the network is behind, and waiting would only delay the editor.
        if (log_probs := awaited(future, self._deadline(not behind))) is None:
            self._unconfirmed.add(future)
            self._complain()
            return True
        return bool(log_probs[1:].max() - log_probs[0] > judging.CONFIRMING_GAIN)

    def _advice(self, deadline: float, text: str, typed: str, outlook: Outlook) -> Advice | None:
        # In a run of capitals it expects scraps of words, and does worse than the trigram.
        if not self._knows(pack := outlook.background.pack) or excerpts.ends_in_capitals(text):
            return None
        pieces = awaited(self._service.pieces(pack), deadline)
        log_probs = awaited(self._service.prediction(text), deadline)
        if pieces is None or log_probs is None:
            self._complain()
            return None
        advise = partial(self._advice, deadline)
        return Advice(text, typed, outlook, pieces, np.exp(log_probs), advise)

    @property
    def _is_patient(self) -> bool:
        return self.wait_ms == LONGEST_WAIT_MS

    def _count_unconfirmed(self) -> int:
        judged = {future for future in self._unconfirmed if future.done()}
        self._unconfirmed -= judged
        self._has_news |= bool(judged)
        return len(self._unconfirmed)

    def _knows(self, pack: Pack) -> bool:
        self._complain()
        return self._service.knows(pack.language.tag)

    def _deadline(self, waits: int) -> float:
        return time.monotonic() + waits * self.wait_ms / 1000

    def _complain(self) -> None:
        if complaint := self._service.complaint():
            self._report(complaint)
