"""Ray-casting a scene into what an RGB-D camera and an object detector would report."""

from itertools import product

import numpy as np

from refdialog.perception.frame import Detection, Frame
from refdialog.perception.view import View, typical_intrinsics
from refdialog.sim.models import parts_of
from refdialog.sim.solids import Solid
from refdialog.world.scene import Scene

HEIGHT, WIDTH = 480, 640

_TO_LIGHT = np.array([-0.6, 0.2, 0.775])
_AMBIENT = 0.55
_GAMMA = 2.2
_FEWEST_DETECTED_PIXELS = 60
_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


def render(scene: Scene) -> Frame:
    view = View(scene.camera, typical_intrinsics(HEIGHT, WIDTH))
    rays = view.rays(np.arange(WIDTH), np.arange(HEIGHT)[:, None])
    parts = parts_of(scene)
    depth = np.full((HEIGHT, WIDTH), np.inf)
    normals = np.zeros((HEIGHT, WIDTH, 3))
    nearest = np.full((HEIGHT, WIDTH), len(parts))
    for index, part in enumerate(parts):
        window = _window(part.solid, view)
        t, normal = part.solid.hit(scene.camera.position, rays[window])
        closer = t < depth[window]
        depth[window][closer], normals[window][closer] = t[closer], normal[closer]
        nearest[window][closer] = index

    facing = -np.sign((normals * rays).sum(axis=-1))  # a bowl is lit inside as well as out
    light = _AMBIENT + (1 - _AMBIENT) * np.clip(facing * (normals @ _TO_LIGHT) / 0.8, 0, 1)
    colors = np.array([*(part.color for part in parts), (0, 0, 0)])
    rgb = (colors[nearest] * light[..., None] ** (1 / _GAMMA)).round().astype(np.uint8)

    detections = []
    for index, part in enumerate(parts):
        if part.owner and part.owner.kind:
            rows, columns = np.nonzero(nearest == index)
            if len(rows) >= _FEWEST_DETECTED_PIXELS:
                box = (
                    int(columns.min()),
                    int(rows.min()),
                    int(columns.max()) + 1,
                    int(rows.max()) + 1,
                )
                detections.append(Detection(part.owner.kind, box))
    return Frame.of(rgb, depth, view.intrinsics, detections)


def _window(solid: Solid, view: View) -> tuple[slice, slice]:
    """The pixels that the solid could cover."""
    pixels, distances = view.project(_CORNERS * solid.size + solid.centre)
    if distances.min() <= 0:
        return slice(None), slice(None)
    x0, y0 = np.clip(pixels.min(axis=0), 0, (WIDTH, HEIGHT)).astype(int)
    x1, y1 = np.clip(pixels.max(axis=0) + 2, 0, (WIDTH, HEIGHT)).astype(int)
    return slice(y0, y1), slice(x0, x1)
