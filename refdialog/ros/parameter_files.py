"""Catching the misspelt names that ROS would pass over in silence."""

import difflib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from rclpy.node import Node

from refdialog.ros.parameters import ParameterError
from refdialog.world.document import Entry
from refdialog.world.errors import RefdialogError, suggest

_NEARLY = 0.87  # one slip of the hand; "robot_name" is not meant for "robot_frame"
_LOOSELY = 0.85  # "speeker", if it sets only the speaker's parameters
_PARAMETERS = "ros__parameters"
_OF_ROS = ("qos_overrides", "use_sim_time", "start_type_description_service")
# The launch files give the same values to every node, so each must know the others' names.
SHARED_NAMES = frozenset(
    """autostart device strategy map_file frame_id tasks_file profile_file max_error verbs
    drop_echoes speech_in speech_in_name speech_out speech_out_name actions_out ready_timeout
    scene_timeout reply_timeout step_timeout answer_timeout robot_frame detector max_rate
    swap_red_blue echo_timeout""".split()  # noqa: SIM905
)


def check_files(arguments: Sequence[str]) -> None:
    """ROS's own parser names neither the file nor the cause as clearly."""
    for path in _after(arguments, "--params-file"):
        list(_sections(Entry.load(path)))


@contextmanager
def blamed(arguments: Sequence[str]) -> Iterator[None]:
    """Adds to a bad value's error the file and place that gave it."""
    try:
        yield
    except ParameterError as error:
        places = [
            entry.where
            for path in _after(arguments, "--params-file")
            for _, entry in _sections(Entry.load(path))
            if error.name in entry.children()
        ]
        source = f" It is set in {' and '.join(places)}." if places else ""
        raise RefdialogError(f"{error}{source}") from error


def check_names(node: Node, arguments: Sequence[str], nodes: Collection[str]) -> None:
    """Refuse an unknown name that is given to this node, or to all and is nearly one of ours."""
    declared = node.list_parameters([], 0).names
    for path in _after(arguments, "--params-file"):
        for section, entry in _sections(Entry.load(path)):
            namespace, _, name = section.rpartition("/")
            if name not in nodes and _is_meant_for(node.get_name(), declared, name, entry):
                raise entry.error(f"there is no node {name!r}. Did you mean {node.get_name()!r}?")
            if name == node.get_name() and not namespace and node.get_namespace() != "/":
                node.get_logger().warning(
                    f"{entry.where} is not used in the namespace {node.get_namespace()}. "
                    f"For any namespace, write /**/{name}."
                )
            for key in entry.children() if name in (node.get_name(), "*", "**") else ():
                _check(node, key, declared, name == node.get_name(), entry.where)
    for assignment in _after(arguments, "-p", "--param"):
        name, _, key = assignment.partition(":=")[0].rpartition(":")
        if name in ("", node.get_name()):
            _check(node, key, declared, bool(name), "-p")


def _is_meant_for(node: str, declared: Sequence[str], name: str, section: Entry) -> bool:
    """Whether another name is a slip for this node's, or short for it, as "tracker" is."""
    if name == node:
        return False
    keys = {key for key in section.children() if not key.startswith(_OF_ROS)}
    if keys and keys <= set(declared):
        return name in node.split("_") or bool(_nearest(name, [node], _LOOSELY))
    return bool(_nearest(name, [node]))


def _check(node: Node, key: str, declared: Sequence[str], is_addressed: bool, where: str) -> None:
    if key in declared or key.startswith(_OF_ROS) or (key in SHARED_NAMES and not is_addressed):
        return
    nearest = _nearest(key, declared)
    problem = f"{where}: {node.get_name()} has no parameter {key!r}."
    if nearest or is_addressed:
        raise RefdialogError(f"{problem} {suggest(nearest or key, declared)}")
    node.get_logger().warning(problem)  # it may be for another package's nodes


def _sections(entry: Entry, path: str = "") -> Iterator[tuple[str, Entry]]:
    """Each node's full name or pattern, and its parameters."""
    for key, child in {}.items() if entry.is_null else entry.children().items():
        if key == _PARAMETERS:
            yield path, child
        elif _nearest(key, [_PARAMETERS]):
            raise entry.error(f"unknown key {key!r}. Did you mean {_PARAMETERS!r}?")
        elif not isinstance(child.value, dict):
            raise entry.error(f"{key!r} must be under a node's name and then {_PARAMETERS}.")
        else:
            yield from _sections(child, f"{path}/{key.strip('/')}")


def _nearest(name: str, known: Collection[str], likeness: float = _NEARLY) -> str | None:
    plain = name.lower().replace("colour", "color").replace("-", "_")
    return next(iter(difflib.get_close_matches(plain, known, 1, likeness)), None)


def _after(arguments: Sequence[str], *flags: str) -> list[str]:
    return [value for flag, value in pairwise(arguments) if flag in flags]
