"""Pairing each image with the depth image and detections of the same moment."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

_SAME_MOMENT = 0.02  # seconds between stamps
_NEAR_ENOUGH = 0.12  # for cameras that are not triggered together
_PATIENCE = 1.0  # how long an image waits for a companion that does not come
_KEPT = 32


class _Entry(NamedTuple):
    stamp: float
    arrived: float
    message: Any


class Synchronizer:
    """Gives out the newest complete moment, and drops the images before it."""

    def __init__(self) -> None:
        self._images: deque[_Entry] = deque(maxlen=_KEPT)
        self._companions: dict[str, deque[_Entry]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._lapsed: set[str] = set()  # waited for in vain, so not again until one comes

    def add_image(self, stamp: float, image: Any, now: float) -> None:
        self._images.append(_Entry(stamp, now, image))

    def add_companion(self, name: str, stamp: float, companion: Any, now: float) -> None:
        self._companions[name].append(_Entry(stamp, now, companion))
        self._lapsed.discard(name)

    def take(
        self, expected: Collection[str], now: float, is_ready: Callable[[Any], bool] = bool
    ) -> tuple[Any, dict[str, Any]] | None:
        """`is_ready` says whether all else that an image needs has come."""
        for index, (stamp, arrived, image) in reversed(list(enumerate(self._images))):
            found, awaited = {}, set(expected) - self._lapsed
            for name, entries in self._companions.items():
                nearest = min(reversed(entries), key=lambda entry: abs(entry.stamp - stamp))
                if (gap := abs(nearest.stamp - stamp)) <= _NEAR_ENOUGH:
                    found[name] = nearest.message
                    # Once a later one has come, no nearer one will.
                    if gap <= _SAME_MOMENT or entries[-1].stamp > stamp:
                        awaited.discard(name)
            overdue = now - arrived > _PATIENCE or (index == 0 and len(self._images) == _KEPT)
            if overdue or (not awaited and is_ready(image)):
                self._lapsed |= {name for name in awaited if self._is_silent(name, arrived)}
                for _ in range(index + 1):
                    self._images.popleft()
                return image, found
        return None

    def _is_silent(self, name: str, since: float) -> bool:
        return name not in self._companions or self._companions[name][-1].arrived < since
