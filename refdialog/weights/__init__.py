"""The trained models. They are arrays, JSON and CSV, so loading one runs no code."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile

from refdialog.world.errors import RefdialogError

LEXICON = "color_lexicon.csv"
XKCD_MODEL = "xkcd.npz"
STRATEGY_FIT = "strategies.json"
WORD_VECTORS = "word_vectors.npz"
COLOR_READER = "color_reader.npz"
KIND_MATCHER = "kind_matcher.npz"
KIND_USAGE = "kind_usage.npz"
TAGGER = "tagger.npz"
SPACE_READER = "space_reader.npz"

_Loaded = TypeVar("_Loaded")


def load(name: str, read: Callable[[Path], _Loaded]) -> _Loaded:
    """Read one weights file from `$REFDIALOG_WEIGHTS`, or from the package where that is unset."""
    path = Path(os.environ.get("REFDIALOG_WEIGHTS") or Path(__file__).parent) / name
    try:
        return read(path)
    except (OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, BadZipFile) as error:
        raise RefdialogError(
            f"Cannot load the weights in {path}: {error}. Reinstall refdialog, or point "
            "REFDIALOG_WEIGHTS at a folder written by `refdialog train`."
        ) from error
