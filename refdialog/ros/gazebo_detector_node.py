"""The `gazebo_detector` node, which stands in for an object detector.

From `simulation/labels` it publishes `labeled_boxes`: the kind of each object that shows, and the
box around what shows of it. Like a real detector it gives no identity, colour or position.
"""

import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import Image

from refdialog.ros.encodings import rgb_from_ros
from refdialog.ros.kitchen_node import declare_kitchen
from refdialog.sim.gazebo.world import labels
from refdialog.sim.renderer import detected_box
from refdialog_interfaces import msg


class DetectorNode(Node):
    def __init__(self) -> None:
        super().__init__("gazebo_detector")
        self._kinds = {n: t.kind for n, t in labels(declare_kitchen(self)).items() if t.kind}
        self._boxes = self.create_publisher(msg.LabeledBoxes, "labeled_boxes", 10)
        self.create_subscription(Image, "simulation/labels", self._detect, 2)

    def _detect(self, image: Image) -> None:
        pixels = np.ascontiguousarray(rgb_from_ros(image)[..., 0])
        boxes = [
            msg.LabeledBox(kind=kind, box=box)
            for label, kind in self._kinds.items()
            if (box := detected_box(pixels == label))
        ]
        boxes.sort(key=lambda box: tuple(box.box))  # their order would give their identities away
        self._boxes.publish(msg.LabeledBoxes(header=image.header, boxes=boxes))
