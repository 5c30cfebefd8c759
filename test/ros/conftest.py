import itertools
import os

import pytest
from support import lacking

from refdialog.ros.main import has_ros

# Domains above 101 have ports in the kernel's ephemeral range.
_DOMAINS = (1 + n % 100 for n in itertools.count(os.getpid()))


class _NeedsRos(pytest.Module):
    def collect(self):
        if not has_ros():
            lacking("rclpy or refdialog_interfaces is missing: run `make test` on x86-64 Linux")
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return _NeedsRos.from_parent(parent, path=module_path)


@pytest.fixture(autouse=True)
def private_domain(monkeypatch):
    monkeypatch.setenv("ROS_DOMAIN_ID", str(next(_DOMAINS)))
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    monkeypatch.delenv("ROS_STATIC_PEERS", raising=False)


@pytest.fixture
def rig():
    from graph_rig import Rig

    with Rig() as rig:
        yield rig
