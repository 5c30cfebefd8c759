"""Gazebo's window, which opens on the kitchen."""

from xml.etree.ElementTree import Element

from refdialog.sim.gazebo.sdf import aim, element, leaf
from refdialog.world.scene import Camera

_PROPERTY_TYPES = {bool: "bool", int: "double", str: "string"}
_UNSEEN = ("GzSceneManager", "InteractiveViewControl", "CameraTracking")


def window(camera: Camera) -> Element:
    view = _panel("MinimalScene", state="docked")
    view.set("name", "3D View")  # to which Gazebo anchors its own controls
    view.extend([leaf("engine", "ogre2"), leaf("scene", "scene"), leaf("camera_pose", aim(camera))])
    unseen = (_panel(name, state="floating", width=5, height=5) for name in _UNSEEN)
    return element("gui", view, *unseen)


def _panel(name: str, **properties: bool | int | str) -> Element:
    settings = (
        leaf("property", value, key=key, type=_PROPERTY_TYPES[type(value)])
        for key, value in {"showTitleBar": False, **properties}.items()
    )
    panel = element("plugin", element("gz-gui", *settings), name=name)
    panel.set("filename", name)
    return panel
