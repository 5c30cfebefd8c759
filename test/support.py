import itertools
import os
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

import pytest

from refdialog import Scene

ROOT = Path(__file__).parents[1]
CONFIG = ROOT / "config"
CAKE_BATTER = CONFIG / "scenarios" / "cake_batter.yaml"


# Domains above 101 have ports in the kernel's ephemeral range. Workers start far apart.
_DOMAINS = (1 + n % 100 for n in itertools.count(37 * os.getpid()))


def private_network():
    """The environment that keeps a test's ROS to itself, on loopback."""
    return {
        "ROS_DOMAIN_ID": str(next(_DOMAINS)),
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_STATIC_PEERS": "",
    }


def lacking(reason):
    """Skip, unless REFDIALOG_NO_SKIPS says that everything should be here."""
    if os.environ.get("REFDIALOG_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


def on_executor(node, request, *arguments):
    """The future of an action client's request. From another thread, rclpy may drop the answer."""
    made = SimpleQueue()
    node.executor.create_task(lambda: made.put(request(*arguments)))
    return made.get(timeout=120)


def scene_of(*objects, **rest):
    return Scene.from_dict({"objects": list(objects), **rest})


def thing(name, kind=None, color=None, **rest):
    return {"id": name, "kind": kind, "color": color, **rest}


def steps(turn):
    return [str(action) for action in turn.actions]


def without(scene, name):
    return replace(scene, objects=tuple(t for t in scene.objects if t.id != name))


def with_things(scene, *things):
    return scene.with_objects(scene_of(*things).objects)


def tell(dialogue, *lines):
    """Says each line and lets its plan succeed. Gives the turn that the last one got."""
    for line in lines:
        turn = later = dialogue.hear(line)
        while later.actions:
            later = dialogue.finish()
    return turn
