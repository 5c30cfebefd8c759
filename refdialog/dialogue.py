"""The listener, the tracker and the speaker in one process, wired as the nodes are."""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from refdialog.listener.listener import Listener
from refdialog.posg.partner.mind import Partner
from refdialog.posg.surroundings import in_order
from refdialog.posg.tracker import BeliefTracker
from refdialog.speaker.speaker import Speaker
from refdialog.world.actions import Action
from refdialog.world.acts import NBest, transcripts
from refdialog.world.errors import RefdialogError
from refdialog.world.exchange import Belief, Commitment, Interpretation, Turn
from refdialog.world.profile import ProfileFile
from refdialog.world.scene import Scene
from refdialog.world.tasks import load_tasks


class Dialogue:
    """One conversation. `max_error` is the acceptable rate of wrong objects.

    `profile` names a file in which the partner's names and colour words are kept between runs.
    `verbs` are those that the robot can do; it asks the partner for the rest.
    `on_commit` is told each move that the robot makes, with the belief behind it.
    """

    def __init__(
        self,
        scene: Scene,
        tasks: str | Path | Mapping[str, Any] | None = None,
        max_error: float = 0.02,
        profile: str | Path | None = None,
        *,
        verbs: Iterable[str] | None = None,
        device: str = "auto",
        listener: Listener | None = None,
        speaker: Speaker | None = None,
        partner_model: type[Partner] = Partner,
        on_commit: Callable[[Commitment], None] | None = None,
    ) -> None:
        self._scene = in_order(scene)
        known_tasks = load_tasks(tasks) if tasks else ()
        self._file = None if profile is None else ProfileFile(profile)
        partner = partner_model(known_tasks, self._file.profile if self._file else None)
        self._tracker = BeliefTracker(
            self._scene, partner, max_error, verbs, on_commit, stops_are_reported=False
        )
        self._listener = listener or Listener(device)
        self._speaker = speaker or Speaker(device=device)
        self._events = count(1)
        self._prepare()

    @property
    def tasks(self) -> list[str]:
        """The partner's likeliest task stack, top last."""
        return list(self._tracker.partner.mind.tasks.likeliest)

    @property
    def state(self) -> Belief:
        """All that the tracker now believes."""
        return self._tracker.belief()

    def hear(self, utterance: str | NBest, now: float | None = None) -> Turn:
        heard, said_at = transcripts(utterance), next(self._events)
        _check_time(now)
        context = self._tracker.context()
        readings = self._listener.interpret(utterance, self._scene, context)
        if now is not None:
            self._tracker.tick(now, may_remind=False)
        self._tracker.ears.now = now
        self._tracker.overhear(heard, said_at)
        self._tracker.hear(Interpretation(context.stamp, tuple(readings), said_at))
        return self._respond(now)

    def finish(self, success: bool = True, step: int | Action | None = None) -> Turn:
        """The plan has ended. If it failed or was stopped, `step` is the first step not done."""
        steps = self._tracker.body.steps
        if isinstance(step, Action) and step in steps:
            step = steps.index(step)
        if steps and step is not None and step not in range(len(steps)):
            raise RefdialogError(
                f"step must be one of the plan's {len(steps)} actions, or its index from 0, "
                f"not {step!r}."
            )
        done = len(steps) if success else step if isinstance(step, int) else 0
        for _ in steps[:done]:
            self._tracker.step_done()
        if done < len(steps):
            self._tracker.step_failed()
        self._prepare()
        return self._respond()

    def observe(self, scene: Scene) -> Turn:
        self._scene = in_order(scene)
        self._tracker.observe(self._scene, next(self._events))
        self._prepare()
        return self._respond()

    def tick(self, now: float) -> Turn:
        _check_time(now)
        return self._respond(now)

    def _prepare(self) -> None:
        scene = self._scene.with_objects(self._tracker.world.overrides)
        self._listener.prepare(scene)
        self._speaker.prepare(scene)

    def _respond(self, now: float | None = None) -> Turn:
        tracker = self._tracker
        tracker.ears.now = now
        while True:
            if tracker.unread:
                tracker.hear(self._listener.reground(self._scene, tracker.context()))
            proposal = self._speaker.propose(tracker.belief(), self._scene)
            if proposal is None or not tracker.commit(proposal):
                break
        if now is not None:
            tracker.tick(now)
        if self._file:
            self._file.keep(tracker.partner.profile)
        return tracker.take_turn()


def _check_time(now: float | None) -> None:
    if now is not None and not (isinstance(now, int | float) and math.isfinite(now)):
        raise RefdialogError(f"now must be a finite number of seconds, not {now!r}.")
