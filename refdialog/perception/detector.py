"""A pretrained detector, for robots that have none of their own."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from refdialog.perception.frame import Detection
from refdialog.perception.labelling import is_handled
from refdialog.perception.patch import overlap, pair_off
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import SceneObject

DEFAULT_MODEL = "facebook/detr-resnet-50"

Detect = Callable[[NDArray[np.uint8]], list[Detection]]

_LEAST_SCORE = 0.5
_LEAST_OVERLAP = 0.4


def load_detector(model: str) -> Detect:
    """`model` is "default", a name on the Hugging Face hub, or a folder."""
    model = DEFAULT_MODEL if model.lower() == "default" else model
    try:
        from PIL import Image
        from transformers import pipeline

        detector = pipeline("object-detection", model)
    except ImportError as error:
        raise RefdialogError(f'Run `pip install ".[detector]"` in refdialog\'s folder. {error}') from error
    except (OSError, ValueError) as error:
        raise RefdialogError(f"Cannot load the detector {model!r}: {error}") from error

    def detect(rgb: NDArray[np.uint8]) -> list[Detection]:
        found = detector(Image.fromarray(rgb), threshold=_LEAST_SCORE)
        found.sort(key=lambda one: -one["score"])
        return [Detection(one["label"], tuple(one["box"].values())) for one in found]

    return detect


class Namer:
    """Runs a slow detector beside the frames, once for each object that comes with no kind."""

    def __init__(self, detect: Detect) -> None:
        self._detect = detect
        self._worker = ThreadPoolExecutor(1)
        self._job: Future[dict[str, str]] | None = None
        self._asked: set[str] = set()

    def poll(self, rgb: NDArray[np.uint8], things: Sequence[SceneObject]) -> dict[str, str]:
        """The kinds that have been found since the last call, by id. It never waits."""
        if self._job and not self._job.done():
            return {}
        finished, self._job = self._job, None
        self._asked &= {thing.id for thing in things}
        in_view = [thing for thing in things if thing.box]
        if new := {thing.id for thing in in_view if not thing.kind} - self._asked:
            self._asked |= new
            self._job = self._worker.submit(self._kinds, rgb.copy(), in_view, new)
        return finished.result() if finished else {}

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _kinds(self, rgb: NDArray[np.uint8], things: list[SceneObject], new: set[str]) -> dict[str, str]:
        if not (found := [one for one in self._detect(rgb) if is_handled(one.kind)]):
            return {}
        fits = np.array([[overlap(one.box, t.box or (0, 0, 0, 0)) for one in found] for t in things])
        pairs = pair_off(np.where(fits > _LEAST_OVERLAP, -fits, np.inf))
        return {things[k].id: found[j].kind for k, j in pairs if things[k].id in new}
