"""The requests by which the page keeps its text, preferences and phrases.

None takes a path. Disks are slow, so the work is done in threads and predictions go on meanwhile.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from foreword.lsp.conversion import structure
from foreword.lsp.protocol import Json
from foreword.lsp.server import Server
from foreword.store.pad import PHRASES, PREFERENCES, PadText, archive

_UNTITLED = "untitled:pad"


@dataclass
class _Load:
    revision: str


@dataclass
class _Save:
    revision: str
    text: str


@dataclass
class _Archive:
    text: str


@dataclass
class _Prefer:
    changes: dict[str, Any]


@dataclass
class _Phrase:
    text: str
    abbreviation: str | None


def handlers(text: PadText) -> dict[str, Callable[..., Any]]:
    uri = text.file.as_uri() if text.file else _UNTITLED

    def load(params: _Load) -> Json | None:
        """Nothing, if the page has the revision that is on disk."""
        stored = text.load()
        if stored.revision == params.revision:
            return None
        return {"uri": uri, "name": text.file.name if text.file else "", **stored._asdict()}

    return {
        "pad/load": _in_thread(load, _Load),
        "pad/save": _in_thread(lambda params: text.save(params.text, params.revision), _Save),
        "pad/archive": _archive_text,
        "pad/prefer": _in_thread(_prefer, _Prefer),
        "pad/phrase": _in_thread(_change_phrase, _Phrase),
        "pad/state": _state,
    }


def _in_thread(work: Callable[[Any], Any], params_type: type) -> Callable[..., Any]:
    async def handler(ls: Server, params: Any) -> Any:
        return await asyncio.to_thread(work, structure(params, params_type))

    return handler


async def _archive_text(ls: Server, params: Any) -> str:
    path = await asyncio.to_thread(archive, structure(params, _Archive).text)
    # The page clears archived text, which must not count as deleting it.
    for document in ls.documents.values():
        document.foreword.commit_learning(document.draft)
    return str(path)


def _state(ls: Server, _: Any) -> Json:
    return {
        "languages": ls.folders.default().languages(),
        "preferences": PREFERENCES.read(),
        "phrases": _listed(PHRASES.read()),
    }


def _prefer(params: _Prefer) -> None:
    with PREFERENCES.changing() as preferences:
        preferences.update(params.changes)


def _change_phrase(params: _Phrase) -> list[Json]:
    """Save a phrase, or forget it if the abbreviation is None. An abbreviation has one phrase."""
    with PHRASES.changing() as phrases:
        phrases.update(
            {text: "" for text, taken in phrases.items() if taken == params.abbreviation}
        )
        if params.abbreviation is None:
            phrases.pop(params.text, None)
        else:
            phrases[params.text] = params.abbreviation
    return _listed(phrases)


def _listed(phrases: dict[str, str]) -> list[Json]:
    return [{"text": text, "abbreviation": short} for text, short in phrases.items()]
