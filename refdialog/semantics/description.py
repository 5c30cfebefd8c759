"""The content of a description, which the speaker chooses and puts into words."""

from dataclasses import dataclass

from refdialog.world.actions import Name


class Extreme(Name):
    """One end of a scale. "Dark", "darker" and "darkest" all pick the darkest thing that fits."""

    DARK = "dark"
    LIGHT = "light"
    BRIGHT = "bright"
    DULL = "dull"
    BIG = "big"
    SMALL = "small"
    TALL = "tall"
    SHORT = "short"
    PARTNERS_LEFT = "partners_left"
    PARTNERS_RIGHT = "partners_right"
    NEAR_PARTNER = "near_partner"
    NEAR_ROBOT = "near_robot"


@dataclass(frozen=True)
class Description:
    """Every part must hold of the thing described."""

    kind: str | None = None
    colors: tuple[str, ...] = ()  # XKCD terms
    extremes: tuple[Extreme, ...] = ()
    place: str | None = None
    near: "Description | None" = None
