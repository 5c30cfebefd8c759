"""A Gazebo world, generated from a scene. It refers to nothing outside its own folder."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from refdialog.sim.furniture import Door, doors, fixtures
from refdialog.sim.gazebo.decor import decor, spectator
from refdialog.sim.gazebo.gantry import Gantry
from refdialog.sim.gazebo.robot_model import camera_sensor, robot_model, scaffold
from refdialog.sim.gazebo.sdf import Drafter, element, inertial, leaf, plugin, pose, typed
from refdialog.sim.gazebo.window import window
from refdialog.sim.light import Light
from refdialog.sim.models import object_parts
from refdialog.sim.solids import Cuboid
from refdialog.world.errors import RefdialogError
from refdialog.world.scene import Scene, SceneObject

MOST_OBJECTS = 100

_STEP = 0.008  # seconds
_POSE_RATE = 5.0  # a second
_OVERVIEW_RATE = 8.0
# With these, a worktop in full daylight is pictured in about its own colour.
_LAMPS = {"key": (0.45, (0.6, -0.25, -0.76)), "fill": (0.75, (0.6, 0.35, -0.72))}
_MASS = 0.3  # kilograms


def model_names(kitchen: Scene) -> tuple[dict[str, str], dict[str, str]]:
    """Of the objects and of the doors, by id. Ids are free text, and these go into topics."""

    def name(stem: str, number: int, given: str) -> str:
        return f"{stem}{number}_{re.sub('[^A-Za-z0-9]', '_', given)[:40]}"

    return (
        {thing.id: name("thing", n, thing.id) for n, thing in enumerate(kitchen.objects)},
        {place: name("door", n, place) for n, place in enumerate(doors(kitchen))},
    )


def labels(kitchen: Scene) -> dict[int, SceneObject]:
    """The segmentation camera's label for each object. The background is 0."""
    if len(kitchen.objects) > MOST_OBJECTS:
        raise RefdialogError(
            f"A Gazebo kitchen may have {MOST_OBJECTS} objects, not {len(kitchen.objects)}."
        )
    return dict(enumerate(kitchen.objects, start=1))


def write_world(kitchen: Scene, light: Light, folder: Path) -> Path:
    drafter, gantry = Drafter(folder), Gantry.serving(kitchen)
    things, hinged = model_names(kitchen)
    furniture = list(fixtures(kitchen))
    looks = [*furniture, *scaffold(gantry), *decor(kitchen, gantry)]
    overview = camera_sensor("camera", "overview", spectator(gantry), rate=_OVERVIEW_RATE)
    room = drafter.link("room", looks, overview, solid=[box for box, _ in furniture])
    world = element(
        "world",
        typed("dart", element("physics", name="real_time", max_step_size=_STEP)),
        *map(plugin, ("physics", "scene broadcaster", "user commands")),
        plugin("sensors", render_engine="ogre2"),
        window(spectator(gantry)),
        *_lighting(light),
        element("model", room, name="room", static=True),
        *(_thing(drafter, things[t.id], t, label) for label, t in labels(kitchen).items()),
        *(
            _door(drafter, hinged[place], door, closed=bool(kitchen.place(place).closed))
            for place, door in doors(kitchen).items()
        ),
        robot_model(drafter, gantry, kitchen.camera, things.values()),
        name="kitchen",
    )
    document = Element("sdf", version="1.9")
    document.append(world)
    ElementTree.indent(document)
    path = folder / "kitchen.sdf"
    ElementTree.ElementTree(document).write(path, encoding="utf-8", xml_declaration=True)
    return path


def _lighting(light: Light) -> Iterator[Element]:
    # SDF clamps a colour's channels to 1, so anything brighter goes into the intensity.
    strongest = max(light.rgb)
    tint = np.divide(light.rgb, strongest)
    ambient = [*tint * min(strongest, 1), 1]
    yield element("scene", ambient=ambient, background=ambient, grid=False)
    for name, (intensity, direction) in _LAMPS.items():
        lamp = element(
            "light",
            name=name,
            diffuse=[*tint, 1],
            specular=[*tint, 1],
            intensity=intensity * strongest,
            direction=direction,
            cast_shadows=name == "key",
        )
        yield typed("directional", lamp)


def _thing(drafter: Drafter, name: str, thing: SceneObject, label: int) -> Element:
    box = Cuboid.around(thing)
    own = Cuboid((0, 0, 0), box.size)
    centred = SceneObject(thing.id, thing.kind, thing.color, own.centre, own.size)
    looks = [(part.solid, part.color) for part in object_parts(centred)]
    body = drafter.link("body", looks, inertial(_MASS, own), solid=[own])
    labelled = plugin("label", label=label)
    return element("model", body, labelled, _reporter(name), name=name, pose=pose(box.centre))


def _door(drafter: Drafter, name: str, door: Door, closed: bool) -> Element:
    """It has no motor. Friction holds it wherever the robot's hook leaves it."""
    start = 0 if closed else Door.OPEN
    axis = element(
        "axis",
        element("limit", lower=-start, upper=Door.OPEN - start),
        element("dynamics", damping=1.5, friction=0.5),
        xyz=(0, 0, -door.side),
    )
    solid = [box for box, _ in door.boards()]
    return element(
        "model",
        drafter.link("panel", door.boards(), inertial(1, door.panel), solid=solid),
        typed("revolute", element("joint", axis, name="hinge", parent="world", child="panel")),
        _reporter(name),
        name=name,
        pose=pose(door.hinge, yaw=-door.side * start),
    )


def _reporter(name: str) -> Element:
    """Odometry is the one pose message that keeps its model's name through ros_gz_bridge."""
    return plugin(
        "odometry publisher",
        leaf("odom_topic", "/poses"),
        odom_frame="map",
        robot_base_frame=name,
        dimensions=3,
        odom_publish_frequency=_POSE_RATE,
    )
