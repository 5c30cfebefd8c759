"""The robot's dimensions, which follow from the kitchen that it serves.

A mast runs along a rail beside the furniture, and a carriage rides up it. The carriage has two
telescopic booms: one ends in a gripper, and the other in a hook for doors.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from refdialog.perception.view import Floats
from refdialog.sim.furniture import Door, bounds, doors
from refdialog.sim.solids import Cuboid
from refdialog.world.scene import Scene

RAIL, LIFT = "rail", "lift"
SPEED = 1.2  # metres a second, along each axis
STAGES = 3  # of a boom, which all take the same command
BOOM = 0.04  # metres thick
FINGER = 0.05  # from a boom's underside to its tip

_WIDEST_LOAD = 0.3
_OUT_OF_SIGHT = 0.05  # ahead of the camera, and below it
_HEADROOM = 0.3
_ELBOW_ROOM = 0.2
_ARMS_LENGTH = 0.45
_CARRYING_HEIGHT = 0.25  # above a surface
_PERSON = 0.2  # in radius
_CAMERA_CASE = Cuboid((-0.025, 0, 0), (0.05, 0.14, 0.04))
_CAMERA_ROD = Cuboid((-0.04, 0, 0.7), (0.015, 0.015, 1.4))


@dataclass(frozen=True)
class Boom:
    name: str
    offset: float  # to the left of the mast

    @property
    def joints(self) -> list[str]:
        return [f"{self.name}_{stage + 1}" for stage in range(STAGES)]


ARM, HOOK = Boom("arm", -0.075), Boom("hook", 0.075)
COMMANDS = (RAIL, LIFT, ARM.name, HOOK.name)
# Relative to the tip: the finger, and the boom behind it.
BOOM_BOXES = (
    Cuboid.between((-0.015, -0.015, 0), (0.015, 0.015, FINGER)),
    Cuboid.between((-10, -BOOM / 2, FINGER), (BOOM / 2, BOOM / 2, FINGER + BOOM)),
)


@dataclass(frozen=True)
class Gantry:
    workspace: Cuboid  # of the tips. At its lowest x they are stowed, and clear of everything
    home: Floats  # between the tips, with every joint at zero
    handover: Floats
    mast_x: float
    camera_mount: tuple[Cuboid, Cuboid]  # its case, and the rod that it hangs from
    partner: Floats | None  # where to draw them, if that is clear of the booms

    @classmethod
    def serving(cls, kitchen: Scene) -> "Gantry":
        room, camera = bounds(kitchen), np.array(kitchen.camera.position)
        swings = [door.box(door.panel, Door.OPEN).low[0] for door in doors(kitchen).values()]
        stowed = min(min([room.low[0], *swings]) - _WIDEST_LOAD, camera[0] + _OUT_OF_SIGHT)
        low = np.array([stowed, room.low[1] - _ELBOW_ROOM, room.low[2]])
        high = np.add(room.high, (0, _ELBOW_ROOM, _HEADROOM))
        home = np.array([stowed, room.centre[1], room.low[2] + _CARRYING_HEIGHT])
        partner = np.array(kitchen.partner_position)
        beside = partner[1] + np.copysign(_ARMS_LENGTH, home[1] - partner[1])
        handover = np.array([stowed, np.clip(beside, low[1], high[1]), home[2]])
        is_clear = abs(partner[1] - room.centre[1]) > room.size[1] / 2 + _PERSON
        return cls(
            Cuboid.between(low, high),
            home,
            handover,
            min(stowed - _ARMS_LENGTH, camera[0] - _ELBOW_ROOM),
            (_CAMERA_CASE.moved(camera), _CAMERA_ROD.moved(camera)),
            partner if is_clear and partner[0] < room.high[0] else None,
        )

    def before(self, room: Cuboid) -> Floats:
        """Where the stowed gripper waits in front of a place."""
        return np.array([self.home[0], room.centre[1], room.low[2] + _CARRYING_HEIGHT])

    def tip(self, boom: Boom, joints: Mapping[str, float]) -> Floats:
        reach = sum(joints[name] for name in boom.joints)
        return np.add(self.home, (reach, joints[RAIL] + boom.offset, joints[LIFT]))

    def commands(self, boom: Boom, tip: ArrayLike) -> dict[str, float]:
        reach, rail, lift = np.subtract(tip, self.home).tolist()
        return {RAIL: rail - boom.offset, LIFT: lift, boom.name: reach / STAGES}
