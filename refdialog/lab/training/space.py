"""Training the space reader on made-up descriptions.

Going on to train on the blocks corpus gains nothing on its unseen scenes: it has only 20 targets.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, nll_loss
from tqdm import trange

from refdialog.lab.generate.descriptions import Described, sample_described
from refdialog.lab.generate.typos import mistyped
from refdialog.lab.generate.utterances import full_grammar, role_of
from refdialog.lab.training import loop
from refdialog.semantics.device import upload
from refdialog.semantics.layout import Layout
from refdialog.semantics.phrase import Skeleton, Word, chunks, has_content, skeleton
from refdialog.semantics.space_phrases import SLOTS, Choice, SpaceReader
from refdialog.semantics.words import tokenize

_MADE_UP = 400_000
_EPOCHS = 4
_BATCH = 48
_NO_OBJECT = -40.0
_STRAY_WORDS = tokenize(
    "please just that is the there so very which you will see should be located directly and "
    "one it a also almost exactly right slightly kind of over here then now"
)


@dataclass(frozen=True)
class Example:
    phrase: Skeleton
    log_fit: NDArray[np.float32]  # [chunks, objects]
    positions: NDArray[np.float64]
    sizes: NDArray[np.float64]
    viewers: NDArray[np.float64]
    answer: int  # -1 is "none of these", which the reader puts last
    slots: NDArray[np.float32]  # [chunks, SLOTS]; -1 for a chunk that says nothing


def made_up_examples(count: int, rng: Random) -> list[Example]:
    grammar = full_grammar(rng)
    return [_example(sample_described(grammar, rng), rng) for _ in trange(count, leave=False)]


def train_space(effort: float, device: torch.device, rng: Random) -> SpaceReader:
    examples = made_up_examples(loop.scaled(_MADE_UP, effort), rng)
    reader = SpaceReader().to(device)
    steps = [batch for _ in range(_EPOCHS) for batch in _batches(examples, rng)]
    loop.fit("space", reader, steps, lambda batch: _loss(reader, batch, rng), 2e-3)
    return reader


def _choose(reader: SpaceReader, batch: Sequence[Example], phrases: Sequence[Skeleton]) -> Choice:
    """The examples are padded to one size, with objects that are nowhere and fit nothing."""
    device = reader.queries.weight.device
    n_chunks, n_objects = np.max([example.log_fit.shape for example in batch], axis=0)
    log_fit = np.zeros((len(batch), n_chunks, n_objects), np.float32)
    log_prior = np.full((len(batch), n_objects), _NO_OBJECT, np.float32)
    geometry = np.full((2, len(batch), n_objects, 3), np.nan, np.float32)
    for row, example in enumerate(batch):
        own_chunks, own_objects = example.log_fit.shape
        log_fit[row, :own_chunks] = _NO_OBJECT / 4
        log_fit[row, :own_chunks, :own_objects] = example.log_fit
        log_prior[row, :own_objects] = 0
        geometry[:, row, :own_objects] = example.positions, example.sizes
    viewers = np.stack([example.viewers for example in batch])
    fit, prior, positions, sizes, seen_from = (
        upload(array, device) for array in (log_fit, log_prior, *geometry, viewers)
    )
    return reader(phrases, fit, prior, Layout(positions, sizes, seen_from))


def _batches(examples: Sequence[Example], rng: Random) -> list[list[Example]]:
    return loop.batches(examples, lambda e: (len(e.phrase.words), len(e.sizes) > 7), _BATCH, rng)


def _loss(reader: SpaceReader, batch: list[Example], rng: Random) -> Tensor:
    phrases = [e.phrase._replace(words=mistyped(e.phrase.words, 0.02, rng)) for e in batch]
    choice = _choose(reader, batch, phrases)
    slots = np.full(choice.slots.shape, -1, np.float32)
    for row, example in enumerate(batch):
        slots[row, : len(example.slots)] = example.slots
    truth = upload(slots, choice.slots.device)
    answers = upload([example.answer % choice.log_p.shape[1] for example in batch], truth.device)
    slot_loss = binary_cross_entropy_with_logits(choice.slots, truth, truth >= 0, reduction="sum")
    return (slot_loss + nll_loss(choice.log_p, answers, reduction="sum")) / _BATCH


def _example(described: Described, rng: Random) -> Example:
    tokens = [token for token in described.tokens if token.word not in ",." or rng.random() < 0.6]
    phrase, labels = [], []
    for token in tokens:
        phrase.append(Word(token.word, role_of(token)))
        labels.append(token.labels)
        if token.labels[-1:] in ((), ("S",)) and rng.random() < 0.04:
            phrase.append(Word(rng.choice(_STRAY_WORDS), phrase[-1].role))
            labels.append(())
    scene, spans = described.arrangement, chunks(phrase)
    n_objects = len(scene.classes)
    log_fit = np.zeros((len(spans), n_objects), np.float32)
    slots = np.full((len(spans), len(SLOTS)), -1, np.float32)
    for k, span in enumerate(spans):
        if has_content(phrase[span.start : span.stop]):
            slots[k] = [any(slot in labels[index] for index in span) for slot in SLOTS]
            if slots[k].any():
                log_fit[k] = -rng.uniform(6, 12)
                log_fit[k, described.classes[SLOTS[slots[k].argmax()]]] = 0
    unmatched = [rng.random() < (0.05 if row.any() else 0.6) for row in slots]
    positions, sizes = scene.positions, scene.sizes
    for unknown in (positions, sizes):
        if rng.random() < 0.04:
            unknown[rng.randrange(n_objects)] = np.nan
    if rng.random() < 0.1:
        sizes[:] = np.nan
    return Example(
        skeleton(phrase, unmatched),
        log_fit,
        positions,
        sizes,
        scene.viewers,
        described.answer,
        slots,
    )
