"""The robot's running plan, and what its steps have done to the world."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from refdialog.posg.planner import Planner, nearest_surface
from refdialog.world.actions import Action, Verb
from refdialog.world.acts import Act, ActKind
from refdialog.world.scene import PARTNER, Scene, SceneObject


class Body:
    """The tracker keeps this record because the camera may see neither gripper nor doors.

    `scene` is what was perceived, corrected by what the robot has done since.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = self._perceived = scene
        self.held: SceneObject | None = None
        self.halted = False  # told to stop, and yet to report how its last step ended
        self._steps: deque[Action] = deque()
        self._orders: list[Action] = []
        self._doors: dict[str, bool] = {}
        self._put_down: dict[str, SceneObject] = {}
        self._wanted: dict[str, SceneObject] = {}  # they may be out of sight once lifted
        self._origins: dict[str, str | None] = {}

    @property
    def acting(self) -> bool:
        return bool(self._steps)

    @property
    def steps(self) -> list[Action]:
        return list(self._steps)

    @property
    def next_step(self) -> Action | None:
        return self._steps[0] if self._steps else None

    @property
    def handled(self) -> tuple[SceneObject, ...]:
        """Objects that the robot has moved, or is lifting, and that perception lags behind."""
        to_lift = {step.target for step in self._steps if step.verb is Verb.PICKUP}
        lifting = [t for t in self._wanted.values() if t.id in to_lift and not self.knows_of(t.id)]
        things = (*lifting, *self._put_down.values(), self.held)
        return tuple({thing.id: thing for thing in things if thing}.values())

    @property
    def held_id(self) -> str | None:
        return self.held.id if self.held else None

    def knows_of(self, object_id: str) -> bool:
        """Whether perception has this object, or the robot itself has put it down."""
        return object_id in self._perceived.by_id or object_id in self._put_down

    def take_orders(self) -> list[Action]:
        orders, self._orders = self._orders, []
        return orders

    def observe(self, scene: Scene) -> None:
        """Our record of a door or an object stands until perception reports a change to it."""
        changed = {place.id for place in set(scene.places) ^ set(self._perceived.places)}
        self._doors = {name: shut for name, shut in self._doors.items() if name not in changed}
        self._put_down = {
            name: thing
            for name, thing in self._put_down.items()
            if scene.by_id.get(name) == self._perceived.by_id.get(name)
        }
        self._perceived = scene
        self._refresh()

    def start(self, request: Act, referents: Sequence[str], wrong_pick: str | None) -> None:
        plan = Planner(self.scene)
        if referents:
            self._wanted = {name: self.scene.object(name) for name in referents}
            self._plan_handling(plan, request, wrong_pick)
        elif request.kind is ActKind.GOTO:
            plan.go(request.place)
        else:
            plan.work_door(Verb(request.kind.value), request.place)
        self._steps.extend(plan.steps)
        self._orders += plan.steps

    def forget_ids(self) -> None:
        """Perception has started again, and may give our objects' ids to other things."""
        self._put_down, self._origins = {}, {}
        self._wanted = {name: _set_apart(thing) for name, thing in self._wanted.items()}
        self.held = self.held and _set_apart(self.held)

    def order_stop(self) -> None:
        self.halted = self.acting
        self._orders = [Action(Verb.STOP)]

    def halt(self) -> None:
        if self.acting and not self.halted:
            self.order_stop()

    def abandon(self) -> None:
        self._steps.clear()
        self.halted = False
        self._refresh()

    def step_done(self) -> None:
        step = self._steps.popleft()
        target = str(step.target)
        if step.verb in (Verb.OPEN, Verb.CLOSE):
            self._doors[target] = step.verb is Verb.CLOSE
        elif step.verb is Verb.PICKUP:
            self.held = _moved(self._wanted[target], None)
            self._origins.setdefault(target, self._wanted[target].place)
            self._put_down.pop(target, None)
        elif step.verb is Verb.PUTDOWN and self.held:
            seen = self._perceived.by_id.get(self.held.id)
            if seen is None or seen.place != step.place:
                self._put_down[self.held.id] = _moved(self.held, step.place)
            self.held = None
        self.halted &= self.acting
        self._refresh()

    def _plan_handling(self, plan: Planner, request: Act, wrong_pick: str | None) -> None:
        held, here = self.held, nearest_surface(self.scene)
        for thing in sorted(self._wanted.values(), key=lambda t: t.id != self.held_id):
            if held is None or held.id != thing.id:
                if held:
                    plan.put_down(held.id, (held.id == wrong_pick and self._origin(held)) or here)
                plan.pick_up(thing.id, thing.place)
            held = None if request.kind in (ActKind.PUTDOWN, ActKind.PUT_BACK) else thing
            if request.kind is ActKind.PUTDOWN:
                place = here if request.place == PARTNER else request.place
                plan.put_down(thing.id, place, request.position)
            elif request.kind is ActKind.PUT_BACK:
                plan.put_down(thing.id, self._origin(thing) or here)
        if request.kind is ActKind.FETCH:
            plan.go(PARTNER)

    def _origin(self, thing: SceneObject) -> str | None:
        return self._origins.get(thing.id, thing.place)

    def _refresh(self) -> None:
        self.scene = self._perceived.with_objects(self.handled)
        for place, closed in self._doors.items():
            self.scene = self.scene.with_door(place, closed)


def _set_apart(thing: SceneObject) -> SceneObject:
    return replace(thing, id=f"{thing.id}'")


def _moved(thing: SceneObject, place: str | None) -> SceneObject:
    return SceneObject(thing.id, thing.kind, thing.color, size=thing.size, place=place)
