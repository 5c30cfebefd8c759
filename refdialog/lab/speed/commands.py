"""The `refdialog` command, from start to exit, beside the imports that it cannot do without."""

import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2

from refdialog.lab.evaluation.table import Table
from refdialog.lab.speed import workload
from refdialog.lab.speed.timing import Stopwatch, Timing, table
from refdialog.perception import picture_file
from refdialog.sim.random_kitchen import random_kitchen
from refdialog.sim.renderer import render

# The objects in the scene file, and the picture's size.
_INPUTS = {"small": (20, (640, 480)), "large": (2000, (4000, 3000))}
_COMMAND = "-m", "refdialog.cli"
_LINES = 5  # of a chat


@dataclass(frozen=True)
class Figures:
    timings: dict[str, dict[str, Timing]]  # by input, then command


def measure(data: Path, trials: int = 5) -> Figures:
    """It reads no data."""
    rng, watches = Random(workload.SEED), {name: Stopwatch() for name in _INPUTS}
    with TemporaryDirectory() as folder:
        for _ in range(trials):
            for name, (count, size) in _INPUTS.items():
                _run_each(watches[name], rng, count, size, Path(folder))
            watches["small"]("--help", _python, *_COMMAND, "--help")
            watches["small"]("Python importing torch", _python, "-c", "import torch")
    return Figures({name: watch.timings() for name, watch in watches.items()})


def tables(figures: Figures) -> list[Table]:
    return [table("The command line", figures.timings)]


def _run_each(
    watch: Stopwatch, rng: Random, count: int, size: tuple[int, int], folder: Path
) -> None:
    scene, photo = workload.crowded_kitchen(rng, count), folder / "photo.png"
    file = workload.save(scene, folder / "scene.yaml")
    picture_file.write_png(photo, cv2.resize(render(random_kitchen(rng)).rgb, size))
    target, *others = rng.sample(scene.objects, 1 + _LINES)
    typed = "".join(f"Get {workload.phrase(thing, scene, rng)}\n" for thing in others)
    run = partial(_python, *_COMMAND)
    watch("ground", run, "ground", file, workload.phrase(target, scene, rng))
    watch("describe", run, "describe", file, target.id)
    watch(f"chat, {_LINES} lines", partial(run, typed=typed), "chat", file)
    watch("perceive", run, "perceive", photo, "--out", folder)


def _python(*arguments: str | Path, typed: str = "") -> None:
    command = [sys.executable, *arguments]
    subprocess.run(command, input=typed, text=True, capture_output=True, check=True, timeout=600)
