"""What the commands share."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from typing import Any


def add_command(
    commands: Any, run: Callable[[Namespace], int | None], with_json: bool = False
) -> ArgumentParser:
    """The function gives the command its name and its help."""
    parser: ArgumentParser = commands.add_parser(
        run.__name__.rstrip("_"), help=run.__doc__, description=run.__doc__
    )
    parser.set_defaults(run=run)
    if with_json:
        parser.add_argument("--json", action="store_true", help="print JSON, for scripts")
    return parser


def add_device(parser: Any) -> None:
    parser.add_argument("--device", default="auto", help="auto (the default), cpu or cuda")


def show(text: object) -> None:
    print(text, flush=True)


def show_json(value: object) -> None:
    show(json.dumps(value, allow_nan=False))


def typed_lines(prompt: str) -> Iterator[str]:
    """The lines of standard input until it ends, with a prompt on a terminal."""
    while True:
        try:
            line = input(prompt if sys.stdin.isatty() else "").strip()
        except EOFError:
            return
        if line:
            yield line
