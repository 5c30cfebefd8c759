"""The tidy form's files: text, gzipped or not, in one folder for each corpus."""

import gzip
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TextIO, TypeVar

from refdialog.world.errors import RefdialogError

_Parsed = TypeVar("_Parsed")


def _opener(path: Path) -> Callable[..., Any]:
    return gzip.open if path.suffix == ".gz" else open


def read(path: Path, parse: Callable[[TextIO], _Parsed]) -> _Parsed:
    try:
        with _opener(path)(path, "rt", encoding="utf-8") as file:
            return parse(file)
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
        raise RefdialogError(
            f"Cannot read {path} ({type(error).__name__}: {error}). Run `refdialog data "
            f"{path.parent.name}`, or give the folder that holds the corpora with --data."
        ) from error


def write(path: Path, lines: Iterable[str]) -> None:
    """An interrupted import leaves the earlier file, never half of a new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with _opener(path)(partial, "wt", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    partial.replace(path)
