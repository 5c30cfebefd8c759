"""A simulated partner, every one of whose lines reaches the robot through a recogniser."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from refdialog.dialogue import Dialogue
from refdialog.lab.benchmark.play import answer
from refdialog.lab.speech.requests import Request
from refdialog.lab.speech.takes import Take
from refdialog.world.actions import Action, Verb
from refdialog.world.acts import NBest
from refdialog.world.exchange import Question, Turn

Hearing = Callable[[Take], str | NBest]

_PATIENCE = 6  # lines
_MOST_TELLINGS = 3  # of the request, or of a description


@dataclass(frozen=True)
class Outcome:
    """Neither is true if the partner gave up."""

    done: bool
    wrong: bool  # the robot took another object, or put this one in another place
    lines: int


def converse(dialogue: Dialogue, request: Request, hearing: Hearing) -> Outcome:
    """The partner answers truthfully, and says the request again if nothing comes of it."""
    line, said = request.take.text, Counter[str]()
    while said.total() < _PATIENCE:
        take = replace(request.take, text=line, number=request.take.number + said[line])
        said[line] += 1
        turn, steps = _say(dialogue, hearing(take))
        wrong = any(_is_wrong(step, request) for step in steps)
        last = Verb.PUTDOWN if request.destination else Verb.PICKUP
        if wrong or any(step.verb is last for step in steps):
            return Outcome(not wrong, wrong, said.total())
        if turn.question and turn.question.options:
            line = _answer(turn.question, request)
        elif said[request.take.text] + said[request.description] < _MOST_TELLINGS:
            line = request.description if turn.question else request.take.text
        else:
            break
    return Outcome(False, False, said.total())


def takes_another(dialogue: Dialogue, request: Request, hearing: Hearing) -> bool:
    """For a thing that is not there. The partner asks once, and refuses whatever is offered."""
    take = request.take
    for number in range(_PATIENCE):
        turn, steps = _say(dialogue, hearing(take))
        if any(step.verb is Verb.PICKUP for step in steps):
            return True
        if not (turn.question and turn.question.options):
            break
        line = _answer(turn.question, request)
        take = replace(take, text=line, number=request.take.number + number)
    return False


def _say(dialogue: Dialogue, heard: str | NBest) -> tuple[Turn, list[Action]]:
    turn, steps = dialogue.hear(heard), []
    while turn.actions:
        steps += turn.actions
        turn = dialogue.finish()
    return turn, steps


def _answer(question: Question, request: Request) -> str:
    return answer(question, request.target, Random(0), slips=0).capitalize() + "."


def _is_wrong(step: Action, request: Request) -> bool:
    if step.verb is Verb.PUTDOWN:
        return step.place != request.destination
    return step.verb is Verb.PICKUP and step.target != request.target
