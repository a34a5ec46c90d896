"""Run the language server on standard input and output. Editors start this themselves."""

import argparse
import gc
import sys


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="accepted, since some editors add it; the default"
    )


def run(args: argparse.Namespace) -> int:
    # asyncio loads TLS if it can: 4 MB, and some of the start-up, for a server with no network.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    from foreword.lsp.features import create_server
    from foreword.lsp.stdio import serve

    server = create_server()
    gc.freeze()  # These objects live for ever; walking them would be a pause that a writer feels.
    return serve(server)
