import pytest
from support import ROOT

from refdialog import RefdialogError
from refdialog.ros.graph import graph
from refdialog.ros.launch_arguments import ARGUMENTS
from refdialog.ros.main import DIALOGUE_NODES


def programs(launch_file, **arguments):
    return {program.executable: program for program in graph(launch_file, arguments).programs}


def test_both_files_take_the_same_arguments_and_each_is_documented():
    docs = (ROOT / "docs" / "kitchen.md").read_text()
    assert set(ARGUMENTS["dialogue"]) == set(ARGUMENTS["kitchen"])
    assert [name for name in ARGUMENTS["kitchen"] if f"`{name}`" not in docs] == []


def test_a_robot_gets_the_four_nodes_and_nothing_simulated():
    whole = graph("dialogue", {})
    assert [(p.executable, p.parameters) for p in whole.programs] == [
        (n, {}) for n in DIALOGUE_NODES
    ]
    assert whole.remappings == whole.environment == {}


def test_a_robot_can_have_transforms_of_its_own():
    assert graph("dialogue", {"tf": "tf"}).remappings == {"/tf": "tf", "/tf_static": "tf_static"}


def test_no_dialogue_node_is_given_the_true_kitchen():
    started = programs("kitchen", scenario="set_the_table", composed="true")
    truth = started["gazebo_robot"].parameters["kitchen_file"]
    assert truth not in started["composed"].parameters.values()
    assert started["composed"].parameters["use_sim_time"] is True


@pytest.mark.parametrize(
    ("display", "headless", "opens"),
    [(":0", "false", True), (":0", "True", False), ("", "0", False)],
)
def test_windows_open_only_on_a_display_and_if_wanted(monkeypatch, display, headless, opens):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    started = programs("kitchen", rviz="true", headless=headless)
    assert ("rviz2" in started) == ("--headless" not in started["gazebo_server"].arguments) == opens


@pytest.mark.parametrize(
    ("packages", "bridge"), [({}, "gazebo_relay"), ({"ros_gz_bridge": "/opt"}, "parameter_bridge")]
)
def test_ros_gz_bridge_is_used_where_it_is_installed(monkeypatch, packages, bridge):
    monkeypatch.setattr("refdialog.ros.graph.get_packages_with_prefixes", lambda: packages)
    bridges = [n for n, p in programs("kitchen").items() if "config_file" in p.parameters]
    assert bridges == [bridge]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"scenario": "cake_bater"}, "Did you mean 'cake_batter'"),
        ({"headless": "perhaps"}, "headless: expected true or false"),
        ({"params_file": "nowhere.yaml"}, "no params_file nowhere.yaml"),
        ({"nodes": "listener, speeker"}, "Did you mean 'speaker'"),
        ({"nodes": "listener", "composed": "true"}, "cannot go with nodes"),
    ],
)
def test_a_bad_argument_is_refused_before_anything_starts(arguments, cause):
    with pytest.raises(RefdialogError, match=cause):
        graph("kitchen", arguments)


def test_a_tilde_that_the_shell_has_left_is_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", str(ROOT))
    files = {
        "params_file": "~/config/dialogue.yaml",
        "scenario": "~/config/scenarios/wrong_pick.yaml",
    }
    started = programs("dialogue", **files)
    assert started["listener"].params_file == str(ROOT / "config/dialogue.yaml")
    assert started["scenario_partner"].arguments == (str(ROOT / files["scenario"][2:]),)
