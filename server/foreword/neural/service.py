"""The running model. All workspace folders share one, which stops when the last lets go of it."""

import time
import weakref
from collections import OrderedDict
from concurrent.futures import Future, wait
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from foreword.errors import ForewordError
from foreword.neural.installed import read_manifest, require_extra
from foreword.neural.link import NOW, Link
from foreword.neural.pieces import Pieces

_PREDICTIONS_KEPT = 24
_JUDGEMENTS_KEPT = 4096


class Service:
    def __init__(self, folder: Path) -> None:
        self._link: Link | None = None
        self._refusal, self._has_complained = "", False
        self._languages: list[str] = []
        self._predictions: OrderedDict[str, Future[Any]] = OrderedDict()
        try:
            require_extra("onnxruntime", "tokenizers")
            self._languages = read_manifest(folder).languages
            link = self._link = Link(folder)
        except (ForewordError, OSError) as error:
            self._refusal = str(error)
            return
        weakref.finalize(self, link.close)
        self.pieces = lru_cache(4)(lambda pack: link.run(partial(Pieces, folder, pack), NOW))
        # The log probabilities of some passages, asked for with some urgency.
        self.judgement = lru_cache(_JUDGEMENTS_KEPT)(partial(link.ask, "compare"))

    @property
    def failure(self) -> str:
        return self._link.failure if self._link else self._refusal

    @property
    def state(self) -> str:
        if self.failure or not self._link:
            return "failed"
        return "on" if self._link.started.done() else "starting"

    def await_start(self) -> None:
        if self._link:
            wait([self._link.started])

    def complaint(self) -> str:
        """Return what has gone wrong, to the first who asks."""
        if self._has_complained or not (failure := self.failure):
            return ""
        self._has_complained = True
        return f"Going on without the neural model: {failure}"

    def knows(self, language: str) -> bool:
        return language.partition("-")[0] in self._languages and not self.failure

    def prediction(self, text: str) -> Future[Any]:
        """Return the log probabilities of the token after a text. Older questions give way."""
        assert self._link
        known = self._predictions
        if text not in known or known[text].cancelled():
            for future in known.values():
                future.cancel()
            known[text] = self._link.ask("next_token", text)
        known.move_to_end(text)
        if len(known) > _PREDICTIONS_KEPT:
            known.popitem(last=False)
        return known[text]


_running: weakref.WeakValueDictionary[Path, Service] = weakref.WeakValueDictionary()


def shared_service(folder: Path) -> Service:
    service = _running[folder] = _running.get(folder) or Service(folder)
    return service


def awaited[Result](future: Future[Result], deadline: float) -> Result | None:
    """Return a result, if it is there by a time of `time.monotonic`."""
    try:
        # A failure is not raised: its traceback would keep the callers, and so the service, alive.
        return None if future.exception(max(deadline - time.monotonic(), 0)) else future.result()
    except TimeoutError:
        return None
