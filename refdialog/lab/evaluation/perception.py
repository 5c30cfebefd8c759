"""Perception on photographs and on rendered kitchens."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from pathlib import Path
from statistics import mean

import numpy as np

from refdialog.lab.corpora import osd, scalise, umd
from refdialog.lab.evaluation.boxes import Tally, boxes_of, found_as
from refdialog.lab.evaluation.table import Table
from refdialog.lab.generate.rendered_kitchens import RenderedKitchen
from refdialog.perception.pairing import pair_off
from refdialog.perception.perceiver import Perceiver, perceive
from refdialog.perception.view import Pose
from refdialog.sim.light import Light
from refdialog.sim.models import box_of
from refdialog.sim.renderer import Shot
from refdialog.sim.sensor import capture
from refdialog.world.color import color_name
from refdialog.world.scene import Scene, SceneObject

_FIRST_SEED = 1000  # the constants were chosen on seeds below 200
_LIGHTS = [Light(*pair) for pair in product((2700, 3500, 5000, 7500), (0.5, 1, 2))]
_ON_THE_BLOCK = 12  # pixels from its centre; a block is about 32 across
_DETECTOR = {"no detector": False, "a detector": True}


@dataclass(frozen=True)
class Photographs:
    blocks: Tally
    umd: Tally
    umd_color_names: float  # of the objects that were found
    osd: Tally


@dataclass(frozen=True)
class Ids:
    switches: int
    sightings: int  # after an object's first
    objects: int


@dataclass(frozen=True)
class Constancy:
    kelvin: float
    exposure: float
    unchanged: float  # against the name in daylight; an object that is lost counts as changed
    true: float


@dataclass(frozen=True)
class Figures:
    photographs: Photographs
    kitchens: dict[str, Tally]
    position_errors: list[float]  # the median and the 95th percentile, in metres
    ids: dict[str, Ids]
    constancy: list[Constancy]


def evaluate(data: Path, count: int = 120, first_seed: int = _FIRST_SEED) -> Figures:
    kitchens = [RenderedKitchen.of(first_seed + k) for k in range(count)]
    return Figures(
        on_photographs(data), *detection(kitchens), ids(kitchens[::4]), constancy(kitchens[::3])
    )


def on_photographs(data: Path) -> Photographs:
    blocks, tools, names = Tally(), Tally(), []
    for rgb, centres in scalise.pictures(data):
        middles = np.reshape(boxes_of(perceive(rgb)), (-1, 2, 2)).mean(axis=1)
        gaps = np.linalg.norm(middles[:, None] - centres, axis=-1)
        pairs = pair_off(np.where(gaps < _ON_THE_BLOCK, gaps, np.inf))
        blocks += Tally(len(pairs), len(middles), len(centres))
    for rgb, box, allowed in umd.load(data):
        tools += Tally.of([box], boxes_of(scene := perceive(rgb)))
        names += [_name(t) in allowed for t in found_as({SceneObject(""): box}, scene).values()]
    tables = (
        Tally.of(boxes, boxes_of(perceive(rgb, depth, osd.INTRINSICS)))
        for rgb, depth, boxes in osd.load(data)
    )
    return Photographs(blocks, tools, mean(names), sum(tables, Tally()))


def detection(kitchens: Sequence[RenderedKitchen]) -> tuple[dict[str, Tally], list[float]]:
    tallies = dict.fromkeys(_DETECTOR, Tally())
    errors = []
    for kitchen in kitchens:
        shot = kitchen.shot()
        for name, has_detector in _DETECTOR.items():
            (scene,) = _watch(kitchen, [(kitchen.scene, shot)], Light(), has_detector)
            tallies[name] += Tally.of(list(shot.boxes.values()), boxes_of(scene))
            pairs = found_as(shot.boxes, scene).items()
            errors += [math.dist(box_of(true)[0], box_of(seen)[0]) for true, seen in pairs]
    return tallies, np.percentile(errors, [50, 95]).tolist()


def ids(kitchens: Sequence[RenderedKitchen]) -> dict[str, Ids]:
    histories: dict[str, dict[tuple[int, str], list[str]]] = {name: {} for name in _DETECTOR}
    for kitchen in kitchens:
        film = list(kitchen.film())
        for name, has_detector in _DETECTOR.items():
            for (_, shot), scene in zip(
                film, _watch(kitchen, film, Light(), has_detector), strict=True
            ):
                for true, seen in found_as(shot.boxes, scene).items():
                    histories[name].setdefault((kitchen.seed, true.id), []).append(seen.id)
    changes = {
        name: [one != other for history in seen.values() for one, other in pairwise(history)]
        for name, seen in histories.items()
    }
    return {name: Ids(sum(c), len(c), len(histories[name])) for name, c in changes.items()}


def constancy(kitchens: Sequence[RenderedKitchen]) -> list[Constancy]:
    """Each light is a first sight, with nothing remembered from another."""
    verdicts: dict[Light, list[tuple[bool, bool]]] = {light: [] for light in _LIGHTS}
    for kitchen in kitchens:
        shot = kitchen.shot()
        by_day, *by_lamp = (
            found_as(shot.boxes, scene)
            for light in (Light(), *_LIGHTS)
            for scene in _watch(kitchen, [(kitchen.scene, shot)], light, has_detector=False)
        )
        for light, found in zip(_LIGHTS, by_lamp, strict=True):
            for true, seen in by_day.items():
                name = _name(found.get(true))
                verdicts[light].append((name == _name(seen), name == _name(true)))
    return [
        Constancy(light.kelvin, light.brightness, *np.mean(pairs, axis=0).tolist())
        for light, pairs in verdicts.items()
    ]


def _watch(
    kitchen: RenderedKitchen, film: Sequence[tuple[Scene, Shot]], light: Light, has_detector: bool
) -> Iterator[Scene]:
    perceiver = Perceiver(replace(kitchen.scene, objects=()))
    rng = np.random.default_rng(kitchen.seed)
    for truth, shot in film:
        frame = replace(capture(shot, light, rng), pose=Pose.of(truth.camera))
        yield perceiver.see(frame if has_detector else replace(frame, detections=()))


def _name(thing: SceneObject | None) -> str | None:
    return color_name(thing.color) if thing and thing.color else None


def tables(figures: Figures) -> list[Table]:
    photographs, lights = figures.photographs, figures.constancy
    tallies = {
        "block pictures, colour only, model-labelled": photographs.blocks,
        "UMD photographs, colour only, model-labelled": photographs.umd,
        "OSD frames, with depth, model-labelled": photographs.osd,
        **{f"rendered kitchens, {name}": tally for name, tally in figures.kitchens.items()},
    }
    found = [[n, str(t.true), f"{t.precision:.1%}", f"{t.recall:.1%}"] for n, t in tallies.items()]
    switches = [
        [
            name,
            *map(str, (i.objects, i.sightings, i.switches)),
            *(f"{i.switches / n:.2%}" for n in (i.sightings, i.objects)),
        ]
        for name, i in figures.ids.items()
    ]
    names = [
        *([f"{c.kelvin} K x {c.exposure}", f"{c.unchanged:.1%}", f"{c.true:.1%}"] for c in lights),
        ["all", *(f"{share:.1%}" for share in np.mean([(c.unchanged, c.true) for c in lights], 0))],
        ["UMD photographs", "", f"{photographs.umd_color_names:.1%}"],
    ]
    return [
        Table("Finding objects", ["in", "objects", "precision", "recall"], found),
        Table(
            "Keeping ids",
            ["with", "objects", "later sightings", "switches", "a sighting", "an object"],
            switches,
        ),
        Table(
            "Position error in the kitchens, cm",
            ["median", "95th percentile"],
            [[f"{100 * e:.1f}" for e in figures.position_errors]],
        ),
        Table("Basic colour names", ["light", "as by daylight", "right"], names),
    ]
