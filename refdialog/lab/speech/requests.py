"""The requests to be spoken: one set to choose on, and a fresh one to measure on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle, product
from pathlib import Path
from random import Random

from refdialog.lab.corpora import alfred, xkcd
from refdialog.lab.speech.takes import VOICES, Take
from refdialog.semantics.kinds import same_head
from refdialog.semantics.words import tokenize
from refdialog.world.scene import Place, Scene, SceneObject

SNRS = (20, 10, 5)  # dB

_OF_EACH_SORT = 135
_PLACES = (Place("counter"), Place("shelf"), Place("table"), Place("cupboard", closed=True))
_ALONE = (
    "kettle, toaster, teapot, whisk, ladle, spatula, colander, sieve, grater, peeler, saucepan, "
    "frying pan, wok, chopping board, rolling pin, flour, sugar, salt, pepper, butter, cheese, "
    "bread, milk, oil, honey, jam, rice, pasta, cereal, onion, carrot, pear, egg, lemon, soap, "
    "sponge, scissors, tongs, bread knife, wooden spoon, measuring cup, mixing bowl"
)
_IN_COLORS = "mug, plate, jar, bottle, box, towel, tray, jug, pot, lid, napkin, fork, glass, tin"
_KINDS_ALONE, _KINDS_IN_COLORS = 9, 3  # in one kitchen
_FRAMES = (
    "Get the {}.",
    "Get me the {}, please.",
    "Could you get the {}?",
    "Can you pass me the {}?",
    "Pass the {}, please.",
    "Hand me the {}.",
    "Bring me the {}.",
    "Would you bring the {} over here?",
    "Fetch the {}.",
    "I need the {}.",
    "Give me the {}.",
    "Grab the {} for me.",
    "Pick up the {}.",
    "Put the {} {}.",
    "Could you put the {} {}?",
    "Move the {} over {}.",
)
_SAYS_COLOR, _SAYS_PLACE = 0.8, 0.25  # the colour, of a thing that has rivals


@dataclass(frozen=True)
class Request:
    scene: Scene
    target: str
    destination: str | None
    take: Take
    description: str  # the answer to an open question


def spoken_requests(data: Path, tuning: bool) -> list[Request]:
    """People's sentences from ALFRED, and made-up ones with people's colour names."""
    rng = Random(f"speech {tuning}")
    said = [*_peoples(data, tuning, rng), *_made_up(data, rng)]
    # The two sets share no take, even of "yes".
    takes = cycle(product(VOICES, SNRS, [0 if tuning else 100]))
    return [
        Request(scene, target, destination, Take(text, *next(takes)), description)
        for scene, target, destination, text, description in said
    ]


def for_missing_things(requests: Iterable[Request]) -> list[Request]:
    """The made-up ones, in their kitchens less everything of the kind that is asked for."""
    found = []
    for request in requests:
        if (scene := request.scene).places:
            kind = scene.object(request.target).kind
            others = tuple(thing for thing in scene.objects if not same_head(thing.kind, kind))
            found.append(replace(request, scene=replace(scene, objects=others)))
    return found


_Said = tuple[Scene, str, str | None, str, str]


def _peoples(data: Path, tuning: bool, rng: Random) -> Iterator[_Said]:
    steps = alfred.pickups(alfred.load(data, "train" if tuning else "dev"))
    distinct = list({tuple(tokenize(step.text)): step for step in steps}.values())
    for step in rng.sample(distinct, _OF_EACH_SORT):
        yield alfred.kind_scene(step.present), step.kind, None, step.text, f"The {step.kind}."


def _made_up(data: Path, rng: Random) -> Iterator[_Said]:
    namings = xkcd.load(data, "dev")
    for _ in range(_OF_EACH_SORT):
        kinds = rng.sample(_ALONE.split(", "), _KINDS_ALONE)
        for kind in rng.sample(_IN_COLORS.split(", "), _KINDS_IN_COLORS):
            kinds += [kind] * rng.choice([2, 3])
        rows = [rng.randrange(len(namings.labels)) for _ in kinds]
        things = [
            SceneObject(f"{kind} {row}", kind, tuple(namings.rgb[row].tolist()), place=place.id)
            for kind, row, place in zip(kinds, rows, rng.choices(_PLACES, k=len(rows)), strict=True)
        ]
        index = rng.randrange(len(things))
        thing, kind = things[index], kinds[index]
        in_color = f"{namings.terms[namings.labels[rows[index]]]} {kind}"
        phrase = in_color if kinds.count(kind) > 1 and rng.random() < _SAYS_COLOR else kind
        frame, goal = rng.choice(_FRAMES), None
        if frame.count("{}") > 1:
            goal = rng.choice([place.id for place in _PLACES if place.id != thing.place])
        elif rng.random() < _SAYS_PLACE:
            phrase += f" from the {thing.place}"
        text = frame.format(phrase, _at(goal))
        description = f"The {in_color} {_at(thing.place)}."
        yield Scene(tuple(things), _PLACES), thing.id, goal, text, description


def _at(place: str | None) -> str:
    return f"{'in' if place == 'cupboard' else 'on'} the {place}"
