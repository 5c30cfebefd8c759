"""Knowing an object again. An id alone will not do, since another scene may reuse it."""

import math
from collections.abc import Sequence

import numpy as np

from refdialog.semantics.kinds import same_head
from refdialog.semantics.scales import Floats, column
from refdialog.world.color import color_difference, to_lab
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Scene, SceneObject

_SAME_COLOR, _OTHER_COLOR = 10.0, 25.0  # ΔE
_SAME_SPOT = 0.08  # metres


def color_differences(colors: Sequence[Rgb], things: Sequence[SceneObject]) -> Floats:
    """ΔE, [colours, things]. It is infinite for a thing of unknown colour."""
    rgb = column([thing.color for thing in things])
    differences = np.linalg.norm(to_lab(colors)[:, None] - to_lab(np.nan_to_num(rgb)), axis=-1)
    return np.where(np.isnan(rgb[:, 0]), np.inf, differences)


def lookalikes(thing: SceneObject, among: Sequence[SceneObject]) -> list[SceneObject]:
    if thing.color and among:
        alike = color_differences([thing.color], among)[0] < _SAME_COLOR
        among = [other for other, is_alike in zip(among, alike, strict=True) if is_alike]
    return [other for other in among if same_head(thing.kind, other.kind)]


def replaced_ids(before: Scene, now: Scene) -> set[str]:
    """The ids that have plainly passed to other things, by more than a change of light."""

    def is_another(old: SceneObject, new: SceneObject) -> bool:
        if old.color and new.color:
            return old.color != new.color and color_difference(old.color, new.color) > _OTHER_COLOR
        return old.kind != new.kind and not same_head(old.kind, new.kind)

    return {t.id for t in now.objects if t.id in before.by_id and is_another(before.by_id[t.id], t)}


def has_stayed(before: SceneObject, now: SceneObject) -> bool:
    if before.position and now.position:
        return math.dist(before.position, now.position) < _SAME_SPOT
    return before.id == now.id
