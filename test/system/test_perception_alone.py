from typing import ClassVar

from std_msgs.msg import Header
from suite import Suite, under_launch
from support import CONFIG

from refdialog import Scene
from refdialog.ros.images import frame_to_ros
from refdialog.sim.renderer import render
from refdialog.world.color import color_difference

CAMERA = {"image": "rgb/raw", "depth": "depth/raw", "camera_info": "rgb/info"}


class TestPerception(Suite):
    arguments: ClassVar = {
        "nodes": "color_perception",
        "map_file": str(CONFIG / "kitchen_map.yaml"),
        **CAMERA,
    }

    def test_frames_on_the_named_topics_become_a_scene(self):
        kitchen = Scene.load(CONFIG / "kitchen.yaml")
        frame, node = render(kitchen), self.partner
        cameras = {
            topic: node.create_publisher(type(message), CAMERA.get(topic, topic), 2)
            for topic, message in frame_to_ros(frame, Header()).items()
        }

        def film():
            header = Header(stamp=node.get_clock().now().to_msg())
            for topic, message in frame_to_ros(frame, header).items():
                cameras[topic].publish(message)

        def kettles():
            return [t for t in node.scene.objects if t.kind == "kettle" and t.place == "counter"]

        self.repeat(film, until=kettles)
        assert color_difference(kettles()[0].color, kitchen.object("kettle").color) < 15


generate_test_description, TestExitCodes = under_launch(TestPerception)
