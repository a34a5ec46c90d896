"""Kill two pads on one file in the middle of their saves, many times over.

python -m tests.benchmarks.pad_kills [ROUNDS]
"""

import sys
import tempfile
from pathlib import Path

from tests.lsp.pad.killing import lost_lines

if __name__ == "__main__":
    rounds = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        confirmed, lost = lost_lines(Path(folder), rounds)
    print(f"{rounds} rounds, {2 * rounds} kills: {len(lost)} of {len(confirmed)} saves lost")
    sys.exit(bool(lost))
