"""Kill pads in the middle of their saves."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.lsp.pad.running import Client, RunningPad

# Long enough that most of the server's time goes on writing.
BULK = "Filler, so that a save takes a while.\n" * 5000


def append_until_killed(pad, client, name, seconds):
    """Add a line a save, as fast as the server takes them. Return the lines that it confirmed."""
    confirmed = []
    with client, suppress(ConnectionClosed):
        while True:
            stored, line = client.load(), f"{name} {len(confirmed)}\n"
            if client.request("pad/save", {**stored, "text": stored["text"] + line}):
                if not confirmed:
                    threading.Timer(seconds, pad.process.kill).start()
                confirmed.append(line)
    return confirmed


def lost_lines(folder, rounds):
    """Two pads append to one file and are killed. Return the confirmed lines, and those lost."""
    file, chance, confirmed = folder / "text.txt", random.Random(0), []
    file.write_text(BULK)
    for number in range(rounds):
        with RunningPad(folder / "home", file) as one, RunningPad(folder / "home", file) as other:
            pads = (one, other)
            names = (f"one {number}", f"other {number}")
            delays = (chance.uniform(0, 0.1), chance.uniform(0, 0.1))
            with ThreadPoolExecutor() as pool:
                for lines in pool.map(append_until_killed, pads, map(Client, pads), names, delays):
                    confirmed += lines
        text = file.read_text()
        assert text.startswith(BULK) and text.endswith("\n"), "the file is damaged"
    return confirmed, set(confirmed) - set(file.read_text().splitlines(keepends=True))
