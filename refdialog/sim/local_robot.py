"""Perception, the dialogue and the built-in kitchen in one process, with no ROS."""

from dataclasses import replace

from refdialog.dialogue import Dialogue
from refdialog.perception.perceiver import Perceiver
from refdialog.sim.kitchen import Kitchen
from refdialog.sim.scenario import Scenario
from refdialog.sim.skills import SkillError
from refdialog.sim.transcript import Transcript
from refdialog.world.actions import Action, Verb
from refdialog.world.exchange import Turn
from refdialog.world.scene import Scene


class LocalRobot:
    def __init__(self, scenario: Scenario, kitchen: Kitchen, transcript: Transcript) -> None:
        self._transcript = transcript
        self._kitchen = kitchen
        self._perceiver = Perceiver(Scene.load(scenario.map_file))
        self._dialogue = Dialogue(self._perceiver.see(kitchen.frame()), scenario.tasks_file)

    def tell(self, text: str) -> bool:
        turn = self._dialogue.hear(text)
        while True:
            if turn.say:
                self._transcript.robot(turn.say)
            steps = [step for step in turn.actions if step.verb is not Verb.STOP]
            if not steps:
                return turn.question is not None
            turn = self._carry_out(steps)

    def _carry_out(self, steps: list[Action]) -> Turn:
        for index, step in enumerate(steps):
            target = self._perceiver.scene.by_id.get(step.target or "")
            if step.verb is Verb.PICKUP:
                step = replace(step, position=target.position if target else None)
            try:
                self._kitchen.perform(step)
            except SkillError:
                return self._dialogue.finish(success=False, step=index)
            self._transcript.step(step)
            self._dialogue.observe(self._perceiver.see(self._kitchen.frame()))
        return self._dialogue.finish()
