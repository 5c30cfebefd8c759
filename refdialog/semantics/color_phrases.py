"""How well people's own words about colour fit each of several objects."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from refdialog.semantics.encoder import Gelu, WordEncoder, Words
from refdialog.semantics.scales import Floats
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.world.color import to_lab

COLOR_FEATURES = 54 + 7
_COORDINATES = 7
_WIDTH = 64
_PAIR_WIDTH = 48
_COMPARISONS = 3
_RATIONALITIES = (0, 1, 4)
_LEAST_LOG_PHI = -17.0  # whose fifth power a float32 still holds
_MOST_RIVALS = 8


def color_features(rgb: Tensor, xkcd: XkcdModel) -> Tensor:
    """sRGB [..., 3] to Fourier features, then lightness, chroma and the like."""
    hsv, lab = hsv_from_rgb(rgb), torch.from_numpy(to_lab(rgb))
    chroma = lab[..., 1:].norm(dim=-1, keepdim=True)
    hsl_lightness = hsv[..., 2:] * (1 - hsv[..., 1:2] / 2)
    coordinates = [(lab - torch.tensor([50, 0, 0])) / 30, chroma / 30 - 1.5]
    coordinates += [3 * hsv[..., 1:] - 1.5, 6 * hsl_lightness - 3]
    fourier = xkcd.fourier_features(hsv.to(xkcd.frequencies))
    return torch.cat([fourier, torch.cat(coordinates, dim=-1).to(fourier)], dim=-1)


def phi_powers(log_phi: Tensor) -> Tensor:
    """φ to the power of one more than each rationality: [..., rationalities, objects, terms]."""
    exponents = 1 + log_phi.new_tensor(_RATIONALITIES)[:, None, None]
    return (log_phi.clamp(min=_LEAST_LOG_PHI)[..., None, :, :] * exponents).exp_()


def ease_of_naming(powers: Tensor, log_alpha: Tensor, log_among: Tensor) -> Tensor:
    """How well the speaker could have done with other words: [..., objects, 3].

    These are the normalisers of the literal speaker and of two pragmatic ones: Σ α φ (φ / Z)^λ,
    where Z is the listener's. Words that fit two objects alike more probably mean the one for
    which the speaker had no better. An object's own prior is left out, so one that is hardly in
    doubt is not hard to name.
    """
    log_z = (log_among.exp()[..., None, :] @ powers[..., 0, :, :]).log().clamp(min=_LEAST_LOG_PHI)
    shares = (log_alpha - log_z * log_z.new_tensor(_RATIONALITIES)[:, None]).exp()
    return (powers @ shares[..., None])[..., 0].mT.log().clamp(-6, 3)


@dataclass(frozen=True)
class ColorFit:
    """Each is [phrases, objects]."""

    truth: Tensor  # the logit that the words are true of the object, seen alone
    score: Tensor  # log P(words | object), up to a constant, given the other objects

    def on_host(self) -> Floats:
        """Both, in one transfer."""
        return torch.stack([self.truth, self.score]).cpu().numpy().astype(float)


class ColorModel(nn.Module, ABC):
    """The listener calls the three steps itself, so a subclass changes those, not `forward`."""

    def forward(
        self, phrases: Sequence[Words], features: Tensor, ease: Tensor, log_among: Tensor
    ) -> ColorFit:
        """`log_among` says how far each object takes part in comparisons such as "darker"."""
        return self.apply_to(self.read(phrases), self.see(features), ease, log_among)

    @abstractmethod
    def read(self, phrases: Sequence[Words]) -> Tensor:
        """What each phrase asks of a colour, which is the same in every scene."""

    @abstractmethod
    def see(self, features: Tensor) -> Tensor:
        """What it makes of each colour, which is the same for every phrase."""

    @abstractmethod
    def apply_to(self, queries: Tensor, seen: Tensor, ease: Tensor, log_among: Tensor) -> ColorFit:
        """The objects' tensors have one row for each phrase, or one for them all."""


class ColorReader(ColorModel):
    def __init__(self) -> None:
        super().__init__()
        self.words = WordEncoder(_WIDTH, dropout=0.25)
        self.sentence = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.sizes = [_WIDTH, _WIDTH, _COMPARISONS * _PAIR_WIDTH, len(_RATIONALITIES)]
        self.queries = nn.Sequential(nn.Dropout(0.15), nn.Linear(3 * _WIDTH, sum(self.sizes)))
        self.color = nn.Sequential(
            nn.Linear(COLOR_FEATURES, 2 * _WIDTH), Gelu(), nn.Linear(2 * _WIDTH, _WIDTH)
        )
        self.as_subject = nn.Linear(_WIDTH, _PAIR_WIDTH)
        self.as_rival = nn.Linear(_WIDTH, _PAIR_WIDTH, bias=False)
        self.difference = nn.Linear(_COORDINATES, _PAIR_WIDTH, bias=False)
        self.pair = nn.Sequential(Gelu(), nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH))

    def read(self, phrases: Sequence[Words]) -> Tensor:
        words = self.words(phrases)
        states, _ = self.sentence(words)
        return self.queries(torch.cat([states.amax(1), words.mean(1)], dim=-1))

    def see(self, features: Tensor) -> Tensor:
        colors, shift = self.color(features), 3 * self.difference(features[..., -_COORDINATES:])
        return torch.cat(
            [colors, self.as_subject(colors) + shift, self.as_rival(colors) - shift], -1
        )

    def apply_to(self, queries: Tensor, seen: Tensor, ease: Tensor, log_among: Tensor) -> ColorFit:
        literal, preference, comparisons, alternatives = queries[..., None].split(self.sizes, 1)
        colors, as_subject, as_rival = seen.split([_WIDTH, _PAIR_WIDTH, _PAIR_WIDTH], -1)
        truth = (colors @ literal)[..., 0]
        score = logsigmoid(truth) + (0.3 * (colors @ preference) + ease @ alternatives)[..., 0]

        # Comparing with the few best fits alone keeps the work linear in the number of objects.
        standing = logsigmoid(truth + 2) + log_among
        standing, rivals = standing.topk(min(_MOST_RIVALS, standing.shape[1]))
        is_other = rivals[:, None] != torch.arange(truth.shape[1], device=rivals.device)[:, None]
        weights = (standing - standing[:, :1]).exp()[:, None] * is_other
        rival = torch.take_along_dim(as_rival, rivals[..., None], dim=1)
        activation, linear = self.pair[0], cast(nn.Linear, self.pair[1])
        pairs = activation(as_subject[:, :, None] + rival[:, None])
        # The linear layer goes on the few comparisons, and not on the many pairs.
        asked = comparisons.reshape(-1, _COMPARISONS, _PAIR_WIDTH)
        verdicts = (asked @ linear.weight) @ pairs.flatten(1, 2).mT + asked @ linear.bias[:, None]
        verdicts = verdicts.unflatten(-1, weights.shape[1:])
        beats_all = (weights * logsigmoid(verdicts[:, 0])).sum(-1)
        beats_some = (weights[:, None] * verdicts[:, 1:].sigmoid()).amax(-1).sum(1)
        return ColorFit(truth, score + beats_all + 4 * beats_some)
