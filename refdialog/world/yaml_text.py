"""Loading users' YAML as plain text, lists and mappings, within limits."""

import os
import re
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.reader import Reader, ReaderError

from refdialog.world.errors import RefdialogError

MOST_BYTES = 1_000_000
DEEPEST = 32
MOST_VALUES = 200_000  # with each alias counted in full

_LOST_VALUE = re.compile(r"[ \t]*#[^\s#]")
_LOST_AFTER_KEY = re.compile(r"[ \t]*:" + _LOST_VALUE.pattern)
_LOST_NUMBER = re.compile(r"[ \t]+#\d{1,4}\b")
_UNQUOTED = 'YAML drops all from an unquoted #: put the value in quotes, as in "#3a6ea5"'


class _TextLoader(Composer, yaml.CBaseLoader):
    """Leaves every scalar as text, so that the ids `no` and `007` stay as they were typed.

    libyaml parses, for speed, and PyYAML's own composer lets each value be checked as it comes.
    """

    def __init__(self, text: str) -> None:
        yaml.CBaseLoader.__init__(self, text)
        Composer.__init__(self)
        self._lines = [*text.splitlines(), ""]
        self._depth = self._values = 0
        self._sizes: dict[yaml.Node | None, int] = {}

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        event: Any = self.peek_event()
        mark, before = event.start_mark, self._values
        self._depth += 1
        if self._depth > DEEPEST:
            raise _problem(f"lists and keys may be nested {DEEPEST} deep", mark)
        node = super().compose_node(parent, index)
        self._depth -= 1
        self._values = before + self._sizes.setdefault(node, self._values - before + 1)
        if self._values > MOST_VALUES:
            raise _problem(f"a file may hold {MOST_VALUES:,} values, aliases included", mark)
        if isinstance(node, yaml.ScalarNode):
            if isinstance(parent, yaml.MappingNode) and parent.flow_style and index is None:
                # Between braces, the lost value would surface only as some later syntax error.
                self._refuse(_LOST_AFTER_KEY, node.end_mark)
            if not node.style:
                self._refuse(_LOST_NUMBER if node.value else _LOST_VALUE, node.end_mark)
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise _problem(f"repeated key {key.value}", key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)

    def _refuse(self, lost: re.Pattern[str], after: Any) -> None:
        if lost.match(self._lines[after.line], after.column):
            raise _problem(_UNQUOTED, after)


def load(path: str | Path) -> object:
    try:
        # A shell leaves the tilde of `map_file:=~/map.yaml` as it is.
        # `Path.expanduser` would raise for an unknown user.
        with open(os.path.expanduser(path), "rb") as file:  # noqa: PTH111
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RefdialogError(f"Cannot read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise RefdialogError(f"Cannot read {path!r}: {error}.") from error
    if len(content) > MOST_BYTES:
        raise RefdialogError(f"{path} is too large: a file may have {MOST_BYTES:,} bytes.")
    try:
        text = Reader(content).buffer.strip("\N{ZERO WIDTH NO-BREAK SPACE}\0")
        return yaml.load(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        raise RefdialogError(f"{path} is not valid YAML: {_explained(error, text)}") from error
    except ReaderError as error:
        raise RefdialogError(
            f"{path} is not valid YAML: at position {error.position}, {error.reason}. "
            "Save it as UTF-8 text."
        ) from error


def _problem(text: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=text, problem_mark=mark)


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    mark: Any = error.problem_mark or error.context_mark
    problem = "; ".join(filter(None, [error.context, error.problem]))
    line = [*text.splitlines(), ""][mark.line]
    if line.startswith("\t", mark.column):
        problem = "a tab cannot stand here; use spaces"
    if "\N{NO-BREAK SPACE}" in text:
        problem += ". The file has no-break spaces, which YAML does not take for spaces"
    snippet = yaml.Mark("", 0, 0, 0, line, min(mark.column, len(line))).get_snippet()
    return f"line {mark.line + 1}, column {mark.column + 1}: {problem}.\n{snippet}"
