"""Steps in words."""

from collections.abc import Sequence
from math import prod

from refdialog.speaker import english
from refdialog.speaker.describer import Describer, Utterance
from refdialog.world.actions import Action, Verb
from refdialog.world.errors import RefdialogError, suggest
from refdialog.world.scene import PARTNER


def instruct(actions: Sequence[Action], describer: Describer) -> Utterance:
    phrases, successes, mentioned = [], [], None
    for action in actions:
        if action.verb not in list(Verb):
            hint = suggest(str(action.verb), map(str, Verb))
            raise RefdialogError(f"Unknown verb {action.verb!r}. {hint}")
        name = "it"
        if action.verb in (Verb.PICKUP, Verb.PUTDOWN) and action.target != mentioned:
            described = describer.describe(str(action.target))
            name, mentioned = described.text, action.target
            successes.append(described.success)
        phrases.append(_phrase(action, describer, name, "come back"))
    if not phrases:
        raise RefdialogError("There are no actions to ask for.")
    return Utterance(english.sentence("please " + ", then ".join(phrases)), prod(successes))


def own_step(action: Action, describer: Describer) -> str:
    """One of the robot's steps, whose object may since have gone."""
    present = action.target in describer.scene.by_id
    name = describer.describe(str(action.target)).text if present else "it"
    return _phrase(action, describer, name, "get to you")


def _phrase(action: Action, describer: Describer, object_name: str, to_partner: str) -> str:
    scene = describer.scene
    if action.verb == Verb.STOP:
        return "stop"
    if action.verb == Verb.PICKUP:
        return "pick it up" if object_name == "it" else f"pick up {object_name}"
    if action.verb == Verb.PUTDOWN:
        where = english.at_place(scene.place(action.place)) if action.place else "down"
        return f"put {object_name} {where}"
    if action.target == PARTNER:
        return to_partner
    verb = "go to" if action.verb == Verb.GOTO else action.verb
    return f"{verb} the {scene.place(str(action.target)).name}"
