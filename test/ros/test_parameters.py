"""Parameters and parameter files, as people type and save them."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
import rclpy
import yaml
from support import CONFIG, ROOT

from refdialog import RefdialogError
from refdialog.ros import main, parameter_files

OF_ROS = {"use_sim_time", "start_type_description_service"}
TRACKER = "/**/belief_tracker:\n  ros__parameters:\n    max_error: 0.05\n    verbs: [pickup]\n"


@contextmanager
def made(name, *arguments):
    nodes = main.make_nodes([name], ["--ros-args", "-r", "__ns:=/robot", *map(str, arguments)])
    try:
        yield nodes[0]
    finally:
        nodes[0].destroy_node()


@pytest.fixture(autouse=True)
def _shut_ros_down():
    yield
    rclpy.try_shutdown()


def saved(tmp_path, content):
    (path := tmp_path / "robot.yaml").write_bytes(content.encode())
    return "--params-file", path


@pytest.mark.parametrize("name", main.DIALOGUE_NODES)
def test_each_parameter_is_described_and_has_its_default_in_the_config_and_docs(name):
    expected = yaml.safe_load((CONFIG / "dialogue.yaml").read_text())[f"/**/{name}"]
    docs = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    with made(name) as node:
        names = set(node.list_parameters([], 0).names) - OF_ROS
        assert {n: node.get_parameter(n).value for n in names} == expected["ros__parameters"]
        assert all(node.describe_parameter(n).description and f"`{n}`" in docs for n in names)
        assert names <= parameter_files.SHARED_NAMES


@pytest.mark.parametrize(
    "content",
    [
        "\N{ZERO WIDTH NO-BREAK SPACE}" + TRACKER,
        TRACKER.replace("\n", "\r\n"),
        TRACKER.replace("pickup", "PickUp").replace("0.05", "5e-2  # one in twenty"),
        TRACKER.replace("/**/belief_tracker", "robot/belief_tracker"),
        TRACKER.replace("/belief_tracker", "")
        + "    map_file: m.yaml\n    wheel_radius: 0.1\n    speech_rate: 2\n",
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, content):
    with made("belief_tracker", *saved(tmp_path, content)) as node:
        node.start()
        settings = node._settings
        assert (settings.max_error.value, settings.verbs.value) == (0.05, ["pickup"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("max_error", "max_eror", "Did you mean 'max_error'?"),
        ("max_error", "Max-Error", "Did you mean 'max_error'?"),
        ("max_error", "caution", "has no parameter 'caution'"),
        ("belief_tracker", "belief_traker", "Did you mean 'belief_tracker'?"),
        ("belief_tracker", "tracker", "Did you mean 'belief_tracker'?"),
        ("ros__parameters", "ros_parameters", "Did you mean 'ros__parameters'?"),
        ("  ros__parameters:\n", "", "must be under"),
        ("0.05", "'0.05'", "Leave out the quotes"),
        (": 0.05", ":\N{NO-BREAK SPACE}0.05", "no-break spaces"),
        ("0.05", "5%", "must be a number"),
        ("0.05", "0,05", "must be a number"),
        ("0.05", ".nan", "must be a number"),
        ("0.05", "5", "below 1"),
        ("[pickup]", "pickup", "a list of words"),
        ("verbs: [pickup]", "profile_file: no", "only in quotes"),
        ("verbs: [pickup]", "profile_file: #me.yaml", "unquoted #"),
        ("verbs: [pickup]", "profile_file:", "line 4"),
        ("verbs: [pickup]", "speech_in_name: my mic", "Invalid topic name"),
        ("verbs: [pickup]", "max_error: 0.1", "repeated key"),
        ("    verbs", "\tverbs", "use spaces"),
    ],
)
def test_a_slip_in_a_file_is_refused_with_the_file_and_the_cause(tmp_path, old, new, cause):
    arguments = saved(tmp_path, TRACKER.replace(old, new))
    with (
        pytest.raises(RefdialogError, match=re.escape(cause)) as refusal,
        made("belief_tracker", *arguments),
    ):
        pass
    assert "robot.yaml" in str(refusal.value)


@pytest.mark.parametrize(
    ("node", "parameter", "cause"),
    [
        ("belief_tracker", "step_timout:=5", "Did you mean 'step_timeout'?"),
        ("belief_tracker", "tasks_file:=nowhere.yaml", "Cannot read nowhere.yaml"),
        ("color_perception", "map_file:=nowhere.yaml", "Cannot read nowhere.yaml"),
        ("speaker", "device:=gpu", "Unknown device 'gpu'"),
    ],
)
def test_a_bad_parameter_keeps_the_node_from_starting(node, parameter, cause):
    with (
        pytest.raises(RefdialogError, match=re.escape(cause)),
        made(node, "-p", parameter) as made_,
    ):
        made_.start()


@pytest.mark.parametrize(
    ("parameter", "package"),
    [
        ("speech_in:=ros4hri", "hri_msgs"),
        ("speech_in:=whisper_ros", "whisper_msgs"),
        ("speech_out:=say", "communication_skills"),
        ("speech_out:=tts", "audio_common_msgs"),
        ("actions_out:=intents", "hri_actions_msgs"),
    ],
)
def test_an_adapters_missing_package_is_named(monkeypatch, parameter, package):
    for module in (package, f"{package}.msg", f"{package}.action"):
        monkeypatch.setitem(sys.modules, module, None)
    with (
        made("belief_tracker", "-p", parameter) as node,
        pytest.raises(
            RefdialogError, match=f"{parameter} needs .* ROS package {package} is missing"
        ),
    ):
        node.start()


@pytest.mark.parametrize(
    ("preamble", "arguments", "cause"),
    [
        ("sys.modules['refdialog_interfaces'] = None", [], "ln -s refdialog/refdialog_interfaces"),
        ("sys.modules['torch'] = None", [], "Activate the virtual environment"),
        ("", ["--ros-args", "-p", "autostart:=soon"], "autostart must be true or false"),
    ],
)
def test_a_node_that_cannot_start_says_why_and_exits_with_2(preamble, arguments, cause):
    node = "listener" if "torch" in preamble else "belief_tracker"
    program = f"import sys\n{preamble}\nfrom refdialog.ros import main\nmain.{node}()"
    command = [sys.executable, "-c", program, *arguments]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_another_packages_section_is_left_alone(tmp_path):
    arguments = saved(tmp_path, "usb_speaker: {ros__parameters: {device: 'hw:0'}}")
    with made("speaker", *arguments) as node:
        assert node.get_parameter("device").value == "auto"


def test_ctrl_c_while_a_node_is_still_loading_is_quiet():
    program = (
        "import os, signal\nfrom refdialog.ros import main, tracker_node\n"
        "tracker_node.load_tasks = lambda _: os.kill(os.getpid(), signal.SIGINT) or ()\n"
        "main.belief_tracker()"
    )
    command = [sys.executable, "-c", program, "--ros-args", "-p", "tasks_file:=slow.yaml"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (result.returncode, result.stderr) == (0, "")
