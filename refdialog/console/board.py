"""All that the page shows. A robot writes to it from one thread, and the server reads it."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any
from uuid import uuid4

import cv2
from numpy.typing import NDArray

from refdialog.console.log import Json, Log, odds_of
from refdialog.world.errors import RefdialogError
from refdialog.world.exchange import Belief, Commitment
from refdialog.world.scene import Scene, SceneObject

_LONGEST_SIDE = 1280  # pixels
_STILL_WATCHED = 3.0  # seconds after a page last asked


class Board:
    def __init__(self, title: str, is_live: bool) -> None:
        self.title = title
        self.is_live = is_live
        self.jpeg: bytes | None = None
        self._lock = RLock()
        self._revision = _new_revision()
        self._picture: Json | None = None
        self._scene, self._belief, self._log = Scene(), Belief(), Log()
        self._troubles: list[str] = []
        self._watched_at = -math.inf

    @property
    def is_watched(self) -> bool:
        return time.monotonic() - self._watched_at < _STILL_WATCHED

    def state(self, known_revision: str | None = None) -> Json:
        """The view is left out for a page that has it already."""
        with self._lock:
            self._watched_at = time.monotonic()
            view = None if known_revision == self._revision else self._view()
            return {"revision": self._revision, "picture": self._picture, "view": view}

    @contextmanager
    def logging(self) -> Iterator[Log]:
        with self._lock:
            self._revision = _new_revision()
            yield self._log

    def clear(self) -> None:
        with self.logging():
            self._belief, self._log = Belief(), Log()

    def show_scene(self, scene: Scene) -> None:
        with self.logging():
            self._scene = scene

    def show_belief(self, belief: Belief) -> None:
        _check(belief)
        with self.logging() as log:
            if self._belief.stamp.epoch not in (0, belief.stamp.epoch):
                log.note("The belief tracker has started again.")
            self._belief = belief
            log.progress(belief)

    def show_commitment(self, commitment: Commitment) -> None:
        _check(commitment.belief)
        with self.logging() as log:
            log.commitment(commitment)

    def show_troubles(self, troubles: list[str]) -> None:
        if troubles != self._troubles:
            with self.logging():
                self._troubles = troubles

    def show_picture(self, rgb: NDArray[Any]) -> None:
        height, width = rgb.shape[:2]
        if (scale := _LONGEST_SIDE / max(height, width)) < 1:
            size = math.ceil(width * scale), math.ceil(height * scale)
            rgb = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)
        jpeg = cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1].tobytes()
        with self._lock:
            if jpeg != self.jpeg:
                self.jpeg = jpeg
                self._picture = {"revision": _new_revision(), "width": width, "height": height}

    def _view(self) -> Json:
        belief, question = self._belief, self._belief.question
        scene = self._scene.with_objects(belief.handled)
        return {
            "title": self.title,
            "live": self.is_live,
            "troubles": self._troubles,
            "objects": [self._object(thing) for thing in scene.objects],
            "tasks": belief.tasks,
            "options": question.options if question else None,
            "log": self._log.entries(),
            **odds_of(belief),
        }

    def _object(self, thing: SceneObject) -> Json:
        # The tracker knows where it has put a thing, but only the camera knows where that shows.
        seen = self._scene.by_id.get(thing.id)
        return {
            "id": thing.id,
            "kind": thing.kind,
            "color": thing.color,
            "place": thing.place,
            "held": thing.id == self._belief.held,
            "box": seen.box if seen and seen.visible else None,
        }


def _new_revision() -> str:
    """Not a count, which a page left open from an earlier run might think that it has seen."""
    return uuid4().hex


def _check(belief: Belief) -> None:
    if not all(map(math.isfinite, (*belief.referents.values(), belief.absent, belief.most_doubt))):
        raise RefdialogError("A belief holds a probability that is not a finite number.")
