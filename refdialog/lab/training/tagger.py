"""Training the tagger, on made-up utterances and on what can be labelled of people's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from tqdm import trange

from refdialog.lab.corpora.alfred import Step
from refdialog.lab.corpora.cic import Round
from refdialog.lab.generate.grammar import Token
from refdialog.lab.generate.typos import mistyped
from refdialog.lab.generate.utterances import Utterances, role_of
from refdialog.lab.training import loop
from refdialog.listener.tagger import Quantity, Tagger, Zone, in_scene
from refdialog.semantics.device import upload
from refdialog.semantics.phrase import Role
from refdialog.semantics.taxonomy import load_taxonomy
from refdialog.semantics.words import PUNCTUATION, nouns, singular, tokenize
from refdialog.world.acts import ActKind
from refdialog.world.lexicon import BASIC_TERMS

_UNLABELLED = -100
_MADE_UP = 1_000_000
_BATCH = 64
_LONGEST = 48
_USUAL_USES = 3
_VERBS = {
    word: act
    for act, words in {
        ActKind.PICKUP: "pick take remove lift",
        ActKind.FETCH: "get grab retrieve",
        ActKind.PUTDOWN: "put place set leave",
        ActKind.OPEN: "open",
        ActKind.CLOSE: "close shut",
        ActKind.GOTO: "go walk",
        ActKind.UNKNOWN: "slice cut wash rinse clean heat cook warm chill cool turn wait let fill",
    }.items()
    for word in words.split()
}
_WORD_ROLES = {
    word: role
    for role, words in {
        Role.DESCRIPTION: "white black grey red green blue yellow brown gold silver metal",
        Role.SPACE: "left right next near behind between front closest nearest large small with",
    }.items()
    for word in words.split()
}
_BEFORE_CLAUSES = frozenset({"and", "then", ",", ".", ";"})
# Directors use these for shades, and other people for space, or to frame a request.
_NOT_ONLY_COLOR = frozenset(
    tokenize(
        "middle left right center top bottom closest medium not no pick click choose select yes"
    )
)
_FRAMING = frozenset(tokenize("pick choose select it it's its this that's same again other"))

_Labels = tuple[int, int, int, int, int]  # in the order of `Tags`


@dataclass(frozen=True)
class Example:
    words: list[str]
    named: list[bool]
    labels: list[_Labels]


def train_tagger(
    rounds: Sequence[Round], steps: Sequence[Step], effort: float, device: torch.device, rng: Random
) -> Tagger:
    utterances = Utterances(effort, rng)
    examples = [
        _made_up(utterances.sample(), rng)
        for _ in trange(loop.scaled(_MADE_UP, effort), leave=False)
    ]
    examples += [*_from_rounds(rounds), *_from_steps(steps)]
    usable = (example for example in examples if 0 < len(example.words) <= _LONGEST)
    tagger = Tagger().to(device)

    def loss(batch: list[Example]) -> Tensor:
        tags = tagger([mistyped(e.words, 0.02, rng) for e in batch], [e.named for e in batch])
        labels = upload([example.labels for example in batch], device).flatten(0, 1)
        losses = (
            cross_entropy(logits.flatten(0, 1), truth, reduction="sum", label_smoothing=0.002)
            for logits, truth in zip(tags, labels.T, strict=True)
        )
        # By the root of the length, so that a one-word "no" counts for more than one word.
        return torch.stack(list(losses)).sum() / _BATCH / len(batch[0].words) ** 0.5

    loop.fit(
        "tagger", tagger, loop.batches(usable, lambda e: len(e.words), _BATCH, rng), loss, 5e-3
    )
    return tagger


def _labels(starts: bool | None, *members: Enum | None) -> _Labels:
    act, zone, role, quantity = (_UNLABELLED if m is None else _INDEX[type(m), m] for m in members)
    return _UNLABELLED if starts is None else int(starts), act, zone, role, quantity


_INDEX: dict[tuple[type, Enum], int] = {
    (names, member): index
    for names in (ActKind, Zone, Role, Quantity)
    for index, member in enumerate(names)
}
_ACTS = {act.value: act for act in ActKind}
_ZONES = {zone.value: zone for zone in Zone}
_QUANTITIES = {quantity.value: quantity for quantity in Quantity}


def _made_up(tokens: list[Token], rng: Random) -> Example:
    # Speech recognisers give no punctuation, and many typists no apostrophes.
    bare, hasty, in_scene = rng.random() < 0.5, rng.random() < 0.1, rng.choice([0, 0.8, 1])
    example, starts = Example([], [], []), False
    for token in tokens:
        starts |= token.first
        if bare and token.word in PUNCTUATION:
            continue
        role = role_of(token)
        act = _ACTS[token.labels[0]] if token.labels else None
        zone = next((_ZONES[label] for label in token.labels if label in _ZONES), Zone.FRAME)
        quantity = next((_QUANTITIES[x] for x in token.labels if x in _QUANTITIES), Quantity.THE)
        example.words.append(token.word.replace("'", "") if hasty else token.word)
        chance = in_scene if role is Role.KIND else 0.03 if role is not Role.OTHER else 0.004
        example.named.append(rng.random() < chance)
        example.labels.append(
            _labels(starts, act, zone, role, quantity if zone is Zone.THEME else None)
        )
        starts = False
    return example


def _from_rounds(rounds: Sequence[Round]) -> Iterator[Example]:
    """Where a director speaks of colour, all the words describe."""
    uses = Counter(word for game_round in rounds for word in tokenize(game_round.description))
    for game_round in rounds:
        words = tokenize(game_round.description)
        # A round's only message must describe: "slate", "dusty rose".
        is_usual = len(game_round.messages) == 1 and all(uses[w] >= _USUAL_USES for w in words)
        names_color = any(term in word for term in BASIC_TERMS for word in words)
        if game_round.xkcd_label in BASIC_TERMS or not (names_color or is_usual):
            continue
        labels = [
            _labels(None, None, None, None, None)
            if word in _NOT_ONLY_COLOR or word in PUNCTUATION
            else _labels(index == 0, ActKind.IDENTIFY, Zone.THEME, Role.DESCRIPTION, Quantity.THE)
            for index, word in enumerate(words)
        ]
        if PUNCTUATION.isdisjoint(words[:-1]) and _FRAMING.isdisjoint(words):
            yield Example(words, [False] * len(words), labels)


def _from_steps(steps: Sequence[Step]) -> Iterator[Example]:
    """Word lists label what they can of these real sentences, and the rest is left open."""
    kinds = {word for name in load_taxonomy().names for word in nouns(name)} - {"up", "out"}
    for step in steps:
        words = tokenize(step.text)
        if step.action == "GotoLocation" or not words or words[0] not in _VERBS:
            continue
        labels, act, in_theme = [], ActKind.UNKNOWN, False
        for index, word in enumerate(words):
            starts = word in _VERBS and (index == 0 or words[index - 1] in _BEFORE_CLAUSES)
            act = _VERBS[word] if starts else act
            links = word in _BEFORE_CLAUSES and "between" not in words[max(index - 5, 0) : index]
            in_theme = not (starts or links) and (in_theme or word not in ("up", "out"))
            role = _WORD_ROLES.get(word, Role.KIND if singular(word) in kinds else None)
            if word == "and" and not links:
                role = Role.SPACE
            zone = Zone.THEME if in_theme and act is ActKind.PICKUP and word != "up" else None
            labels.append(
                _labels(None, None, None, None, None)
                if links
                else _labels(
                    starts,
                    act,
                    Zone.FRAME if starts else zone,
                    Role.OTHER if starts else role,
                    None,
                )
            )
        present = {word for kind in step.present for word in kind.split()}
        yield Example(words, in_scene(words, present), labels)
