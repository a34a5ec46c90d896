"""Keep the server's copy of documents, folders and settings equal to the editor's."""

import time
from typing import Any

from lsprotocol import types

from foreword.lsp.documents import OpenDocument
from foreword.lsp.folders import EditorSettings
from foreword.lsp.server import Server

_SECTION = "foreword"


def start(ls: Server, params: types.InitializeParams) -> None:
    for uri in ls.workspace.folders or filter(None, [ls.workspace.root_uri]):
        ls.folders.add(uri)
    options = params.initialization_options
    ls.folders.configure_all(_section(options) or _without_section(options))


def initialized(ls: Server, _: None) -> None:
    workspace = ls.client_capabilities.workspace
    events = workspace and workspace.did_change_configuration
    if events and events.dynamic_registration:
        method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
        registration = types.Registration(method, method, {"section": _SECTION})
        ls.client_register_capability(types.RegistrationParams([registration]))
    ls.background.start(_fetch_settings(ls))


def did_change_configuration(ls: Server, params: types.DidChangeConfigurationParams) -> None:
    if (settings := _section(params.settings)) is not None:
        ls.folders.configure_all(settings)
        ls.recheck()
    ls.background.start(_fetch_settings(ls))


def did_change_folders(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    for folder in params.event.removed:
        ls.folders.remove(folder.uri)
    for folder in params.event.added:
        ls.folders.add(folder.uri)
    for old in list(ls.documents.values()):
        if ls.folders.locate(old.uri)[0] is not old.foreword:
            text = old.draft.document.text
            _open(ls, types.TextDocumentItem(old.uri, old.language_id, old.version, text))
    ls.recheck()
    ls.background.start(_fetch_settings(ls))


def did_change_files(ls: Server, _: types.DidChangeWatchedFilesParams) -> None:
    ls.refresh()


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    _open(ls, params.text_document)
    ls.refresh()


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    if (document := ls.documents.get(uri)) is None:
        return
    try:
        for change in params.content_changes:
            document.apply(change, learn=ls.active_document(uri) is not None)
    except Exception:
        # A copy that differs from the editor's would put fixes in the wrong places.
        _close(ls, uri)
        raise
    document.version = params.text_document.version
    ls.active_uri, ls.edited_at = uri, time.monotonic()
    ls.diagnostics.schedule(uri)


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    document = ls.documents.get(params.text_document.uri)
    if document and document.typed_at and not document.is_mid_word:  # A save may be automatic.
        document.typed_at = None
        ls.diagnostics.renew([document.uri])
    ls.refresh()
    ls.save_if_quick()


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    _close(ls, params.text_document.uri)


def shutdown(ls: Server, _: None) -> None:
    ls.background.stop()
    ls.save(wait=True)  # An editor may kill the process as soon as it has the response.


def _open(ls: Server, item: types.TextDocumentItem) -> None:
    _close(ls, item.uri)
    foreword, path = ls.folders.locate(item.uri)
    encoding = ls.workspace.position_encoding or "utf-16"
    ls.documents[item.uri] = OpenDocument(item, foreword, path, encoding)
    ls.active_uri, ls.edited_at = item.uri, time.monotonic()
    ls.diagnostics.schedule(item.uri)


def _close(ls: Server, uri: str) -> None:
    if document := ls.documents.pop(uri, None):
        ls.diagnostics.forget(uri)
        document.foreword.close(document.draft)
        ls.folders.drop_idle({other.foreword for other in ls.documents.values()})


async def _fetch_settings(ls: Server) -> None:
    """Ask for each folder's own settings, if the client can tell."""
    workspace = ls.client_capabilities.workspace
    if not (workspace and workspace.configuration):
        return
    uris = dict(ls.folders.uris)
    items = [types.ConfigurationItem(uri, _SECTION) for uri in uris.values()]
    answers = await ls.workspace_configuration_async(types.ConfigurationParams(items))
    if isinstance(answers, list):
        pairs = zip(uris, answers, strict=False)
        ls.folders.configure_each({folder: own for folder, own in pairs if isinstance(own, dict)})
        ls.recheck()


def _section(settings: Any) -> EditorSettings | None:
    section = settings.get(_SECTION) if isinstance(settings, dict) else None
    return {} if section == [] else section if isinstance(section, dict) else None


def _without_section(options: Any) -> EditorSettings:
    return options if isinstance(options, dict) and _SECTION not in options else {}
