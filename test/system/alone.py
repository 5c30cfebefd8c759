"""What one node needs from the other three, to be tested by itself."""

from std_msgs.msg import Header
from suite import Suite
from support import CONFIG

from refdialog import Scene
from refdialog.ros import qos
from refdialog.ros.scene_messages import scene_to_ros
from refdialog_interfaces import msg

KITCHEN = Scene.load(CONFIG / "kitchen.yaml")
REVISION = 1


class WithScene(Suite):
    @classmethod
    def begin(cls):
        scenes = cls.partner.create_publisher(msg.Scene, "scene", qos.STATE)
        scenes.publish(scene_to_ros(KITCHEN, Header(frame_id="map"), 1, REVISION))
