"""Steps in words, chosen so that a listener who hears them all recovers each one."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from refdialog.posg.partner.likeness import lookalikes
from refdialog.semantics.description import Description, Extreme, Relation
from refdialog.semantics.plans import expectation
from refdialog.speaker import english
from refdialog.speaker.describer import Describer, Utterance
from refdialog.speaker.drafts import UNDERSTOOD, Goal, Part
from refdialog.world.actions import Action, Verb
from refdialog.world.errors import RefdialogError, suggest
from refdialog.world.scene import PARTNER, Scene

_BY = 0.35  # metres, at most, from a spot to the thing that it is "by"
_SPOTS_TRIED = 2
_UNMISTAKABLE = (None, Relation.CLOSEST_TO)
# A landmark's chance of being understood: to go without its place, and to be said at all.
_PLAIN_ENOUGH, _WORTH_SAYING = 0.97, 0.9
_STEPS_IN_A_SENTENCE = 3


def instruct(actions: Sequence[Action], describer: Describer) -> Utterance:
    if not actions:
        raise RefdialogError("There are no actions to ask for.")
    for action in actions:
        _check(action, describer.scene)
    wording = _Wording(actions, describer)
    steps = [(action, said) for k, action in enumerate(actions) if (said := wording.step(k))]
    sentences: list[list[str]] = [[]]
    for action, said in steps:
        sentences[-1].append(said.text)
        if action.verb == Verb.PUTDOWN and len(steps) > _STEPS_IN_A_SENTENCE:
            sentences.append([])
    text = ". Then ".join(", then ".join(clauses) for clauses in sentences if clauses)
    return Utterance(
        english.sentence(f"please {text}"),
        math.prod(said.success for _, said in steps),
        tuple(sorted({name for _, said in steps for name in said.lookalikes})),
    )


def own_step(action: Action, describer: Describer) -> str:
    """One of the robot's steps, whose object may since have gone."""
    scene = describer.scene
    if action.verb not in (Verb.PICKUP, Verb.PUTDOWN):
        return "get to you" if action.target == PARTNER else _at_a_place(action, scene)
    name = describer.describe(str(action.target)).text if action.target in scene.by_id else "it"
    return _pick_up(name) if action.verb == Verb.PICKUP else f"put {name} {_where(action, scene)}"


