"""One frame to its objects on one core, beside Open3D."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from refdialog.lab.corpora import osd
from refdialog.lab.evaluation.boxes import Tally, boxes_of
from refdialog.lab.evaluation.table import Table
from refdialog.perception.perceiver import perceive
from refdialog.world.scene import Box

_OURS, _PEER = "refdialog, RGB-D", "Open3D"


@dataclass(frozen=True)
class Timing:
    mean_ms: float  # over the frames, of each one's median
    slowest_ms: float  # the 99th percentile of all runs
    f1: float


@dataclass(frozen=True)
class Figures:
    timings: dict[str, Timing]


def measure(data: Path, repeats: int = 30) -> Figures:
    """The systems take turns on each frame, and are timed by the processor's clock."""
    cv2.setNumThreads(1)
    frames = list(osd.load(data))
    systems: dict[str, Callable[[osd.Table], list[Box]]] = {
        _OURS: lambda frame: boxes_of(perceive(frame.rgb, frame.depth, osd.INTRINSICS)),
        "refdialog, colour only": lambda frame: boxes_of(perceive(frame.rgb)),
    }
    if find_spec("open3d"):
        from refdialog.lab.open3d_pipeline import find_boxes

        systems[_PEER] = lambda frame: find_boxes(frame.depth, osd.INTRINSICS)
    scores = {
        name: sum((Tally.of(frame.boxes, find(frame)) for frame in frames), Tally()).f1
        for name, find in systems.items()
    }
    times = np.empty((repeats, len(frames), len(systems)))
    for repeat, frame, system in np.ndindex(times.shape):
        start = time.process_time()
        list(systems.values())[system](frames[frame])
        times[repeat, frame, system] = 1000 * (time.process_time() - start)
    means, slowest = np.median(times, axis=0).mean(axis=0), np.percentile(times, 99, axis=(0, 1))
    timings = map(Timing, means.tolist(), slowest.tolist(), scores.values())
    return Figures(dict(zip(systems, timings, strict=True)))


def tables(figures: Figures) -> list[Table]:
    ours = figures.timings[_OURS].mean_ms
    rows = [
        [name, f"{t.mean_ms:.1f}", f"{t.slowest_ms:.1f}", f"{t.mean_ms / ours:.1f}", f"{t.f1:.2f}"]
        for name, t in figures.timings.items()
    ]
    if _PEER not in figures.timings:
        rows.append([_PEER, "not installed", "", "", ""])
    header = ["system", "ms", "99th percentile", "times ours", "F1"]
    return [Table("A 640 x 480 frame of a table", header, rows)]
