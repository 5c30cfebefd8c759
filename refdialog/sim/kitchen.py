"""The built-in kitchen: the true state of the world, a camera on it, and a robot's skills."""

import math
from dataclasses import replace

import numpy as np

from refdialog.perception.frame import Frame
from refdialog.sim.models import box_of
from refdialog.sim.renderer import render
from refdialog.world.actions import Action, Verb
from refdialog.world.scene import PARTNER, Place, Scene, SceneObject, Vec3, vec3

GRIPPER = "gripper"

_GRASP_TOLERANCE = 0.08  # metres
_CLEARANCE = 0.03
_SPOTS_A_SIDE = 25


class SkillError(Exception):
    """A step that could not be done. The message says why."""


class Kitchen:
    def __init__(self, truth: Scene) -> None:
        self._truth = truth
        self._frame = render(truth)
        self._rendered = truth
        self._held: SceneObject | None = None
        self._at: str | None = None

    def frame(self) -> Frame:
        if self._rendered != (truth := self._truth):
            self._frame, self._rendered = render(truth), truth
        return self._frame

    def whereabouts(self) -> dict[str, str | None]:
        """Each object's true place, for scoring."""
        places = {thing.id: thing.place for thing in self._truth.objects}
        return places | ({self._held.id: GRIPPER} if self._held else {})

    def perform(self, step: Action) -> None:
        """A pickup goes by `step.position`, as an arm would: perception's ids mean nothing here."""
        if step.verb == Verb.GOTO:
            self._at = PARTNER if step.target == PARTNER else self._place(step.target).id
        elif step.verb in (Verb.OPEN, Verb.CLOSE):
            place = self._place(step.target)
            if place.closed is None or self._at != place.id:
                raise SkillError(f"there is no door of {place.id} within reach")
            self._truth = self._truth.with_door(place.id, closed=step.verb == Verb.CLOSE)
        elif step.verb == Verb.PICKUP:
            self._pick_up(step.position)
        elif step.verb == Verb.PUTDOWN:
            self._put_down(self._place(step.place), step.position)

    def _pick_up(self, position: Vec3 | None) -> None:
        if self._held:
            raise SkillError("the gripper is full")
        if position is None:
            raise SkillError("the object's position is unknown")
        things = self._truth.objects
        thing = min(things, key=lambda t: math.dist(box_of(t)[0], position), default=None)
        if thing is None or math.dist(box_of(thing)[0], position) > _GRASP_TOLERANCE:
            raise SkillError("nothing is at that position")
        if thing.place:
            self._check_reach(self._place(thing.place))
        self._held = thing
        self._truth = replace(self._truth, objects=tuple(t for t in things if t is not thing))

    def _put_down(self, place: Place, near: Vec3 | None) -> None:
        if self._held is None:
            raise SkillError("the gripper is empty")
        self._check_reach(place)
        position = self._free_spot(place, box_of(self._held)[1], near)
        self._truth = self._truth.with_objects(
            [replace(self._held, position=position, place=place.id)]
        )
        self._held = None

    def _free_spot(self, place: Place, size: Vec3, near: Vec3 | None) -> Vec3:
        centre, room = map(np.array, box_of(place))
        slack = (room - size) / 2
        x, y = (np.linspace(-slack[axis], slack[axis], _SPOTS_A_SIDE) for axis in (0, 1))
        spots = centre + np.stack(np.meshgrid(x, y, -slack[2]), axis=-1).reshape(-1, 3)
        for other_centre, other_size in map(box_of, self._truth.objects):
            reach = np.add(size, other_size) / 2 + _CLEARANCE
            spots = spots[(np.abs(spots - other_centre) > reach).any(axis=1)]
        if slack[:2].min() < -_CLEARANCE or not len(spots):
            raise SkillError(f"{place.id} has no room")
        return vec3(spots[np.linalg.norm(spots - (near or centre), axis=1).argmin()])

    def _check_reach(self, place: Place) -> None:
        if self._at != place.id or place.closed:
            raise SkillError(f"{place.id} is closed or out of reach")

    def _place(self, place_id: str | None) -> Place:
        for place in self._truth.places:
            if place.id == place_id:
                return place
        raise SkillError(f"there is no place {place_id!r}")
