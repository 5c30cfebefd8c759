"""The listener that judges the speaker, and shares none of its networks or reference rounds."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from refdialog import weights
from refdialog.lab.corpora.cic import Round
from refdialog.listener.listener import Listener
from refdialog.listener.models import Models
from refdialog.semantics import network
from refdialog.semantics.color_phrases import COLOR_FEATURES, ColorFit, ColorModel
from refdialog.semantics.device import upload
from refdialog.semantics.encoder import Words
from refdialog.world.scene import Scene

_CPU = torch.device("cpu")
_BUCKETS = 4096
_WIDTH = 64
_PREFIXES = (3, 4, 6, 99)


class ColorJudge(ColorModel):
    """Unlike the colour reader, it learns its own words and ignores `ease`."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces = nn.Embedding(_BUCKETS, _WIDTH)
        nn.init.normal_(self.pieces.weight, std=0.2)
        self.sentence = nn.GRU(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.2)
        self.queries = nn.Linear(2 * _WIDTH, 3 * _WIDTH)
        self.color = nn.Sequential(
            nn.Linear(COLOR_FEATURES, 2 * _WIDTH), nn.ELU(), nn.Linear(2 * _WIDTH, _WIDTH)
        )
        self.contrast = nn.Sequential(
            nn.Linear(2 * _WIDTH, 2 * _WIDTH), nn.ELU(), nn.Linear(2 * _WIDTH, _WIDTH)
        )

    def read(self, phrases: Sequence[Words]) -> Tensor:
        pieces = [[_pieces(word) for word in words] for words in phrases]
        words = self.pieces(upload(pieces, self.pieces.weight.device)).sum(-2)
        return self.queries(self.dropout(self.sentence(self.dropout(words))[0].amax(1)))

    def see(self, features: Tensor) -> Tensor:
        return self.color(features)

    def apply_to(self, queries: Tensor, seen: Tensor, ease: Tensor, log_among: Tensor) -> ColorFit:
        literal, preference, comparison = queries[..., None].chunk(3, 1)
        colors = seen.expand(len(queries), -1, -1)
        truth = (colors @ literal)[..., 0]
        usual = (logsigmoid(truth + 2) + log_among).softmax(-1)[:, None] @ colors
        contrast = self.contrast(torch.cat([colors, 2 * (colors - usual)], dim=-1))
        score = logsigmoid(truth) + (0.3 * colors @ preference + contrast @ comparison)[..., 0]
        return ColorFit(truth, score)


def _pieces(word: str) -> list[int]:
    """Its beginnings, and its ending, hashed."""
    runs = [*(word[:length] for length in _PREFIXES), f"-{word[-3:]}"]
    return [crc32(run.encode()) % _BUCKETS for run in runs]


def split_games(dev: Sequence[Round]) -> tuple[list[Round], list[Round]]:
    """Alternate games: the rounds that the judge learns from, and those that it scores."""
    learned = set(sorted({r.game for r in dev})[::2])
    return [r for r in dev if r.game in learned], [r for r in dev if r.game not in learned]


def load_judge() -> Listener:
    """The speaker uses neither the tagger nor the space reader, so the judge keeps those."""
    colors = network.load(ColorJudge, weights.JUDGE, _CPU)
    return Listener(models=replace(Models.load(_CPU), colors=colors))


def from_other_side(scene: Scene) -> Scene:
    """A listener stands where the robot does, so to judge the robot the two change places."""
    return replace(scene, robot=scene.partner_position, partner=scene.robot)
