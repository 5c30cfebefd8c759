"""The content of a description, which the speaker chooses and puts into words."""

from typing import NamedTuple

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
    HIGH = "high"
    LOW = "low"
    PARTNERS_LEFT = "partners_left"
    PARTNERS_RIGHT = "partners_right"
    NEAR_PARTNER = "near_partner"
    FAR_FROM_PARTNER = "far_from_partner"
    NEAR_ROBOT = "near_robot"


SHADES = (Extreme.DARK, Extreme.LIGHT, Extreme.BRIGHT, Extreme.DULL)
SIZES = (Extreme.BIG, Extreme.SMALL, Extreme.TALL, Extreme.SHORT)
SIDES = tuple(extreme for extreme in Extreme if extreme not in SHADES + SIZES)


class Relation(Name):
    """How a thing lies to its landmarks, as the partner sees it."""

    NEXT_TO = "next_to"
    CLOSEST_TO = "closest_to"
    LEFT_OF = "left_of"
    RIGHT_OF = "right_of"
    IN_FRONT_OF = "in_front_of"
    BEHIND = "behind"
    ON = "on"
    UNDER = "under"
    BETWEEN = "between"  # two landmarks, or two of the things that one could mean
    MIDDLE = "middle"  # of three, with no landmark


class Landmark(NamedTuple):
    ids: tuple[str, ...]  # one for "the kettle", and all that fit for "a blue block"
    words: str
    plural: str = ""  # "blue blocks", if it is one of several
    is_wordy: bool = False  # it has a comparison in it: "the blue block closest to you"


class Description(NamedTuple):
    """Every part must hold of the thing described."""

    kind: str | None = None
    colors: tuple[str, ...] = ()  # XKCD terms
    extremes: tuple[Extreme, ...] = ()
    place: str | None = None
    relation: Relation | None = None
    landmarks: tuple[Landmark, ...] = ()
    rank: int = 1  # counting from the extreme: "the second from your left"
    of_many: bool = False  # "the darkest", where two would have "the darker"
    marked: bool = False  # so plain a difference in size that it is "small" or "medium-sized"
