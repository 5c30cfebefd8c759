"""Kitchens to measure perception in: random things, decor, viewpoints and goings-on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from refdialog.sim.models import Part, box_of, parts_of
from refdialog.sim.random_kitchen import random_kitchen
from refdialog.sim.renderer import Shot, shoot
from refdialog.sim.solids import Cuboid
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Camera, Scene, SceneObject, vec3

_WALLS = ((236, 236, 232), (226, 218, 198), (200, 200, 202), (206, 218, 226), (208, 218, 200))
_FINISHES = (
    (196, 168, 130), (168, 132, 96), (112, 78, 52), (228, 226, 220), (150, 152, 156), (64, 64, 68),
)  # fmt: skip
_SKIN = (214, 164, 136)
_GAP, _TOUCHING, _STACKED = 0.03, 0.15, 0.1
_SWAY = 0.06  # metres that the camera moves between frames
_LIFT = 0.08


@dataclass(frozen=True)
class RenderedKitchen:
    scene: Scene
    decor: dict[Rgb, Rgb]
    seed: int

    @classmethod
    def of(cls, seed: int) -> "RenderedKitchen":
        rng = Random(seed)
        scene = random_kitchen(rng, 10, _GAP, _TOUCHING, _STACKED)
        scene = _swayed(scene.with_door("cupboard", closed=rng.random() < 0.5), rng)
        furniture = [part for part in parts_of(scene) if not part.owner]
        decor = {part.color: rng.choice(_FINISHES) for part in furniture}
        wall = max(furniture, key=lambda part: part.solid.size[2])
        return cls(scene, decor | {wall.color: rng.choice(_WALLS)}, seed)

    def shot(self, scene: Scene | None = None, *extra: Part) -> Shot:
        scene = scene or self.scene
        parts = [p if p.owner else replace(p, color=self.decor[p.color]) for p in parts_of(scene)]
        return shoot(scene, [*parts, *extra])

    def film(self) -> Iterator[tuple[Scene, Shot]]:
        """The camera wanders, an arm passes, the door swings twice, and one thing is moved."""
        rng, scene = Random(self.seed), self.scene
        closed = bool(scene.place("cupboard").closed)
        on_counter = [thing for thing in scene.objects if thing.place == "counter"]
        carried = max(on_counter, key=lambda thing: box_of(thing)[0][2] + box_of(thing)[1][2])
        lifted = replace(carried, position=vec3(np.add(box_of(carried)[0], (0, 0, _LIFT))))
        rest = tuple(thing for thing in scene.objects if thing is not carried)
        steps: list[tuple[tuple[SceneObject, ...], bool, float | None]] = [
            (scene.objects, closed, None),
            *((scene.objects, closed, y) for y in (0.1, -0.15, -0.4)),
            ((*rest, lifted), not closed, None),
            *[(rest, not closed, None)] * 3,
            *[((*rest, _set_down(carried, rest, rng)), closed, None)] * 2,
        ]
        for things, is_closed, arm_at in steps:
            now = _swayed(replace(scene, objects=things).with_door("cupboard", is_closed), rng)
            arm = [Part(Cuboid((0.2, arm_at, 1.3), (0.6, 0.1, 0.08)), _SKIN)] if arm_at else []
            yield now, self.shot(now, *arm)


def _swayed(scene: Scene, rng: Random) -> Scene:
    def near(point: tuple[float, ...]) -> tuple[float, float, float]:
        return vec3([value + rng.uniform(-_SWAY, _SWAY) for value in point])

    return replace(scene, camera=Camera(near(scene.camera.position), near(scene.camera.look_at)))


def _set_down(thing: SceneObject, others: tuple[SceneObject, ...], rng: Random) -> SceneObject:
    """On the counter, at the emptiest of a few spots."""
    size = box_of(thing)[1]
    spots = [(rng.uniform(0.5, 0.9), rng.uniform(-0.6, 0.15), 0.9 + size[2] / 2) for _ in range(20)]
    taken = np.array([box_of(other)[0] for other in (thing, *others)])
    return replace(
        thing, position=max(spots, key=lambda s: np.linalg.norm(taken - s, axis=1).min())
    )
