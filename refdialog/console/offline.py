"""The console's robot where there is no ROS: the core, on a scene file or a photograph."""

from collections.abc import Callable
from dataclasses import replace
from threading import Lock
from typing import Any

from numpy.typing import NDArray

from refdialog.console.board import Board
from refdialog.console.drawing import draw, drawable, with_all_in_view
from refdialog.dialogue import Dialogue
from refdialog.sim.kitchen import Kitchen
from refdialog.sim.skills import GRIPPER, SkillError
from refdialog.world.actions import Action, Verb
from refdialog.world.exchange import Turn
from refdialog.world.scene import Scene


class OfflineRobot:
    """Steps are simulated where the scene says enough for that, and otherwise taken as done.

    `make_dialogue` is `Dialogue`, with any options already given.
    """

    def __init__(
        self,
        title: str,
        scene: Scene,
        photograph: NDArray[Any] | None = None,
        make_dialogue: Callable[..., Dialogue] = Dialogue,
    ) -> None:
        self.board = Board(title, is_live=False)
        self._scene = with_all_in_view(scene) if photograph is None else scene
        self._photograph = photograph
        self._make_dialogue = make_dialogue
        self._lock = Lock()
        self.restart()

    def restart(self) -> None:
        with self._lock:
            scene = self._scene
            self._dialogue = self._make_dialogue(scene, on_commit=self.board.show_commitment)
            is_complete = self._photograph is None and scene.places and drawable(scene) == scene
            self._kitchen = Kitchen(scene) if is_complete else None
            self.board.clear()
            self._show(scene)
            self.board.show_belief(self._dialogue.state)

    def say(self, text: str) -> None:
        with self._lock:
            with self.board.logging() as log:
                log.partner(text)
            turn = self._dialogue.hear(text)
            if not (turn.say or turn.actions):
                with self.board.logging() as log:
                    log.note("The robot heard nothing in that to respond to.")
            while steps := self._report(turn):
                turn = self._carry_out(steps)

    def _report(self, turn: Turn) -> list[Action]:
        with self.board.logging() as log:
            if turn.say:
                log.speech(turn.say)
            self.board.show_belief(self._dialogue.state)
        return [step for step in turn.actions if step.verb is not Verb.STOP]

    def _carry_out(self, steps: list[Action]) -> Turn:
        if (kitchen := self._kitchen) is None:
            return self._dialogue.finish()
        before, failed = kitchen.truth, None
        for index, step in enumerate(steps):
            if step.verb is Verb.PICKUP and (thing := kitchen.truth.by_id.get(step.target or "")):
                step = replace(step, position=thing.position)
            try:
                kitchen.perform(step)
            except SkillError as error:
                failed = index
                with self.board.logging() as log:
                    log.note(f"“{step}” failed: {error}.")
                break
        if kitchen.truth != before:
            in_view = tuple(thing for thing in kitchen.truth.objects if thing.place != GRIPPER)
            self._show(scene := replace(kitchen.truth, objects=in_view))
            self._dialogue.observe(scene)
        return self._dialogue.finish(success=failed is None, step=failed)

    def _show(self, scene: Scene) -> None:
        picture = self._photograph
        if picture is None:
            picture, scene = draw(scene)
        if picture is not None:
            self.board.show_picture(picture)
        self.board.show_scene(scene)
