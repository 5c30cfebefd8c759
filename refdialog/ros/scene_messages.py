"""Scenes to and from ROS messages."""

import math
from typing import Any

from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import Header

from refdialog.world.scene import ColorShare, Place, Scene, SceneObject, Vec3
from refdialog_interfaces import msg


def point_to_ros(point: Vec3 | None, kind: type = Point) -> Any:
    x, y, z = map(float, point or (0, 0, 0))
    return kind(x=x, y=y, z=z)


def point_from_ros(point: Point | Vector3, known: bool = True) -> Vec3 | None:
    values = point.x, point.y, point.z
    return values if known and all(map(math.isfinite, values)) else None


def object_to_ros(thing: SceneObject) -> msg.SceneObject:
    return msg.SceneObject(
        kind=thing.kind or "",
        place=thing.place or "",
        visible=thing.visible,
        has_color=thing.color is not None,
        color=list(thing.color or (0, 0, 0)),
        colors=[msg.ColorShare(color=list(color), share=share) for color, share in thing.colors],
        color_uncertainty=thing.color_uncertainty,
        has_box=thing.box is not None,
        box=list(thing.box or (0, 0, 0, 0)),
        **_extent_to_ros(thing),
    )


def object_from_ros(thing: msg.SceneObject) -> SceneObject:
    return SceneObject(
        kind=thing.kind or None,
        place=thing.place or None,
        visible=thing.visible,
        color=tuple(thing.color.tolist()) if thing.has_color else None,
        colors=tuple(
            ColorShare(tuple(c.color.tolist()), c.share) for c in thing.colors if c.share > 0
        ),
        color_uncertainty=thing.color_uncertainty if thing.color_uncertainty > 0 else 0.0,
        box=tuple(thing.box.tolist()) if thing.has_box else None,
        **_extent_from_ros(thing),
    )


def scene_to_ros(scene: Scene, header: Header, epoch: int, revision: int) -> msg.Scene:
    return msg.Scene(
        header=header,
        epoch=epoch,
        revision=revision,
        objects=[object_to_ros(thing) for thing in scene.objects],
        places=[
            msg.Place(has_door=p.closed is not None, closed=bool(p.closed), **_extent_to_ros(p))
            for p in scene.places
        ],
        robot=point_to_ros(scene.robot),
        has_partner=scene.partner is not None,
        partner=point_to_ros(scene.partner),
    )


def scene_from_ros(scene: msg.Scene) -> Scene:
    return Scene(
        objects=tuple(map(object_from_ros, scene.objects)),
        places=tuple(
            Place(closed=place.closed if place.has_door else None, **_extent_from_ros(place))
            for place in scene.places
        ),
        robot=point_from_ros(scene.robot) or Scene.robot,
        partner=point_from_ros(scene.partner, scene.has_partner),
    )


def _extent_to_ros(thing: SceneObject | Place) -> dict[str, Any]:
    return {
        "id": thing.id,
        "has_position": thing.position is not None,
        "position": point_to_ros(thing.position),
        "has_size": thing.size is not None,
        "size": point_to_ros(thing.size, Vector3),
    }


def _extent_from_ros(thing: msg.SceneObject | msg.Place) -> dict[str, Any]:
    size = point_from_ros(thing.size, thing.has_size)
    return {
        "id": thing.id,
        "position": point_from_ros(thing.position, thing.has_position),
        "size": size if size and min(size) > 0 else None,
    }
