"""Fetch a model and convert it. Nothing else in this package goes online."""

import json
import logging
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import constants, snapshot_download

from foreword.errors import ForewordError
from foreword.neural.conversion import WEIGHT_FILES, check_architecture, convert
from foreword.neural.installed import TOKENIZER, Manifest, checksums, model_folder
from foreword.neural.link import Link
from foreword.store.home import make_private_folder

_CONFIG = "config.json"
# Mirrors are often set up with a timeout of decades, which overflows the HTTP client's poll().
_MAX_TIMEOUT_SECONDS = 86_400
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")


def install(model: str, languages: Sequence[str], stage: Callable[[str], None]) -> None:
    """Install a model of the hub's or a local folder. A failure leaves the earlier one in place."""
    target = model_folder()
    with TemporaryDirectory(prefix="neural-", dir=make_private_folder(target.parent)) as scratch:
        fresh = make_private_folder(Path(scratch, "new"))
        try:
            _build(model, languages, fresh, stage)
        # Four libraries read what may be any bytes, and two of them raise a bare Exception.
        except Exception as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
            raise ForewordError(f"cannot install {model}: {' '.join(cause.split())}") from error
        if target.exists():
            target.rename(Path(scratch, "old"))
        fresh.rename(target)


def _build(
    model: str, languages: Sequence[str], folder: Path, stage: Callable[[str], None]
) -> None:
    # The weights are not fetched for a model that would be refused.
    config = json.loads((_fetch(model, _CONFIG) / _CONFIG).read_bytes())
    check_architecture(config)
    source = _fetch(model, TOKENIZER, WEIGHT_FILES)
    stage("Converting to 8-bit weights")
    shutil.copyfile(source / TOKENIZER, folder / TOKENIZER)
    convert(source, config, folder)
    Manifest(model, [*languages], config["bos_token_id"], checksums(folder)).write(folder)
    stage("Trying it")
    with Link(folder) as link:
        link.ask("next_token", "It works ").result()


def _fetch(model: str, *patterns: str) -> Path:
    """Return a folder with these files of a model."""
    if not (folder := Path(model).expanduser()).is_dir():
        if folder.exists() or not _HUB_NAME.fullmatch(model):
            raise ForewordError("it is neither a folder nor a model's name, such as OWNER/NAME")
        folder = _download(model, patterns)
    for pattern in patterns:
        if not any(folder.glob(pattern)):
            raise ForewordError(f"it has no {pattern}")
    return folder


def _download(name: str, patterns: Sequence[str]) -> Path:
    # The hub's client shows its own progress, and would also tell of every try that it makes.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _MAX_TIMEOUT_SECONDS)
    try:
        return Path(snapshot_download(name, allow_patterns=[*patterns]))
    except Exception as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ForewordError(f"the download failed ({cause})") from error
