"""Perception, the dialogue and the built-in kitchen in one process, with no ROS."""

import time
from dataclasses import replace

from refdialog.dialogue import Dialogue
from refdialog.perception.perceiver import Perceiver
from refdialog.sim.kitchen import Kitchen
from refdialog.sim.partner import Options
from refdialog.sim.scenario import Scenario
from refdialog.sim.skills import SkillError
from refdialog.sim.transcript import Transcript
from refdialog.world.actions import Action, Verb
from refdialog.world.exchange import Question, Turn
from refdialog.world.scene import Scene, SceneObject

_GLANCES = 3  # frames after each step, since perception does not go by one alone


class LocalRobot:
    def __init__(self, scenario: Scenario, transcript: Transcript) -> None:
        self._transcript = transcript
        self._kitchen = Kitchen(scenario.kitchen, scenario.light)
        self._perceiver = Perceiver(Scene.load(scenario.map_file))
        self._dialogue = Dialogue(self._look(), scenario.tasks_file)
        self._question: Question | None = None
        self._plan: list[Action] = []
        self._done = 0

    def tell(self, text: str) -> bool:
        self.set_going(text)
        while self._plan:
            self._take_step()
        return self._question is not None

    def set_going(self, text: str) -> bool:
        self._follow(self._dialogue.hear(text))
        if self._plan:
            self._take_step()
        return self._question is not None

    def options(self) -> Options:
        seen, options = (
            self._perceiver.scene.by_id,
            self._question.options if self._question else [],
        )
        return [[seen.get(name, SceneObject(name)) for name in option] for option in options]

    def truth(self) -> Scene:
        return self._kitchen.truth

    def clock(self) -> float:
        return time.monotonic()

    def _follow(self, turn: Turn) -> None:
        self._question = turn.question
        if turn.say:
            self._transcript.robot(turn.say)
        if steps := [step for step in turn.actions if step.verb is not Verb.STOP]:
            self._plan, self._done = steps, 0
        elif turn.actions and self._plan:
            self._finish()

    def _take_step(self) -> None:
        step = self._plan[self._done]
        if step.verb is Verb.PICKUP:
            target = self._perceiver.scene.by_id.get(step.target or "")
            step = replace(step, position=target.position if target else None)
        try:
            self._kitchen.perform(step)
        except SkillError:
            self._finish()
            return
        self._transcript.step(step)
        self._done += 1
        self._follow(self._dialogue.observe(self._look()))
        if self._plan and self._done == len(self._plan):
            self._finish()

    def _finish(self) -> None:
        is_whole, self._plan = self._done == len(self._plan), []
        self._follow(self._dialogue.finish(is_whole, None if is_whole else self._done))

    def _look(self) -> Scene:
        for _ in range(_GLANCES):
            self._perceiver.see(self._kitchen.frame())
        return self._perceiver.scene
