import os
from contextlib import ExitStack

import pytest

from tests.lsp.client import Client


@pytest.fixture
def launch(tmp_path):
    """Launch servers, not yet initialised, that share a home folder of this test's own."""
    env = os.environ | {"FOREWORD_HOME": str(tmp_path / "home")}
    with ExitStack() as servers:
        yield lambda: servers.enter_context(Client(env=env))


@pytest.fixture(scope="session")
def shared_clients(tmp_path_factory):
    """One server for each set of options, for tests that leave no trace in it."""
    env = os.environ | {"FOREWORD_HOME": str(tmp_path_factory.mktemp("home"))}
    clients = {}
    with ExitStack() as servers:

        def get(encoding="utf-16", pull=False):
            if (encoding, pull) not in clients:
                client = servers.enter_context(Client(env=env))
                client.start(encoding=encoding, pull=pull, settings={"learn": False})
                clients[encoding, pull] = client
            return clients[encoding, pull]

        yield get


@pytest.fixture
def client(shared_clients):
    client = shared_clients()
    client.request("foreword/status")  # What earlier tests left on its way comes first.
    client.messages.clear()
    yield client
    for file in list(client.files.values()):
        file.close()
