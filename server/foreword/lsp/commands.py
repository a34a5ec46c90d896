"""The commands that the server carries out itself, so that they work in every editor.

A document and a position are optional: without them, a command acts where the writer last did.
"""

from typing import Any, Literal

from lsprotocol import types

from foreword.errors import ForewordError
from foreword.formats.ignoring import ignore_edit
from foreword.lsp.actions import sure_fixes
from foreword.lsp.conversion import structure
from foreword.lsp.documents import FixCycle, OpenDocument, Replacement
from foreword.lsp.protocol import Json
from foreword.lsp.server import Server

# "The last typo" is looked for in ever longer stretches before the cursor, up to some 30 pages.
_REACHES = (500, 5_000, 50_000)


def add_word(
    ls: Server,
    word: str,
    scope: Literal["personal", "project"] = "personal",
    uri: str | None = None,
) -> None:
    document = ls.documents.get(uri or ls.active_uri)
    (document.foreword if document else ls.folders.default()).add_word(word, scope)
    for foreword in ls.folders:  # The other folders share the personal list.
        foreword.refresh()
    ls.recheck()


async def ignore_here(
    ls: Server, uri: str | None = None, position: types.Position | None = None
) -> None:
    document, cursor = _place(ls, uri, position)
    if not (found := document.draft.findings_in(cursor, cursor)):
        raise ForewordError("there is no finding here to ignore")
    offset, directive = ignore_edit(document.draft.document, found[-1].start, found[-1].end)
    await _apply(ls, document, [Replacement(offset, offset, directive)])


async def fix_last_typo(
    ls: Server, uri: str | None = None, position: types.Position | None = None
) -> str | None:
    """Return the text put in, or None if there is nothing to fix."""
    document, cursor = _place(ls, uri, position)
    cycle = document.fix_cycle
    if not (cycle and _is_current(cycle, document, cursor)):
        cycle = _start_cycle(document, cursor)
    if cycle is None:
        return None
    current, following, *others = cycle.choices
    document.fix_cycle = FixCycle(
        cycle.start, (following, *others, current), cycle.characters_after, cycle.cursor_gap
    )
    replacement = Replacement(cycle.start, cycle.start + len(current), following)
    if await _apply(ls, document, [replacement]):
        return following
    document.fix_cycle = cycle
    return None


async def fix_all(ls: Server, uri: str | None = None) -> int:
    """Return the number of typos fixed."""
    document, _ = _place(ls, uri, None)
    if not document.foreword.has_valid_configuration:
        raise ForewordError("nothing is fixed while the settings are invalid")
    fixes = await sure_fixes(ls, document)
    return len(fixes) if fixes and await _apply(ls, document, fixes) else 0


def set_language(ls: Server, language: str) -> None:
    installed = ls.folders.default().languages()
    if language not in installed:
        raise ForewordError(f"no language {language!r}; choose among {', '.join(installed)}")
    ls.folders.override(language=language)
    ls.recheck()


def pause(ls: Server, paused: bool | None = None) -> bool:
    """Stop or resume suggesting, checking and learning; with no argument, toggle."""
    ls.paused = not ls.paused if paused is None else paused
    ls.recheck()
    return ls.paused


def status(ls: Server, params: Any) -> Json:
    uri = params.get("uri") if isinstance(params, dict) else None
    document = ls.documents.get(uri if isinstance(uri, str) else ls.active_uri)
    foreword = document.foreword if document else ls.folders.default()
    return {
        "language": foreword.settings.language,
        "languages": foreword.languages(),
        "paused": ls.paused,
        "neural": foreword.neural_state,
    }


def _place(
    ls: Server, uri: str | None, position: types.Position | None
) -> tuple[OpenDocument, int]:
    if (document := ls.active_document(uri or ls.active_uri)) is None:
        raise ForewordError("Foreword is paused" if ls.paused else "Foreword is off in this file")
    return document, document.cursor if position is None else document.offset(position)


async def _apply(ls: Server, document: OpenDocument, replacements: list[Replacement]) -> bool:
    edit = ls.workspace_edit(document, document.text_edits(replacements))
    params = structure({"edit": edit}, types.ApplyWorkspaceEditParams)
    answer: Any = await ls.workspace_apply_edit_async(params)
    return isinstance(answer, dict) and answer.get("applied") is True


def _start_cycle(document: OpenDocument, cursor: int) -> FixCycle | None:
    text = document.draft.document
    for reach in _REACHES:
        found = document.draft.findings_in(max(cursor - reach, 0), cursor)
        for finding in reversed(found):
            if finding.start < cursor and (fixes := document.draft.fixes(finding)):
                choices = (text.slice(finding.start, finding.end), *(fix.text for fix in fixes))
                gap = max(cursor - finding.end, 0)
                return FixCycle(finding.start, choices, len(text) - finding.end, gap)
    return None


def _is_current(cycle: FixCycle, document: OpenDocument, cursor: int) -> bool:
    """Whether text and cursor are as the last press left them.

    Versions cannot tell: editors report our edit in pieces of their own choosing.
    """
    text, end = document.draft.document, cycle.start + len(cycle.choices[0])
    return (
        len(text) - end == cycle.characters_after
        and text.slice(cycle.start, end) == cycle.choices[0]
        and (cursor == end + cycle.cursor_gap or cycle.start <= cursor <= end)
    )
