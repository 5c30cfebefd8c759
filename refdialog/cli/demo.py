"""Playing scenarios in a simulated kitchen."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from refdialog.cli.common import add_command, show, show_json, typed_lines
from refdialog.cli.console import offering_console
from refdialog.ros.main import has_ros
from refdialog.world.errors import RefdialogError

if TYPE_CHECKING:
    from refdialog.sim.film import Film
    from refdialog.sim.runner import Report, Robot
    from refdialog.sim.scenario import Scenario
    from refdialog.sim.transcript import Transcript

_MOST_REQUESTS = 10_000


def add_commands(commands: Any) -> None:
    parser = add_command(commands, demo, with_json=True)
    parser.add_argument(
        "scenarios",
        type=Path,
        nargs="+",
        metavar="scenario",
        help="such as config/scenarios/cake_batter.yaml",
    )
    parser.add_argument("--record", type=Path, metavar="FILE.gif", help="film Gazebo's kitchen")
    _add_wiring(parser)
    parser = add_command(commands, trials, with_json=True)
    parser.add_argument("--requests", type=int, default=40, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for the scenarios")
    _add_wiring(parser)


def _add_wiring(parser: ArgumentParser) -> None:
    parser.add_argument("--gazebo", action="store_true", help="instead of the built-in kitchen")
    parser.add_argument("--headless", action="store_true", help="open no Gazebo window")
    wiring = parser.add_mutually_exclusive_group()
    wiring.add_argument("--composed", action="store_true", help="run the nodes in one process")
    wiring.add_argument("--no-ros", action="store_true", help="run the core alone")


def demo(options: Namespace) -> int:
    """Play scenarios in a simulated kitchen. After just one, on a terminal, you can type."""
    from refdialog.sim.film import Film

    if options.record and not (options.gazebo and len(options.scenarios) == 1):
        raise RefdialogError("--record needs --gazebo, and one scenario.")
    film = Film(options.record) if options.record else None
    may_type = len(options.scenarios) == 1 and sys.stdin.isatty() and sys.stdout.isatty()
    reports = _play_all(options.scenarios, options, film, may_type and not (film or options.json))
    if film:
        film.save()
    return 0 if all(report.success for report in reports) else 1


def trials(options: Namespace) -> None:
    """Make requests in random kitchens, and count those that are met."""
    from refdialog.sim.trials import write_trials

    if not 0 < options.requests <= _MOST_REQUESTS:
        raise RefdialogError(f"--requests must be from 1 to {_MOST_REQUESTS:,}.")
    if options.keep:
        options.keep.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        _play_all(write_trials(folder, options.requests, options.seed), options)


def _play_all(
    paths: Sequence[Path], options: Namespace, film: "Film | None" = None, may_type: bool = False
) -> list["Report"]:
    from refdialog.sim.runner import play, table
    from refdialog.sim.scenario import Scenario
    from refdialog.sim.transcript import Transcript

    def tell_user(text: str) -> None:
        print(text, file=sys.stderr if options.json else sys.stdout, flush=True)

    def show_line(text: str) -> None:
        tell_user(text)
        if film and not text.endswith("]"):
            film.caption(text)

    scenarios, reports = list(map(Scenario.load, paths)), []
    tell_user(_announcement(options))
    for scenario in scenarios:
        tell_user(f"\n{scenario.path.stem}" if len(scenarios) > 1 else "")
        transcript = Transcript(show_line)
        with _robot(scenario, transcript, options, film) as robot:
            reports.append(play(scenario, robot, transcript))
            tell_user(f"\n{reports[-1]}")
            if may_type:
                _hand_over(scenario, robot)
    if options.json:
        show_json([asdict(report) | {"success": report.success} for report in reports])
    elif len(reports) > 1:
        show(f"\n{table(reports)}")
    return reports


def _announcement(options: Namespace) -> str:
    if options.gazebo and (options.no_ros or not has_ros()):
        raise RefdialogError(
            "The Gazebo kitchen needs ROS: a sourced distribution, or the wheels that "
            "`make gazebo` installs on x86-64 Linux. Without it, try `make demo`."
        )
    if options.no_ros or not has_ros():
        reason = "" if options.no_ros else ": rclpy or refdialog_interfaces is not installed"
        return f"Running the core alone, without the ROS nodes{reason}."
    simulator = "Gazebo, " if options.gazebo else ""
    return f"Starting {simulator}color_perception, listener, belief_tracker and speaker."


def _robot(
    scenario: "Scenario", transcript: "Transcript", options: Namespace, film: "Film | None"
) -> AbstractContextManager["Robot"]:
    if options.no_ros or not has_ros():
        from refdialog.sim.local_robot import LocalRobot

        return nullcontext(LocalRobot(scenario, transcript))
    from refdialog.ros.demo import running_nodes

    switches = {"composed": options.composed, "headless": options.headless}
    return running_nodes(scenario, transcript, options.gazebo, film, **switches)


def _hand_over(scenario: "Scenario", robot: "Robot") -> None:
    from refdialog.sim.transcript import PARTNER_LABEL

    kinds = sorted({thing.kind for thing in scenario.kitchen.objects if thing.kind})
    show(f"\nYour turn; Ctrl-D ends. The kitchen has: {', '.join(kinds)}.")
    namespace = robot.get_namespace() if hasattr(robot, "get_namespace") else None
    with offering_console(namespace, scenario.kitchen_file), suppress(KeyboardInterrupt):
        for line in typed_lines(PARTNER_LABEL):
            robot.tell(line)
    show("")
