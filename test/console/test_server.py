import json
from urllib.parse import urlsplit

import pytest
from browser import JSON, ask
from support import CONFIG, scene_of, thing

from refdialog import RefdialogError
from refdialog.cli import console
from refdialog.cli.main import main
from refdialog.console import server
from refdialog.console.guard import Guard
from refdialog.console.offline import OfflineRobot
from refdialog.console.server import serving

GET_THE_MUG = '{"text": "Get the mug"}'


@pytest.fixture(scope="module")
def robot():
    return OfflineRobot("a scene", scene_of(thing("mug", "mug")))


@pytest.fixture(scope="module")
def address(robot):
    with serving(robot) as address:
        yield address


def test_it_listens_on_loopback_and_may_not_be_framed(address):
    assert urlsplit(address).hostname == "127.0.0.1"
    status, _, headers = ask(address, "/")
    assert status == 200
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Host": "elsewhere.example@localhost"},
        {"Host": "localhost/.elsewhere.example"},
        {"Host": "[::1"},
        {"Host": ""},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_other_hosts_and_origins_are_refused(address, robot, headers):
    robot.restart()
    assert ask(address, "/state", None, headers)[0] == 403
    assert ask(address, "/say", GET_THE_MUG, JSON | headers)[0] == 403
    assert robot.board.state()["view"]["log"] == []


@pytest.mark.parametrize("host", ["localhost:9000", "[::1]:9000"])
def test_a_tunnel_may_change_the_port(address, host):
    headers = JSON | {"Host": host, "Origin": f"http://{host}"}
    assert ask(address, "/say", GET_THE_MUG, headers)[0] == 204


def test_beyond_loopback_the_address_holds_a_key(robot, monkeypatch):
    monkeypatch.setattr(server, "is_loopback", lambda _: False)
    with serving(robot) as address:
        assert ask(address, "/say", GET_THE_MUG)[0] == 404
        assert ask(address, "/")[0] == 404
        assert ask(address, urlsplit(address).path + "say", GET_THE_MUG)[0] == 204


def test_beyond_loopback_only_addresses_and_its_own_names_are_hosts():
    guard = Guard(None, "robot.example")
    hosts = ["robot.example:8642", "192.0.2.7:8642", "elsewhere.example:8642"]
    assert list(map(guard.is_ours, hosts)) == [True, True, False]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("{", 400, "not JSON"),
        (b"\xff\xfe\xfd", 400, "not JSON"),
        ("[" * 9000, 400, "not JSON"),
        ("[]", 400, "some words"),
        ('{"text": 7}', 400, "some words"),
        ('{"text": " "}', 400, "some words"),
        (r'{"text": "\ud800"}', 400, "some words"),
        (r'{"text": "get it\u0000 not"}', 400, "some words"),
        (json.dumps({"text": "a" * 1001}), 400, "1000 characters"),
        (json.dumps({"text": "a" * 20_000}), 413, "1000 characters"),
    ],
    ids=range(10),
)
def test_bad_words_get_a_clear_refusal(address, body, status, message):
    found, text, _ = ask(address, "/say", body)
    assert (found, message in text) == (status, True)


def test_a_form_cannot_post(address):
    assert ask(address, "/say", GET_THE_MUG, {"Content-Type": "text/plain"})[0] == 415


def test_only_the_page_is_served(address):
    assert ask(address, "/../app.py")[0] == ask(address, "/%2e%2e/app.py")[0] == 404


def test_a_view_that_the_page_has_is_not_sent_again(address):
    known = json.loads(ask(address, "/state")[1])["revision"]
    assert json.loads(ask(address, f"/state?known={known}")[1])["view"] is None
    ask(address, "/say", json.dumps({"text": "杯子 🙂"}))
    log = json.loads(ask(address, f"/state?known={known}")[1])["view"]["log"]
    assert "杯子 🙂" in [entry["text"] for entry in log]


def test_a_port_in_use_is_named(address, robot):
    port = urlsplit(address).port
    with pytest.raises(RefdialogError, match=f"port {port}.*--port"), serving(robot, port=port):
        pass


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.yaml"], "missing.yaml"),
        (["--tasks", str(CONFIG / "tasks.yaml")], "--tasks is for a scene file"),
        ([str(CONFIG / "kitchen.yaml"), "--namespace", "robot"], "--namespace is for the running"),
        ([], "name a scene file or a picture"),
    ],
)
def test_the_command_refuses_clearly(arguments, message, capsys, monkeypatch):
    monkeypatch.setattr(console, "has_ros", lambda: False)
    assert main(["console", *arguments]) == 1
    assert message in capsys.readouterr().err
