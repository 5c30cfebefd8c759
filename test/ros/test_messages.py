from geometry_msgs.msg import PoseStamped
from rclpy.serialization import deserialize_message, serialize_message
from std_msgs.msg import Header
from support import scene_of, thing

from refdialog import Action, Listener, Speaker
from refdialog.posg.tracker import BeliefTracker
from refdialog.ros import dialogue_messages
from refdialog.ros.scene_messages import scene_from_ros, scene_to_ros
from refdialog.ros.skill_client import goal_for
from refdialog.world.actions import Verb
from refdialog.world.exchange import Interpretation


def over_the_wire(message):
    return deserialize_message(serialize_message(message), type(message))


def test_scenes_survive_the_wire(kitchen):
    for scene in (kitchen, scene_of(thing("a"), thing("b", place="sink", box=[1, 2, 3, 4]))):
        received = scene_from_ros(over_the_wire(scene_to_ros(scene, Header(), 1, 2)))
        for part in ("objects", "places", "robot", "partner"):
            assert getattr(received, part) == getattr(scene, part)


def test_every_message_of_a_dialogue_survives_the_wire(kitchen):
    def check(name, value):
        message = over_the_wire(getattr(dialogue_messages, f"{name}_to_ros")(value))
        assert getattr(dialogue_messages, f"{name}_from_ros")(message) == value
        return value

    tracker = BeliefTracker(kitchen)
    lines = ["let's make tea", "get the blue mug", "the darker one", "put it on the shelf"]
    for said_at, text in enumerate(lines):
        context = check("context", tracker.context())
        readings = tuple(Listener().interpret(text, kitchen, context))
        tracker.hear(check("interpretation", Interpretation(context.stamp, readings, said_at)))
        proposal = Speaker().propose(check("belief", tracker.belief()), kitchen)
        assert tracker.commit(check("proposal", proposal))
        while tracker.body.acting and "shelf" not in text:
            tracker.step_done()
    tracker.step_failed()
    assert check("belief", tracker.belief()).steps == (Action(Verb.GOTO, "shelf"),)


def test_a_goal_has_the_pose_of_what_it_concerns(kitchen):
    def goal(*step):
        return goal_for(Action(*step), kitchen, Header(frame_id="map"))

    assert goal(Verb.PICKUP, "kettle").pose.pose.position.y == kitchen.object("kettle").position[1]
    assert goal(Verb.PUTDOWN, "kettle", "shelf").size.y == kitchen.place("shelf").size[1]
    assert goal(Verb.GOTO, "partner").pose.pose.position.y == kitchen.partner[1]
    assert goal(Verb.PUTDOWN, "kettle").pose.header.frame_id == ""


def test_a_position_from_a_camera_of_unknown_pose_is_not_passed_on(kitchen):
    assert goal_for(Action(Verb.PICKUP, "kettle"), kitchen, Header()).pose == PoseStamped()
