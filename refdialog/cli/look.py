"""Perception on a picture file, with no ROS."""

import sys
from argparse import Namespace
from itertools import chain, count
from pathlib import Path
from typing import Any

from refdialog.cli.common import add_command, show, show_json


def add_commands(commands: Any) -> None:
    parser = add_command(commands, perceive, with_json=True)
    parser.add_argument("picture", type=Path)
    parser.add_argument(
        "--depth", type=Path, metavar="FILE", help="its depth image, in 16-bit millimetres"
    )
    parser.add_argument(
        "--intrinsics",
        type=float,
        nargs=4,
        metavar=("FX", "FY", "CX", "CY"),
        help="in pixels (default: a view 70 degrees wide)",
    )
    parser.add_argument("--map", type=Path, metavar="FILE", help="the camera's pose and the places")
    parser.add_argument(
        "--detector", metavar="MODEL", help="name the objects: default, a model's name or a folder"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="where to write NAME.found.png and NAME.scene.yaml (default: here, unless --json)",
    )


def perceive(options: Namespace) -> None:
    """Find the objects in a picture. Write them as a scene file, and draw them."""
    import yaml

    from refdialog.perception import picture, picture_file
    from refdialog.perception.detector import load_detector
    from refdialog.perception.frame import Frame
    from refdialog.perception.perceiver import Perceiver
    from refdialog.world import scene_file

    perceiver = Perceiver(options.map and scene_file.load(options.map))
    rgb, intrinsics = picture_file.read(options.picture), None
    if options.intrinsics:
        fx, fy, cx, cy = options.intrinsics
        intrinsics = [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]
    depth = options.depth and picture_file.read_depth(options.depth)
    detections = load_detector(options.detector)(rgb) if options.detector else ()
    fields = scene_file.to_dict(perceiver.see(Frame.of(rgb, depth, intrinsics, detections)))
    text = yaml.safe_dump(fields, sort_keys=False, default_flow_style=None, allow_unicode=True)
    if options.out or not options.json:
        drawing, file = _unused_names(options.out or Path(), options.picture.stem)
        picture_file.write_png(drawing, picture.annotate(rgb, perceiver))
        file.write_text(text, "utf-8")
        print(f"Wrote {drawing} and {file}", file=sys.stderr)
    if options.json:
        show_json(fields)
    else:
        show(text.rstrip())


def _unused_names(folder: Path, stem: str) -> tuple[Path, Path]:
    """A scene file from an earlier run may have been edited since, so none is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    pairs = ((folder / f"{name}.found.png", folder / f"{name}.scene.yaml") for name in stems)
    return next(pair for pair in pairs if not any(map(Path.exists, pair)))
