"""The nodes by their topics, over real DDS."""

import subprocess
import sys

import numpy as np
import pytest
import yaml
from action_msgs.msg import GoalStatus, GoalStatusArray
from rcl_interfaces.srv import DescribeParameters, GetParameters, ListParameters
from rclpy.parameter import parameter_value_to_python
from rclpy.qos import qos_profile_action_status_default, qos_profile_sensor_data
from sensor_msgs.msg import Image
from std_srvs.srv import Trigger
from support import CAKE_BATTER, CONFIG, ROOT

from refdialog.ros import qos
from refdialog.ros.main import DIALOGUE_NODES
from refdialog.ros.processes import NodeProcesses
from refdialog_interfaces import msg, srv


def run_python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=180, check=False
    )


def start_a_long_step(rig):
    statuses = rig.collect(
        GoalStatusArray, "perform/_action/status", qos_profile_action_status_default
    )

    def goals():
        return [goal.status for goal in statuses[-1].status_list] if statuses else []

    rig.partner.say("get the kettle")
    rig.wait_for(lambda: goals() == [GoalStatus.STATUS_EXECUTING])
    return goals


def test_the_demo_goes_the_same_way_in_four_processes_in_one_and_without_ros():
    transcripts = []
    for wiring in ([], ["--composed"], ["--no-ros"]):
        result = run_python("-m", "refdialog.cli", "demo", CAKE_BATTER, *wiring)
        assert result.returncode == 0, result.stdout + result.stderr
        assert "Traceback" not in result.stderr
        # Speech and steps come by different topics, so each has its own order.
        lines = result.stdout.splitlines()[1:]
        transcripts.append(sorted(lines, key=lambda line: line.endswith("]")))
    assert transcripts[0] == transcripts[1] == transcripts[2]
    assert "Robot:   The mixing bowl?" in transcripts[0]


def test_services_and_n_best_lists(rig):
    rig.start_everything()
    rig.partner.tell("where is the plate?")  # both the listener and the speaker now have the scene
    grounding = rig.call(srv.Ground, "ground", text="the red mug")
    assert sum(p.weight for p in grounding.probabilities) + grounding.absent == pytest.approx(1)
    assert rig.call(srv.Describe, "describe", id=grounding.best).text == "the red mug"
    refusal = rig.call(srv.Describe, "describe", id="unicorn")
    assert not refusal.success
    assert "no object 'unicorn'" in refusal.message

    publisher = rig.partner.create_publisher(msg.NBest, "utterance_nbest", qos.EVENTS)
    rig.wait_for(lambda: publisher.get_subscription_count() == 2)
    for texts, confidence in [(["the mug"], float("nan")), (["the kettle", "the cattle"], 0.5)]:
        heard = [msg.Transcript(text=text, confidence=confidence) for text in texts]
        publisher.publish(msg.NBest(transcripts=heard))
    rig.wait_for(lambda: "kettle" in rig.speech[-1])
    assert rig.steps == []


def test_a_replayed_proposal_is_not_acted_on_again(rig):
    rig.start_everything()
    proposals = rig.collect(msg.Proposal, "proposal")
    rig.partner.tell("where is the plate?")  # by now the speaker has found our subscription
    rig.partner.tell("open the cupboard")
    publisher = rig.partner.create_publisher(msg.Proposal, "proposal", qos.EVENTS)
    rig.wait_for(lambda: publisher.get_subscription_count() == 2)
    publisher.publish(proposals[-1])
    rig.partner.tell("come here")
    assert rig.steps == ["goto cupboard", "open cupboard", "goto partner"]


@pytest.mark.parametrize("how", ["word", "service"])
def test_stop_cancels_the_running_goal_with_no_listener_or_speaker(rig, how):
    rig.start_everything(step_duration=100)
    goals = start_a_long_step(rig)
    assert rig.processes.stop(["listener", "speaker"]) == {"listener": 0, "speaker": 0}
    if how == "word":
        rig.partner.say("Stop!")
    else:
        assert rig.call(Trigger, "stop").success
    rig.wait_for(lambda: not rig.partner.belief.acting and "Stopped." in rig.speech)
    rig.wait_for(lambda: goals() == [GoalStatus.STATUS_CANCELED])
    assert rig.steps == []


def test_the_dialogue_outlives_its_listener_and_speaker(rig):
    rig.start_everything()
    assert rig.partner.tell("get the blue mug")
    rig.processes.stop(["listener", "speaker"])
    rig.wait_for(lambda: not rig.partner.count_publishers("interpretation"))
    rig.processes.start(["speaker", "listener"])
    rig.partner.wait_until_ready()
    assert not rig.partner.tell("the lighter one")
    assert rig.kitchen.whereabouts()["sky_mug"] == "gripper"


