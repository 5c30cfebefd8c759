"""The joints and poses that Gazebo reports, and the true scene that follows from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from refdialog.perception.view import Floats
from refdialog.sim.furniture import Door, doors
from refdialog.sim.gazebo.gantry import ARM, Gantry
from refdialog.sim.gazebo.robot_model import READY_AT
from refdialog.sim.gazebo.world import model_names
from refdialog.sim.skills import GRIPPER
from refdialog.sim.solids import Cuboid
from refdialog.world.scene import Scene, SceneObject, vec3

_IN_HAND = 0.012  # metres between the gripper's tip and the top of what it holds
_UPRIGHT = math.cos(math.radians(20))


@dataclass(frozen=True)
class _Pose:
    time: float
    position: Floats
    rotation: Floats


class Readings:
    """Times are in seconds of simulation."""

    def __init__(self, kitchen: Scene) -> None:
        self.kitchen, self.gantry, self.doors = kitchen, Gantry.serving(kitchen), doors(kitchen)
        self.models, self._door_models = model_names(kitchen)
        self.time = 0.0
        self.joints: dict[str, float] = {}
        self.grip_state = ""
        self._poses: dict[str, _Pose] = {}

    def note_pose(
        self, model: str, time: float, position: Sequence[float], xyzw: Sequence[float]
    ) -> None:
        *axis, w = xyzw
        cross = np.cross(np.eye(3), axis)
        rotation = np.eye(3) + 2 * w * cross + 2 * cross @ cross
        self._poses[model] = _Pose(time, np.array(position), rotation)

    def are_after(self, time: float) -> bool:
        """Whether every joint and pose has been reported since then."""
        models = (*self.models.values(), *self._door_models.values())
        times = (self._poses[name].time if name in self._poses else 0 for name in models)
        return min(self.time, *times, math.inf) > max(time, READY_AT)

    def door_angle(self, place: str) -> float:
        rotation = self._poses[self._door_models[place]].rotation
        return -self.doors[place].side * math.atan2(rotation[1, 0], rotation[0, 0])

    def truth(self) -> Scene:
        """A thing that has fallen over, or off the furniture, is at no place."""
        scene = replace(self.kitchen, objects=tuple(map(self._located, self.kitchen.objects)))
        for place in self.doors:
            scene = scene.with_door(place, closed=self.door_angle(place) < Door.OPEN / 2)
        return scene

    def _located(self, thing: SceneObject) -> SceneObject:
        pose = self._poses[self.models[thing.id]]
        box = Cuboid(vec3(pose.position), vec3(np.abs(pose.rotation) @ Cuboid.around(thing).size))
        tip = self.gantry.tip(ARM, self.joints)
        nearest_on_top = tip.clip((*box.low[:2], box.high[2]), box.high)
        place = self.kitchen.place_at(box.centre) if pose.rotation[2, 2] > _UPRIGHT else None
        if np.linalg.norm(tip - nearest_on_top) < _IN_HAND:
            place = GRIPPER
        return replace(thing, position=box.centre, size=box.size, place=place)
