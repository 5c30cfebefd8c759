"""The built-in kitchen: the true state of the world, a camera on it, and instant skills."""

from dataclasses import replace

from refdialog.perception.frame import Frame
from refdialog.sim.light import Light
from refdialog.sim.renderer import render
from refdialog.sim.skills import (
    GRIPPER,
    SkillError,
    find_place,
    free_spots,
    thing_in_hand,
    thing_to_lift,
)
from refdialog.world.actions import Action, Verb
from refdialog.world.scene import PARTNER, Scene, SceneObject


class Kitchen:
    def __init__(self, truth: Scene, light: Light | None = None) -> None:
        self.truth = self._rendered = truth
        self._light = light or Light()
        self._frame = render(truth, self._light)
        self._at: str | None = None

    def frame(self) -> Frame:
        if self._rendered != (truth := self.truth):
            in_view = tuple(thing for thing in truth.objects if thing.place != GRIPPER)
            self._frame = render(replace(truth, objects=in_view), self._light)
            self._rendered = truth
        return self._frame

    def whereabouts(self) -> dict[str, str | None]:
        return {thing.id: thing.place for thing in self.truth.objects}

    def perform(self, step: Action) -> None:
        truth = self.truth
        if step.verb == Verb.GOTO:
            self._at = PARTNER if step.target == PARTNER else find_place(truth, step.target).id
        elif step.verb in (Verb.OPEN, Verb.CLOSE):
            place = find_place(truth, step.target)
            if place.closed is None or self._at != place.id:
                raise SkillError(f"there is no door of {place.id} within reach")
            self.truth = truth.with_door(place.id, closed=step.verb == Verb.CLOSE)
        elif step.verb == Verb.PICKUP:
            thing = thing_to_lift(truth, step.position)
            if thing.place:
                self._check_reach(thing.place)
            self._update(replace(thing, place=GRIPPER))
        elif step.verb == Verb.PUTDOWN:
            thing = thing_in_hand(truth)
            self._check_reach(step.place)
            spot = free_spots(truth, find_place(truth, step.place), step.position)[0]
            self._update(replace(thing, position=spot, place=step.place))

    def _update(self, thing: SceneObject) -> None:
        objects = self.truth.by_id | {thing.id: thing}
        self.truth = replace(self.truth, objects=tuple(objects.values()))

    def _check_reach(self, name: str | None) -> None:
        if find_place(self.truth, name).closed or self._at != name:
            raise SkillError(f"{name} is closed or out of reach")
