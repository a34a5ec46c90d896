"""The model beside a real server: its states, its waits and its failures."""

import time

import psutil
import pytest

from foreword import Foreword
from tests.editors.waiting import eventually
from tests.lsp.client import Client

PET = "My dog has such soft "


def state(client):
    return client.request("foreword/status", {})["neural"]


def workers(client):
    family = psutil.Process(client.process.pid).children(recursive=True)
    return [process for process in family if "foreword.neural.worker" in process.cmdline()]


def configure(client, **settings):
    settings = {"foreword": {"learn": False, **settings}}
    client.notify("workspace/didChangeConfiguration", {"settings": settings})


@pytest.fixture
def client(with_model):
    with Client() as client:
        client.start(settings={"neural": True, "neural_wait_ms": 60_000, "learn": False})
        eventually(lambda: state(client), "on")
        yield client


def test_a_crash_is_one_message_and_the_trigram_carries_on(client):
    assert "fur" in client.open(PET).completions()[:2]
    workers(client)[-1].kill()
    for _ in range(3):
        assert "much" in client.open("Thank you very ").completions()
    client.wait_until(lambda: client.messages)
    assert state(client) == "failed"
    assert client.stop() == 0
    (message,) = client.messages
    assert "without the neural model: its process ended" in str(message)


def test_a_stalled_model_is_not_waited_for_and_its_late_verdict_counts(client):
    file = client.open("Thank you ")
    file.completions()
    configure(client, neural=True, neural_wait_ms=30)
    worker = workers(client)[-1]
    worker.suspend()
    try:
        file.type("very ")
        assert "much" in file.completions()
        other = client.open("In Korea the won of the most recent year lost value.")
        assert other.flagged()
    finally:
        worker.resume()
    other.wait_for_flagged([])


def test_it_idles_and_ends_when_turned_off(client, tmp_path):
    client.open(PET).completions()
    worker = workers(client)[-1]
    client.open("Thank you very ", uri=(tmp_path / "elsewhere.txt").as_uri()).completions()
    assert workers(client)[-1] == worker

    def is_idle():
        before = worker.cpu_times()
        time.sleep(0.5)
        return worker.cpu_times() == before

    eventually(is_idle)
    configure(client, neural=False)
    assert state(client) == "off"
    eventually(worker.is_running, False)


def test_the_api_lets_it_go_before_anything_was_checked(with_model):
    def running():
        return {p for p in psutil.Process().children(True) if p.status() != psutil.STATUS_ZOMBIE}

    others, foreword = running(), Foreword(learn=False)
    foreword.configure({"neural": True})
    assert foreword.await_neural() == "on"
    foreword.configure({"neural": False})
    eventually(lambda: running() - others, set())


def test_closed_projects_do_not_keep_it_running(client, tmp_path):
    for number in range(5):
        (project := tmp_path / str(number)).mkdir()
        (project / "foreword.toml").touch()
        file = client.open(PET, uri=(project / "a.txt").as_uri())
        file.completions()
        file.close()
    configure(client, neural=False)
    assert state(client) == "off"
    assert workers(client) == []


def test_off_and_on_starts_it_again_after_a_crash_in_mid_answer(client):
    worker = workers(client)[-1]
    worker.suspend()
    configure(client, neural=True, neural_wait_ms=30)
    file = client.open(PET)
    file.completions()
    configure(client, neural=True, neural_wait_ms=60_000)
    place = {"textDocument": {"uri": file.uri}, "position": file.position(file.cursor)}
    asked = client.ask("textDocument/completion", place)
    worker.kill()
    client.answer(asked)
    assert state(client) == "failed"
    configure(client, neural=False)
    configure(client, neural=True, neural_wait_ms=60_000)
    assert "fur" in file.completions()[:2]


def test_it_does_not_outlive_a_killed_server(client):
    client.open(PET).completions()
    worker = workers(client)[-1]
    client.process.kill()

    def status():
        try:
            return worker.status()
        except psutil.NoSuchProcess:
            return psutil.STATUS_DEAD

    eventually(status, lambda found: found in (psutil.STATUS_DEAD, psutil.STATUS_ZOMBIE))
