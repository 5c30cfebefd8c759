"""The trained models. They are arrays, JSON and CSV, so loading one runs no code."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import ParamSpec, TypeVar, cast
from zipfile import BadZipFile

from refdialog.world.errors import RefdialogError

LEXICON = "color_lexicon.csv"
XKCD_MODEL = "xkcd.npz"
COLOR_NAMES = "color_names.npz"
STRATEGY_FIT = "strategies.json"
WORD_VECTORS = "word_vectors.npz"
COLOR_READER = "color_reader.npz"
KIND_USAGE = "kind_usage.npz"
TAGGER = "tagger.npz"
SPACE_READER = "space_reader.npz"
COLOR_SPEAKER = "color_speaker.npz"
ATTRIBUTE_COSTS = "attribute_costs.json"
JUDGE = "judge.npz"
FILES = (
    LEXICON,
    XKCD_MODEL,
    COLOR_NAMES,
    STRATEGY_FIT,
    WORD_VECTORS,
    COLOR_READER,
    KIND_USAGE,
    TAGGER,
    SPACE_READER,
    COLOR_SPEAKER,
    ATTRIBUTE_COSTS,
    JUDGE,
)
FOLDER_VARIABLE = "REFDIALOG_WEIGHTS"

_MOST_KEPT = 1 << 14
_CACHES: list[Callable[[], None]] = []
_Arguments = ParamSpec("_Arguments")
_Loaded = TypeVar("_Loaded")


def folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or Path(__file__).parent)


def kept(load: Callable[_Arguments, _Loaded]) -> Callable[_Arguments, _Loaded]:
    """Caches something that is read or worked out from the weights, until `forget`."""
    cached = lru_cache(maxsize=_MOST_KEPT)(load)
    _CACHES.append(cached.cache_clear)
    return cast(Callable[_Arguments, _Loaded], cached)


def forget() -> None:
    """After training has changed the files."""
    for clear in _CACHES:
        clear()


def load(name: str, read: Callable[[Path], _Loaded]) -> _Loaded:
    path = folder() / name
    try:
        return read(path)
    except (OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, BadZipFile) as error:
        raise RefdialogError(
            f"Cannot load the weights in {path}: {error}. Reinstall refdialog, or point "
            "REFDIALOG_WEIGHTS at a folder written by `refdialog train`."
        ) from error
