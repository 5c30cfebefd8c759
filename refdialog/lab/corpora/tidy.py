"""The tidy form's files: text and pictures, in one folder for each corpus."""

import gzip
import shutil
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TextIO, TypeVar

import yaml

from refdialog.perception import picture as pictures
from refdialog.world.errors import RefdialogError

_Parsed = TypeVar("_Parsed")


def _opener(path: Path) -> Callable[..., Any]:
    return gzip.open if path.suffix == ".gz" else open


def read(path: Path, parse: Callable[[TextIO], _Parsed]) -> _Parsed:
    try:
        with _opener(path)(path, "rt", encoding="utf-8") as file:
            return parse(file)
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
        cause = f"Cannot read {path} ({type(error).__name__}: {error})."
        raise _with_remedy(cause, path.parent.name) from error


def picture(path: Path, read: Callable[[Path], Any] = pictures.read) -> Any:
    try:
        return read(path)
    except RefdialogError as error:
        raise _with_remedy(str(error), path.parent.parent.name) from error


def copy(source: Path, names: Iterable[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        shutil.copyfile(source / name, folder / name)


def labels(corpus: str) -> Any:
    """Our own, model-labelled boxes for its photographs."""
    return yaml.safe_load((Path(__file__).parent / "photo_boxes.yaml").read_text("utf-8"))[corpus]


def _with_remedy(cause: str, corpus: str) -> RefdialogError:
    return RefdialogError(
        f"{cause} Run `refdialog data {corpus}`, or give the folder that holds the corpora with "
        "--data."
    )


def write(path: Path, lines: Iterable[str]) -> None:
    """An interrupted import leaves the earlier file, never half of a new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with _opener(path)(partial, "wt", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    partial.replace(path)
