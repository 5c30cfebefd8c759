from pathlib import Path

from refdialog.lab.speed import nodes


def test_each_interface_of_the_nodes_is_timed(monkeypatch):
    monkeypatch.setattr(nodes, "_IDLE", 0.2)
    figures = nodes.measure(Path(), {"few": nodes.Setup(6, scenes=1, composed=True, requests=3)})
    run = figures.runs["few"]
    interfaces = {nodes.REPLY, nodes.RELAY, "stop", "ground", "describe", "resolve_reference"}
    assert run.timings.keys() == {*interfaces, "image to scene"}
    assert 100 < run.megabytes < 2000
    assert len(nodes.tables(figures)[0].rows) == len(run.timings) + 2