def test_a_missing_skill_server_is_reported(rig):
    rig.processes.start(["composed"])
    rig.partner.wait_until_ready(with_camera=False)
    rig.partner.tell("open the cupboard")
    assert rig.speech[-1] == "Sorry, I couldn't go to the cupboard."


@pytest.mark.parametrize("profile", [10, qos_profile_sensor_data], ids=["reliable", "best effort"])
def test_perception_drops_a_bad_frame_and_reads_a_padded_bgr_one(rig, profile):
    rows = np.full((120, 170, 3), 220, np.uint8)
    rows[40:80, 60:100] = (200, 60, 20)
    good = Image(height=120, width=160, step=510, encoding="bgr8", data=rows.tobytes())
    bad = Image(height=120, width=160, step=510, encoding="bgr8", data=bytes(7))
    camera = rig.partner.create_publisher(Image, "image", profile)
    rig.processes.start(["color_perception"])

    def film(image, until):
        timer = rig.partner.create_timer(0.05, lambda: camera.publish(image))
        rig.wait_for(until)
        timer.cancel()

    film(bad, camera.get_subscription_count)
    camera.publish(bad)
    film(good, lambda: len(rig.partner.scene.objects) == 2)  # the map has one of its own
    assert rig.partner.scene.objects[1].color.tolist() == [20, 60, 200]


def test_each_parameter_is_described_and_has_its_default_in_the_config_and_docs(rig):
    config = yaml.safe_load((CONFIG / "dialogue.yaml").read_text())
    docs = (ROOT / "docs" / "ros.md").read_text()
    with_defaults = NodeProcesses(rig.namespace, {})
    rig.callback(with_defaults.stop)
    with_defaults.start(["composed"])
    for node in DIALOGUE_NODES:
        expected = config[f"/**/{node}"]["ros__parameters"]
        names = rig.call(ListParameters, f"{node}/list_parameters").result.names
        assert set(names) - {"use_sim_time", "start_type_description_service"} == set(expected)
        values = rig.call(GetParameters, f"{node}/get_parameters", names=list(expected)).values
        assert list(map(parameter_value_to_python, values)) == list(expected.values())
        described = rig.call(
            DescribeParameters, f"{node}/describe_parameters", names=list(expected)
        )
        assert all(d.description and f"`{d.name}`" in docs for d in described.descriptors)


@pytest.mark.parametrize(
    ("node", "parameter", "cause"),
    [
        ("belief_tracker", "max_error:=2", "max_error must be above 0 and below 1"),
        ("belief_tracker", "step_timeout:=soon", "step_timeout must be a number"),
        ("belief_tracker", "tasks_file:=7", "tasks_file must be text"),
        ("color_perception", "map_file:=nowhere.yaml", "Cannot read nowhere.yaml"),
        ("speaker", "device:=gpu", "Unknown device 'gpu'"),
    ],
)
def test_a_bad_parameter_ends_the_node_with_a_clear_error(node, parameter, cause):
    result = run_python("-m", "refdialog.ros.main", node, "--ros-args", "-p", parameter)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_node_without_the_interfaces_says_how_to_build_them():
    result = run_python(
        "-c",
        "import sys; sys.modules['refdialog_interfaces'] = None\n"
        "from refdialog.ros.main import belief_tracker; sys.exit(belief_tracker())",
    )
    assert result.returncode == 1
    assert "ln -s refdialog/refdialog_interfaces src/" in result.stderr


def test_a_tracker_that_is_shut_down_cancels_its_goal(rig):
    rig.start_everything(step_duration=100)
    goals = start_a_long_step(rig)
    assert rig.processes.stop(["belief_tracker"]) == {"belief_tracker": 0}
    rig.wait_for(lambda: goals() == [GoalStatus.STATUS_CANCELED])


def test_it_looks_in_the_cupboard_and_keeps_a_profile(rig, tmp_path):
    kitchen = yaml.safe_load((CONFIG / "kitchen_map.yaml").read_text())
    (tmp_path / "map.yaml").write_text(yaml.safe_dump(kitchen | {"objects": []}))
    files = {"map_file": str(tmp_path / "map.yaml"), "profile_file": str(tmp_path / "me.yaml")}
    rig.processes = NodeProcesses(rig.namespace, files)
    rig.start_everything()
    rig.partner.say("get the green bowl")
    rig.wait_for(lambda: "goto partner" in rig.steps)
    assert rig.steps[:2] == ["goto cupboard", "open cupboard"]
    assert rig.kitchen.whereabouts()["mixing_bowl"] == "gripper"
    assert not any("Sorry" in line for line in rig.speech)
    rig.partner.tell("that's my lucky bowl")
    rig.wait_for(lambda: "my lucky bowl" in (tmp_path / "me.yaml").read_text())
