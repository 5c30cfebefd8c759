"""How a dialogue is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field

from refdialog.world.actions import Action

PARTNER_LABEL = "Partner: "
_ROBOT_LABEL = "Robot:   "


@dataclass(frozen=True)
class Transcript:
    show: Callable[[str], None]
    spoken: list[str] = field(default_factory=list)  # by the robot

    def partner(self, text: str) -> None:
        self.show(PARTNER_LABEL + text)

    def robot(self, text: str) -> None:
        self.spoken.append(text)
        self.show(_ROBOT_LABEL + text)

    def step(self, step: Action | str) -> None:
        self.show(f"{_ROBOT_LABEL}[{step}]")
