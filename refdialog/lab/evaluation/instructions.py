"""Whether a listener recovers a whole plan from an instruction."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from refdialog.lab import judge
from refdialog.lab.baseline_speakers import OneTerm
from refdialog.lab.corpora import alfred_plans
from refdialog.lab.evaluation.sampling import sample
from refdialog.lab.generate import kitchen_scenes
from refdialog.lab.training.loop import scaled
from refdialog.listener.act_reader import ActReader
from refdialog.listener.listener import Listener
from refdialog.listener.scene_listener import SceneListener
from refdialog.semantics.plans import read_as_plan
from refdialog.speaker.instructions import instruct
from refdialog.speaker.speaker import Speaker
from refdialog.world.actions import Action, Verb
from refdialog.world.acts import HANDLING, Act, ActKind
from refdialog.world.exchange import Context
from refdialog.world.scene import Scene, Vec3

_KITCHEN_PLANS = 400
_LEAST_PLANS = 20


class Move(NamedTuple):
    thing: str | None
    place: str | None = None
    spot: Vec3 | None = None


class Case(NamedTuple):
    text: str
    scene: Scene
    actions: Sequence[Action]


@dataclass(frozen=True)
class Followed:
    """The share of plans recovered whole, by each listener."""

    base: float
    pragmatic: float
    words: float


def evaluate(data: Path, share: float) -> dict[str, dict[str, Followed]]:
    """By setting, then speaker."""
    rng, listener, speaker = Random(0), judge.load_judge(), Speaker(device="cpu")
    scenes = [kitchen_scenes.kitchen(rng) for _ in range(scaled(_KITCHEN_PLANS, share))]
    alfred = sample(alfred_plans.load(data), share, _LEAST_PLANS)
    settings = {
        "made-up kitchens": [(scene, kitchen_scenes.plan(scene, rng)) for scene in scenes],
        "ALFRED": [(plan.scene, plan.actions) for plan in alfred],
    }
    figures = {}
    for name, plans in settings.items():
        base = [Case(instruct(a, OneTerm(s, "literal")).text, s, a) for s, a in plans]
        ours = [Case(speaker.instruct(a, s).text, s, a) for s, a in plans]
        figures[name] = {"base": _follow(base, listener), "pragmatic": _follow(ours, listener)}
    people = [Case(text, plan.scene, plan.actions) for plan in alfred for text in plan.instructions]
    figures["ALFRED, kinds only"] = {"people": _follow(people, listener, by_kind=True)}
    return figures


def _follow(cases: Sequence[Case], listener: Listener, by_kind: bool = False) -> Followed:
    def outcomes(case: Case) -> list[bool]:
        def blurred(moves: list[Move]) -> list[Move]:
            kinds = {name: thing.kind for name, thing in case.scene.by_id.items()}
            return [Move(kinds.get(m.thing or "")) for m in moves] if by_kind else moves

        scene = judge.from_other_side(case.scene)
        acts = _clause_by_clause(case.text, listener.in_scene(scene))
        meant = blurred(_meant(case.actions))
        return [blurred(_heard(read)) == meant for read in (acts, read_as_plan(acts, scene))]

    base, pragmatic = zip(*map(outcomes, cases), strict=True)
    return Followed(mean(base), mean(pragmatic), mean(len(case.text.split()) for case in cases))


def _clause_by_clause(text: str, listener: SceneListener) -> Sequence[Act]:
    """The base listener, which takes each step on its own."""
    clauses = listener.clauses(text)
    return ActReader(listener.grounder, Context()).read(clauses, [c.act for c in clauses])


def _meant(actions: Sequence[Action]) -> list[Move]:
    moves: list[Move] = []
    for action in actions:
        if action.verb is Verb.PICKUP:
            moves.append(Move(action.target))
        elif action.verb is Verb.PUTDOWN:
            moves[-1] = Move(action.target, action.place, action.position)
    return moves


def _heard(acts: Sequence[Act]) -> list[Move]:
    """Whatever a step calls it, what is put down is what is in hand."""
    moves: list[Move] = []
    holding = False
    for act in acts:
        if act.kind not in HANDLING or act.mention is None:
            continue
        is_putting = act.kind is ActKind.PUTDOWN
        if not (holding and (is_putting or act.mention.anaphoric)):
            fits = act.mention.likelihoods
            moves.append(Move(max(fits, key=fits.__getitem__)))
        if is_putting:
            moves[-1] = Move(moves[-1].thing, act.place, act.position)
        holding = not is_putting
    return moves
