"""Install the optional neural model, which the setting `neural = true` then turns on.

  foreword neural install                 download HuggingFaceTB/SmolLM2-135M (270 MB)
  foreword neural install NAME_OR_FOLDER  take another Llama model with safetensors weights
  foreword neural remove

This is the only command that downloads a model. No code from a model is ever run.
"""

import argparse
import shutil

from foreword.cli.options import warn
from foreword.cli.terminal import inert
from foreword.errors import ForewordError
from foreword.neural.installed import check_model_directory, model_folder, require_extra
from foreword.store.configuration import user_settings_file

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    install = actions.add_parser("install", help="download a model, or take one from a folder")
    install.add_argument(
        "model",
        nargs="?",
        default=DEFAULT_MODEL,
        metavar="NAME_OR_FOLDER",
        help="a model's name at huggingface.co, or its folder (default: %(default)s)",
    )
    install.add_argument(
        "--language",
        action="append",
        dest="knows",
        metavar="TAG",
        help="a language that the model knows; may be repeated (default: en)",
    )
    actions.add_parser("remove", help="delete the installed model")


def run(args: argparse.Namespace) -> int:
    folder = model_folder()
    check_model_directory(folder)
    if args.action == "remove":
        if not folder.exists():
            raise ForewordError("no model is installed")
        shutil.rmtree(folder)
        print(inert(f"Removed {folder}"))
        return 0
    require_extra("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
    from foreword.neural.installing import install

    languages = [tag.partition("-")[0].lower() for tag in args.knows or ["en"]]
    install(args.model, languages, warn)
    print(inert(f"Installed {args.model} in {folder}"))
    print(inert(f"To use it, put `neural = true` in {user_settings_file()}"))
    return 0
