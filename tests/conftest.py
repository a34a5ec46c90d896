import os

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

# As in the command. On a busy machine NumPy's threads wait for each other, tens of times longer.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Property tests give the same result in every run, however slow the machine.
settings.register_profile(
    "steady",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("steady")
# Hypothesis also draws on the constants of whichever of our modules earlier tests have imported,
# and has no setting against that.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep every test away from the real user's settings, lists and learned data."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOREWORD_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def session_home(tmp_path_factory):
    """The same for fixtures that outlive a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOREWORD_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every editor and extra, so there a skipped test means a broken set-up."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
