"""Reproducing the shipped models and the published figures."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from refdialog.cli.common import add_command, add_device, show, show_json
from refdialog.world.errors import RefdialogError


def add_commands(commands: Any) -> None:
    importer, trainer = add_command(commands, data), add_command(commands, train)
    for parser in (importer, trainer, add_command(commands, eval_, with_json=True)):
        parser.add_argument(
            "--data",
            type=Path,
            default=Path("data"),
            metavar="DIR",
            help="the folder of corpora, in tidy form (default: %(default)s)",
        )
    importer.add_argument("corpora", nargs="*", metavar="corpus", help="default: all of them")
    importer.add_argument(
        "--source", type=Path, metavar="DIR", help="convert this checkout instead of downloading"
    )
    importer.add_argument("--held-out", action="store_true", help="include the test split")
    trainer.add_argument(
        "--out",
        type=Path,
        default=Path("weights"),
        metavar="DIR",
        help="where to write the weights (default: %(default)s)",
    )
    trainer.add_argument(
        "--max-epochs", type=int, default=100, metavar="N", help="a stage (default: %(default)s)"
    )
    trainer.add_argument("--seed", type=int, default=0)
    add_device(trainer)


def data(options: Namespace) -> None:
    """Download the corpora from their public sources, and convert them."""
    from refdialog.lab.corpora.importer import CORPORA, import_corpus

    if options.source and len(options.corpora) != 1:
        raise RefdialogError("With --source, name the one corpus that it is a checkout of.")
    for name in options.corpora or CORPORA:
        show(f"Importing {name} into {options.data / name}")
        import_corpus(name, options.data, options.source, options.held_out)


def train(options: Namespace) -> None:
    """Train the models that ship with refdialog."""
    from refdialog.lab.train import train_all
    from refdialog.semantics.device import resolve_device

    if options.max_epochs < 1:
        raise RefdialogError("--max-epochs must be 1 or more.")
    device = resolve_device(options.device)
    train_all(options.data, options.out, device, options.max_epochs, options.seed)
    show(f"To use these weights: export REFDIALOG_WEIGHTS={options.out.resolve()}")


def eval_(options: Namespace) -> None:
    """Measure the models, and print their figures beside the published ones."""
    from refdialog.lab import evaluate

    figures = evaluate.evaluate(options.data)
    if options.json:
        show_json(asdict(figures))
    else:
        show("\n\n".join(map(str, evaluate.tables(figures))))
