"""Time `foreword check` as a whole process, beside Hunspell, Aspell, cspell and NumPy's import.

    python -m tests.benchmarks.whole_process TEXT...

The texts, which should be English, are joined and repeated to a megabyte. Each figure is the
median wall time of runs taken in turn. A peer that is not on PATH is left out.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 5
FOREWORD = shutil.which("foreword", path=Path(sys.executable).parent)
COMMANDS = {
    "check --list, 1 MB": [FOREWORD, "check", "--list", "large.txt"],
    "hunspell -l": ["hunspell", "-d", "en_US", "-i", "utf-8", "-l", "large.txt"],
    "aspell list": ["aspell", "-d", "en_US", "--encoding=utf-8", "list"],
    "check, 1 MB": [FOREWORD, "check", "large.txt"],
    "cspell": ["cspell", "--no-progress", "--config", "cspell.json", "large.txt"],
    "check, clean small file": [FOREWORD, "check", "clean.md"],
    "check, small file with a typo": [FOREWORD, "check", "typo.md"],
    "import numpy": [sys.executable, "-c", "import numpy"],
}
PAGE = "# A trip\n\nWe climbed the {}, and came down again before it was dark.\n"


def main():
    text = "\n".join(Path(name).read_text("utf-8") for name in sys.argv[1:])
    seconds = {name: [] for name, command in COMMANDS.items() if shutil.which(command[0])}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "large.txt").write_text((text * (10**6 // len(text) + 1))[: 10**6], "utf-8")
        (folder / "clean.md").write_text(PAGE.format("mountain"))
        (folder / "typo.md").write_text(PAGE.format("mountian"))
        (folder / "cspell.json").write_text('{"maxNumberOfProblems": 1000000}')
        for _ in range(ROUNDS):
            for name in seconds:
                with (folder / "large.txt").open() as large:
                    start = time.perf_counter()
                    subprocess.run(COMMANDS[name], cwd=folder, stdin=large, capture_output=True)
                seconds[name].append(time.perf_counter() - start)
    for name, times in seconds.items():
        print(f"{name:32}{median(times):7.3f} s")


if __name__ == "__main__":
    main()
