"""A suite is a launch file, its arguments, and tests of what they start.

Where launch_testing is installed, it runs the launch file. Elsewhere the same programs run as
plain subprocesses. Either way the tests are the same, and every process must exit with 0.
"""

import os
import unittest
from contextlib import ExitStack
from importlib.util import find_spec
from typing import ClassVar
from uuid import uuid4

from support import ROOT, private_network

from refdialog.ros.demo import attending
from refdialog.ros.graph import graph
from refdialog.ros.processes import NodeProcesses
from refdialog.sim.transcript import Transcript

HAS_LAUNCH = find_spec("launch_testing") is not None


class Suite(unittest.TestCase):
    launch_file = "dialogue"
    arguments: ClassVar = {}

    @classmethod
    def isolated_arguments(cls):
        os.environ.update(private_network())
        cls.namespace = f"/test_{uuid4().hex[:8]}"
        return {"namespace": cls.namespace, "headless": "true", "respawn": "false", **cls.arguments}

    @classmethod
    def setUpClass(cls, proc_info=None):
        cls.cleanup = ExitStack()
        cls.addClassCleanup(cls.cleanup.close)
        cls._proc_info, cls._processes = proc_info, NodeProcesses("", {})
        if proc_info is None:
            cls.cleanup.callback(cls._stop_processes)
            cls._processes.start_graph(graph(cls.launch_file, cls.isolated_arguments()))
        cls.transcript = Transcript(print)
        cls.partner = cls.cleanup.enter_context(
            attending(cls.namespace, cls.transcript, cls._check)
        )
        cls.begin()

    @classmethod
    def begin(cls):
        """Whatever the suite's tests all need done first."""

    @classmethod
    def exit_codes(cls):
        """Of the processes that have ended so far."""
        if cls._proc_info is None:
            codes = {name: process.poll() for name, process in cls._processes.running.items()}
        else:
            events = list(cls._proc_info)
            codes = {e.process_name.split("-")[0]: getattr(e, "returncode", None) for e in events}
        return {name: code for name, code in codes.items() if code is not None}

    @classmethod
    def wait_for(cls, condition):
        cls.partner.wait_for(condition, "a condition of the test")

    @classmethod
    def collect(cls, kind, topic, qos=100):
        received = []
        subscription = cls.partner.create_subscription(kind, topic, received.append, qos)
        cls.wait_for(subscription.get_publisher_count)
        return received

    @classmethod
    def repeat(cls, send, until):
        """A message sent before its reader has been discovered is lost, so keep sending."""
        timer = cls.partner.create_timer(0.2, send)
        cls.wait_for(until)
        timer.cancel()

    @classmethod
    def _check(cls):
        assert not any(cls.exit_codes().values()), cls.exit_codes()

    @classmethod
    def _stop_processes(cls):
        codes = cls._processes.stop()
        assert set(codes.values()) == {0}, codes


def under_launch(suite):
    """The two names that launch_testing looks for in a test file."""
    if not HAS_LAUNCH:
        return None, None

    import launch_testing
    import pytest
    from launch.actions import IncludeLaunchDescription

    from launch import LaunchDescription

    @pytest.mark.launch_test
    def generate_test_description():
        path = ROOT / "launch" / f"{suite.launch_file}.launch.py"
        arguments = suite.isolated_arguments().items()
        included = IncludeLaunchDescription(str(path), launch_arguments=arguments)
        return LaunchDescription([included, launch_testing.actions.ReadyToTest()])

    @launch_testing.post_shutdown_test()
    class TestExitCodes(unittest.TestCase):
        def test_every_process_exits_cleanly(self, proc_info):
            launch_testing.asserts.assertExitCodes(proc_info)

    return generate_test_description, TestExitCodes
