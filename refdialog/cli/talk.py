"""The core on a scene file or a picture, with no ROS."""

import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from refdialog.cli.common import add_command, add_device, show, show_json, typed_lines
from refdialog.world.errors import RefdialogError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from refdialog.world.scene import Scene

_PICTURES = (".bmp", ".jpeg", ".jpg", ".png", ".ppm", ".tif", ".tiff", ".webp")
_LEAST_SHOWN = 0.001


def add_commands(commands: Any) -> None:
    parsers = {run: add_command(commands, run, with_json=True) for run in (chat, ground, describe)}
    for parser in parsers.values():
        parser.add_argument("scene", type=Path, help="a scene file or a picture")
        add_device(parser)
    add_dialogue_options(parsers[chat])
    parsers[ground].add_argument("words", nargs="+", help="a phrase or a request")
    parsers[describe].add_argument("ids", nargs="*", metavar="id", help="default: every object")
    parsers[describe].add_argument(
        "--strategy", default="learned", help="how colour terms are chosen (default: %(default)s)"
    )


def add_dialogue_options(parser: Any) -> None:
    parser.add_argument("--tasks", type=Path, metavar="FILE", help="a task file")
    parser.add_argument(
        "--max-error",
        type=float,
        default=0.02,
        metavar="P",
        help="the acceptable rate of wrong objects (default: %(default)s)",
    )
    parser.add_argument(
        "--profile", type=Path, metavar="FILE", help="keep your names and colour words in this file"
    )


def chat(options: Namespace) -> None:
    """Talk to the robot, one line at a time. Its steps are printed and taken as done."""
    from refdialog.dialogue import Dialogue
    from refdialog.sim.transcript import PARTNER_LABEL, Transcript

    scene = _load_scene(options.scene)
    dialogue = Dialogue(
        scene, options.tasks, options.max_error, options.profile, device=options.device
    )
    transcript = Transcript(show)
    for line in typed_lines(PARTNER_LABEL):
        if not options.json and not sys.stdin.isatty():
            transcript.partner(line)
        try:
            turns = [dialogue.hear(line)]
        except RefdialogError as error:  # one bad line does not end the conversation
            print(f"refdialog: {error}", file=sys.stderr)
            continue
        while turns[-1].actions:
            turns.append(dialogue.finish())
        for turn in (turns[0], *(later for later in turns[1:] if later.say or later.actions)):
            if options.json:
                show_json({"heard": line, "referent": turn.referent} | asdict(turn))
                continue
            if turn.say:
                transcript.robot(turn.say)
            for step in turn.actions:
                transcript.step(step)


def ground(options: Namespace) -> None:
    """Show which object some words refer to."""
    from refdialog.listener.listener import Listener

    scene = _load_scene(options.scene)
    grounding = Listener(options.device).ground(" ".join(options.words), scene)
    if options.json:
        show_json({"best": grounding.best} | asdict(grounding))
        return
    for name in grounding.ranked():
        if grounding.probabilities[name] >= _LEAST_SHOWN:
            show(f"{grounding.probabilities[name]:6.1%}  {name}")
    show(f"{grounding.absent:6.1%}  (none of these)")


def describe(options: Namespace) -> None:
    """Show what the robot would call an object."""
    from refdialog.speaker.speaker import Speaker

    scene, speaker = _load_scene(options.scene), Speaker(options.strategy, options.device)
    for name in options.ids or scene.by_id:
        utterance = speaker.describe(name, scene)
        if options.json:
            show_json({"id": name} | asdict(utterance))
        else:
            show(utterance.text if len(options.ids) == 1 else f"{name}: {utterance.text}")


def _load_scene(path: Path) -> "Scene":
    return load_scene_and_picture(path)[0]


def load_scene_and_picture(path: Path) -> "tuple[Scene, NDArray[Any] | None]":
    from refdialog.world.scene import Scene

    if path.suffix.lower() not in _PICTURES:
        return Scene.load(path), None

    from refdialog.perception import perceiver, picture_file

    rgb = picture_file.read(path)
    return perceiver.perceive(rgb), rgb
