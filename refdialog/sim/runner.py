"""Playing a scenario's partner against any robot, and scoring it from where things really are."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from refdialog.sim.partner import Options, answer, describe
from refdialog.sim.scenario import ITS_NAME, Line, Scenario
from refdialog.sim.skills import GRIPPER
from refdialog.sim.transcript import Transcript
from refdialog.world.scene import Scene

_MOST_ANSWERS = 8
_NUDGE = 0.03  # metres that a thing may shift and still count as left alone


class Robot(Protocol):
    """The dialogue and a simulated kitchen, as the partner meets them."""

    def tell(self, text: str) -> bool:
        """Waits until the robot has said and done all that it will. True if it asked a question."""

    def set_going(self, text: str) -> bool:
        """The same, but waits only for the first step of any plan."""

    def options(self) -> Options:
        """The open question's, as the objects that the robot perceives."""

    def truth(self) -> Scene: ...

    def clock(self) -> float:
        """In seconds, of simulation if the simulator keeps time."""


@dataclass
class Report:
    scenario: str
    requests: int = 0  # lines with a goal
    met: int = 0
    questions: int = 0
    seconds: float = 0.0
    shortfalls: list[str] = field(default_factory=list)

    @property
    def success(self) -> bool:
        return not self.shortfalls

    def __str__(self) -> str:
        verdict = "Done." if self.success else f"Not done: {'; '.join(self.shortfalls)}."
        return (
            f"{verdict} Requests met: {self.met} of {self.requests}. "
            f"Questions: {self.questions}. Time: {self.seconds:.0f} s."
        )


def play(scenario: Scenario, robot: Robot, transcript: Transcript) -> Report:
    report = Report(scenario.path.stem)
    first = before = robot.truth()
    start = robot.clock()
    talked_of: set[str] = set()
    for line in scenario.lines:
        if line.goal:
            words = describe(before.object(line.goal.object), before, talked_of)
            talked_of.add(line.goal.object)
            line = replace(line, say=line.say.replace(ITS_NAME, words))
        already_spoken = len(transcript.spoken)
        report.questions += _converse(line, before, robot, transcript)
        after = robot.truth()
        faults = list(_faults(line, before, after, transcript.spoken[already_spoken:]))
        report.requests += line.goal is not None
        report.met += line.goal is not None and not faults
        report.shortfalls += [f"after {line.say!r}, {fault}" for fault in faults]
        before = after
    report.seconds = robot.clock() - start
    if scenario.expected:
        wanted = {goal.object: goal.place for goal in scenario.expected}
        report.shortfalls += _misplaced({t.id: t.place for t in first.objects} | wanted, before)
    return report


def table(reports: Sequence[Report]) -> str:
    figures = ("success", "met", "requests", "questions", "seconds")
    rows = [(r.scenario, [getattr(r, figure) for figure in figures]) for r in reports]
    rows.append(("all", [sum(getattr(r, figure) for r in reports) for figure in figures]))
    width = max(len("scenario"), *(len(name) for name, _ in rows))
    lines = [f"{'scenario':{width}}  done  requests met  questions  seconds"]
    for name, (done, met, requests, questions, seconds) in rows:
        share = f"{met} of {requests}"
        lines.append(f"{name:{width}}  {done:4d}  {share:>12}  {questions:9d}  {seconds:7.0f}")
    return "\n".join(lines)


def _converse(line: Line, truth: Scene, robot: Robot, transcript: Transcript) -> int:
    """Says the line, and whatever follows from it. Gives the number of questions asked."""
    scripted, questions = list(line.answers), 0
    for turn, opening in enumerate((line.say, *line.interruptions)):
        tell = robot.set_going if line.interruptions and not turn else robot.tell
        text: str | None = opening
        while text:
            transcript.partner(text)
            if not tell(text):
                break
            questions += 1
            if scripted:
                text = scripted.pop(0)
            elif line.goal and questions <= _MOST_ANSWERS:
                text = answer(robot.options(), truth.object(line.goal.object), truth, questions)
            else:
                text = None
    return questions


def _faults(line: Line, before: Scene, after: Scene, spoken: list[str]) -> Iterator[str]:
    if line.reply and not any(line.reply.casefold() in text.casefold() for text in spoken):
        yield f"the robot did not say {line.reply!r}"
    if line.goal:
        yield from _misplaced({line.goal.object: line.goal.place}, after)
    for old, new in zip(before.objects, after.objects, strict=True):
        if line.goal and old.id == line.goal.object:
            continue
        if old.place and not new.place:
            yield f"{new.id} has fallen"
        elif (line.goal or line.reply) and old.place != GRIPPER and not line.interruptions:
            shifted = math.dist(old.position or (), new.position or ()) > _NUDGE
            if shifted or new.place != old.place:
                yield f"{new.id} was moved"


def _misplaced(wanted: Mapping[str, str | None], truth: Scene) -> Iterator[str]:
    for name, place in wanted.items():
        if (actual := truth.object(name).place) != place:
            yield f"{name} is at {actual or 'no place'}, not {place}"
