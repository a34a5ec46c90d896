"""The list of predicted words, and ghost text."""

import re

from lsprotocol import types

from foreword.formats.document import Document
from foreword.lsp.documents import Replacement
from foreword.lsp.protocol import Json
from foreword.lsp.server import Server

# Ghost text is for the end of a line, which may have this much white space after the cursor.
_LOOKAHEAD = 80
# Indentation, and the markers of list items, task boxes, quotations and comments in any format.
_LINE_MARKERS = re.compile(
    r"(?:(?:\d+|[a-z]|[ivx]+)[.)](?:\d+\b)?|\[x\]|\\item|<li>|[\W_])*+", re.IGNORECASE
)
_MAX_MARKERS_LENGTH = 120


def complete(ls: Server, params: types.CompletionParams) -> Json:
    # Always incomplete: the next letter can promote any word, so the client must ask again.
    if (document := ls.active_document(params.text_document.uri)) is None:
        return {"isIncomplete": True, "items": []}
    text, cursor = document.draft.document, document.offset(params.position)
    context = params.context
    is_automatic = context and context.trigger_kind != types.CompletionTriggerKind.Invoked
    found = [] if is_automatic and _is_indentable(text, cursor) else document.draft.complete(cursor)
    if text.format.is_code:  # There Enter accepts an item, so a space must not open the list.
        found = [completion for completion in found if completion.start < cursor]
    if found and cursor == document.cursor:
        typed = text.slice(found[0].start, cursor)
        document.is_mid_word = any(c.text.startswith(typed) and c.text != typed for c in found)
    edits = document.text_edits([Replacement(c.start, c.end, c.text) for c in found])
    items = [
        {
            "label": completion.text,
            "kind": types.CompletionItemKind.Text.value,
            # Editors rank by how well this matches what was typed, and only then by `sortText`.
            "filterText": text.slice(completion.start, cursor),
            "sortText": f"{rank:04}",
            "textEdit": edit,
        }
        for rank, (completion, edit) in enumerate(zip(found, edits, strict=True))
    ]
    return {"isIncomplete": True, "items": items}


def ghost_text(ls: Server, params: types.InlineCompletionParams) -> Json:
    items = []
    if document := ls.active_document(params.text_document.uri):
        text, cursor = document.draft.document, document.offset(params.position)
        rest = text.slice(cursor, min(cursor + _LOOKAHEAD, len(text))).lstrip(" \t")
        is_allowed = rest[:1] in ("", "\r", "\n") and not _is_indentable(text, cursor)
        if is_allowed and (words := document.draft.continuation(cursor)):
            items.append({"insertText": words, "range": document.range(cursor, cursor)})
    return {"items": items}


def _is_indentable(text: Document, offset: int) -> bool:
    """Tell whether only markers precede `offset` on its line. There Tab indents the line."""
    column = text.position(offset)[1]
    if column > _MAX_MARKERS_LENGTH:
        return False
    return _LINE_MARKERS.fullmatch(text.slice(offset - column, offset)) is not None
