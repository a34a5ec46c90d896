"""Everything that the server answers, and who answers it. docs/protocol.md describes each."""

import inspect
from collections.abc import Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from foreword.lsp import actions, commands, completion, sync
from foreword.lsp.conversion import SOURCE, structure
from foreword.lsp.folders import Folders
from foreword.lsp.protocol import Serialised
from foreword.lsp.server import Server

_COMMANDS: dict[str, Callable[..., Any]] = {
    actions.ADD_WORD: commands.add_word,
    actions.IGNORE_HERE: commands.ignore_here,
    "foreword.fixLastTypo": commands.fix_last_typo,
    "foreword.fixAll": commands.fix_all,
    "foreword.setLanguage": commands.set_language,
    "foreword.pause": commands.pause,
}


def create_server(folders: Folders | None = None) -> Server:
    """Return a server for one client. `folders` decides which files its documents bring in."""
    server = Server(folders or Folders())
    # Not passed to `feature`, whose check of their types slows the start.
    server.protocol.fm.feature_options.update(
        {
            types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=[" "]),
            types.TEXT_DOCUMENT_INLINE_COMPLETION: types.InlineCompletionOptions(),
            types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions(
                code_action_kinds=[actions.QUICK_FIX, actions.FIX_ALL]
            ),
            types.TEXT_DOCUMENT_DIAGNOSTIC: types.DiagnosticOptions(False, False, SOURCE),
        }
    )
    handlers: dict[str, Callable[..., Any]] = {
        types.INITIALIZE: _initialize,
        types.INITIALIZED: sync.initialized,
        types.SHUTDOWN: sync.shutdown,
        types.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
        types.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
        types.TEXT_DOCUMENT_DID_SAVE: sync.did_save,
        types.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: sync.did_change_configuration,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: sync.did_change_folders,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: sync.did_change_files,
        types.TEXT_DOCUMENT_COMPLETION: completion.complete,
        types.TEXT_DOCUMENT_INLINE_COMPLETION: completion.ghost_text,
        types.TEXT_DOCUMENT_CODE_ACTION: actions.code_actions,
        types.TEXT_DOCUMENT_HOVER: actions.hover,
        types.WORKSPACE_EXECUTE_COMMAND: _execute_command,
        "foreword/status": commands.status,
    }
    for method, handler in handlers.items():
        server.feature(method)(handler)
    for name, command in _COMMANDS.items():
        server.command(name)(command)
    return server


def _initialize(ls: Server, params: types.InitializeParams) -> None:
    """Offer pull diagnostics to a client that declares them and push to the rest, never both."""
    documents, workspace = params.capabilities.text_document, params.capabilities.workspace
    if documents and documents.diagnostic:
        ls.feature(types.TEXT_DOCUMENT_DIAGNOSTIC)(_pull_diagnostics)
        ls.diagnostics.is_pulled = True
        ls.diagnostics.can_ask_for_pull = bool(
            workspace and workspace.diagnostics and workspace.diagnostics.refresh_support
        )
    sync.start(ls, params)


async def _pull_diagnostics(ls: Server, params: types.DocumentDiagnosticParams) -> Serialised:
    return await ls.diagnostics.pull(params.text_document.uri)


def _execute_command(ls: Server, params: types.ExecuteCommandParams) -> Any:
    """Check a command's arguments against its signature. pygls knows no optional ones."""
    if (command := _COMMANDS.get(params.command)) is None:
        raise JsonRpcInvalidParams(f"There is no command {params.command}")
    signature, given = inspect.signature(command), params.arguments or []
    try:
        signature.bind(ls, *given)
        kinds = [parameter.annotation for parameter in signature.parameters.values()][1:]
        arguments = list(map(structure, given, kinds))
    except (TypeError, JsonRpcInvalidParams) as error:
        names = ", ".join(list(signature.parameters)[1:])
        raise JsonRpcInvalidParams(f"{params.command} takes [{names}]") from error
    return command(ls, *arguments)
