"""Find the paths in a document's URI, whatever its scheme."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pygls.uris import to_fs_path

from foreword.store.project import absolute

# Vim's Git plugins name a revision of /repo/a.md as /repo/.git//REVISION/a.md.
_GIT_REVISION = re.compile(r"/\.git/+[^/]+/")
_PATH_IN_QUERY = re.compile(r'/[^"&]+')


def get_path(uri: str) -> Path | None:
    """Return the absolute path in `uri`, or None if it has none that a file could have.

    A notebook cell gives its notebook's path, and a remote file its path on its host.
    """
    try:
        scheme, host, path, _, _ = urlsplit(uri)
        if scheme != "file":
            if not unquote(path).startswith("/"):
                return None
            path = _GIT_REVISION.sub("/", "/" + path.lstrip("/"))
        if scheme != "file" or host == "localhost":
            host = ""
        # pygls would drop what follows a semicolon.
        name = to_fs_path(f"file://{host}/{path.removeprefix('/').replace(';', '%3B')}")
        return absolute(name) if path and name and b"\0" not in os.fsencode(name) else None
    except ValueError:
        return None


def get_aliases(uri: str) -> list[str]:
    """Return the names in `uri` that `get_path` leaves out: a relative path, paths in the query."""
    location, _, query = uri.partition("#")[0].partition(":")[2].partition("?")
    names = _PATH_IN_QUERY.findall(unquote(query))
    if get_path(uri) is None:
        names.append(unquote(location))
    return [name.replace("\\", "/").lstrip("/") for name in names]
