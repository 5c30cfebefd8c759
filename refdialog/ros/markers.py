"""The scene as RViz markers."""

from geometry_msgs.msg import Pose, Vector3
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from refdialog.perception.picture import caption
from refdialog.ros.scene_messages import point_to_ros
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import Scene, Vec3

_GREY, _WHITE = (128, 128, 128), (255, 255, 255)
_LETTERS = 0.03  # metres high


def markers(scene: Scene, frame_id: str) -> MarkerArray:
    """Things that are only remembered are faint."""
    found = [Marker(action=Marker.DELETEALL)]

    def add(group: str, at: Vec3, size: Vec3, rgb: Rgb, opacity: float, text: str = "") -> None:
        r, g, b = (channel / 255 for channel in rgb)
        marker = Marker(
            header=Header(frame_id=frame_id),
            ns=group,
            id=len(found),
            type=Marker.TEXT_VIEW_FACING if text else Marker.CUBE,
            pose=Pose(position=point_to_ros(at)),
            scale=point_to_ros(size, Vector3),
            color=ColorRGBA(r=r, g=g, b=b, a=opacity),
            text=text,
        )
        found.append(marker)

    for place in scene.places:
        if place.position and place.size:
            add("places", place.position, place.size, _GREY, 0.3 if place.closed else 0.1)
    for thing in scene.objects:
        if thing.position and thing.size:
            x, y, z = thing.position
            add(
                "objects",
                thing.position,
                thing.size,
                thing.color or _GREY,
                1.0 if thing.visible else 0.35,
            )
            above = x, y, z + thing.size[2] / 2 + 1.5 * _LETTERS
            add("labels", above, (0, 0, _LETTERS), _WHITE, 1.0, "\n".join(caption(thing)))
    return MarkerArray(markers=found)
