"""Whether one long conversation, with one camera, grows larger or slower as it goes on."""

import gc
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from refdialog.dialogue import Dialogue
from refdialog.lab.evaluation.table import Table
from refdialog.lab.speed.timing import Timing
from refdialog.lab.speed.usage import megabytes
from refdialog.perception.frame import Detection, Frame
from refdialog.perception.perceiver import Perceiver
from refdialog.sim.random_kitchen import ROOM, random_kitchen
from refdialog.sim.renderer import render
from refdialog.world.exchange import Turn
from refdialog.world.lexicon import BASIC_TERMS, load_lexicon
from refdialog.world.scene import Scene

TURNS, FRAMES = 100_000, 20_000
_TASKS = Path(__file__).parents[1] / "benchmark" / "tasks.yaml"
_KITCHENS, _FRAMES_A_KITCHEN = 20, 25
_SHRINK = 4
_NOISE = 3  # steps of sRGB
_SECONDS_A_TURN = 8.0
_OPENINGS = (
    "get the {color} {kind}", "could you get the {kind}?", "pick up a {kind}",
    "put the {color} one on the shelf", "get the {kind} on the left", "where is the {kind}?",
    "put it back", "get another", "no, the {color} one", "call it {name}", "get {name}",
    "let's make {name}", "we're done", "what's next?", "thank you", "stop", "try again",
)  # fmt: skip
_ANSWERS = (
    "yes", "yes", "no", "the first one", "the second one", "the darker one", "the {color} one",
    "neither", "never mind",
)  # fmt: skip

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Stretch:
    """Times are CPU time."""

    turns: int  # so far
    frames: int
    megabytes: float  # resident at its end
    python_objects: int
    turn: Timing
    frame: Timing


@dataclass(frozen=True)
class Soak:
    stretches: list[Stretch]
    plans: int
    questions: int


def measure(data: Path, turns: int = TURNS, frames: int = FRAMES, stretches: int = 10) -> Soak:
    """The kitchen keeps being restocked, and the partner keeps coining words. It reads no data."""
    rng, perceiver, dialogue = Random(0), Perceiver(ROOM), Dialogue(ROOM, _TASKS)
    film, turn, figures = _film(rng), Turn(), []
    turn_times: list[float] = []
    frame_times: list[float] = []
    seen = plans = questions = 0
    for number in tqdm(range(1, turns + 1), "soak", leave=False):
        while seen * turns < number * frames:
            frame, seen = next(film), seen + 1
            turn = _timed(frame_times, _see, dialogue, perceiver, frame)
            _finish_plans(dialogue, turn, rng)
        text = _line(rng, perceiver.scene, is_answer=turn.question is not None)
        turn = _timed(turn_times, dialogue.hear, text, number * _SECONDS_A_TURN)
        plans, questions = plans + bool(turn.actions), questions + bool(turn.question and turn.say)
        turn = _finish_plans(dialogue, turn, rng)
        if number % (turns // stretches) == 0:
            gc.collect()
            sizes = megabytes(), len(gc.get_objects())
            times = Timing.of(turn_times), Timing.of(frame_times)
            figures.append(Stretch(number, seen, *sizes, *times))
            turn_times, frame_times = [], []
    return Soak(figures, plans, questions)


def tables(figures: Soak) -> list[Table]:
    header = ["turns", "frames", "memory, MB", "Python objects", "turn, ms", "frame, ms"]
    rows = [
        [
            *(f"{n:,.0f}" for n in (part.turns, part.frames, part.megabytes, part.python_objects)),
            *map(str, (part.turn, part.frame)),
        ]
        for part in figures.stretches
    ]
    title = (
        f"One conversation of {figures.plans:,} plans and {figures.questions:,} questions: "
        "median CPU time (99th percentile)"
    )
    return [Table(title, header, rows)]


def _film(rng: Random) -> Iterator[Frame]:
    shots = [_shrunk(render(random_kitchen(rng, count=7))) for _ in range(_KITCHENS)]
    grain = np.random.default_rng(0)
    for number in count():
        shot = shots[number // _FRAMES_A_KITCHEN % _KITCHENS]
        rgb = (shot.rgb + grain.normal(0, _NOISE, shot.rgb.shape)).clip(0, 255).astype(np.uint8)
        yield Frame.of(rgb, shot.depth, shot.intrinsics, shot.detections)


def _shrunk(frame: Frame) -> Frame:
    every = np.s_[::_SHRINK, ::_SHRINK]
    detections = []
    for found in frame.detections:
        x0, y0, x1, y1 = (-(-edge // _SHRINK) for edge in found.box)
        detections.append(Detection(found.kind, (x0, y0, x1, y1)))
    depth = None if frame.depth is None else frame.depth[every]
    intrinsics = frame.intrinsics / [[_SHRINK], [_SHRINK], [1]]
    return Frame.of(frame.rgb[every], depth, intrinsics, detections)


def _see(dialogue: Dialogue, perceiver: Perceiver, frame: Frame) -> Turn:
    return dialogue.observe(perceiver.see(frame))


def _line(rng: Random, scene: Scene, is_answer: bool) -> str:
    return rng.choice(_ANSWERS if is_answer else _OPENINGS).format(
        color=rng.choice(BASIC_TERMS if rng.random() < 0.7 else load_lexicon().terms),
        kind=rng.choice([thing.kind for thing in scene.objects if thing.kind] or ["thing"]),
        name="".join(rng.choices(ascii_lowercase, k=6)),
    )


def _finish_plans(dialogue: Dialogue, turn: Turn, rng: Random) -> Turn:
    while turn.actions:
        turn = dialogue.finish(success=rng.random() < 0.9)
    return turn


def _timed(times: list[float], work: Callable[..., _Result], *arguments: object) -> _Result:
    started = time.process_time()
    result = work(*arguments)
    times.append(time.process_time() - started)
    return result
