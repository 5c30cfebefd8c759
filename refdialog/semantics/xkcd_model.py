"""The XKCD model of McMahan & Stone (2020): what colour terms mean, and how readily they come."""

import itertools
import math
from functools import cached_property

import cv2
import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from refdialog import weights
from refdialog.pragmatics.tables import Array, Table, cos, elu, on_host, sigmoid
from refdialog.semantics import network
from refdialog.semantics.device import upload
from refdialog.world.lexicon import BASIC_TERMS, Lexicon, load_lexicon

CONTEXTS_AT_ONCE = 64  # so that their tables stay in the processor's cache

_HIDDEN = 32
_HSV_RANGE = np.array([360, 1, 255], dtype=np.float32)
# Hue goes once round the circle; saturation and value go half way, so that their ends stay apart.
_FREQUENCIES = torch.tensor(list(itertools.product(range(3), repeat=3))) * torch.tensor(
    [2 * math.pi, math.pi, math.pi]
)


def hsv_from_rgb(rgb: ArrayLike) -> Tensor:
    """sRGB from 0 to 255, shaped [..., 3], to HSV from 0 to 1."""
    colors = np.asarray(rgb, dtype=np.float32)
    hsv = cv2.cvtColor(colors.reshape(1, -1, 3), cv2.COLOR_RGB2HSV) / _HSV_RANGE
    return torch.from_numpy(hsv.reshape(colors.shape))


def term_frequencies(lexicon: Lexicon) -> Tensor:
    """Each term's share of the survey's answers."""
    return torch.tensor(lexicon.counts) / sum(lexicon.counts)


class XkcdModel(nn.Module):
    """Calling it on HSV colours [..., 3] gives the logits of their applicability [..., terms]."""

    frequencies: Tensor
    phases: Tensor

    def __init__(self, n_terms: int) -> None:
        super().__init__()
        # A quarter turn on, a cosine is the negated sine.
        phases = torch.tensor([0, math.pi / 2]).repeat_interleave(len(_FREQUENCIES))
        self.register_buffer("frequencies", _FREQUENCIES.T.repeat(1, 2), persistent=False)
        self.register_buffer("phases", phases, persistent=False)
        sizes = itertools.pairwise([len(phases), _HIDDEN, _HIDDEN, _HIDDEN])
        self.encoder = nn.ModuleList(itertools.starmap(nn.Linear, sizes))
        self.terms = nn.Linear(_HIDDEN, n_terms)
        self.availability = nn.Parameter(torch.zeros(n_terms))

    def fourier_features(self, hsv: Table) -> Table:
        frequencies, phases = self._layers(hsv)[0]
        return cos(hsv @ frequencies + phases)

    def encode(self, hsv: Table) -> Table:
        hidden = self.fourier_features(hsv)
        for weight, bias in self._layers(hsv)[1:-1]:
            hidden = elu(hidden @ weight + bias)
        return hidden

    def forward(self, hsv: Table) -> Table:
        weight, bias = self._layers(hsv)[-1]
        return self.encode(hsv) @ weight + bias

    def applicability(self, hsv: Table) -> Table:
        """Equation 3: φ, the probability that each term is true of each colour."""
        return sigmoid(self.forward(hsv))

    def log_applicability(self, hsv: Tensor) -> Tensor:
        return logsigmoid(self.forward(hsv))

    def log_availability(self) -> Tensor:
        """log α, how readily each term comes to mind."""
        return logsigmoid(self.availability)

    def _layers(self, hsv: Table) -> list[tuple[Table, Table]]:
        return self._arrays if isinstance(hsv, np.ndarray) else self._tensors()

    def _tensors(self) -> list[tuple[Tensor, Tensor]]:
        learned = [(layer.weight.T, layer.bias) for layer in (*self.encoder, self.terms)]
        return [(self.frequencies, self.phases), *learned]

    @cached_property
    def _arrays(self) -> list[tuple[Array, Array]]:
        """NumPy's views of the same weights."""
        return [(on_host(weight), on_host(bias)) for weight, bias in self._tensors()]


def basic_terms(log_phi: Tensor, log_alpha: Tensor) -> Tensor:
    """For each colour, the index in `BASIC_TERMS` of the one that people use for it most."""
    columns = upload([load_lexicon().index[term] for term in BASIC_TERMS], log_phi.device)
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
