"""The joints and poses that Gazebo reports, and the true scene that follows from them."""

import math
from dataclasses import replace

import numpy as np

from refdialog.perception.view import Pose
from refdialog.sim.furniture import Door, doors
from refdialog.sim.gazebo.gantry import ARM, Gantry
from refdialog.sim.gazebo.robot_model import READY_AT
from refdialog.sim.gazebo.world import model_names
from refdialog.sim.skills import GRIPPER
from refdialog.sim.solids import Cuboid
from refdialog.world.scene import Scene, SceneObject, Vec3, vec3

_IN_HAND = 0.012  # metres between the gripper's tip and the top of what it holds
_UPRIGHT = math.cos(math.radians(20))


class Readings:
    """Times are in seconds of simulation."""

    def __init__(self, kitchen: Scene) -> None:
        self.kitchen, self.gantry, self.doors = kitchen, Gantry.serving(kitchen), doors(kitchen)
        self.models, self._door_models = model_names(kitchen)
        self.time = 0.0
        self.joints: dict[str, float] = {}
        self.grip_state = ""
        self._poses: dict[str, Pose] = {}
        self._reported_at = dict.fromkeys([*self.models.values(), *self._door_models.values()], 0.0)

    def note_pose(
        self, model: str, time: float, position: Vec3, xyzw: tuple[float, float, float, float]
    ) -> None:
        self._poses[model] = Pose.of_quaternion(np.array(position), xyzw)
        self._reported_at[model] = time

    def are_after(self, time: float) -> bool:
        """Whether every joint and pose has been reported since then."""
        return min([self.time, *self._reported_at.values()]) > max(time, READY_AT)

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
