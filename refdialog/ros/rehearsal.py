"""Running the models once before anyone speaks, since a first call builds tables."""

import torch

from refdialog.listener.listener import Listener
from refdialog.speaker.speaker import Speaker
from refdialog.world.scene import Place, Scene, SceneObject

_SCENE = Scene(
    tuple(
        SceneObject(f"{kind}_{n}", kind, (40, 60, 200), (0.7, n / 5, 1.0), (0.1,) * 3, "shelf")
        for n, kind in enumerate(("mug", "mug", "bowl", "mug"))
    ),
    (Place("shelf"),),
)


def listen(listener: Listener) -> None:
    _without_onednn()
    listener.interpret("get the bleu cup to the left of the bowl on the shelf", _SCENE)


def speak(speaker: Speaker) -> None:
    _without_onednn()
    speaker.describe("mug_0", _SCENE)


def _without_onednn() -> None:
    """It would take milliseconds and a megabyte to compile for each new length of sentence."""
    torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
