"""The five verbs, as movements of the gantry's joints.

Each skill is a generator that yields whenever it must wait for the simulation. It trusts no
command: a step succeeds only if the poses afterwards show its effect.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Protocol

import numpy as np

from refdialog.perception.view import Floats
from refdialog.sim.furniture import Door, fixtures
from refdialog.sim.gazebo.gantry import ARM, BOOM_BOXES, HOOK, LIFT, RAIL, SPEED, Boom
from refdialog.sim.gazebo.paths import find_path
from refdialog.sim.gazebo.readings import Readings
from refdialog.sim.shapes import solids_of
from refdialog.sim.skills import (
    GRIPPER,
    EmptyGripperError,
    Progress,
    SkillError,
    find_place,
    free_spots,
    thing_in_hand,
    thing_to_lift,
)
from refdialog.sim.solids import Cuboid, Vessel
from refdialog.world.actions import Action, Verb
from refdialog.world.scene import PARTNER, SceneObject

_ARRIVED = 0.002  # metres
_HOVER = np.array([0, 0, 0.03])
_HOOKED = np.array([0, 0, -0.025])
_ARC_STEP, _ARC_SLACK = 0.05, 0.015
_DOOR_TOLERANCE = 0.15  # radians
_DOOR_SLICES = 8
_PATIENCE = 5.0  # seconds of simulation, for any command to take effect
_REPEAT = 0.25  # a command may be lost while the bridge is still connecting
_TRIES = 3
_SPOTS_TRIED = 12
_OFF_CENTRE = 0.7  # how far a lid may be gripped from its middle, as a share of the way to its edge

_Waiting = Iterator[None]


class Drives(Protocol):
    def move(self, commands: Mapping[str, float]) -> None: ...
    def grip(self, model: str) -> None: ...
    def release(self) -> None: ...


class GantrySkills:
    def __init__(self, readings: Readings, drives: Drives) -> None:
        self._readings, self._drives, self._gantry = readings, drives, readings.gantry
        self._fixtures = [*self._gantry.camera_mount, *(b for b, _ in fixtures(readings.kitchen))]

    def steps(self, step: Action) -> Iterator[Progress]:
        yield from _during(self._settle(), Progress(0))
        try:
            yield from self._carry_out(step)
        except SkillError:
            with suppress(SkillError):  # a boom left out would block the camera
                yield from _during(self._withdraw(step), Progress(0.8))
            raise
        yield (achieved := Progress(0.8, achieved=True))  # even if there is no way back
        try:
            yield from _during(self._withdraw(step), achieved)
        except SkillError:
            if not self._has_dropped(step):
                raise
        if self._has_dropped(step):
            yield Progress(1, achieved=False)
            raise SkillError("the object was dropped")

    def halt(self) -> Iterator[Progress]:
        if joints := self._readings.joints:
            reaches = {boom.name: joints[boom.joints[0]] for boom in (ARM, HOOK)}
            self._drives.move({RAIL: joints[RAIL], LIFT: joints[LIFT]} | reaches)
            yield from _during(self._settle(), Progress(1))

    def _carry_out(self, step: Action) -> Iterator[Progress]:
        if step.verb is Verb.GOTO:
            yield from self._go_to(step.target)
        elif step.verb in (Verb.OPEN, Verb.CLOSE):
            yield from self._swing(step.target, Door.OPEN if step.verb is Verb.OPEN else 0)
        elif step.verb is Verb.PICKUP:
            yield from self._pick_up(step)
        elif step.verb is Verb.PUTDOWN:
            yield from self._put_down(step)

    def _go_to(self, name: str | None) -> Iterator[Progress]:
        goal = self._gantry.handover
        if name != PARTNER:
            goal = self._gantry.before(Cuboid.around(find_place(self._readings.truth(), name)))
        yield from _during(self._stow(), Progress(0.1))
        yield from _during(self._travel(ARM, goal), Progress(0.3))
        yield from _during(self._settle(), Progress(1))

    def _swing(self, name: str | None, wanted: float) -> Iterator[Progress]:
        """Drops the hook into the handle, and draws it along the door's arc."""
        place = find_place(self._readings.truth(), name).id
        if (door := self._readings.doors.get(place)) is None:
            raise SkillError(f"{place} has no door")
        if abs((angle := self._readings.door_angle(place)) - wanted) < _DOOR_TOLERANCE:
            return
        count = int(abs(wanted - angle) * door.room.size[1] / _ARC_STEP) + 2
        arc = [door.point(door.eye, a) + _HOOKED for a in np.linspace(angle, wanted, count)]
        above = 2 * _HOVER
        yield from _during(self._stow(), Progress(0.1))
        yield from _during(self._travel(HOOK, arc[0] + above), Progress(0.2))
        yield from _during(self._follow(HOOK, arc[:1]), Progress(0.3))
        yield from _during(self._follow(HOOK, arc, _ARC_SLACK), Progress(0.4))
        yield from _during(self._follow(HOOK, [arc[-1], arc[-1] + above]), Progress(0.7, firm=True))
        yield from _during(self._settle(), Progress(0.7, firm=True))
        if abs(self._readings.door_angle(place) - wanted) > _DOOR_TOLERANCE:
            raise SkillError(f"the door of {place} is stuck")

    def _pick_up(self, step: Action) -> Iterator[Progress]:
        thing = thing_to_lift(self._readings.truth(), step.position)
        self._expect_open(thing.place)
        model = self._readings.models[thing.id]
        yield from _during(self._stow(HOOK), Progress(0.1))
        path = self._path_to_any(_grip_points(thing), "other things are in the way")
        yield from _during(self._follow(ARM, path), Progress(0.2))
        attempts = self._try_until_held(True, path[-1] - _HOVER, lambda: self._drives.grip(model))
        yield from _during(attempts, Progress(0.5, firm=True))
        if not self._is_holding():
            raise SkillError("the object did not come up with the gripper")

    def _put_down(self, step: Action) -> Iterator[Progress]:
        yield from _during(self._stow(HOOK), Progress(0.1))
        truth = self._readings.truth()
        thing, place = thing_in_hand(truth), find_place(truth, step.place)
        self._expect_open(place.id)
        offset = self._tip(ARM) - Cuboid.around(thing).centre
        spots = free_spots(truth, place, step.position)
        # Neighbouring spots are mostly blocked by the same thing, so each try is farther afield.
        ranks = np.unique(np.geomspace(1, len(spots), _SPOTS_TRIED).astype(int)) - 1
        tips = (spots[rank] + offset for rank in ranks)
        path = self._path_to_any(tips, f"no free spot on {place.id} can be reached")
        yield from _during(self._follow(ARM, path), Progress(0.2))
        attempts = self._try_until_held(False, path[-1] - _HOVER, self._drives.release)
        yield from _during(attempts, Progress(0.5, firm=True))
        if self._is_holding():
            raise SkillError("the gripper did not let go")
        if self._readings.truth().object(thing.id).place is None:
            raise EmptyGripperError(f"the object is not standing on {place.id}")

    def _try_until_held(self, held: bool, at: Floats, command: Callable[[], None]) -> _Waiting:
        """Lowers the gripper, works it, raises it, and looks whether the object came too."""
        answer = "attached" if held else "detached"
        for _ in range(_TRIES):
            yield from self._follow(ARM, [at])
            self._readings.grip_state = ""
            yield from self._insist(command, lambda: self._readings.grip_state == answer)
            yield from self._follow(ARM, [at + _HOVER])
            yield from self._settle()
            if self._is_holding() == held:
                return

    def _withdraw(self, step: Action) -> _Waiting:
        try:
            yield from self._stow()
        except SkillError:
            if step.verb not in (Verb.PICKUP, Verb.PUTDOWN):
                raise
            # A thing that has tipped up against the gripper looks held, and in the way.
            yield from self._follow(ARM, [self._tip(ARM) + _HOVER])
            yield from self._settle()
            yield from self._stow()

    def _has_dropped(self, step: Action) -> bool:
        return step.verb is Verb.PICKUP and not self._is_holding()

    def _stow(self, *booms: Boom) -> _Waiting:
        for boom in booms or (ARM, HOOK):
            if (tip := self._tip(boom))[0] > self._gantry.home[0] + 2 * _ARRIVED:
                if boom is HOOK:  # it may have been stopped in a handle
                    yield from self._follow(HOOK, [tip := tip + 2 * _HOVER])
                low, high = self._gantry.workspace.low, self._gantry.workspace.high
                yield from self._travel(boom, tip.clip(low, (low[0], *high[1:])))
                yield from self._settle()

    def _travel(self, boom: Boom, goal: Floats) -> _Waiting:
        if (path := self._path(boom, goal)) is None:
            raise SkillError("there is no clear path")
        yield from self._follow(boom, path)

    def _path_to_any(self, tips: Iterable[Floats], otherwise: str) -> list[Floats]:
        """For the gripper, to just above the first of these that it can reach."""
        for tip in tips:
            if path := self._path(ARM, tip + _HOVER):
                return path
        raise SkillError(otherwise)

    def _path(self, boom: Boom, goal: Floats) -> list[Floats] | None:
        truth, tip = self._readings.truth(), self._tip(boom)
        moving, obstacles = list(BOOM_BOXES), list(self._fixtures)
        for thing in truth.objects:
            if thing.place != GRIPPER:
                obstacles.append(Cuboid.around(thing))
            elif boom is ARM:
                moving.append(Cuboid.around(thing).moved(-tip))
        for place, door in self._readings.doors.items():
            angle = self._readings.door_angle(place)
            obstacles += [door.box(part, angle) for part in (*_slices(door.panel), *door.handle)]
        return find_path(tip, goal, moving, obstacles, self._gantry.workspace)

    def _follow(self, boom: Boom, path: Iterable[Floats], slack: float = _ARRIVED) -> _Waiting:
        for point in path:

            def arrived(point: Floats = point) -> bool:
                return bool(np.abs(self._tip(boom) - point).max() < slack)

            def command(point: Floats = point) -> None:
                self._drives.move(self._gantry.commands(boom, point))

            yield from self._insist(command, arrived, np.abs(self._tip(boom) - point).max() / SPEED)
            if not arrived():
                yield from (None for _ in self.halt())
                raise SkillError("the arm is blocked")

    def _insist(
        self, command: Callable[[], None], done: Callable[[], bool], duration: float = 0.0
    ) -> _Waiting:
        """Repeats a command until it has worked. Time counts only while this process is running."""
        waited, next_at, last = 0.0, 0.0, self._readings.time
        while waited < duration + _PATIENCE:
            if waited >= next_at:
                command()
                next_at = waited + _REPEAT
            if done():
                return
            yield None
            waited, last = waited + min(self._readings.time - last, _REPEAT), self._readings.time

    def _settle(self) -> _Waiting:
        now = self._readings.time
        while not self._readings.are_after(now):
            yield None

    def _tip(self, boom: Boom) -> Floats:
        return self._gantry.tip(boom, self._readings.joints)

    def _is_holding(self) -> bool:
        return any(thing.place == GRIPPER for thing in self._readings.truth().objects)

    def _expect_open(self, place: str | None) -> None:
        if place and self._readings.truth().place(place).closed:
            raise SkillError(f"{place} is closed")


def _during(waiting: _Waiting, progress: Progress) -> Iterator[Progress]:
    return (progress for _ in waiting)


def _grip_points(thing: SceneObject) -> Iterator[Floats]:
    """On top, best first. Those to the sides are for when something tall stands in front."""
    box = Cuboid.around(thing)
    body = solids_of(thing.kind, box)[0]
    # An open vessel can be held only by its rim.
    radius = body.profile[-1][0] if isinstance(body, Vessel) else 0
    for side in (0, -0.7, 0.7, -1, 1):
        offset = (-radius * np.sqrt(1 - side**2), side * (radius or _OFF_CENTRE))
        x, y = body.centre[:2] + np.multiply(offset, body.size[:2]) / 2
        yield np.array([x, y, box.high[2] + 0.003])


def _slices(panel: Cuboid) -> list[Cuboid]:
    """A door that is ajar is slanted, and one box around it would be mostly air."""
    (x0, y0, z0), (x1, y1, z1) = panel.low, panel.high
    edges = np.linspace(y0, y1, _DOOR_SLICES + 1)
    return [Cuboid.between((x0, a, z0), (x1, b, z1)) for a, b in pairwise(edges)]