class _Wording:
    """The partner hears the whole plan before starting, so things are named as they now stand."""

    def __init__(self, actions: Sequence[Action], describer: Describer) -> None:
        self._actions, self._describer, self._scene = actions, describer, describer.scene
        self._named: dict[str, Utterance] = {}
        self._it: str | None = None  # the last thing named, unless a place has been since

    def step(self, index: int) -> Utterance | None:
        """Call it for each step in turn. A trip that the next step implies goes unsaid."""
        action = self._actions[index]
        if action.verb == Verb.PICKUP:
            return self._taking(index)
        if action.verb == Verb.PUTDOWN:
            return self._putting(index)
        if action.target == PARTNER:
            return Utterance("come back", 1.0)
        if action.verb == Verb.GOTO and action.target == self._site(index + 1):
            return None
        self._it = None
        return Utterance(_at_a_place(action, self._scene), 1.0)

    def _site(self, index: int) -> str | None:
        """Where a step happens, if its own words can say so."""
        match self._actions[index : index + 1]:
            case [Action(Verb.PICKUP, name)] if name not in self._named:
                return self._scene.object(str(name)).place
            case [Action(Verb.PUTDOWN, _, place)] | [Action(Verb.OPEN | Verb.CLOSE, place)]:
                return place
        return None

    def _taking(self, index: int) -> Utterance:
        name = str(self._actions[index].target)
        if name in self._named:
            again = self._again(name)
            return replace(again, text=f"{_pick_up(again.text)} again")
        said, source = self._introduce(index)
        return replace(said, text=f"take {said.text}" if source else _pick_up(said.text))

    def _putting(self, index: int) -> Utterance:
        action = self._actions[index]
        name = str(action.target)
        said, source = (self._again(name), None) if name in self._named else self._introduce(index)
        # "Put the mug on the shelf on the counter" would be hard to follow.
        opening = f"put {said.text}"
        if source:
            opening = f"take {said.text}, then put {self._again(name).text}"
        spot = self._spot(action) or Utterance(_where(action, self._scene), 1.0)
        return replace(said, text=f"{opening} {spot.text}", success=said.success * spot.success)

    def _introduce(self, index: int) -> tuple[Utterance, str | None]:
        """The first words for a step's object, and the place that they say it is "from"."""
        name = str(self._actions[index].target)
        source = self._scene.object(name).place
        before = self._actions[index - 1] if index else Action(Verb.STOP)
        is_there = source is not None and before.target == source
        just_opened = is_there and before.verb == Verb.OPEN
        prior = expectation(self._scene, source if just_opened else None, self._destination(index))
        goal = replace(self._goal(name), prior=prior, may_name_place=False)
        options: list[tuple[Utterance, str | None]] = []
        suffix = ""
        if just_opened or not (is_there or (source and name in self._describer.hidden)):
            options.append((self._say(goal), None))
        if source and not just_opened and not (options and options[0][0].success >= UNDERSTOOD):
            said = self._say(self._at(goal, source))
            suffix = f" from the {self._scene.place(source).name}"
            options.append((replace(said, text=said.text + suffix), source))
        best = max(options, key=lambda option: round(option[0].success, 2))
        self._it = name
        # Its place will soon be out of date.
        self._named[name] = replace(best[0], text=best[0].text.removesuffix(suffix))
        return best

    def _again(self, name: str) -> Utterance:
        """A pronoun for the last thing named, and otherwise the same words as before."""
        is_latest, said, self._it = name == self._it, self._named[name], name
        return Utterance(
            english.pronoun(self._scene.object(name).kind) if is_latest else said.text, 1.0
        )

    def _spot(self, action: Action) -> Utterance | None:
        """By the thing near the spot that is likeliest to be recognised."""
        if action.position is None:
            return None
        describer, hidden = self._describer, self._describer.hidden
        moved = {step.target for step in self._actions if step.verb in (Verb.PICKUP, Verb.PUTDOWN)}
        nearby = describer.meaning.nearest(action.position, action.place, moved | hidden)
        options = []
        for distance, name in islice(nearby, _SPOTS_TRIED):
            goal = replace(self._goal(name), may_name_place=False, allows=_stays_attached)
            said, where = self._say(replace(goal, last_part=Part.COLOR)), "by"
            if said.success < _PLAIN_ENOUGH and action.place:
                said = self._say(self._at(goal, action.place))
                where = f"{_where(action, self._scene)} by"
            elif said.success < _PLAIN_ENOUGH:
                said = self._say(goal)
            if distance <= _BY and said.success >= _WORTH_SAYING:
                merit = said.success * (1 - distance)
                options.append(
                    (merit, Utterance(f"{where} {self._distinct(said.text)}", said.success))
                )
        return max(options, key=lambda option: option[0])[1] if options else None

    def _distinct(self, landmark: str) -> str:
        """So that the blue plate is not put "by the blue plate"."""
        words = set(landmark.split())
        is_repeat = any(words <= set(said.text.split()) for said in self._named.values())
        return landmark.replace("the ", "the other ", 1) if is_repeat else landmark

    def _at(self, goal: Goal, place: str) -> Goal:
        """For a step whose other words name the place."""
        return replace(
            goal, prior=goal.prior * self._describer.meaning.fit(Description(place=place))
        )

    def _destination(self, index: int) -> str | None:
        name = self._actions[index].target
        later = (a for a in self._actions[index:] if a.verb == Verb.PUTDOWN and a.target == name)
        putting = next(later, None)
        return putting.place if putting and putting.position is None else None

    def _goal(self, name: str) -> Goal:
        """What has been moved by now may or may not be counted where it was."""
        goal = self._describer.goal(name)
        moved = self._describer.meaning.members(self._named)
        start = goal.start._replace(place=None)
        return replace(goal, start=start, countable=goal.countable * (1 - moved / 2))

    def _say(self, goal: Goal) -> Utterance:
        """A thing that has a double among those already moved is "the other"."""
        thing = self._scene.object(goal.target)
        if name := self._describer.agreed_name(thing):
            return Utterance(name, UNDERSTOOD)
        moved = [self._scene.object(name) for name in self._named if name != thing.id]
        doubles = [double.id for double in lookalikes(thing, moved) if double.kind == thing.kind]
        said = self._describer.say(goal)
        joins_it = any(a.target in doubles and a.place == thing.place for a in self._actions)
        if not (doubles and (said.lookalikes or (joins_it and thing.place))):
            return said
        rest = 1 - self._describer.meaning.members(doubles)
        said = self._describer.say(
            replace(goal, prior=goal.prior * rest, countable=goal.countable * rest)
        )
        return replace(said, text=re.sub("^the ", "the other ", said.text))


def _check(action: Action, scene: Scene) -> None:
    if not isinstance(action, Action):
        raise RefdialogError(f"Expected an Action, not {action!r}.")
    if action.verb not in list(Verb):
        hint = suggest(str(action.verb), map(str, Verb))
        raise RefdialogError(f"Unknown verb {action.verb!r}. {hint}")
    if action.verb in (Verb.PICKUP, Verb.PUTDOWN):
        scene.object(str(action.target))
    is_at_a_place = action.verb in (Verb.OPEN, Verb.CLOSE, Verb.GOTO)
    if is_at_a_place and (action.verb, action.target) != (Verb.GOTO, PARTNER):
        scene.place(str(action.target))
    if action.verb == Verb.PUTDOWN and action.place:
        scene.place(action.place)
    if action.position is not None and np.shape(action.position) != (3,):
        raise RefdialogError(f"A position is three numbers, not {action.position!r}.")


def _stays_attached(landmark: Description) -> bool:
    """In "put it by the mug on your left", it is not clear what is to be on the left."""
    sideways = {Extreme.PARTNERS_LEFT, Extreme.PARTNERS_RIGHT}.intersection(landmark.extremes)
    return not sideways and landmark.rank == 1 and landmark.relation in _UNMISTAKABLE


def _pick_up(name: str) -> str:
    return f"pick {name} up" if name in ("it", "them") else f"pick up {name}"


def _where(action: Action, scene: Scene) -> str:
    return english.at_place(scene.place(action.place)) if action.place else "down"


def _at_a_place(action: Action, scene: Scene) -> str:
    if action.verb == Verb.STOP:
        return "stop"
    verb = "go to" if action.verb == Verb.GOTO else action.verb
    return f"{verb} the {scene.place(str(action.target)).name}"
