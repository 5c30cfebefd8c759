"""What the skills of both simulated robots share: the rules of a kitchen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from refdialog.perception.view import Floats, View
from refdialog.sim.furniture import Door
from refdialog.sim.solids import Cuboid
from refdialog.world.actions import Action
from refdialog.world.scene import Place, Scene, SceneObject, Vec3, vec3

GRIPPER = "gripper"  # the place of a thing that is held

_GRASP_TOLERANCE = 0.08  # metres
_CLEARANCE = 0.02
_OVERHANG = 0.03
_SPOT_SPACING = 0.01
_MOST_SPOTS_A_SIDE = 200
_DETOUR_TO_STAY_IN_VIEW = 0.3


class SkillError(Exception):
    """A step that could not be done. The message says why."""


class EmptyGripperError(SkillError):
    """A putdown that has failed with nothing left to put down."""


@dataclass(frozen=True)
class Progress:
    share: float
    achieved: bool = False  # the step has had its effect, and the robot is only moving clear
    firm: bool = False  # it is in a short movement that must not be left half done


class Skills(Protocol):
    """Each method returns an iterator, to be advanced every few hundredths of a second."""

    def steps(self, step: Action) -> Iterator[Progress]:
        """Carries the step out, or raises `SkillError`."""

    def halt(self) -> Iterator[Progress]:
        """Brings the robot to rest in the middle of a step."""


def find_place(truth: Scene, name: str | None) -> Place:
    for place in truth.places:
        if place.id == name:
            return place
    raise SkillError(f"there is no place {name!r}")


def thing_to_lift(truth: Scene, position: Vec3 | None) -> SceneObject:
    """A pickup goes by position, as an arm would: perception's ids mean nothing here."""
    if any(thing.place == GRIPPER for thing in truth.objects):
        raise SkillError("the gripper is full")
    if position is None:
        raise SkillError("the object's position is unknown")
    distances = {t: math.dist(Cuboid.around(t).centre, position) for t in truth.objects}
    if min(distances.values(), default=math.inf) > _GRASP_TOLERANCE:
        raise SkillError("nothing is at that position")
    return min(distances, key=distances.__getitem__)


def thing_in_hand(truth: Scene) -> SceneObject:
    for thing in truth.objects:
        if thing.place == GRIPPER:
            return thing
    raise EmptyGripperError("the gripper is empty")


def free_spots(truth: Scene, place: Place, near: Vec3 | None) -> list[Vec3]:
    """Centres for the thing in hand, best first: near the mark, and leaving everything in view."""
    size, room = Cuboid.around(thing_in_hand(truth)).size, Cuboid.around(place)
    slack = np.subtract(room.size, size) / 2
    counts = np.clip(2 * slack / _SPOT_SPACING, 1, _MOST_SPOTS_A_SIDE).astype(int)
    x, y = (np.linspace(-1, 1, counts[k] + 2)[1:-1] * max(slack[k], 0) for k in (0, 1))
    spots = room.centre + np.stack(np.meshgrid(x, y, -slack[2]), axis=-1).reshape(-1, 3)
    others = [Cuboid.around(thing) for thing in truth.objects if thing.place != GRIPPER]
    for other in others:
        reach = np.add(size, other.size) / 2 + _CLEARANCE
        spots = spots[(np.abs(spots - other.centre) > reach).any(axis=1)]
    if slack[:2].min() < -_OVERHANG or not len(spots):
        raise SkillError(f"{place.id} has no room")
    view = View.of(truth.camera, np.eye(3))
    middles, spans = _in_view(view, spots, size)
    hides = np.zeros(len(spots), bool)
    for middle, span in (_in_view(view, np.array(o.centre), o.size) for o in others):
        hides |= (np.abs(middles - middle) < (spans + span) / 2).all(axis=1)
    near = near or room.centre  # which is also a goal's pose when the partner has named no spot
    if place.closed is not None and np.allclose(near, room.centre):  # fill a cupboard from the back
        near = vec3(np.add(room.centre, slack * (1, Door.of(place, truth).side, 0)))
    costs = np.linalg.norm(spots - near, axis=1) + _DETOUR_TO_STAY_IN_VIEW * hides
    return [vec3(spot) for spot in spots[costs.argsort(kind="stable")]]


def _in_view(view: View, centres: Floats, size: Vec3) -> tuple[Floats, Floats]:
    """Roughly where boxes are in the image, and how wide and high."""
    middles, depths = view.project(centres)
    return middles, (size @ np.abs(view.pose.rotation))[:2] / np.abs(depths)[..., None].clip(0.1)
