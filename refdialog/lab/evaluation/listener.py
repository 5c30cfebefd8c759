"""The listener's figures, all through the public `Listener`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

import numpy as np
from tqdm import tqdm

from refdialog.lab.corpora import alfred, cic, scalise, teach, xkcd
from refdialog.lab.evaluation import absence
from refdialog.lab.evaluation.sampling import sample
from refdialog.lab.evaluation.table import Table
from refdialog.listener.listener import Listener
from refdialog.world.acts import PHYSICAL_REQUESTS
from refdialog.world.scene import Place

_BINS = 15
_LEAST_CASES = 250


@dataclass(frozen=True)
class Figures:
    color_accuracy: float
    calibration_error: float
    block_accuracy: float
    kind_accuracy: float
    false_requests: float
    absence: dict[str, absence.Absence]


def evaluate(data: Path, share: float = 1.0) -> Figures:
    """`share` of each corpus, for a quicker estimate."""
    listener = Listener("cpu")
    rounds = sample(cic.load(data, "dev"), share, _LEAST_CASES)
    pickups = sample(alfred.pickups(alfred.load(data, "dev")), share, _LEAST_CASES)
    kitchens = sample(absence.kitchen_cases(xkcd.load(data, "dev")), share, _LEAST_CASES)
    cases = {
        "made-up kitchens, XKCD dev colour names": kitchens,
        "Colors in Context dev": absence.color_cases(rounds),
        "ALFRED valid_seen": absence.kind_cases(pickups),
    }
    return Figures(
        *color_accuracy(listener, rounds),
        block_accuracy(listener, sample(scalise.load(data), share, _LEAST_CASES)),
        kind_accuracy(listener, pickups),
        false_requests(listener, teach.load_social_talk(data)),
        {name: absence.measure(listener, found) for name, found in cases.items()},
    )


def color_accuracy(listener: Listener, rounds: Sequence[cic.Round]) -> tuple[float, float]:
    """Accuracy, and the expected calibration error of the best object's probability."""
    right, confidence = [], []
    for game_round in tqdm([r for r in rounds if r.description], "colours", leave=False):
        grounding = listener.ground(game_round.description, game_round.scene())
        right.append(float(grounding.best == game_round.target_id))
        confidence.append(max(grounding.probabilities.values()))
    bins = np.minimum(np.multiply(confidence, _BINS).astype(int), _BINS - 1)
    gaps = np.bincount(bins, np.subtract(right, confidence))
    return mean(right), float(np.abs(gaps).sum() / len(right))


def block_accuracy(listener: Listener, instructions: Sequence[scalise.Instruction]) -> float:
    """No model is trained on this corpus, so every scene is unseen and no folds are needed."""
    return mean(listener.ground(i.text, i.scene).best == i.target for i in instructions)


def kind_accuracy(listener: Listener, pickups: Sequence[alfred.Step]) -> float:
    """Each scene has one object of each kind that was present, and nothing else is known of it."""
    return mean(
        listener.ground(s.text, alfred.kind_scene(s.present)).best == s.kind for s in pickups
    )


def false_requests(listener: Listener, social_talk: Sequence[str]) -> float:
    things = alfred.kind_scene(["mug", "plate", "knife", "bread"])
    kitchen = replace(things, places=(Place("counter"),))
    likeliest = (listener.interpret(text, kitchen)[0] for text in social_talk)
    return mean(any(act.kind in PHYSICAL_REQUESTS for act in r.acts) for r in likeliest)


def tables(figures: Figures) -> list[Table]:
    return [
        Table(
            "The listener",
            ["measure", "ours", "others"],
            [
                [
                    "Colors in Context dev, accuracy",
                    f"{figures.color_accuracy:.1%}",
                    "people 90.4%, published 85.9%",
                ],
                ["its calibration error", f"{figures.calibration_error:.3f}", ""],
                [
                    "blocks, on unseen scenes",
                    f"{figures.block_accuracy:.1%}",
                    "one person 69.3%",
                ],
                [
                    "ALFRED valid_seen, right kind",
                    f"{figures.kind_accuracy:.1%}",
                    "linear baseline 85.2%",
                ],
                ["TEACh social talk read as a request", f"{figures.false_requests:.1%}", ""],
            ],
        ),
        Table(
            "Noticing that the thing described is absent",
            ["words", "cases", "flagged", "false alarms"],
            [
                [name, str(found.cases), f"{found.flagged:.1%}", f"{found.false_alarms:.1%}"]
                for name, found in figures.absence.items()
            ],
        ),
    ]
