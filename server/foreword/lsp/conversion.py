"""Turn the JSON of a message into lsprotocol's types, as strictly and as leniently as LSP asks."""

from enum import Enum
from typing import Any

from lsprotocol import converters, types
from pygls.exceptions import JsonRpcInvalidParams

SOURCE = "foreword"  # Of our diagnostics.

# All that the server asks about its client. Converting the rest of a real editor's capabilities
# would take 30 ms of the start, and any oddity in them would fail the whole session.
_CAPABILITIES_READ = {
    "general": ("positionEncodings",),
    "textDocument": ("diagnostic",),
    "workspace": ("configuration", "diagnostics", "didChangeConfiguration", "workspaceEdit"),
}


def _primitive(value: Any, kind: Any) -> Any:
    if issubclass(kind, Enum):  # A newer client may send values that this server does not know.
        return next((member for member in kind if member.value == value), value)
    if (converted := kind(value)) != value:  # cattrs would make the text "None" of a null.
        raise TypeError
    return converted


CONVERTER = converters.get_converter()
for _kind in (str, int, bool, Enum):
    CONVERTER.register_structure_hook(_kind, _primitive)


def structure(value: Any, kind: Any) -> Any:
    """Return a JSON value as an instance of the type `kind`."""
    try:
        return CONVERTER.structure(value, kind)
    except Exception as error:  # cattrs passes on whatever a type's constructor raises.
        raise JsonRpcInvalidParams from error


def parameters(method: str, params: Any) -> Any:
    """Return the parameters of one of LSP's own methods typed, and those of any other as JSON."""
    if method not in types.METHOD_TO_TYPES:
        return params
    match method, params:
        case types.SHUTDOWN | types.INITIALIZED, _:
            return None  # Clients differ in how they write "no parameters".
        case types.INITIALIZE, {"capabilities": dict(capabilities)}:
            params["capabilities"] = {
                area: {name: found[name] for name in names if name in found}
                for area, names in _CAPABILITIES_READ.items()
                if isinstance(found := capabilities.get(area), dict)
            }
        case types.TEXT_DOCUMENT_CODE_ACTION, {"context": {"diagnostics": list(diagnostics)}}:
            # Another server's, which may be malformed, must not cost the writer our fixes.
            diagnostics[:] = [
                each
                for each in diagnostics
                if isinstance(each, dict) and each.get("source") == SOURCE
            ]
    return structure(params, types.METHOD_TO_TYPES[method][2])
