"""Keeping each object's id from frame to frame, and remembering what is out of sight."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from refdialog.perception.masks import Mask
from refdialog.perception.pairing import pair_off
from refdialog.perception.sightlines import Sight
from refdialog.perception.track import Track, may_be_one_kind
from refdialog.perception.view import Floats
from refdialog.semantics.scales import column
from refdialog.semantics.words import tokenize
from refdialog.world.color import to_lab
from refdialog.world.scene import SceneObject

_JUST_NOW = 10  # frames
_MOST_GONE, _MOST_HIDDEN = 64, 1000  # beyond these, those unseen for longest are forgotten
_SAME_SPOT = 0.06  # metres
_SAME_COLOR_IN_PLACE, _SAME_COLOR_ELSEWHERE = 25.0, 10.0  # ΔE, plus the doubt about each


class ObjectTracker:
    def __init__(self, known: Sequence[SceneObject]) -> None:
        self._known = known
        self._reserved = frozenset(thing.id for thing in known)
        self._numbers: Counter[str] = Counter()
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget all that was seen. No id is used again."""
        unseen = (replace(thing, visible=False, box=None) for thing in self._known)
        self._tracks = [Track(thing, is_from_map=True) for thing in unseen]
        self._clock = count()

    @property
    def objects(self) -> tuple[SceneObject, ...]:
        return tuple(t.thing for t in self._tracks if t.thing.id and not t.is_gone)

    def update(
        self, seen: Sequence[SceneObject], sight_of: Callable[[list[SceneObject]], Sight]
    ) -> list[str]:
        """Returns each sighting's id, which is empty until it has been confirmed."""
        now = next(self._clock)
        exposed, covered = sight_of([track.thing for track in self._tracks])
        covered &= np.array([now - track.seen_at < _JUST_NOW for track in self._tracks], bool)
        exposed |= np.array([track.is_in_the_air for track in self._tracks], bool)
        matches = dict(pair_off(self._costs(seen, exposed, covered)))
        tracks = [
            self._tracks[matches[k]] if k in matches else Track(s) for k, s in enumerate(seen)
        ]
        lost = {
            t.thing.kind
            for t in self._tracks
            if t.thing.id and t not in tracks and now - t.seen_at < 4 and not t.is_from_map
        }
        for track, sighting in zip(tracks, seen, strict=True):
            track.see(sighting, now)
            if not track.thing.id and (track.sightings >= _proof(sighting, lost) or not now):
                track.thing = replace(track.thing, id=self._new_id(sighting.kind))
        for track, is_exposed in zip(self._tracks, exposed, strict=True):
            if track.seen_at != now:
                track.miss(bool(is_exposed))
        self._tracks += (track for k, track in enumerate(tracks) if k not in matches)
        self._forget(now)
        return [track.thing.id for track in tracks]

    def name(self, object_id: str, kind: str) -> None:
        for track in self._tracks:
            if track.thing.id == object_id:
                track.hear_kind(kind)

    def _costs(self, seen: Sequence[SceneObject], exposed: Mask, covered: Mask) -> Floats:
        """[sightings, tracks]. Staying put is likelier than any move."""
        known = [track.thing for track in self._tracks]
        if not (seen and known):
            return np.empty((len(seen), len(known)))
        (at, size, color, doubt), (was_at, old_size, old_color, old_doubt) = map(
            _columns, (seen, known)
        )
        distance = np.linalg.norm(at[:, None] - was_at, axis=-1)
        # What shows of a half-hidden thing lies within the whole.
        slack = np.abs(size[:, None] - old_size) / 2 + _SAME_SPOT / 3
        stayed = (distance < _SAME_SPOT) | (np.abs(at[:, None] - was_at) < slack).all(axis=-1)
        difference = np.linalg.norm(color[:, None] - old_color, axis=-1)
        limit = np.where(stayed, _SAME_COLOR_IN_PLACE, _SAME_COLOR_ELSEWHERE)
        alike = ~(difference > limit + np.hypot(doubt[:, None], old_doubt))
        reshaped = np.abs(np.log(np.sort(size)[:, None, 1:] / np.sort(old_size)[:, 1:])).sum(
            axis=-1
        )
        costs = np.nan_to_num(difference / _SAME_COLOR_ELSEWHERE, nan=1)
        costs += np.nan_to_num(reshaped) + np.nan_to_num(distance, nan=1) * np.where(stayed, 20, 1)
        is_gone = np.array([track.is_gone for track in self._tracks])
        is_free = exposed | is_gone | [track.is_from_map for track in self._tracks]
        # The arm that moves a thing may hide where it was. Twins and all, that is the last resort.
        may_be_carried = covered & ~is_free & (reshaped < 0.4)
        possible = alike & ((stayed & ~is_gone) | (is_free & ~(reshaped > 1.5)) | may_be_carried)
        for k, j in np.argwhere(possible).tolist():
            possible[k, j] = _may_be(self._tracks[j], seen[k], stayed[k, j], exposed[j])
        is_lapsed = is_gone | [not track.thing.id for track in self._tracks]
        return np.where(possible, costs + 100 * ~stayed * (1 + may_be_carried) + is_lapsed, np.inf)

    def _forget(self, now: int) -> None:
        by_age = sorted(self._tracks, key=lambda track: -track.seen_at)
        gone = [track for track in by_age if track.is_gone]
        hidden = [t for t in by_age if t.seen_at < now and not (t.is_gone or t.is_from_map)]
        dropped = {*gone[_MOST_GONE:], *hidden[_MOST_HIDDEN:]}
        self._tracks = [
            t for t in self._tracks if t not in dropped and (t.thing.id or t.seen_at == now)
        ]

    def _new_id(self, kind: str | None) -> str:
        stem = "_".join(word for word in tokenize(kind or "") if word.isalnum()) or "object"
        while True:
            self._numbers[stem] += 1
            if (name := f"{stem}_{self._numbers[stem]}") not in self._reserved:
                return name


def _proof(sighting: SceneObject, lost: set[str | None]) -> int:
    """How many frames in a row make a new object.

    What no detector vouches for could be noise. What has the kind of a thing just lost could be
    that thing, in the colour of the hand that is taking it.
    """
    return 2 if not sighting.kind else 4 if sighting.kind in lost else 1


def _may_be(track: Track, now: SceneObject, stayed: bool, exposed: bool) -> bool:
    before = track.thing
    if track.is_from_map and not (stayed or exposed or before.place in (None, now.place)):
        return False
    if not (before.color or stayed or (before.kind and now.kind)):
        return False
    # A detector may change its mind about a thing that has not moved.
    return may_be_one_kind(before.kind, now.kind) or bool(stayed and before.color)


def _columns(things: Sequence[SceneObject]) -> tuple[Floats, Floats, Floats, Floats]:
    """Positions, sizes, CIELAB colours and their uncertainties, with NaN for the unknown."""
    colors = to_lab([thing.color or (0, 0, 0) for thing in things]).astype(float)
    colors[[thing.color is None for thing in things]] = np.nan
    return (
        column([thing.position for thing in things]),
        column([thing.size for thing in things]),
        colors,
        np.array([thing.color_uncertainty for thing in things]),
    )
