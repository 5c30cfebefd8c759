"""Reproducing the shipped models and the published figures."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from refdialog.cli.common import add_command, add_device, show, show_json
from refdialog.world.errors import RefdialogError, suggest

_MOST_EFFORT = 10
_EVALUATIONS = ("paper", "listener", "speaker", "perception", "dialogue", "speech")
_BENCHMARKS = ("strategies", "rsa", "perception", "python", "commands", "nodes", "soak")
_ON_REQUEST = ("speech", "soak")  # they download models, or take many minutes


def add_commands(commands: Any) -> None:
    importer, trainer = add_command(commands, data), add_command(commands, train)
    evaluator = add_command(commands, eval_, with_json=True)
    evaluator.add_argument(
        "parts",
        nargs="*",
        metavar="part",
        help=f"{', '.join(_EVALUATIONS)}; default: all but speech",
    )
    evaluator.add_argument(
        "--plot",
        type=Path,
        default=Path("dialogue.png"),
        metavar="FILE",
        help="where the dialogue benchmark draws its curves (default: %(default)s)",
    )
    timer = add_command(commands, bench, with_json=True)
    timer.add_argument(
        "parts", nargs="*", metavar="part", help=f"{', '.join(_BENCHMARKS)}; default: all but soak"
    )
    for parser in (importer, trainer, evaluator, timer):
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
    device = resolve_device(options.device, training=True)
    run = training.Run(options.data, options.out, device, options.effort, options.seed)
    training.train(run, options.models)
    show(f"To use these weights: export REFDIALOG_WEIGHTS={options.out.resolve()}")


def eval_(options: Namespace) -> None:
    """Measure the models, and print their figures beside the published ones."""
    results, plots = {}, []
    for name, part in _parts("evaluation", _EVALUATIONS, options.parts):
        figures = part.evaluate(options.data)
        results[name] = _reported(part, figures, options)
        if name == "dialogue":
            plots.append(partial(part.plot, figures, options.plot))
    if options.json:
        show_json(results)
    for plot in plots:  # last, so that a file that cannot be written loses no figures
        plot()


def bench(options: Namespace) -> None:
    """Time each feature through each interface, beside its peers."""
    from refdialog.ros.main import has_ros

    os.environ["OMP_NUM_THREADS"] = "1"
    known: Sequence[str] = _BENCHMARKS
    if not has_ros():
        lack = "Timing the nodes needs ROS: source it, or run `make setup` and use scripts/ros-env."
        if "nodes" in options.parts:
            raise RefdialogError(lack)
        print(lack, file=sys.stderr)
        known = [name for name in known if name != "nodes"]
    parts = _parts("speed", known, options.parts)
    results = {name: _reported(part, part.measure(options.data), options) for name, part in parts}
    if options.json:
        show_json(results)


def _parts(package: str, known: Sequence[str], named: Sequence[str]) -> Iterator[tuple[str, Any]]:
    for name in named:
        if name not in known:
            raise RefdialogError(f"Unknown part {name!r}. {suggest(name, known)}")
    for name in named or [name for name in known if name not in _ON_REQUEST]:
        yield name, import_module(f"refdialog.lab.{package}.{name}")


def _reported(part: Any, figures: Any, options: Namespace) -> dict[str, Any]:
    if not options.json:
        show("".join(f"{table}\n\n" for table in part.tables(figures)).rstrip() + "\n")
    return asdict(figures)
