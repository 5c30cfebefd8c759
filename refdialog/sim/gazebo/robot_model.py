"""The robot in SDF: links, joints, cameras, and the systems that drive and report them."""

import math
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from numpy.typing import ArrayLike

from refdialog.perception.view import typical_intrinsics
from refdialog.sim.furniture import Board
from refdialog.sim.gazebo.gantry import (
    ARM,
    BOOM,
    FINGER,
    HOOK,
    LIFT,
    RAIL,
    SPEED,
    STAGES,
    Boom,
    Gantry,
)
from refdialog.sim.gazebo.sdf import Drafter, aim, element, inertial, leaf, plugin, pose, typed
from refdialog.sim.renderer import HEIGHT, WIDTH
from refdialog.sim.solids import Cuboid
from refdialog.world.scene import Camera

FRAME_RATE = 2.0  # a second of simulated time; rendering in software is most of the cost
READY_AT = 1.0  # seconds of simulated time

_FRAME, _SHELL, _ACCENT = (70, 74, 82), (232, 234, 238), (240, 130, 40)
_POST = 0.07  # metres thick
_STRENGTH = 2000.0  # newtons
_LINK = Cuboid((0, 0, 0), (0.3, 0.3, 0.3))


def robot_model(drafter: Drafter, gantry: Gantry, camera: Camera, things: Iterable[str]) -> Element:
    """Every link's frame is at `gantry.home` while the joints are at zero."""
    mast = gantry.mast_x - gantry.home[0]
    floor, height = -gantry.home[2], gantry.workspace.high[2] + 0.2
    upright = Cuboid((mast, 0, floor + height / 2), (_POST, _POST, height))
    base = Cuboid((mast, 0, floor + 0.1), (0.24, 0.3, 0.12))
    carriage = Cuboid((mast, 0, FINGER + BOOM / 2), (0.2, 0.26, 0.16))
    return element(
        "model",
        drafter.link("frame", [], inertial(50, _LINK), *_cameras(camera, gantry)),
        typed("fixed", element("joint", name="footing", parent="world", child="frame")),
        drafter.link("mast", [(upright, _SHELL), (base, _ACCENT)], inertial(10, _LINK)),
        _slide(RAIL, "frame", "mast", (0, 1, 0)),
        _drive(RAIL, RAIL, SPEED),
        drafter.link("carriage", [(carriage, _ACCENT)], inertial(3, _LINK)),
        _slide(LIFT, "mast", "carriage", (0, 0, 1)),
        _drive(LIFT, LIFT, SPEED),
        *(part for boom in (ARM, HOOK) for part in _boom(drafter, gantry, boom)),
        *_gripping(things),
        plugin("joint state publisher", topic="/robot/joint_states"),
        name="robot",
        pose=pose(gantry.home),
    )


def scaffold(gantry: Gantry) -> Iterator[Board]:
    """The rail, and the camera on its rod."""
    _, y, _ = gantry.workspace.centre
    rail = Cuboid((gantry.mast_x, y, 0.02), (0.14, gantry.workspace.size[1] + 0.4, 0.04))
    yield from ((box, _FRAME) for box in (rail, *gantry.camera_mount))


def camera_sensor(kind: str, topic: str, camera: Camera, *optics: Element, rate: float) -> Element:
    focal = typical_intrinsics(HEIGHT, WIDTH)[0, 0]
    lens = element(
        "camera",
        element("image", width=WIDTH, height=HEIGHT),
        element("clip", near=0.1, far=10),
        *optics,
        horizontal_fov=2 * math.atan(WIDTH / 2 / focal),
    )
    sensor = element(
        "sensor", lens, name=topic, topic=f"/{topic}", update_rate=rate, pose=aim(camera)
    )
    return typed(kind, sensor)


def _cameras(camera: Camera, gantry: Gantry) -> list[Element]:
    """The second one stands in for a detector's network: it labels each object's pixels."""
    mounted = Camera(*(tuple(point - gantry.home) for point in (camera.position, camera.look_at)))
    labelling = leaf("segmentation_type", "semantic")
    return [
        camera_sensor("rgbd_camera", "camera", mounted, rate=FRAME_RATE),
        camera_sensor("segmentation", "segmentation", mounted, labelling, rate=FRAME_RATE),
    ]


def _boom(drafter: Drafter, gantry: Gantry, boom: Boom) -> Iterator[Element]:
    length = gantry.workspace.size[0] / STAGES + gantry.home[0] - gantry.mast_x
    parent = "carriage"
    for stage, joint in enumerate(boom.joints):
        inner = STAGES - 1 - stage
        girth, end = BOOM - 0.006 * stage, BOOM / 2 - 0.04 * inner
        span = length - 0.1 * stage
        tube = Cuboid((end - span / 2, boom.offset, FINGER + BOOM / 2), (span, girth, girth))
        tool = [] if inner else [box.moved((0, boom.offset, 0)) for box in _tool(boom)]
        looks = [(tube, _SHELL), *((box, _FRAME) for box in tool)]
        # The gripper's fingers straddle what it holds, so only the hook's are solid.
        solid = [tube, *(tool if boom is HOOK else [])]
        yield drafter.link(f"{joint}_link", looks, inertial(1, _LINK), solid=solid)
        yield _slide(joint, parent, f"{joint}_link", (1, 0, 0))
        yield _drive(joint, boom.name, SPEED / STAGES)
        parent = f"{joint}_link"


def _tool(boom: Boom) -> list[Cuboid]:
    if boom is HOOK:
        return [Cuboid((0, 0, FINGER / 2 + 0.005), (0.016, 0.016, FINGER + 0.01))]
    palm = Cuboid((0, 0, FINGER - 0.005), (BOOM, 0.03, 0.025))
    return [palm, *(Cuboid((x, 0, 0.013), (0.008, 0.022, FINGER)) for x in (-0.012, 0.012))]


def _slide(name: str, parent: str, child: str, direction: ArrayLike) -> Element:
    axis = element("axis", element("limit", lower=-20, upper=20, effort=_STRENGTH), xyz=direction)
    return typed("prismatic", element("joint", axis, name=name, parent=parent, child=child))


def _drive(joint: str, command: str, speed: float) -> Element:
    return plugin(
        "joint position controller",
        joint_name=joint,
        topic=f"/robot/{command}",
        use_velocity_commands=True,
        cmd_max=speed,
    )


def _gripping(things: Iterable[str]) -> Iterator[Element]:
    """A grip is a joint to the object. Naming a model on /robot/grip makes that joint."""
    for name in things:
        yield plugin(
            "detachable joint",
            parent_link=f"{ARM.joints[-1]}_link",
            child_model=name,
            child_link="body",
            attach_topic=f"/robot/grip/{name}",
            detach_topic="/robot/release",
            output_topic="/robot/grip_state",
        )
        named = leaf("match", f'"{name}"', field="data")
        yield _trigger("/robot/grip", "gz.msgs.StringMsg", named, f"/robot/grip/{name}")
    # Gazebo starts with all these joints made, so the robot lets go throughout its first second.
    yield _trigger("/clock", "gz.msgs.Clock", leaf("match", 0, field="sim.sec"), "/robot/release")


def _trigger(topic: str, kind: str, match: Element, output: str) -> Element:
    source = leaf("input", type=kind, topic=topic)
    source.append(match)
    return plugin("triggered publisher", source, leaf("output", type="gz.msgs.Empty", topic=output))
