"""Pairing each image with the depth image and detections of the same moment."""

from collections import defaultdict, deque
from collections.abc import Collection
from typing import Any

_SLOP = 0.04  # seconds between stamps that still count as one moment
_PATIENCE = 1.0  # how long an image waits for a companion that does not come
_KEPT = 64


class Synchronizer:
    """Gives out the newest complete moment, and drops the images before it."""

    def __init__(self) -> None:
        self._images: deque[tuple[float, float, Any]] = deque(maxlen=_KEPT)
        self._companions: dict[str, deque[tuple[float, Any]]] = defaultdict(
            lambda: deque(maxlen=_KEPT)
        )

    def add_image(self, stamp: float, image: Any, now: float) -> None:
        self._images.append((stamp, now, image))

    def add_companion(self, name: str, stamp: float, companion: Any) -> None:
        self._companions[name].append((stamp, companion))

    def take(self, expected: Collection[str], now: float) -> tuple[Any, dict[str, Any]] | None:
        for index in reversed(range(len(self._images))):
            stamp, arrived, image = self._images[index]
            found = {}
            for name, companions in self._companions.items():
                nearest = min(reversed(companions), key=lambda entry: abs(entry[0] - stamp))
                if abs(nearest[0] - stamp) <= _SLOP:
                    found[name] = nearest[1]
            overdue = now - arrived > _PATIENCE or (index == 0 and len(self._images) == _KEPT)
            if overdue or all(name in found for name in expected):
                for _ in range(index + 1):
                    self._images.popleft()
                return image, found
        return None
