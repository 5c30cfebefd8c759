"""A pretrained detector, for robots that have none of their own."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from refdialog.perception.boxes import pair_boxes
from refdialog.perception.frame import Detection
from refdialog.perception.labelling import is_handled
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
        import transformers
        from PIL import Image

        options = _without_timm(transformers.AutoConfig.from_pretrained(model))
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        network, report = transformers.AutoModelForObjectDetection.from_pretrained(
            model, output_loading_info=True, **options
        )
        if report["missing_keys"]:
            raise ValueError("it is not a trained object detector.")
        detector = transformers.pipeline("object-detection", network, image_processor=model)
    except ImportError as error:
        raise RefdialogError(
            f'Run `pip install ".[detector]"` in refdialog\'s folder. {error}'
        ) from error
    except (OSError, ValueError) as error:
        raise RefdialogError(f"Cannot load the detector {model!r}: {error}") from error

    def detect(rgb: NDArray[np.uint8]) -> list[Detection]:
        found = detector(Image.fromarray(rgb), threshold=_LEAST_SCORE)
        found.sort(key=lambda one: -one["score"])
        return [Detection(one["label"], tuple(one["box"].values())) for one in found]

    return detect


def _without_timm(config: Any) -> dict[str, Any]:
    """DETR's ResNet-50 as transformers' own. timm needs a torchvision built for the very torch."""
    from transformers import ResNetConfig

    if getattr(getattr(config, "backbone_config", None), "backbone", None) != "resnet50":
        return {}
    config.backbone_config = ResNetConfig(out_indices=[1, 2, 3, 4])
    names = {"conv1": "embedder.embedder.convolution", "bn1": "embedder.embedder.normalization"}
    for stage, block in product(range(4), range(6)):
        old, new = f"layer{stage + 1}.{block}", f"encoder.stages.{stage}.layers.{block}"
        for index, (short, part) in enumerate([("conv", "convolution"), ("bn", "normalization")]):
            names[f"{old}.downsample.{index}"] = f"{new}.shortcut.{part}"
            names |= {f"{old}.{short}{k + 1}": f"{new}.layer.{k}.{part}" for k in range(3)}
    mapping = {f"conv_encoder.model.{old}": f"model.{new}" for old, new in names.items()}
    return {"config": config, "key_mapping": mapping}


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
        if finished and (error := finished.exception()):
            raise RefdialogError(f"The detector failed: {error!r}") from error
        return finished.result() if finished else {}

    def _kinds(
        self, rgb: NDArray[np.uint8], things: list[SceneObject], new: set[str]
    ) -> dict[str, str]:
        found = [one for one in self._detect(rgb) if is_handled(one.kind)]
        boxes = [thing.box or (0, 0, 0, 0) for thing in things]
        pairs = pair_boxes(boxes, [one.box for one in found], _LEAST_OVERLAP)
        return {things[k].id: found[j].kind for k, j in pairs if things[k].id in new}
