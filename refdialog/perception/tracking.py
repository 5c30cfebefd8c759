"""Keeping each object's id from frame to frame, and remembering what is out of sight."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from refdialog.semantics.kinds import same_head
from refdialog.semantics.words import nouns, tokenize
from refdialog.world.color import color_difference
from refdialog.world.scene import SceneObject

_MISSES_BEFORE_GONE = 3
_MOST_GONE_REMEMBERED = 64
_SAME_SPOT = 0.08  # metres
_SAME_COLOR_IN_PLACE = 25.0  # ΔE
_SAME_COLOR_ELSEWHERE = 10.0
_NOTICEABLE_MOVE = 0.01
_NOTICEABLE_COLOR = 3.0


class ObjectTracker:
    def __init__(self, known: Sequence[SceneObject]) -> None:
        self._present = {thing.id: replace(thing, visible=False, box=None) for thing in known}
        self._never_seen = set(self._present)
        self._reserved = frozenset(self._present)
        self._gone: dict[str, SceneObject] = {}  # they get their ids back if they return
        self._misses: Counter[str] = Counter()
        self._numbers: Counter[str] = Counter()

    def update(
        self, seen: Sequence[SceneObject], would_be_seen: Callable[[SceneObject], bool]
    ) -> tuple[SceneObject, ...]:
        exposed = {name for name, thing in self._present.items() if would_be_seen(thing)}
        matches = self._match(seen, exposed)
        for name in [name for name in self._present if name not in matches.values()]:
            self._miss(name, name in exposed)
        for index, sighting in enumerate(seen):
            name = matches.get(index) or self._new_id(sighting.kind)
            before = self._present.get(name) or self._gone.pop(name, None)
            self._present[name] = _updated(before, replace(sighting, id=name))
            self._never_seen.discard(name)
            del self._misses[name]
        return tuple(self._present.values())

    def _match(self, seen: Sequence[SceneObject], exposed: Collection[str]) -> dict[int, str]:
        pairs = [
            (cost, index, name)
            for name, before in (self._present | self._gone).items()
            for index, sighting in enumerate(seen)
            if (cost := self._cost(before, sighting, name in exposed or name in self._gone))
        ]
        matches: dict[int, str] = {}
        for _, index, name in sorted(pairs):
            if index not in matches and name not in matches.values():
                matches[index] = name
        return matches

    def _cost(
        self, before: SceneObject, now: SceneObject, may_have_moved: bool
    ) -> tuple[bool, float] | None:
        """Staying put is likelier than any move. None if these cannot be one object."""
        distance = (
            math.dist(before.position, now.position) if before.position and now.position else 1
        )
        where_mapped = before.id in self._never_seen and before.place in (None, now.place)
        stayed = distance < _SAME_SPOT
        if not (stayed or may_have_moved or where_mapped):
            return None
        renamed = not _is_within(now.kind, before.kind) and not _is_within(before.kind, now.kind)
        if before.color and now.color:
            difference = color_difference(before.color, now.color)
            alike = difference < (_SAME_COLOR_IN_PLACE if stayed else _SAME_COLOR_ELSEWHERE)
        else:
            difference, alike = _SAME_COLOR_ELSEWHERE, stayed or bool(before.kind and now.kind)
        # A detector may change its mind about a thing that has not moved.
        renamed |= not same_head(before.kind, now.kind)
        if not alike or (renamed and not (stayed and before.color)):
            return None
        return not stayed, difference / _SAME_COLOR_ELSEWHERE + distance

    def _miss(self, name: str, exposed: bool) -> None:
        self._present[name] = replace(self._present[name], visible=False, box=None)
        self._misses[name] += exposed
        if self._misses[name] >= _MISSES_BEFORE_GONE:
            del self._misses[name]
            self._gone[name] = self._present.pop(name)
            if len(self._gone) > _MOST_GONE_REMEMBERED:
                del self._gone[next(iter(self._gone))]

    def _new_id(self, kind: str | None) -> str:
        stem = "_".join(word for word in tokenize(kind or "") if word.isalnum()) or "object"
        while True:
            self._numbers[stem] += 1
            if (name := f"{stem}_{self._numbers[stem]}") not in self._reserved:
                return name


def _is_within(general: str | None, specific: str | None) -> bool:
    return set(nouns(general or "")) <= set(nouns(specific or ""))


def _updated(before: SceneObject | None, now: SceneObject) -> SceneObject:
    """The old record stands through sensor noise, so that a still scene is not published again."""
    if before is None:
        return now
    if _is_within(now.kind, before.kind):  # the map's "mixing bowl" outlasts a detector's "bowl"
        now = replace(now, kind=before.kind)
    unchanged = (
        (before.visible, before.kind, before.place) == (True, now.kind, now.place)
        and math.dist(before.position or (), now.position or ()) < _NOTICEABLE_MOVE
        and color_difference(before.color or (), now.color or ()) < _NOTICEABLE_COLOR
    )
    return before if unchanged else now
