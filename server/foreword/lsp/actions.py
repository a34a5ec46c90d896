"""What the editor offers on a finding: fixes, word lists, and an explanation on hover."""

from collections.abc import Awaitable, Iterator, Sequence

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from foreword.api import Finding
from foreword.lsp.documents import OpenDocument, Replacement
from foreword.lsp.protocol import Json
from foreword.lsp.server import Server
from foreword.lsp.underlines import diagnostics
from foreword.spell.findings import MISSPELLING

FIX_ALL = "source.fixAll.foreword"
QUICK_FIX = types.CodeActionKind.QuickFix.value
ADD_WORD = "foreword.addWord"
IGNORE_HERE = "foreword.ignoreHere"

# A long selection gets actions for its first few findings only.
_MAX_FINDINGS = 5
_MAX_SPAN = 2000
_FIXES_ON_HOVER = 3


def code_actions(ls: Server, params: types.CodeActionParams) -> list[Json] | Awaitable[list[Json]]:
    if (document := ls.active_document(params.text_document.uri)) is None:
        return []
    ls.active_uri = document.uri
    only, actions = params.context.only, []
    if not only or _includes(only, QUICK_FIX):
        for finding in _findings_meant(ls, document, params)[:_MAX_FINDINGS]:
            actions += _quick_fixes(ls, document, finding)
    return _with_fix_all(ls, document, actions) if only and _includes(only, FIX_ALL) else actions


async def _with_fix_all(ls: Server, document: OpenDocument, actions: list[Json]) -> list[Json]:
    if document.foreword.has_valid_configuration and (fixes := await sure_fixes(ls, document)):
        edit = ls.workspace_edit(document, document.text_edits(fixes))
        actions.append({"title": "Fix all sure typos", "kind": FIX_ALL, "edit": edit})
    return actions


def hover(ls: Server, params: types.HoverParams) -> Json | None:
    if (document := ls.active_document(params.text_document.uri)) is None:
        return None
    if document.is_unread(cursor := document.offset(params.position)):
        return None
    for finding in document.draft.findings_in(cursor, cursor):
        if fixes := document.draft.fixes(finding)[:_FIXES_ON_HOVER]:
            choices = ", ".join(fix.text or "remove it" for fix in fixes)
            text = f"Best fixes for “{finding.word}”: {choices}."
            contents = {"kind": "plaintext", "value": text}
            return {"contents": contents, "range": document.range(finding.start, finding.end)}
    return None


async def sure_fixes(ls: Server, document: OpenDocument) -> list[Replacement]:
    """The nearly certain fixes of the whole document, which must not change meanwhile."""
    draft, version, fixes = document.draft, document.version, []

    def work() -> Iterator[None]:
        yield from draft.analyse()
        draft.document.check_depth(document.name)
        for finding in draft.findings():
            if fix := draft.sure_fix(finding):
                fixes.append(Replacement(finding.start, finding.end, fix.text))
            yield

    def while_unchanged(steps: Iterator[None]) -> Iterator[None]:
        while ls.documents.get(document.uri) is document and document.version == version:
            if next(steps, StopIteration):
                return
            yield
        raise JsonRpcContentModified

    await ls.background.run_in_slices(while_unchanged(work()))
    return fixes


def _includes(only: Sequence[str], kind: str) -> bool:
    """Kinds form a dotted hierarchy: `source` includes `source.fixAll`."""
    return any(f"{kind}.".startswith(wanted + ".") for wanted in only)


def _findings_meant(
    ls: Server, document: OpenDocument, params: types.CodeActionParams
) -> list[Finding]:
    start, end = document.span(params.range)
    ours = params.context.diagnostics
    if params.context.trigger_kind == types.CodeActionTriggerKind.Automatic:
        ls.diagnostics.follow(document, start)  # VS Code asks after every move of the cursor.
        if not ours:
            return []
    # With the cursor on no finding, Neovim passes those of the whole line.
    return document.draft.findings_in(start, min(end, start + _MAX_SPAN)) or [
        finding
        for start, end in (document.span(d.range) for d in ours[:_MAX_FINDINGS])
        for finding in document.draft.findings_in(start, start)
        if (finding.start, finding.end) == (start, end)
    ]


def _quick_fixes(ls: Server, document: OpenDocument, finding: Finding) -> list[Json]:
    word = f"“{finding.word}”"
    [diagnostic] = diagnostics([finding], document.positions, document.foreword.settings)

    def action(title: str, **effect: object) -> Json:
        return {"title": title, "kind": QUICK_FIX, "diagnostics": [diagnostic], **effect}

    def command(title: str, name: str, *arguments: object) -> Json:
        return action(title, command={"title": title, "command": name, "arguments": arguments})

    actions = [
        action(
            f"Change {word} to “{fix.text}”" if fix.text else f"Remove {word}",
            isPreferred=rank == 0,
            edit=ls.workspace_edit(document, [{"range": diagnostic["range"], "newText": fix.text}]),
        )
        for rank, fix in enumerate(document.draft.fixes(finding))
    ]
    if finding.code == MISSPELLING:
        for scope in ("personal", "project") if document.foreword.project else ("personal",):
            title = f"Add {word} to the {scope} word list"
            actions.append(command(title, ADD_WORD, finding.word, scope))
    place = document.uri, diagnostic["range"]["start"]
    return [*actions, command(f"Ignore {word} here", IGNORE_HERE, *place)]
