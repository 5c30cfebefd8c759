"""The robot's running plan."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from refdialog.posg.planner import Planner, nearest_surface
from refdialog.posg.surroundings import Surroundings, set_apart
from refdialog.world.actions import Action, Verb
from refdialog.world.acts import HANDLING, LETTING_GO, Act, ActKind, Mention
from refdialog.world.scene import PARTNER, SceneObject

_MOST_ORIGINS = 500


@dataclass(frozen=True)
class _Job:
    request: Act
    referents: tuple[str, ...]  # those that are not yet where they should be
    mistake: str | None  # an object to put back first


class Body:
    def __init__(self, world: Surroundings, verbs: frozenset[Verb] = frozenset(Verb)) -> None:
        self.world = world
        self.verbs = verbs
        self.for_partner: tuple[Action, ...] = ()  # the steps that the robot cannot do
        self.halted = False  # told to stop, and yet to report how its last step ended
        self.halts = 0  # times told to, even at rest
        self.resumes_once_halted = False
        self.failed_step: Action | None = None
        self.may_have_lost_hold = False  # a putdown has failed, and nothing was handled since
        self.steps_done = 0
        self.origins: dict[str, str | None] = {}  # where each object that it has moved first was
        self._steps: deque[Action] = deque()
        self._orders: list[Action] = []
        self._job: _Job | None = None  # until it is done
        self._wanted: dict[str, SceneObject] = {}  # as they were when the plan was made
        self._taken_from: dict[str, str | None] = {}  # in the course of the last request

    @property
    def acting(self) -> bool:
        return bool(self._steps)

    @property
    def is_at_work(self) -> bool:
        return self.acting and not self.halted

    @property
    def steps(self) -> list[Action]:
        return list(self._steps)

    @property
    def next_step(self) -> Action | None:
        return self._steps[0] if self._steps else None

    @property
    def is_looking(self) -> bool:
        return self.acting and self._job is not None and self._job.request.kind is ActKind.LOOK

    @property
    def plan_is_outdated(self) -> bool:
        """Whether the next thing to pick up has turned up at another place."""
        name = next((step.target for step in self._steps if step.verb is Verb.PICKUP), None)
        now = self.world.scene.by_id.get(name or "")
        return now is not None and now.place not in (None, self._wanted[now.id].place)

    @property
    def unfinished(self) -> tuple[str, ...]:
        """The objects of the last request that are not yet where they should be."""
        return self._job.referents if self._job else ()

    @property
    def awaits_help(self) -> bool:
        return bool(self.for_partner) and self._job is not None

    def has_displaced(self, object_id: str) -> bool:
        thing = self.world.scene.by_id.get(object_id)
        if thing is None or object_id not in self._taken_from:
            return False
        return object_id == self.world.held_id or thing.place != self._taken_from[object_id]

    def minding_hand(self, mention: Mention) -> Mention:
        """The thing in hand has no place, but that is known: it fits only where it came from."""
        held = self.world.held_id
        if held is None or mention.place in (None, self._taken_from.get(held)):
            return mention
        return replace(mention, likelihoods={**mention.likelihoods, held: 0.0})

    def take_orders(self) -> list[Action]:
        orders, self._orders = self._orders, []
        return orders

    def start(
        self, request: Act, referents: Sequence[str] = (), mistake: str | None = None
    ) -> None:
        if mistake is None:
            same = {self.world.held_id, *referents}
            self._taken_from = {n: at for n, at in self._taken_from.items() if n in same}
        self._job = _Job(request, tuple(referents), mistake)
        self.resume()

    def resume(self) -> bool:
        """Plan afresh for what is left of the last request. False if nothing can be done."""
        job, scene = self._job, self.world.scene
        if job is None or self.acting or not set(job.referents) <= set(scene.by_id):
            return False
        plan = Planner(scene)
        if job.request.kind in HANDLING:
            self._plan_handling(plan, job)
        elif job.request.kind is ActKind.GOTO:
            plan.go(job.request.place)
        elif job.request.kind is ActKind.LOOK:
            plan.reach(job.request.place)
        else:
            plan.work_door(Verb(job.request.kind.value), job.request.place)
        self._share_out(plan.steps)
        return True

    def partner_has_helped(self) -> None:
        for step in self.for_partner:
            self.world.set_door(str(step.target), closed=step.verb is Verb.CLOSE)
        self.resume()

    def forget_job(self) -> None:
        self._job, self.for_partner = None, ()

    def forget_ids(self) -> None:
        self.origins, self._taken_from, self._job = {}, {}, None
        self._wanted = {name: set_apart(thing) for name, thing in self._wanted.items()}
        self.world.forget_ids()
        self._take_stock()

    def order_stop(self) -> None:
        self.halted, self.for_partner, self.resumes_once_halted = self.acting, (), False
        self.brake()
        self._orders = [Action(Verb.STOP)]

    def halt(self) -> None:
        if self.is_at_work:
            self.order_stop()
        else:
            self.for_partner, self.resumes_once_halted = (), False
            self.brake()

    def brake(self) -> None:
        """A controller that reports nothing may be at work when no plan is running."""
        self.halts += 1

    def abandon(self) -> None:
        self.failed_step = step = self.next_step
        self.may_have_lost_hold |= bool(step and step.verb is Verb.PUTDOWN and not self.halted)
        self._steps.clear()
        self._take_stock()

    def lose_hold(self) -> bool:
        """The gripper has turned out empty. True if what it held was only in the way."""
        held = self.world.held_id
        self.world.let_go()
        if self._job and self._job.mistake == held:  # it may well be in the partner's hand
            self._job = replace(self._job, mistake=None)
        return held is not None and held not in self.unfinished

    def step_done(self) -> None:
        step = self._steps.popleft()
        self.steps_done += 1
        self.take_effect(step)
        if not self.acting:
            self._job = None

    def take_effect(self, step: Action) -> None:
        target = str(step.target)
        self.may_have_lost_hold &= step.verb not in (Verb.PICKUP, Verb.PUTDOWN)
        if step.verb in (Verb.OPEN, Verb.CLOSE):
            self.world.set_door(target, step.verb is Verb.CLOSE)
        elif step.verb is Verb.PICKUP:
            thing = {**self.world.scene.by_id, **self._wanted}.get(target, SceneObject(target))
            self.world.take(thing)
            for record in (self.origins, self._taken_from):
                record.setdefault(target, thing.place)
            if len(self.origins) > _MOST_ORIGINS:
                del self.origins[next(iter(self.origins))]
        elif step.verb is Verb.PUTDOWN and self.world.held:
            self.world.put(self.world.held, step.place)
            if self._job:
                left = tuple(name for name in self._job.referents if name != target)
                self._job = replace(self._job, referents=left)
        self._take_stock()

    def _share_out(self, steps: Sequence[Action]) -> None:
        """The partner opens doors first, or does it all. A robot that cannot travel reaches."""
        unable = [s for s in steps if s.verb not in self.verbs and s.verb is not Verb.GOTO]
        self.for_partner = tuple(unable)
        if any(step.verb in (Verb.PICKUP, Verb.PUTDOWN) for step in unable):
            # A person has two hands, and is where they are.
            keeps = self._job is not None and self._job.request.kind not in LETTING_GO
            needless = (Verb.GOTO, Verb.PUTDOWN) if keeps else (Verb.GOTO,)
            self.for_partner = tuple(s for s in steps if s.verb not in needless) or tuple(unable)
            self._job = None
        elif not unable:
            self._steps.extend(step for step in steps if step.verb in self.verbs)
            self._orders += self._steps
            self._job = self._job if self.acting else None
        self._take_stock()

    def _plan_handling(self, plan: Planner, job: _Job) -> None:
        scene, held, request = self.world.scene, self.world.held_id, job.request
        here = nearest_surface(scene)
        if (mark := scene.by_id.get(request.beside or "")) and mark.place:
            request = replace(request, place=mark.place, position=mark.position)
        self._wanted = {}

        def take(name: str) -> None:
            nonlocal held
            if held != name:
                if held:
                    plan.put_down(held, here)
                self._wanted[name] = scene.by_id[name]
                plan.pick_up(name, scene.by_id[name].place)
            held = name

        if job.mistake and job.mistake not in job.referents and self.has_displaced(job.mistake):
            take(job.mistake)
            plan.put_down(job.mistake, self._taken_from[job.mistake] or here)
            held = None
        for name in sorted(job.referents, key=lambda name: name != held):
            take(name)
            if request.kind is ActKind.PUTDOWN:
                plan.put_down(
                    name, here if request.place == PARTNER else request.place, request.position
                )
            elif request.kind is ActKind.PUT_BACK:
                plan.put_down(name, self.origins.get(name, scene.by_id[name].place) or here)
            held = None if request.kind in LETTING_GO else held
        if request.kind is ActKind.FETCH and job.referents:
            plan.go(PARTNER)

    def _take_stock(self) -> None:
        self.halted &= self.acting
        self.resumes_once_halted &= self.halted
        to_lift = (str(step.target) for step in self._steps if step.verb is Verb.PICKUP)
        self.world.keep_in_mind([self._wanted[name] for name in to_lift])
