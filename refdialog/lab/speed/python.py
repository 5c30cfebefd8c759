"""The Python API, in scenes of each size. Each trial has a scene of its own."""

from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from refdialog import Dialogue, Listener, Scene, Speaker
from refdialog.lab.evaluation.table import Table
from refdialog.lab.generate.kitchen_scenes import plan
from refdialog.lab.speed import usage, workload
from refdialog.lab.speed.timing import Stopwatch, Timing, table

TRIALS = {20: 400, 200: 100, 2000: 30}  # by the number of objects
_TRIALS_A_FILE = 10  # writing one is slow


@dataclass(frozen=True)
class AtSize:
    timings: dict[str, Timing]
    peak_megabytes: float


@dataclass(frozen=True)
class Figures:
    sizes: dict[int, AtSize]


def measure(data: Path, trials: Mapping[int, int] = TRIALS) -> Figures:
    """It reads no data. Each size has a new process, so that its peak memory is its own."""
    sizes = {}
    for count, repeats in trials.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            sizes[count] = process.submit(at_size, count, repeats).result()
    return Figures(sizes)


def tables(figures: Figures) -> list[Table]:
    columns = {
        f"{count:,} objects": {**size.timings, "peak memory, MB": round(size.peak_megabytes)}
        for count, size in figures.sizes.items()
    }
    return [table("Python", columns)]


def at_size(count: int, trials: int, seed: str = workload.SEED) -> AtSize:
    rng, watch = Random(seed), Stopwatch()
    with TemporaryDirectory() as folder:
        for trial in range(trials):
            scene = workload.crowded_kitchen(rng, count)
            if trial % _TRIALS_A_FILE == 0:
                watch("Scene.load", Scene.load, workload.save(scene, Path(folder, "scene.yaml")))
            _converse(scene, rng, watch)
            _call_once(scene, rng, watch)
    return AtSize(watch.timings(), usage.megabytes(field="VmHWM"))


def _converse(scene: Scene, rng: Random, watch: Stopwatch) -> None:
    dialogue = Dialogue(Scene())
    turns = [watch("observe: a new scene", dialogue.observe, scene)]
    lines = workload.exchange(rng.choice(scene.objects), scene, rng, lambda: turns[-1].question)
    for number, line in enumerate(lines):
        turns.append(watch(f"hear: {'an answer' if number else 'a request'}", dialogue.hear, line))
    if turns[-1].actions:
        watch("finish", dialogue.finish)
    moved = replace(scene.objects[0], position=scene.objects[1].position)
    watch("observe: one object moved", dialogue.observe, scene.with_objects([moved]))


def _call_once(scene: Scene, rng: Random, watch: Stopwatch) -> None:
    listener, speaker = Listener(), Speaker()
    listener.prepare(scene)
    speaker.prepare(scene)
    first, second, third = rng.sample(scene.objects, 3)
    watch("ground", listener.ground, workload.phrase(first, scene, rng), scene)
    watch("describe", speaker.describe, second.id, scene)
    watch("color_terms", speaker.color_terms, third.id, scene)
    watch("instruct", speaker.instruct, plan(scene, rng), scene)
