"""What only a spectator sees: a fridge, a window and the partner. None of it is solid."""

from collections.abc import Iterator

from refdialog.sim.furniture import STEEL, bounds
from refdialog.sim.gazebo.gantry import Gantry
from refdialog.sim.solids import Cuboid, Solid, Vessel
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Camera, Scene

_ENAMEL, _SKY = (236, 238, 240), (176, 212, 240)
_SHIRT, _TROUSERS, _SKIN = (60, 130, 140), (52, 60, 84), (198, 150, 116)
_LIMB = ((0, 0), (0.8, 0), (1, 0.9), (0, 1))
_TORSO = ((0, 0), (0.85, 0), (1, 0.75), (0.8, 0.94), (0, 1))
_HEAD = ((0, 0), (0.6, 0.1), (0.92, 0.3), (1, 0.55), (0.9, 0.78), (0.55, 0.94), (0, 1))


def spectator(gantry: Gantry) -> Camera:
    """Above the right-hand end of the rail."""
    (front, right, floor), (back, left, _) = gantry.workspace.low, gantry.workspace.high
    position = (gantry.mast_x - 0.25, right - 0.1, floor + 1.2)
    return Camera(position, ((front + back) / 2, (left + right) / 2 - 0.15, floor + 0.2))


def decor(kitchen: Scene, gantry: Gantry) -> Iterator[tuple[Solid, Rgb]]:
    room = bounds(kitchen)
    wall, right, left = room.high[0] + 0.02, room.low[1], room.high[1]
    yield Cuboid.between((wall - 0.62, left + 0.7, 0), (wall, left + 1.35, 1.8)), _ENAMEL
    yield Cuboid.between((wall - 0.625, left + 0.7, 1.19), (wall, left + 1.35, 1.2)), STEEL
    for z in (0.95, 1.4):
        yield Cuboid((wall - 0.65, left + 0.77, z), (0.03, 0.025, 0.3)), STEEL
    yield Cuboid.between((wall - 0.02, right - 1.4, 1.1), (wall, right - 0.45, 2.05)), _ENAMEL
    for y in (right - 1.15, right - 0.7):
        yield Cuboid((wall - 0.02, y, 1.575), (0.01, 0.4, 0.85)), _SKY
    if gantry.partner is not None:
        x, y, _ = gantry.partner
        for side in (-1, 1):
            yield Vessel((x + side * 0.08, y, 0.43), (0.15, 0.15, 0.86), _LIMB), _TROUSERS
            yield Vessel((x + side * 0.21, y, 1.08), (0.08, 0.09, 0.6), _LIMB), _SHIRT
        yield Vessel((x, y, 1.13), (0.38, 0.23, 0.62), _TORSO), _SHIRT
        yield Vessel((x, y, 1.55), (0.17, 0.19, 0.23), _HEAD), _SKIN
