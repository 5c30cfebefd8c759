"""The robot's running plan, and what its steps have done to the world."""

from collections import deque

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
        self._wanted: SceneObject | None = None  # it may be out of sight once it is lifted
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
        lifting = self._wanted if self.acting else None
        if lifting and lifting.id in self._perceived.by_id:
            lifting = None
        things = (lifting, *self._put_down.values(), self.held)
        return tuple({thing.id: thing for thing in things if thing}.values())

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

    def start(self, request: Act, referent: str | None, wrong_pick: str | None) -> None:
        plan = Planner(self.scene)
        if referent is not None:
            self._plan_handling(plan, request, self.scene.object(referent), wrong_pick)
        elif request.kind is ActKind.GOTO:
            plan.go(request.place)
        else:
            plan.work_door(Verb(request.kind.value), request.place)
        self._steps.extend(plan.steps)
        self._orders += plan.steps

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
        elif step.verb is Verb.PICKUP and self._wanted:
            self.held = _moved(self._wanted, None)
            self._origins = {target: self._wanted.place}
            self._put_down.pop(target, None)
        elif step.verb is Verb.PUTDOWN and self.held:
            seen = self._perceived.by_id.get(target)
            if seen is None or seen.place != step.place:
                self._put_down[target] = _moved(self.held, step.place)
            self.held = None
        self.halted &= self.acting
        self._refresh()

    def _plan_handling(
        self, plan: Planner, request: Act, thing: SceneObject, wrong_pick: str | None
    ) -> None:
        held, here = self.held, nearest_surface(self.scene)
        if held is None or held.id != thing.id:
            if held:
                plan.put_down(held.id, (held.id == wrong_pick and self._origin(held)) or here)
            plan.pick_up(thing.id, thing.place)
            self._wanted = thing
        if request.kind is ActKind.FETCH:
            plan.go(PARTNER)
        elif request.kind is ActKind.PUTDOWN:
            plan.put_down(thing.id, here if request.place == PARTNER else request.place)
        elif request.kind is ActKind.PUT_BACK:
            plan.put_down(thing.id, self._origin(thing) or here)

    def _origin(self, thing: SceneObject) -> str | None:
        return self._origins.get(thing.id, thing.place)

    def _refresh(self) -> None:
        self.scene = self._perceived.with_objects(self.handled)
        for place, closed in self._doors.items():
            self.scene = self.scene.with_door(place, closed)


def _moved(thing: SceneObject, place: str | None) -> SceneObject:
    return SceneObject(thing.id, thing.kind, thing.color, size=thing.size, place=place)
