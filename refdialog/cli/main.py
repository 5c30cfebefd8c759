"""The command line. Each command imports what it needs, so that `--help` is quick."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from refdialog.cli import console, demo, lab, look, talk
from refdialog.world.errors import RefdialogError
from refdialog.world.image_limit import limit_decoding

_INTERRUPTED = 130


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="refdialog", description="Lets a robot and a person agree on which thing."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (talk, look, console, demo, lab):
        module.add_commands(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = make_parser().parse_args(arguments)
    limit_decoding()
    try:
        return int(options.run(options) or 0)
    except (RefdialogError, OSError, UnicodeError) as error:
        print(f"refdialog: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
