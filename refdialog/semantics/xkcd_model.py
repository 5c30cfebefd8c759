"""The XKCD model of McMahan & Stone (2020): what colour terms mean, and how readily they come."""

import itertools
import math

import cv2
import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from refdialog import weights
from refdialog.semantics import network
from refdialog.world.lexicon import BASIC_TERMS, Lexicon, load_lexicon

_HIDDEN = 32
# Hue goes once round the circle; saturation and value go half way, so that their ends stay apart.
_FREQUENCIES = torch.tensor(list(itertools.product(range(3), repeat=3))) * torch.tensor(
    [2 * math.pi, math.pi, math.pi]
)


def hsv_from_rgb(rgb: ArrayLike) -> Tensor:
    """sRGB from 0 to 255, shaped [..., 3], to HSV from 0 to 1."""
    unit = np.asarray(rgb, dtype=np.float32) / 255
    hsv = cv2.cvtColor(unit.reshape(-1, 1, 3), cv2.COLOR_RGB2HSV).reshape(unit.shape)
    return torch.from_numpy(hsv / np.array([360, 1, 1], dtype=np.float32))


def log_frequencies(lexicon: Lexicon) -> Tensor:
    """The log of each term's share of the survey's answers."""
    return torch.tensor(lexicon.counts).log().log_softmax(0)


class XkcdModel(nn.Module):
    """Calling it on HSV colours [..., 3] gives the logits of their applicability [..., terms]."""

    frequencies: Tensor

    def __init__(self, n_terms: int) -> None:
        super().__init__()
        self.register_buffer("frequencies", _FREQUENCIES.T.clone(), persistent=False)
        self.encoder = nn.Sequential(
            nn.Linear(2 * len(_FREQUENCIES), _HIDDEN),
            nn.ELU(),
            nn.Linear(_HIDDEN, _HIDDEN),
            nn.ELU(),
            nn.Linear(_HIDDEN, _HIDDEN),
            nn.ELU(),
        )
        self.terms = nn.Linear(_HIDDEN, n_terms)
        self.availability = nn.Parameter(torch.zeros(n_terms))

    def fourier_features(self, hsv: Tensor) -> Tensor:
        phase = hsv @ self.frequencies
        return torch.cat([phase.cos(), -phase.sin()], dim=-1)

    def forward(self, hsv: Tensor) -> Tensor:
        logits: Tensor = self.terms(self.encoder(self.fourier_features(hsv)))
        return logits

    def log_applicability(self, hsv: Tensor) -> Tensor:
        """Equation 3: log φ, the probability that each term is true of each colour."""
        return logsigmoid(self(hsv))

    def log_availability(self) -> Tensor:
        """log α, how readily each term comes to mind."""
        return logsigmoid(self.availability)


def basic_terms(log_phi: Tensor, log_alpha: Tensor) -> Tensor:
    """For each colour, the index in `BASIC_TERMS` of the one that people use for it most."""
    columns = [load_lexicon().index[term] for term in BASIC_TERMS]
    return (log_phi[..., columns] + log_alpha[columns]).argmax(-1)


def basic_term_table(model: XkcdModel, side: int = 32) -> NDArray[np.uint8]:
    """`basic_terms` at the middle of each cell of the sRGB cube."""
    rgb = (np.indices((side,) * 3).transpose(1, 2, 3, 0) + 0.5) * 256 / side
    with torch.no_grad():
        terms = basic_terms(model.log_applicability(hsv_from_rgb(rgb)), model.log_availability())
    return terms.numpy().astype(np.uint8)


def load_xkcd_model(device: torch.device) -> XkcdModel:
    return network.load(_for_lexicon, weights.XKCD_MODEL, device)


def _for_lexicon() -> XkcdModel:
    return XkcdModel(len(load_lexicon().terms))
