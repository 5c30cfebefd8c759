"""The steps that a request needs."""

import math

from refdialog.world.actions import Action, Verb
from refdialog.world.scene import Scene, Vec3


def nearest_surface(scene: Scene) -> str | None:
    """Where "here" is: the doorless place nearest to the partner."""
    partner = scene.partner_position
    surfaces = [
        (math.dist(place.position, partner) if place.position else math.inf, place.id)
        for place in scene.places
        if place.closed is None
    ]
    return min(surfaces)[1] if surfaces else None


class Planner:
    """Gathers steps, and repeats no trip and no opening of a door."""

    def __init__(self, scene: Scene) -> None:
        self.steps: list[Action] = []
        self._closed = set(scene.closed_places)
        self._at: str | None = None

    def go(self, place: str | None) -> None:
        if place is not None and place != self._at:
            self.steps.append(Action(Verb.GOTO, place))
            self._at = place

    def work_door(self, verb: Verb, place: str | None) -> None:
        self.go(place)
        self.steps.append(Action(verb, place))

    def pick_up(self, object_id: str, place: str | None) -> None:
        self.reach(place)
        self.steps.append(Action(Verb.PICKUP, object_id))

    def put_down(self, object_id: str, place: str | None, near: Vec3 | None = None) -> None:
        self.reach(place)
        self.steps.append(Action(Verb.PUTDOWN, object_id, place, near))

    def reach(self, place: str | None) -> None:
        self.go(place)
        if place in self._closed:
            self.work_door(Verb.OPEN, place)
            self._closed.remove(place)
