"""Installing from a folder, and what is said when there is nothing fit to run."""

import json
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest

from foreword import Foreword, ForewordError
from tests.cli.shell import foreword

CONFIG = {
    "architectures": ["LlamaForCausalLM"],
    "bos_token_id": 0,
    "hidden_size": 64,
    "num_attention_heads": 2,
    "num_hidden_layers": 1,
    "rms_norm_eps": 1e-5,
}


@pytest.fixture
def tiny(installed_home, tmp_path):
    """A model of one narrow layer with random weights, and the real tokenizer."""
    from safetensors.numpy import save_file

    parts = [*(f"self_attn.{p}" for p in "qkvo"), "mlp.gate", "mlp.up", "mlp.down"]
    shapes = {f"model.layers.0.{part}_proj": (64, 64) for part in parts}
    shapes |= {f"model.layers.0.{place}_layernorm": 64 for place in ("input", "post_attention")}
    shapes |= {"model.norm": 64, "model.embed_tokens": (49152, 64), "lm_head": (49152, 64)}
    chance = np.random.default_rng(0)
    weights = {f"{name}.weight": chance.random(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, tmp_path / "model.safetensors")
    shutil.copy(installed_home / "neural" / "tokenizer.json", tmp_path)
    (tmp_path / "config.json").write_text(json.dumps(CONFIG))
    return tmp_path


def refusal(*arguments):
    done = foreword("neural", *arguments)
    assert done.returncode == 2
    return done.err.splitlines()[-1]


def complaint():
    """Return the one message of a model that does not start, which leaves the trigram working."""
    broken = Foreword(neural=True, learn=False)
    for _ in range(2):
        assert broken.predict("Thank you very ")[0].text == "much"
    assert broken.neural_state == "failed"
    (problem,) = broken.problems
    return problem


def test_a_folder_is_installed_for_its_languages_and_removed(tiny, home):
    (tiny / "modeling.py").write_text("raise SystemExit(7)")
    assert foreword("neural", "install", tiny, "--language", "sv").returncode == 0
    neural, plain = Foreword(neural=True, learn=False), Foreword(learn=False)
    swedish, english = "Jag tycker att det är ", "I think that it is "
    assert neural.predict(swedish) != plain.predict(swedish)
    assert neural.predict(english) == plain.predict(english)
    del neural
    assert foreword("neural", "remove").returncode == 0
    assert not (home / "neural").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"architectures": ["GPT2LMHeadModel"]}, "architecture is GPT2LMHeadModel"),
        ({"attention_bias": True}, "attention_bias = True is not supported"),
        ({"num_hidden_layers": 2}, "no safetensors file holds model.layers.1."),
    ],
)
def test_an_unsupported_model_is_refused_by_name(tiny, change, cause):
    (tiny / "config.json").write_text(json.dumps(CONFIG | change))
    assert cause in refusal("install", tiny)


def test_what_is_no_model_is_refused(tiny):
    assert "neither a folder nor a model's name" in refusal("install", tiny / "absent")
    (tiny / "model.safetensors").rename(tiny / "pytorch_model.bin")
    assert refusal("install", tiny).endswith("it has no model*.safetensors")


def test_a_failed_download_is_one_message(installed_home, tmp_path, monkeypatch):
    # The base handler answers every request with an error.
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
        done = foreword("neural", "install", "some/model")
        hub.shutdown()
    (message,) = done.err.splitlines()
    assert done.returncode == 2
    assert "cannot install some/model: the download failed" in message


def test_a_timeout_of_decades_is_reduced_to_one_that_poll_accepts(installed_home, monkeypatch):
    from huggingface_hub import constants

    def record_timeout(*args, **kwargs):
        raise OSError(f"timeout={constants.HF_HUB_ETAG_TIMEOUT}")

    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 1_500_000_000)
    monkeypatch.setattr("foreword.neural.installing.snapshot_download", record_timeout)
    from foreword.neural.installing import install

    with pytest.raises(ForewordError, match=r"timeout=86400\)"):
        install("some/model", ["en"], print)


def test_a_truncated_model_keeps_the_earlier_model_and_damage_is_noticed(tiny, home):
    assert foreword("neural", "install", tiny).returncode == 0
    weights = tiny / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:100_000])
    assert f"cannot install {tiny}" in refusal("install", tiny)
    assert [path.name for path in home.iterdir()] == ["neural"]
    (home / "foreword.toml").write_text("neural = true")
    assert '"neural model": "on"' in foreword("doctor", "--format", "json").out

    with (home / "neural" / "weights").open("r+b") as file:
        file.write(b"damage")
    assert "is damaged; run `foreword neural install`" in complaint()


def test_a_missing_model_is_one_message(installed_home):
    assert "no model is installed" in complaint()


def test_a_missing_extra_is_one_message(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert ".[neural]" in complaint()


def test_on_python_3_15_the_message_names_the_missing_build(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr("foreword.neural.installed.sys", SimpleNamespace(version_info=(3, 15, 0)))
    assert "onnxruntime, which has no build for Python 3.15" in complaint()


def test_nothing_is_imported_while_it_is_off():
    script = """
import sys, foreword
plain = foreword.Foreword()
plain.check("A mistaek."), plain.predict("A "), plain.neural_state
print([name for name in sys.modules if "neural" in name or "onnx" in name or "tokenizers" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
