"""How a dialogue is shown."""

from collections.abc import Callable
from dataclasses import dataclass

from refdialog.world.actions import Action

PARTNER_LABEL = "Partner: "
_ROBOT_LABEL = "Robot:   "


@dataclass(frozen=True)
class Transcript:
    show: Callable[[str], None]

    def partner(self, text: str) -> None:
        self.show(PARTNER_LABEL + text)

    def robot(self, text: str) -> None:
        self.show(_ROBOT_LABEL + text)

    def step(self, step: Action) -> None:
        self.robot(f"[{step}]")
