"""Where the user's own files are: under FOREWORD_HOME, or where the system keeps such files."""

import os
from pathlib import Path


def config_folder() -> Path:
    """Return the folder of what the user edits: settings and the personal word list."""
    if home := os.environ.get("FOREWORD_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs

    return platformdirs.user_config_path("foreword", appauthor=False)


def data_folder() -> Path:
    """Return the folder of what Foreword writes, such as what it has learned."""
    if os.environ.get("FOREWORD_HOME"):
        return config_folder()
    import platformdirs

    return platformdirs.user_data_path("foreword", appauthor=False)


def make_private_folder(folder: Path) -> Path:
    """Create the folder, if it is missing, so that only the user can enter it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
