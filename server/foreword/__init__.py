"""Foreword predicts the next word, completes the current one and fixes spelling, offline."""

from typing import TYPE_CHECKING

from foreword.errors import ForewordError

if TYPE_CHECKING:
    from foreword.api import Foreword

__all__ = ["Foreword", "ForewordError"]
__version__ = "0.1.0"


def __getattr__(name: str) -> type[Foreword]:
    """Import the API on first use, so that `foreword --help` need not load NumPy."""
    if name != "Foreword":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from foreword.api import Foreword

    return Foreword
