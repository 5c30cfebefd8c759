"""Reproducing the shipped models and the published figures."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from refdialog.cli.common import add_command, add_device, show, show_json
from refdialog.world.errors import RefdialogError, suggest

_MOST_EFFORT = 10


def add_commands(commands: Any) -> None:
    importer, trainer = add_command(commands, data), add_command(commands, train)
    evaluator = add_command(commands, eval_, with_json=True)
    evaluator.add_argument(
        "parts", nargs="*", metavar="part", help="paper, listener, speaker, dialogue; default: all"
    )
    evaluator.add_argument(
        "--plot",
        type=Path,
        default=Path("dialogue.png"),
        metavar="FILE",
        help="where the dialogue benchmark draws its curves (default: %(default)s)",
    )
    for parser in (importer, trainer, evaluator):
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
    trainer.add_argument("models", nargs="*", metavar="model", help="default: all of them")
    trainer.add_argument(
        "--effort", type=float, default=1.0, metavar="X", help="below 1, a quick trial (default: 1)"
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
    from refdialog.lab import train as training
    from refdialog.semantics.device import resolve_device

    if not 0 < options.effort <= _MOST_EFFORT:
        raise RefdialogError(f"--effort must be above 0, and at most {_MOST_EFFORT}.")
    device = resolve_device(options.device)
    run = training.Run(options.data, options.out, device, options.effort, options.seed)
    training.train(run, options.models)
    show(f"To use these weights: export REFDIALOG_WEIGHTS={options.out.resolve()}")


def eval_(options: Namespace) -> None:
    """Measure the models, and print their figures beside the published ones."""
    from refdialog.lab.evaluation import dialogue, listener, paper, speaker

    parts = {"paper": paper, "listener": listener, "speaker": speaker, "dialogue": dialogue}
    for name in options.parts:
        if name not in parts:
            raise RefdialogError(f"Unknown part {name!r}. {suggest(name, parts)}")
    results = {}
    for name in options.parts or parts:
        figures = parts[name].evaluate(options.data)
        results[name] = asdict(figures)
        if not options.json:
            show("".join(f"{table}\n\n" for table in parts[name].tables(figures)).rstrip() + "\n")
        if name == "dialogue":
            dialogue.plot(figures, options.plot)
    if options.json:
        show_json(results)
