"""Training the XKCD model in the two stages of McMahan & Stone (2020), section 3.1."""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, logsigmoid
from tqdm import tqdm

from refdialog.lab.corpora.xkcd import Namings
from refdialog.semantics.device import upload
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb

_LEARNING_RATE = 0.01
_ANNEALING = 0.25
_EPOCHS_BEFORE_ANNEALING = 2
_EPOCHS_BEFORE_STOPPING = 4
_LEAST_GAIN = 1e-3  # in perplexity; less than this is not an improvement
_CALIBRATION_QUANTILE = 0.99
_ROWS_AT_ONCE = 4096
_TERMS_AT_ONCE = 32


@dataclass(frozen=True)
class Examples:
    hsv: Tensor
    labels: Tensor

    @classmethod
    def of(cls, namings: Namings, device: torch.device) -> "Examples":
        return cls(hsv_from_rgb(namings.rgb).to(device), torch.tensor(namings.labels).to(device))


def train(train_set: Examples, dev_set: Examples, n_terms: int, max_epochs: int) -> XkcdModel:
    device = train_set.hsv.device
    teacher = XkcdModel(n_terms).to(device)
    _fit("naming", teacher, train_set, dev_set, max_epochs, batch_size=256)
    student = XkcdModel(n_terms).to(device)
    targets = calibrated_applicability(teacher, train_set.hsv)
    _fit("calibration", student, train_set, dev_set, max_epochs, batch_size=512, targets=targets)
    return student.requires_grad_(False)


@torch.no_grad()
def perplexity(model: XkcdModel, examples: Examples) -> float:
    batches = zip(
        examples.hsv.split(_ROWS_AT_ONCE), examples.labels.split(_ROWS_AT_ONCE), strict=True
    )
    total = sum(_naming_loss(model, model(hsv), labels) * len(labels) for hsv, labels in batches)
    return math.exp(total / len(examples.labels))


@torch.no_grad()
def calibrated_applicability(teacher: XkcdModel, hsv: Tensor) -> Callable[[Tensor], Tensor]:
    """The teacher's φ, rescaled so that even a rare term is fully true of its best colours."""
    teacher.requires_grad_(False)
    hidden = teacher.encode(hsv)
    rank = math.ceil((1 - _CALIBRATION_QUANTILE) * len(hsv))
    layer = teacher.terms
    # A few terms at a time: the whole table of colours by terms takes 5 GB.
    chunks = zip(layer.weight.split(_TERMS_AT_ONCE), layer.bias.split(_TERMS_AT_ONCE), strict=True)
    ceiling = torch.cat([(w @ hidden.T).topk(rank).values[:, -1] + b for w, b in chunks]).sigmoid()
    return lambda colors: (teacher.applicability(colors) / ceiling).clamp(max=1)


def train_epoch(
    label: str,
    model: XkcdModel,
    optimizer: torch.optim.Optimizer,
    examples: Examples,
    batch_size: int,
    targets: Callable[[Tensor], Tensor] | None,
) -> None:
    """`targets` gives the applicabilities to imitate, in the second stage."""
    order = upload(torch.randperm(len(examples.labels)), examples.hsv.device)
    for batch in tqdm(order.split(batch_size), desc=label, leave=False, mininterval=0.5):
        hsv = examples.hsv[batch]
        logits = model(hsv)
        loss = _naming_loss(model, logits, examples.labels[batch])
        if targets is not None:
            loss = loss + binary_cross_entropy_with_logits(logits, targets(hsv))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


def _naming_loss(model: XkcdModel, logits: Tensor, labels: Tensor) -> Tensor:
    """The literal speaker's negative log likelihood."""
    return cross_entropy(logsigmoid(logits) + model.log_availability(), labels)


def _fit(
    stage: str,
    model: XkcdModel,
    train_set: Examples,
    dev_set: Examples,
    max_epochs: int,
    batch_size: int,
    targets: Callable[[Tensor], Tensor] | None = None,
) -> None:
    """Leave the model at its best epoch on the dev set."""
    optimizer = torch.optim.RAdam(model.parameters(), lr=_LEARNING_RATE, foreach=True)
    best, best_state, stale_epochs = math.inf, copy.deepcopy(model.state_dict()), 0
    for epoch in range(1, max_epochs + 1):
        label = f"{stage}, epoch {epoch}, best dev perplexity {best:.3f}"
        train_epoch(label, model, optimizer, train_set, batch_size, targets)
        score = perplexity(model, dev_set)
        stale_epochs = 0 if score < best - _LEAST_GAIN else stale_epochs + 1
        if score < best:
            best, best_state = score, copy.deepcopy(model.state_dict())
        if stale_epochs == _EPOCHS_BEFORE_STOPPING:
            break
        if stale_epochs == _EPOCHS_BEFORE_ANNEALING:
            optimizer.param_groups[0]["lr"] *= _ANNEALING
    model.load_state_dict(best_state)
    tqdm.write(f"{stage}: dev perplexity {best:.3f}")
