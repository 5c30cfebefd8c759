"""Playing a scenario in the built-in kitchen."""

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from refdialog.cli.common import add_command, show, typed_lines
from refdialog.ros.main import has_ros

if TYPE_CHECKING:
    from refdialog.sim.scenario import Robot


def add_commands(commands: Any) -> None:
    parser = add_command(commands, demo)
    parser.add_argument("scenario", type=Path, help="such as config/scenarios/cake_batter.yaml")
    wiring = parser.add_mutually_exclusive_group()
    wiring.add_argument("--composed", action="store_true", help="run the nodes in one process")
    wiring.add_argument("--no-ros", action="store_true", help="run the core alone")


def demo(options: Namespace) -> int:
    """Play a scenario in the built-in kitchen. On a terminal, you can then type."""
    from refdialog.sim.kitchen import Kitchen
    from refdialog.sim.scenario import Scenario
    from refdialog.sim.transcript import PARTNER_LABEL, Transcript

    scenario = Scenario.load(options.scenario)
    kitchen, transcript = Kitchen(scenario.kitchen), Transcript(show)
    running: AbstractContextManager[Robot]
    if options.no_ros or not has_ros():
        from refdialog.sim.local_robot import LocalRobot

        reason = "" if options.no_ros else ": rclpy or refdialog_interfaces is not installed"
        show(f"Running the core alone, without the ROS nodes{reason}.\n")
        running = nullcontext(LocalRobot(scenario, kitchen, transcript))
    else:
        from refdialog.ros.demo import running_nodes

        show("Starting color_perception, listener, belief_tracker and speaker.\n")
        running = running_nodes(scenario, kitchen, transcript, options.composed)
    with running as robot:
        scenario.play(robot, transcript)
        shortfalls = scenario.shortfalls(kitchen)
        show(f"\nNot done: {'; '.join(shortfalls)}." if shortfalls else "\nDone.")
        if sys.stdin.isatty() and sys.stdout.isatty():
            kinds = sorted({thing.kind for thing in scenario.kitchen.objects if thing.kind})
            show(f"\nYour turn; Ctrl-D ends. The kitchen has: {', '.join(kinds)}.")
            with suppress(KeyboardInterrupt):
                for line in typed_lines(PARTNER_LABEL):
                    robot.tell(line)
            show("")
    return 1 if shortfalls else 0
