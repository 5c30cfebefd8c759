"""The physical state: what was perceived, corrected by what the robot has done and been told."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from refdialog.semantics.words import tokenize
from refdialog.world.scene import Scene, SceneObject, checked


class Surroundings:
    """The tracker keeps this record because the camera may see neither gripper nor doors."""

    def __init__(self, scene: Scene) -> None:
        self.scene = self._perceived = scene
        self.held: SceneObject | None = None
        self.overrides: tuple[SceneObject, ...] = ()  # where `scene` differs from perception
        self.seen_into: set[str] = set()  # the places that have stood open
        self._doors: dict[str, bool] = {}
        self._relocated: dict[str, SceneObject] = {}
        self._sought: Sequence[SceneObject] = ()
        self._kinds: Mapping[str, str] = {}
        self._refresh()

    @property
    def held_id(self) -> str | None:
        return self.held.id if self.held else None

    def nouns(self) -> set[str]:
        """Every word in the kinds of the objects and the names of the places."""
        kinds = {thing.kind for thing in self.scene.objects if thing.kind}
        return set(tokenize(" ".join([*kinds, *(place.id for place in self.scene.places)])))

    def knows_of(self, object_id: str) -> bool:
        """Whether perception has this object, or the robot itself has put it down."""
        return object_id in self._perceived.by_id or object_id in self._relocated

    def observe(self, scene: Scene) -> None:
        """Our record of a door or an object stands until perception reports a change to it."""
        changed = {place.id for place in set(scene.places) ^ set(self._perceived.places)}
        self._doors = {name: shut for name, shut in self._doors.items() if name not in changed}
        self._relocated = {
            name: thing
            for name, thing in self._relocated.items()
            if scene.by_id.get(name) == self._perceived.by_id.get(name)
        }
        self._perceived = scene
        self._refresh()

    def keep_in_mind(self, things: Sequence[SceneObject]) -> None:
        """Objects about to be lifted, which the camera may lose before the step reports."""
        self._sought = things
        self._refresh()

    def set_door(self, place: str, closed: bool) -> None:
        self._doors[place] = closed
        self._refresh()

    def set_kinds(self, kinds: Mapping[str, str]) -> bool:
        """Whether that changes anything."""
        if changed := kinds != self._kinds:
            self._kinds = kinds
            self._refresh()
        return changed

    def take(self, thing: SceneObject) -> None:
        self.held = _moved(thing, None)
        self._relocated.pop(thing.id, None)
        self._refresh()

    def put(self, thing: SceneObject, place: str | None) -> None:
        seen = self._perceived.by_id.get(thing.id)
        self._relocated.pop(thing.id, None)
        if seen is None or seen.place != place:
            self._relocated[thing.id] = _moved(thing, place)
        if thing.id == self.held_id:
            self.held = None
        self._refresh()

    def let_go(self) -> None:
        """The object is no longer held, and only perception can say where it is."""
        self.held = None
        self._refresh()

    def forget_ids(self) -> None:
        """Perception has started again, and may give our objects' ids to other things."""
        self._relocated, self._kinds = {}, {}
        self.held = self.held and set_apart(self.held)

    def _refresh(self) -> None:
        lost = (thing for thing in self._sought if not self.knows_of(thing.id))
        ours = {t.id: t for t in (*lost, *self._relocated.values(), self.held) if t}
        for name, kind in self._kinds.items():
            if thing := ours.get(name) or self._perceived.by_id.get(name):
                ours[name] = replace(thing, kind=kind)
        self.overrides = tuple(ours.values())
        self.scene = self._perceived.with_objects(self.overrides)
        for place, closed in self._doors.items():
            self.scene = self.scene.with_door(place, closed)
        self.seen_into |= {place.id for place in self.scene.places if not place.closed}


def in_order(scene: Scene) -> Scene:
    """Sums round differently in another order, which could tip a tie."""
    return replace(scene, objects=tuple(sorted(checked(scene).objects, key=lambda thing: thing.id)))


def set_apart(thing: SceneObject) -> SceneObject:
    return replace(thing, id=f"{thing.id}'")


def _moved(thing: SceneObject, place: str | None) -> SceneObject:
    return replace(thing, position=None, box=None, place=place, visible=True)
