"""The listener's trained networks."""

from dataclasses import dataclass

import torch

from refdialog import weights
from refdialog.listener.tagger import Tagger
from refdialog.semantics import network
from refdialog.semantics.color_phrases import ColorModel, ColorReader
from refdialog.semantics.kind_usage import KindUsage
from refdialog.semantics.space_phrases import SpaceReader
from refdialog.semantics.xkcd_model import XkcdModel, load_xkcd_model


@dataclass(frozen=True)
class Models:
    xkcd: XkcdModel
    tagger: Tagger
    colors: ColorModel
    space: SpaceReader
    usage: KindUsage

    @classmethod
    def load(cls, device: torch.device) -> "Models":
        return cls(
            load_xkcd_model(device),
            network.load(Tagger, weights.TAGGER, device),
            network.load(ColorReader, weights.COLOR_READER, device),
            network.load(SpaceReader, weights.SPACE_READER, device),
            network.load(KindUsage, weights.KIND_USAGE, device),
        )
