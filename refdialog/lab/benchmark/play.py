"""The simulated partner, who answers from the truth and never from the robot's models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from statistics import mean

from refdialog.dialogue import Dialogue
from refdialog.lab.benchmark.episodes import Episode, Round
from refdialog.world.exchange import Question, Turn

WRONG_ANSWERS = 0.03
_PATIENCE = 10  # turns
_ORDINALS = ("the first one", "the second one", "the third one")


@dataclass(frozen=True)
class Outcome:
    right: bool
    wrong: bool  # neither, if the robot never settled
    questions: int  # every turn that did not settle


@dataclass(frozen=True)
class Score:
    right: float
    wrong: float
    questions: float

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Score":
        columns = zip(*((o.right, o.wrong, o.questions) for o in outcomes), strict=True)
        return cls(*(float(mean(column)) for column in columns))


def play(dialogue: Dialogue, episode: Episode, seed: int) -> Iterator[Outcome]:
    """A wrong object is not corrected, so the robot learns nothing from the truth but answers."""
    scene = episode.rounds[0].scene
    for index, one in enumerate(episode.rounds):
        if one.scene is not scene:
            dialogue.observe(scene := one.scene)
        for line in one.preamble:
            dialogue.hear(line)
        yield _request(dialogue, one, Random(f"{seed} {index}"), episode.can_be_lifted)


def answer(question: Question, target: str, rng: Random, slips: float = WRONG_ANSWERS) -> str:
    options = question.options
    replies = ["yes", "no"] if len(options) == 1 else [*_ORDINALS[: len(options)], "neither"]
    truth = next((i for i, option in enumerate(options) if target in option), len(options))
    if rng.random() < slips:
        return rng.choice(replies[:truth] + replies[truth + 1 :])
    return replies[truth]


def _request(dialogue: Dialogue, one: Round, rng: Random, succeeds: bool) -> Outcome:
    messages = cycle(one.messages)
    line = next(messages)
    for questions in range(_PATIENCE):
        turn = _carry_out(dialogue, dialogue.hear(line), succeeds)
        if _settles(turn):
            right = turn.referents == [one.target]
            return Outcome(right, not right, questions)
        asked = turn.question
        line = answer(asked, one.target, rng) if asked and asked.options else next(messages)
    dialogue.hear("never mind")
    return Outcome(False, False, _PATIENCE)


def _settles(turn: Turn) -> bool:
    """Small talk leaves the last request's referents standing, but nothing is said or done."""
    return bool(turn.referents and (turn.say or turn.actions))


def _carry_out(dialogue: Dialogue, turn: Turn, succeeds: bool) -> Turn:
    """The first turn that settles on something, or else the last."""
    turns = [turn]
    while turns[-1].actions:
        turns.append(dialogue.finish(succeeds))
    if turns[-1].question and any(earlier.referents for earlier in turns):
        dialogue.hear("never mind")  # a second request that the robot read into the words
    return next((earlier for earlier in turns if earlier.referents), turns[-1])
