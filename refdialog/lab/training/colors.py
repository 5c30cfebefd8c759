"""Training the colour reader, on people's reference rounds and on rounds made from the survey."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from refdialog.lab.corpora.cic import Round
from refdialog.lab.corpora.xkcd import Namings
from refdialog.lab.generate.color_rounds import ColorRound, ColorRounds
from refdialog.lab.generate.grammar import load_grammar
from refdialog.lab.generate.typos import mistyped
from refdialog.lab.training import loop
from refdialog.semantics.color_phrases import color_features, ease_of_naming, phi_powers
from refdialog.semantics.device import upload
from refdialog.semantics.words import color_words
from refdialog.semantics.xkcd_model import XkcdModel, basic_terms, hsv_from_rgb

_SLOTS = 5
_NO_OBJECT = -30.0
_ROUNDS_AT_ONCE = 256
_BATCH = 96
_EPOCHS = 20
_MADE_UP = 450_000
_MADE_UP_WEIGHT = 0.5
_TRUTH_WEIGHT = 0.7


@dataclass(frozen=True)
class Rounds:
    """Padded to `_SLOTS` objects, with the target first."""

    words: list[list[str]]
    features: Tensor
    ease: Tensor
    log_among: Tensor
    false_of: Tensor  # the distractors that the words should not be true of
    weight: Tensor

    @classmethod
    def of(
        cls, rounds: Sequence[ColorRound], weights: Sequence[float], xkcd: XkcdModel
    ) -> "Rounds":
        rgb = torch.tensor(np.stack([np.resize(r.rgb, (_SLOTS, 3)) for r in rounds]))
        present = torch.arange(_SLOTS) < torch.tensor([len(r.rgb) for r in rounds])[:, None]
        log_among = torch.where(present, 0, _NO_OBJECT).to(xkcd.frequencies)
        hsv, log_alpha = hsv_from_rgb(rgb).to(log_among), xkcd.log_availability()
        ease, basic = [], []
        for colors, among in zip(
            hsv.split(_ROUNDS_AT_ONCE), log_among.split(_ROUNDS_AT_ONCE), strict=True
        ):
            log_phi = xkcd.log_applicability(colors)
            ease.append(ease_of_naming(phi_powers(log_phi), log_alpha, among))
            basic.append(basic_terms(log_phi, log_alpha))
        names = torch.cat(basic)
        names_color = torch.tensor([r.names_color for r in rounds]).to(names.device)
        false_of = (names != names[:, :1]) & names_color[:, None]
        features = color_features(rgb, xkcd)
        words = [r.words for r in rounds]
        return cls(
            words, features, torch.cat(ease), log_among, false_of, log_among.new_tensor(weights)
        )


def people_rounds(rounds: Sequence[Round]) -> list[ColorRound]:
    found = (ColorRound(color_words(r.description), np.array(r.rgb, np.float32)) for r in rounds)
    return [color_round for color_round in found if color_round.words]


def train_colors(
    reader: nn.Module,
    cic_rounds: Sequence[Round],
    namings: Namings,
    xkcd: XkcdModel,
    effort: float,
    rng: Random,
) -> nn.Module:
    """`reader` is an untrained `ColorModel`."""
    people = people_rounds(cic_rounds)
    made_up = list(ColorRounds(namings, load_grammar(), rng).sample(loop.scaled(_MADE_UP, effort)))
    weights = [1.0] * len(people) + [_MADE_UP_WEIGHT] * len(made_up)
    rounds = Rounds.of(people + made_up, weights, xkcd)
    steps, epochs = [], loop.scaled(_EPOCHS, effort)
    for epoch in range(epochs):
        # Each pass over people's rounds comes with made-up ones that it has not seen.
        rows = [*range(len(people)), *range(len(people) + epoch, len(weights), epochs)]
        steps += loop.batches(rows, lambda row: len(rounds.words[row]), _BATCH, rng)
    reader.to(rounds.features.device)

    def loss(batch: list[int]) -> Tensor:
        rows = upload(batch, rounds.features.device)
        among = rounds.log_among[rows]
        phrases = [mistyped(rounds.words[i], 0.03, rng) for i in batch]
        fit = reader(phrases, rounds.features[rows], rounds.ease[rows], among)
        choice = -(fit.score + among).log_softmax(1)[:, 0]
        false_of = rounds.false_of[rows] & (among == 0)
        untruth = (softplus(fit.truth) * false_of).sum(1) / false_of.sum(1).clamp(min=1)
        truth = softplus(-fit.truth[:, 0]) + untruth
        return (rounds.weight[rows] * (choice + _TRUTH_WEIGHT * truth)).sum() / _BATCH

    loop.fit("colours", reader, steps, loss, learning_rate=4e-3, weight_decay=0.25)
    return reader
