"""Expanding the templates of `rules/*.yaml` into labelled words.

A rule is a list of templates, or one string of them separated by `|`. In a template:

- `<name>` is a rule, or a slot that the caller fills;
- `(a|b|)` is a choice, here with an empty option;
- `[label words]` puts a label on its words. Labels nest.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml

from refdialog.semantics.words import tokenize

_PIECE = re.compile(r"<\w+>|\[\w+|[()|\]]|[^<\[\]()|]+")


class Token(NamedTuple):
    word: str
    labels: tuple[str, ...]  # outermost first
    first: bool = False  # its outermost label starts here


@dataclass(frozen=True)
class _Node:
    """One of `options`, each a sequence of words, `<names>` and nodes."""

    options: tuple[tuple["_Node | str", ...], ...]
    label: str | None = None


@lru_cache(maxsize=1 << 14)
def _parse(template: str) -> _Node:
    def group(pieces: Iterator[str], label: str | None) -> _Node:
        options: list[list[_Node | str]] = [[]]
        for piece in pieces:
            if piece in ")]":
                break
            if piece == "|":
                options.append([])
            elif piece[0] in "([":
                options[-1].append(group(pieces, piece[1:] or None))
            else:
                options[-1] += [piece] if piece[0] == "<" else tokenize(piece)
        return _Node(tuple(map(tuple, options)), label)

    return group(iter(_PIECE.findall(template)), None)


class Grammar:
    def __init__(self, rules: Mapping[str, str | Sequence[str]]) -> None:
        self.rules = {
            name: rule if isinstance(rule, str) else "|".join(rule) for name, rule in rules.items()
        }

    def expand(self, template: str, rng: Random, slots: Mapping[str, str]) -> list[Token]:
        tokens: list[Token] = []

        def visit(node: _Node, labels: tuple[str, ...]) -> None:
            first = len(tokens)
            labels += (node.label,) if node.label else ()
            for part in rng.choice(node.options):
                if isinstance(part, _Node):
                    visit(part, labels)
                elif part[0] == "<":
                    name = part[1:-1]
                    visit(_parse(slots[name] if name in slots else self.rules[name]), labels)
                else:
                    tokens.append(Token(part, labels))
            if node.label and len(labels) == 1 and len(tokens) > first:
                tokens[first] = tokens[first]._replace(first=True)

        visit(_parse(template), ())
        return tokens

    def words(self) -> list[str]:
        pieces = _PIECE.findall("|".join(self.rules.values()))
        return [word for piece in pieces if piece[0] not in "<[" for word in tokenize(piece)]


@cache
def load_grammar() -> Grammar:
    rules: dict[str, str | list[str]] = {}
    for path in sorted((Path(__file__).parent / "rules").glob("*.yaml")):
        rules |= yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)
    return Grammar(rules)
