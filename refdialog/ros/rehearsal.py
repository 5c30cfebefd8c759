"""Running the models once before anyone speaks, since a first call builds tables and kernels."""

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
_REQUEST = (
    "get the dark greyish bleu cup to the left of the other blue thing that is closest to you "
    "and put it on the shelf"
)


def listen(listener: Listener) -> None:
    """oneDNN compiles a recurrent network afresh for each length of sentence."""
    words = _REQUEST.split()
    for length in range(1, len(words) + 1):
        listener.interpret(" ".join(words[:length]), _SCENE)


def speak(speaker: Speaker) -> None:
    for name in _SCENE.by_id:
        speaker.describe(name, _SCENE)
