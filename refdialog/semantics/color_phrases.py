"""How well people's own words about colour fit each of several objects."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from refdialog.pragmatics import rsa
from refdialog.pragmatics.tables import TERMS
from refdialog.semantics.encoder import WordEncoder, Words
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.world.color import to_lab

COLOR_FEATURES = 54 + 7
_COORDINATES = 7
_WIDTH = 64
_PAIR_WIDTH = 48
_COMPARISONS = 3
_RATIONALITIES = (0, 1, 4)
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


def ease_of_naming(log_phi: Tensor, log_alpha: Tensor, log_among: Tensor) -> Tensor:
    """How well the speaker could have done with other words: [..., objects, 3].

    These are the normalisers of the literal speaker and of two pragmatic ones. Words that fit two
    objects alike more probably mean the one for which the speaker had no better.
    """
    listener = rsa.listener(log_phi, log_among)
    utilities = [log_phi + log_alpha + rationality * listener for rationality in _RATIONALITIES]
    ease = torch.stack([utility.logsumexp(TERMS) for utility in utilities], dim=-1)
    # Without its own share of the prior, an object that is hardly in doubt is not hard to name.
    return (ease - log_among[..., None] * ease.new_tensor(_RATIONALITIES)).clamp(-6, 3)


@dataclass(frozen=True)
class ColorFit:
    """Each is [phrases, objects]."""

    truth: Tensor  # the logit that the words are true of the object, seen alone
    score: Tensor  # log P(words | object), up to a constant, given the other objects


class ColorReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.words = WordEncoder(_WIDTH, dropout=0.25)
        self.sentence = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.sizes = [_WIDTH, _WIDTH, _COMPARISONS * _PAIR_WIDTH, len(_RATIONALITIES)]
        self.queries = nn.Sequential(nn.Dropout(0.15), nn.Linear(3 * _WIDTH, sum(self.sizes)))
        self.color = nn.Sequential(
            nn.Linear(COLOR_FEATURES, 2 * _WIDTH), nn.GELU(), nn.Linear(2 * _WIDTH, _WIDTH)
        )
        self.as_subject = nn.Linear(_WIDTH, _PAIR_WIDTH)
        self.as_rival = nn.Linear(_WIDTH, _PAIR_WIDTH, bias=False)
        self.difference = nn.Linear(_COORDINATES, _PAIR_WIDTH, bias=False)
        self.pair = nn.Sequential(nn.GELU(), nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH))

    def forward(
        self, phrases: Sequence[Words], features: Tensor, ease: Tensor, log_among: Tensor
    ) -> ColorFit:
        """`log_among` says how far each object takes part in comparisons such as "darker"."""
        return self.apply_to(self.read(phrases), features, ease, log_among)

    def read(self, phrases: Sequence[Words]) -> Tensor:
        """What each phrase asks of a colour, which is the same in every scene."""
        words = self.words(phrases)
        states, _ = self.sentence(words)
        return self.queries(torch.cat([states.amax(1), words.mean(1)], dim=-1))

    def apply_to(
        self, queries: Tensor, features: Tensor, ease: Tensor, log_among: Tensor
    ) -> ColorFit:
        """The objects' tensors have one row for each phrase, or one for them all."""
        literal, preference, comparisons, alternatives = queries.split(self.sizes, -1)
        colors = self.color(features)
        truth = (colors @ literal[..., None])[..., 0]
        score = logsigmoid(truth) + 0.3 * (colors @ preference[..., None])[..., 0]
        score = score + (ease @ alternatives[..., None])[..., 0]

        # Comparing with the few best fits alone keeps the work linear in the number of objects.
        standing = logsigmoid(truth + 2) + log_among
        standing, rivals = standing.topk(min(_MOST_RIVALS, standing.shape[1]))
        is_self = rivals[:, None] == torch.arange(truth.shape[1], device=rivals.device)[:, None]
        weights = ((standing - standing[:, :1]).exp()[:, None] * ~is_self)[..., None]
        shift = 3 * self.difference(features[..., -_COORDINATES:])
        rival = torch.take_along_dim(self.as_rival(colors) - shift, rivals[..., None], dim=1)
        pairs = self.pair((self.as_subject(colors) + shift)[:, :, None] + rival[:, None])
        verdicts = torch.einsum(
            "bijw,bcw->bijc", pairs, comparisons.unflatten(-1, (_COMPARISONS, -1))
        )
        beats_all = (weights * logsigmoid(verdicts))[..., :1].sum((2, 3))
        beats_some = (weights * verdicts.sigmoid())[..., 1:].amax(2).sum(-1)
        return ColorFit(truth, score + beats_all + 4 * beats_some)
