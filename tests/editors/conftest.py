import os
import shutil
import sysconfig

import pytest


@pytest.fixture(scope="session")
def user_environment(tmp_path_factory):
    """Make the environment of a new user who has the given programs and `foreword` on PATH."""

    def make(*programs):
        for program in programs:
            if not shutil.which(program):
                pytest.skip(f"{program} is not on PATH")
        home = tmp_path_factory.mktemp("user")
        folders = {f"XDG_{kind}_HOME": kind for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
        folders["FOREWORD_HOME"] = "foreword"
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        own = {name: str(home / folder.lower()) for name, folder in folders.items()}
        return os.environ | own | {"HOME": str(home), "PATH": path}

    return make
