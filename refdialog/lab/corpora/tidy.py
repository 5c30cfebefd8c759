"""The tidy form's files: text and pictures, in one folder for each corpus."""

import gzip
import json
import shutil
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO, TypeVar

import yaml

from refdialog.perception import picture_file
from refdialog.world.errors import RefdialogError

_Parsed = TypeVar("_Parsed")


def _opener(path: Path) -> Callable[..., Any]:
    return gzip.open if path.suffix == ".gz" else open


def read(path: Path, parse: Callable[[TextIO], _Parsed]) -> _Parsed:
    try:
        with _opener(path)(path, "rt", encoding="utf-8") as file:
            return parse(file)
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError) as error:
        cause = f"Cannot read {path} ({type(error).__name__}: {error})."
        raise _with_remedy(cause, path.parent.name) from error


def read_rows(path: Path, parse: Callable[[Any], Iterable[_Parsed]]) -> list[_Parsed]:
    """All that `parse` makes of each line of JSON."""
    return read(path, lambda file: [found for line in file for found in parse(json.loads(line))])


def picture(path: Path, read: Callable[[Path], Any] = picture_file.read) -> Any:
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
    with TemporaryDirectory(dir=path.parent) as scratch:
        with _opener(path)(draft := Path(scratch, path.name), "wt", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        draft.replace(path)


def write_rows(path: Path, rows: Iterable[object]) -> None:
    write(path, map(json.dumps, rows))
