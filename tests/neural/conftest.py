import pytest

from foreword.cli import main


@pytest.fixture(scope="session")
def installed_home(tmp_path_factory):
    """A home with the real model. The hub's client keeps the download in its own cache."""
    for module in ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers"):
        pytest.importorskip(module)
    home = tmp_path_factory.mktemp("neural")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOREWORD_HOME", str(home))
        # In this process, so that no time limit depends on the speed of the download.
        assert main(["neural", "install"]) == 0
    return home


@pytest.fixture
def with_model(installed_home, monkeypatch):
    monkeypatch.setenv("FOREWORD_HOME", str(installed_home))
