"""Reading users' YAML, with errors that say where the trouble is."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from os import PathLike
from pathlib import Path

import numpy as np

from refdialog.world import yaml_text
from refdialog.world.errors import RefdialogError, suggest

_NULLS = ("", "~", "null")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Entry:
    """A value in a document, and the path to it."""

    value: object
    where: str

    @classmethod
    def load(cls, path: str | Path) -> "Entry":
        if not isinstance(path, str | PathLike):
            raise RefdialogError(f"Expected the path of a file, not {path!r}.")
        return cls(yaml_text.load(path), str(path))

    def error(self, problem: str) -> RefdialogError:
        return RefdialogError(f"{self.where}: {problem}")

    def expected(self, what: str) -> RefdialogError:
        if self.is_null:
            found = "nothing"
        elif isinstance(self.value, Mapping):
            found = "keys and values"
        elif self.is_list:
            found = f"a list of {len(self.items())}"
        else:
            found = repr(self.value)[:_LONGEST_QUOTE]
        return self.error(f"expected {what}, found {found}.")

    @property
    def is_null(self) -> bool:
        return self.value is None or (isinstance(self.value, str) and self.value in _NULLS)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list | tuple | np.ndarray)

    def fields(self, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, "Entry"]:
        """The entries of a mapping, less the optional ones that are null."""
        known = [*required, *optional]
        if not isinstance(self.value, Mapping):
            raise self.expected(f"keys from {', '.join(known)}")
        fields = {}
        for key, value in self.value.items():
            name = str(key).strip().lower().replace("colour", "color")
            if name not in known:
                raise self.error(f"unknown key {key!r}. {suggest(name, known)}")
            if name in fields:
                raise self.error(f"{name!r} is given twice.")
            fields[name] = Entry(value, f"{self.where}: {name}")
            if name == "color" and isinstance(value, str) and not value:
                raise fields[name].error('empty. YAML drops an unquoted #: write "#3a6ea5".')
        for name in required:
            if name not in fields:
                raise self.error(f"{name!r} is missing.")
        return {name: e for name, e in fields.items() if name in required or not e.is_null}

    def children(self) -> dict[str, "Entry"]:
        """The entries of a mapping whose keys are the user's own."""
        if not isinstance(self.value, Mapping):
            raise self.expected("keys and values")
        return {str(k): Entry(value, f"{self.where}: {k}") for k, value in self.value.items()}

    def items(self) -> list["Entry"]:
        if not isinstance(self.value, list | tuple | np.ndarray):
            raise self.expected("a list")
        return [Entry(item, f"{self.where}[{i}]") for i, item in enumerate(self.value)]

    def text(self) -> str:
        if isinstance(self.value, bool) or not isinstance(self.value, str | int):
            raise self.expected("text")
        if not (text := str(self.value).replace("\N{NO-BREAK SPACE}", " ").strip()):
            raise self.expected("text")
        return unicodedata.normalize("NFC", text)  # macOS may keep an accent apart from its letter

    def flag(self) -> bool:
        if self.is_list or str(self.value).lower() not in _FLAGS:
            raise self.expected("true or false")
        return _FLAGS[str(self.value).lower()]

    def number(self) -> float:
        try:
            number = float(self.value) if isinstance(self.value, str | Real) else math.nan
        except (ValueError, OverflowError):
            number = math.nan
        if not math.isfinite(number):
            raise self.expected("a finite number")
        return number

    def numbers(self, count: int) -> list[float]:
        if not self.is_list or len(self.items()) != count:
            raise self.expected(f"a list of {count} numbers")
        return [item.number() for item in self.items()]
