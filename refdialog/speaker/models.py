"""The speaker's trained parts."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import torch

from refdialog import weights
from refdialog.pragmatics.color_speakers import ColorSpeakers, load_strategy_fit
from refdialog.pragmatics.learned_speaker import LearnedSpeaker
from refdialog.semantics import network
from refdialog.semantics.color_phrases import ColorReader
from refdialog.semantics.xkcd_model import XkcdModel, load_xkcd_model, term_frequencies
from refdialog.world.lexicon import load_lexicon

ATTRIBUTES = ("color", "size", "location")
ATTRIBUTE_SETS = tuple(
    " ".join(("kind", *chosen)) for n in range(4) for chosen in combinations(ATTRIBUTES, n)
)


@dataclass(frozen=True)
class SpeakerModels:
    xkcd: XkcdModel
    log_alpha: torch.Tensor
    speakers: ColorSpeakers
    reader: ColorReader  # how the robot expects its colour words to be understood
    attribute_costs: Mapping[str, float]  # for each of `ATTRIBUTE_SETS`

    @staticmethod
    @weights.kept
    def load(device: torch.device) -> "SpeakerModels":
        xkcd = load_xkcd_model(device)
        alpha = xkcd.log_availability().exp()
        frequency = term_frequencies(load_lexicon()).to(alpha)
        learned = network.load(_for_lexicon, weights.COLOR_SPEAKER, device)
        return SpeakerModels(
            xkcd,
            xkcd.log_availability(),
            ColorSpeakers(alpha, frequency, load_strategy_fit(), learned),
            network.load(ColorReader, weights.COLOR_READER, device),
            weights.load(weights.ATTRIBUTE_COSTS, _read_costs),
        )


def _for_lexicon() -> LearnedSpeaker:
    return LearnedSpeaker(load_lexicon().terms)


def _read_costs(path: Path) -> dict[str, float]:
    costs = json.loads(path.read_text(encoding="utf-8"))
    if not all(math.isfinite(costs[name]) for name in ATTRIBUTE_SETS):
        raise ValueError("some costs are not finite")
    return costs
