"""Open a writing pad in the browser, for keyboard, pointer, dwell or switches."""

import argparse
import asyncio
import gc
import threading
import webbrowser
from pathlib import Path

from foreword.api import Foreword
from foreword.cli.options import add_settings_flags, settings_from, warn_of_problems
from foreword.lsp.pad.address import listen
from foreword.lsp.pad.serving import serve_pad
from foreword.store.pad import PHRASES, PREFERENCES, PadText


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="the text file to write in"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--port", type=int, default=0, help="the port on 127.0.0.1 (default: as last time)"
    )
    add_settings_flags(parser, ("language", "learn", "neural", "neural_wait_ms"))


def run(args: argparse.Namespace) -> int:
    flags, text = settings_from(args), PadText(args.file)
    # Whatever is wrong with these is better told here than on a page that cannot load.
    warn_of_problems(Foreword(**flags))
    text.load()
    PHRASES.read()
    with PREFERENCES.changing() as preferences:
        if args.language:  # The flag is newer than a choice once made on the page.
            preferences.pop("language", None)

    listener, address = listen(args.port)
    print(address.url, flush=True)
    if not args.no_browser:
        # Some browsers' commands do not return, and the page must be served meanwhile.
        threading.Thread(target=webbrowser.open, args=[address.ticket_url], daemon=True).start()
    gc.freeze()  # Collections would walk all that the imports made, in pauses that can be felt.
    asyncio.run(serve_pad(listener, address, text, flags))
    return 0
