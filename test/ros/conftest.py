import pytest
from support import private_network


@pytest.fixture(autouse=True)
def private_domain(monkeypatch):
    for name, value in private_network().items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def robot():
    from robot_rig import lone_robot

    with lone_robot() as robot:
        yield robot
