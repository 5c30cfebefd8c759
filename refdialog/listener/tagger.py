"""Labelling each word of an utterance with its clause's dialogue act, and its part in it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from torch import Tensor, nn

from refdialog.semantics.device import upload
from refdialog.semantics.encoder import WordEncoder, Words
from refdialog.semantics.phrase import Role
from refdialog.semantics.words import singular
from refdialog.world.actions import Name
from refdialog.world.acts import ActKind

_WIDTH = 96


class Zone(Name):
    FRAME = "frame"  # the verb, politeness and fillers
    THEME = "theme"  # what the clause is about
    GOAL = "goal"  # where to, or what is said of the theme
    UNDONE = "undone"  # what the speaker took back


class Quantity(Name):
    THE = "the"
    ANY = "any"
    ALL = "all"


class Tags(NamedTuple):
    """Logits, [sentences, words, labels], or in training the labels themselves."""

    starts_clause: Tensor
    act: Tensor
    zone: Tensor
    role: Tensor
    quantity: Tensor


_SIZES = [2, len(ActKind), len(Zone), len(Role), len(Quantity)]


def in_scene(words: Words, names: Collection[str]) -> list[bool]:
    return [singular(word) in names for word in words]


class Tagger(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.words = WordEncoder(_WIDTH, dropout=0.2)
        self.named = nn.Embedding(2, _WIDTH)
        nn.init.normal_(self.named.weight, std=0.1)
        self.sentence = nn.LSTM(
            _WIDTH, _WIDTH, num_layers=2, dropout=0.15, batch_first=True, bidirectional=True
        )
        self.labels = nn.Linear(2 * _WIDTH, sum(_SIZES))

    def forward(self, sentences: Sequence[Words], named: Sequence[Sequence[bool]]) -> Tags:
        """`named` marks the words that the scene uses for a kind or a place, such as "orange"."""
        words = self.words(sentences)
        states, _ = self.sentence(words + self.named(upload(named, words.device).long()))
        return Tags(*self.labels(states).split(_SIZES, dim=-1))
