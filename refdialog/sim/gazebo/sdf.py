"""Writing SDF: elements, and the visuals, collisions and meshes of our solids."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import ArrayLike

from refdialog.perception.radiometry import to_linear
from refdialog.sim.solids import Cuboid, Solid, Vessel
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Camera

_SIDES = 28  # of a turned mesh
_GLOSS = (0.06, 0.06, 0.06, 1)


def element(tag: str, *children: Element, name: str = "", **values: object) -> Element:
    """Each keyword becomes a child that holds its value as text."""
    node = Element(tag, {"name": name} if name else {})
    node.extend([*(leaf(key, value) for key, value in values.items()), *children])
    return node


def leaf(tag: str, value: object = "", **attributes: str) -> Element:
    node = Element(tag, attributes)
    if isinstance(value, bool):
        value = str(value).lower()
    if not isinstance(value, str):
        value = " ".join(f"{number:.6g}" for number in np.array(value).ravel())
    node.text = value
    return node


def typed(kind: str, node: Element) -> Element:
    node.set("type", kind)
    return node


def pose(position: ArrayLike, pitch: float = 0.0, yaw: float = 0.0) -> list[float]:
    return [*np.ravel(position), 0, pitch, yaw]


def aim(camera: Camera) -> list[float]:
    """Gazebo's cameras look along their own x."""
    x, y, z = np.subtract(camera.look_at, camera.position)
    return pose(camera.position, math.atan2(-z, math.hypot(x, y)), math.atan2(y, x))


def plugin(system: str, *children: Element, **values: object) -> Element:
    """One of Gazebo's own systems, by its name in words: "pose publisher"."""
    name = "gz::sim::systems::" + system.title().replace(" ", "")
    node = element("plugin", *children, name=name, **values)
    node.set("filename", f"gz-sim-{system.replace(' ', '-')}-system")
    return node


def inertial(mass: float, box: Cuboid) -> Element:
    squares = np.square(box.size)
    ixx, iyy, izz = mass * (squares.sum() - squares) / 12
    inertia = element("inertia", ixx=ixx, iyy=iyy, izz=izz)
    return element("inertial", inertia, mass=mass, pose=pose(box.centre))


class Drafter:
    """Makes links, and writes the meshes that they need into a folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._meshes: dict[object, Path] = {}
        (folder / "plain.mtl").write_text("newmtl plain\n")  # Gazebo warns of a mesh with none

    def link(
        self,
        name: str,
        looks: Iterable[tuple[Solid, Rgb]],
        *children: Element,
        solid: Iterable[Cuboid] = (),
        **values: object,
    ) -> Element:
        visuals = [
            element("visual", self._shape(s), _paint(color), name=f"v{n}", pose=pose(s.centre))
            for n, (s, color) in enumerate(looks)
        ]
        collisions = [
            element("collision", self._shape(box), name=f"c{n}", pose=pose(box.centre))
            for n, box in enumerate(solid)
        ]
        return element("link", *children, *visuals, *collisions, name=name, **values)

    def _shape(self, solid: Solid) -> Element:
        if isinstance(solid, Cuboid):
            return element("geometry", element("box", size=solid.size))
        key = solid.size, tuple(solid.profile)
        if key not in self._meshes:
            self._meshes[key] = self._folder / f"vessel_{len(self._meshes)}.obj"
            self._meshes[key].write_text("".join(f"{line}\n" for line in _turned(solid)))
        return element("geometry", element("mesh", uri=self._meshes[key].name))


def _paint(color: Rgb) -> Element:
    linear = [*to_linear(color), 1]
    return element("material", ambient=linear, diffuse=linear, specular=_GLOSS)


def _turned(vessel: Vessel) -> list[str]:
    """A Wavefront mesh with both faces of the surface, since a bowl is seen inside and out."""
    angles = np.linspace(0, 2 * np.pi, _SIDES + 1)
    scale = np.multiply(vessel.size, (0.5, 0.5, 1))

    def ring(radius: float, height: float) -> Sequence[Sequence[float]]:
        return [(radius * np.cos(angle), radius * np.sin(angle), height) for angle in angles]

    lines, count = ["mtllib plain.mtl", "usemtl plain"], 0
    for low, high in (*pairwise(vessel.profile), *pairwise(vessel.profile[::-1])):
        normals = ring(high[1] - low[1], low[0] - high[0]) / scale
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        for radius, height in (low, high):
            for point, normal in zip(ring(radius, height - 0.5) * scale, normals, strict=True):
                lines += ["v {:.5f} {:.5f} {:.5f}".format(*point)]
                lines += ["vn {:.4f} {:.4f} {:.4f}".format(*normal)]
        for a in range(count + 1, count + 1 + _SIDES):
            b = a + _SIDES + 1
            faces = (a, a + 1, b + 1), (a, b + 1, b)
            lines += ["f " + " ".join(f"{k}//{k}" for k in face) for face in faces]
        count += 2 * (_SIDES + 1)
    return lines
