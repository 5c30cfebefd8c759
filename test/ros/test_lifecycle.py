"""Lifecycle, live parameters, diagnostics, simulated time and namespaces."""

import pytest
from lifecycle_msgs.srv import GetState
from robot_rig import GET_KETTLE, Robot, wait_for
from rosgraph_msgs.msg import Clock

from refdialog_interfaces import srv

DOMAINS = {0}
OK, ERROR = b"\0", b"\2"


def state(robot, node):
    return robot.call(GetState, f"{node}/get_state").current_state.label


def test_nodes_start_by_themselves_and_say_what_they_lack(robot):
    robot.start("tracker", "speaker")
    assert state(robot, "belief_tracker") == state(robot, "speaker") == "active"
    health = robot.health("belief_tracker", "Waiting for color_perception and listener.")
    assert health.level == ERROR
    assert f"nothing serves the action {robot.namespace}/perform" in health.message
    robot.start("listener", "arm", "eyes")
    for node in ("belief_tracker", "listener", "speaker"):
        assert robot.health(node, "OK").level == OK


def test_a_manager_can_take_the_tracker_through_its_states(robot):
    robot.start("eyes", "arm", "listener", "speaker", "tracker", autostart=False, tasks_file="no")
    node = "belief_tracker"
    assert state(robot, node) == "unconfigured"
    assert not robot.change(node, "activate")
    assert not robot.change(node, "configure")
    assert robot.health(node, "Cannot read no").level == ERROR
    assert not robot.set(node, tasks_file="")
    assert robot.change(node, "configure")
    assert "clean it up first" in robot.set(node, tasks_file="other.yaml")
    assert robot.change(node, "activate")
    assert not robot.change(node, "configure")

    robot.when_ready().begin_slow_step()
    assert robot.change(node, "deactivate")
    wait_for(lambda: robot.arm.ended == ["succeed", "canceled"])
    wait_for(lambda: robot.person.words.get_subscription_count() == 1)  # only the listener
    assert robot.change(node, "activate")
    wait_for(lambda: robot.person.is_connected and not robot.person.belief.acting)
    assert robot.tell("pick up the plate") == "Picking up the plate."
    assert robot.arm.goals == [*GET_KETTLE[:2], "goto counter", "pickup plate"]
    assert robot.change(node, "active_shutdown")
    assert state(robot, node) == "finalized"


@pytest.mark.parametrize("node", ["listener", "speaker"])
def test_a_request_waits_for_a_node_that_is_reconfigured(robot, node):
    robot.start_all()
    assert all(robot.change(node, step) for step in ("deactivate", "cleanup"))
    robot.say("get the kettle")
    assert all(robot.change(node, step) for step in ("configure", "activate"))
    wait_for(lambda: robot.arm.goals == GET_KETTLE)


def test_live_parameters_are_checked_and_take_effect(robot):
    robot.start_all()
    for node, values, cause in [
        ("belief_tracker", {"max_error": 2}, "below 1"),
        ("belief_tracker", {"step_timeout": float("nan")}, "a number above 0"),
        ("belief_tracker", {"verbs": ["pikup"]}, "Did you mean 'pickup'?"),
        ("belief_tracker", {"drop_echoes": "maybe"}, "true or false"),
        ("speaker", {"strategy": "rza"}, "Did you mean 'rsa'?"),
    ]:
        assert cause in robot.set(node, **values)
    assert not robot.set("speaker", strategy="RSA")
    assert not robot.set("belief_tracker", verbs=["Pickup", "putdown"], max_error=0.001)
    robot.tell("get the kettle")
    assert robot.person.belief.most_doubt < 0.01
    robot.tell("yes")
    assert robot.arm.goals == ["pickup kettle"]


def test_ground_and_describe_answer_or_say_why_not(robot):
    robot.start_all().tell("where is the plate?")  # both nodes now have the scene
    grounding = robot.call(srv.Ground, "ground", text="the red mug")
    assert grounding.best == "red_mug"
    assert sum(p.weight for p in grounding.probabilities) + grounding.absent == pytest.approx(1)
    assert robot.call(srv.Describe, "describe", id="red_mug").text == "the red mug"
    for refusal, cause in [
        (robot.call(srv.Describe, "describe", id="unicorn"), "no object 'unicorn'"),
        (robot.call(srv.Ground, "ground", text="mug " * 1000), "1000 characters"),
    ]:
        assert not refusal.success
        assert cause in refusal.message
    assert robot.arm.goals == []


def test_timeouts_follow_simulated_time_and_a_jump_back_starts_afresh(robot):
    robot.start_all(use_sim_time=True, scene_timeout=0)
    assert robot.health("belief_tracker", "use_sim_time").level == ERROR
    clock = robot.publisher(Clock, "/clock")

    def set_time(seconds):
        message = Clock()
        message.clock.sec = seconds
        wait_for(lambda: clock.publish(message) or robot.tracker.now() == seconds)

    set_time(5000)
    question = robot.tell("get the blue mug")
    set_time(5016)
    wait_for(lambda: robot.person.speech == [question, question])
    set_time(1)
    robot.hears("I lost track")
    assert not robot.person.belief.question
    robot.begin_slow_step()
    set_time(200)
    robot.hears("That's taking too long.")
    assert robot.arm.goals == GET_KETTLE[:2]


def test_two_robots_in_one_domain_do_not_hear_each_other(robot):
    robot.start_all()
    with Robot() as other:
        other.start_all().begin_slow_step()
        assert "?" in robot.tell("get the blue mug")
        assert robot.tell("stop") == "Stopped."
        robot.tell("open the cupboard")
        other.arm.manner.clear()
        wait_for(lambda: other.arm.goals == GET_KETTLE)
        assert other.person.speech == ["Getting the kettle."]
        assert robot.arm.goals == ["goto cupboard", "open cupboard"]


@pytest.mark.parametrize("turn", range(2))
def test_each_test_has_a_domain_of_its_own(robot, turn):
    domain = robot.person.context.get_domain_id()
    assert domain not in DOMAINS
    DOMAINS.add(domain)
