"""Each node is killed outright in mid-dialogue, and started again as a launch file would."""

import sys
from signal import SIGINT
from subprocess import PIPE, Popen

from robot_rig import MAP, wait_for
from support import ROOT

from refdialog.ros.main import DIALOGUE_NODES


def respawn(robot, name):
    process = robot.processes.running[name]
    process.kill()
    process.wait()
    robot.processes.start([name])


def test_the_dialogue_survives_the_death_of_any_node(robot):
    robot.start_kitchen()
    robot.start_processes(*DIALOGUE_NODES[::-1], map_file=MAP)
    epoch = robot.when_it_sees()

    assert "?" in robot.tell("get the blue mug")
    respawn(robot, "color_perception")
    robot.hears("I lost track of things. Please ask again.")
    robot.when_it_sees(after_epoch=epoch)
    assert robot.steps == []

    assert "?" in robot.tell("get the blue mug")
    respawn(robot, "listener")
    respawn(robot, "speaker")
    robot.tell("the lighter one")  # while neither is there
    assert robot.kitchen.whereabouts()["sky_mug"] == "gripper"

    robot.steps.clear()
    robot.body.step_duration = 1000
    robot.say("open the cupboard")
    wait_for(robot.running_goals)
    robot.person.speech.clear()
    respawn(robot, "belief_tracker")
    robot.hears("I lost track of things. Please ask again.")
    assert not robot.running_goals()
    robot.body.step_duration = 0.05
    robot.tell("put it on the shelf")
    assert robot.kitchen.whereabouts()["sky_mug"] == "shelf"
    assert [step.split()[0] for step in robot.steps] == ["goto", "putdown"]


def test_a_new_tracker_learns_of_a_pickup_that_it_cancelled_too_late(robot):
    robot.start("eyes", "arm", "listener", "speaker").start_processes("belief_tracker")
    robot.when_ready().begin_slow_step("too late")
    wait_for(lambda: robot.speaker._belief.steps_done == 1)
    respawn(robot, "belief_tracker")
    robot.hears("I lost track of things.")
    robot.tell("pick up the plate")
    assert robot.arm.goals[2:] == ["goto counter", "putdown kettle counter", "pickup plate"]


def test_the_example_server_does_a_step_and_honours_stop(robot):
    script = [sys.executable, ROOT / "examples" / "perform_server.py"]
    with Popen([*script, "--ros-args", "-r", f"__ns:={robot.namespace}"], stderr=PIPE) as server:
        try:
            robot.start_all(without=["arm"]).tell("come here")
            assert robot.person.belief.steps_done == 1
            robot.say("get the kettle")
            wait_for(lambda: robot.person.belief.acting)
            assert robot.tell("stop").endswith("Stopped.")
        finally:
            server.send_signal(SIGINT)
        assert b"goto partner" in server.stderr.read()
    assert server.returncode == 0
