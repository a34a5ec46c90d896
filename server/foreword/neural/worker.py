"""The process that runs the network. It answers its parent's calls until its input closes."""

import pickle
import sys
from contextlib import suppress
from pathlib import Path

from foreword.errors import ForewordError


def serve(folder: Path) -> None:
    """Send None when ready, then an answer for each call. A string says why the work ends."""
    try:
        from foreword.neural.network import Network

        network = Network(folder)
    except Exception as error:
        known = isinstance(error, ForewordError)
        _send(str(error) if known else f"it cannot be loaded ({' '.join(str(error).split())})")
        return
    _send(None)
    with suppress(EOFError):
        while True:
            method, argument = pickle.load(sys.stdin.buffer)
            _send(getattr(network, method)(argument))


def _send(answer: object) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
