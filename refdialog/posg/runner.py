"""Handing the plan to the robot's skills, each step once, and only while the scene is fresh."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from refdialog.posg.tracker import BeliefTracker
from refdialog.world.actions import Action, Verb

_TIME_TO_LOOK = 1.0  # seconds for perception to report what an opened place holds


@dataclass(frozen=True)
class Fault:
    cause: str  # for the log
    excuse: str = ""  # for the partner
    gripper_is_empty: bool = False


@dataclass(frozen=True)
class Report:
    """How some work ended."""

    steps_done: int = 1
    fault: Fault | None = None


BLIND = Fault("perception has seen no image lately", "My camera isn't working.")


class Skills(Protocol):
    def hindrance(self) -> Fault | None:
        """What would keep work from starting now."""

    def start(self, plan: Sequence[Action], now: float) -> None:
        """Begin on at least the first step."""

    def cancel(self, now: float) -> None: ...

    def take_report(self, now: float) -> Report | None:
        """Given once for each start."""


class Sight:
    """Whether the scene can be acted on. A map that no camera has ever added to does not age."""

    def __init__(self) -> None:
        self._seen_at: float | None = None
        self._revision = 0

    def note_scene(self, is_from_camera: bool) -> None:
        if is_from_camera and self._seen_at is None:
            self._seen_at = -math.inf  # a latched scene may be of any age

    def note_image(self, revision: int, now: float) -> None:
        self._seen_at, self._revision = now, revision

    def is_fresh(self, revision: int, now: float, timeout: float) -> bool:
        if self._seen_at is None or not timeout:
            return True
        return revision >= self._revision and now - self._seen_at <= timeout


class PlanRunner:
    def __init__(self, tracker: BeliefTracker) -> None:
        self._tracker, self._body = tracker, tracker.body
        self._halts = self._body.halts
        self._due_since: float | None = None
        self._looking_until: float | None = None
        self.is_idle = True  # the skills have nothing of ours to do

    def carry_on(self, skills: Skills, now: float, can_see: bool, patience: float) -> str | None:
        """Call after every event. A step waits `patience` seconds to start. Gives any failure."""
        if self._halts != self._body.halts:
            self._halts = self._body.halts
            skills.cancel(now)
        fault = None if self.is_idle else self._take(skills.take_report(now), now)
        if self._looking_until is not None and (self._body.halted or now >= self._looking_until):
            self._looking_until = None
            self._tracker.step_done()
        if fault is None and self.is_idle and self._looking_until is None:
            fault = self._start_if_able(skills, now, can_see, patience)
        if fault is None:
            return None
        self._due_since, halted = None, self._body.halted
        failure = f"'{self._body.next_step}' failed: {fault.cause}."
        self._tracker.step_failed(fault.excuse, fault.gripper_is_empty)
        return None if halted and not fault.excuse else failure

    def _take(self, report: Report | None, now: float) -> Fault | None:
        if report is None:
            return None
        self.is_idle = True
        for _ in range(0 if report.fault else report.steps_done):
            if self._body.is_looking and len(self._body.steps) == 1:
                self._looking_until = now + _TIME_TO_LOOK
            else:
                self._tracker.step_done()
        return report.fault

    def _start_if_able(
        self, skills: Skills, now: float, can_see: bool, patience: float
    ) -> Fault | None:
        if (step := self._body.next_step) is None:
            return None
        if self._body.halted:
            return Fault("it was stopped")
        if self._body.plan_is_outdated:
            return Fault("the object has moved")
        self._due_since = now if self._due_since is None else self._due_since
        world, name = self._tracker.world, step.target or ""
        target = world.scene.by_id.get(name)
        # A cupboard that has just been opened needs a frame or two to show where things are.
        is_unseen = step.verb is Verb.PICKUP and not (target and target.visible)
        fault = skills.hindrance() or (None if can_see else BLIND)
        if (fault or is_unseen) and now - self._due_since < patience:
            return None
        if fault is None and is_unseen and not world.knows_of(name):
            fault = Fault("the object has gone")
        if fault is None:
            self._due_since, self.is_idle = None, False
            skills.start(self._body.steps, now)
        return fault
