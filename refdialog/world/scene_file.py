"""The scene file format, which is also the robot's prior map."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from refdialog.world.color import parse_color, to_hex
from refdialog.world.document import Entry
from refdialog.world.errors import suggest
from refdialog.world.scene import (
    MAX_OBJECTS,
    PARTNER,
    Box,
    Camera,
    ColorShare,
    Place,
    Scene,
    SceneObject,
    Vec3,
    vec3,
)

_FARTHEST = 1e8  # metres; admits UTM and Earth-centred frames, and keeps squares finite

_Readers = Mapping[str, Callable[[Entry], object]]


def load(path: str | Path) -> Scene:
    return _scene(Entry.load(path))


def from_dict(data: Mapping[str, Any]) -> Scene:
    return _scene(Entry(data, "scene"))


def to_dict(scene: Scene) -> dict[str, Any]:
    """The scene in plain lists and dictionaries that `from_dict` reads back."""
    camera = _plain({"position": scene.camera.position, "look_at": scene.camera.look_at})
    return _plain(
        {
            "robot": _plain({"position": scene.robot}),
            "partner": scene.partner and _plain({"position": scene.partner}),
            "camera": None if scene.camera == Camera() else camera,
            "places": [_plain(asdict(place)) for place in scene.places],
            "objects": [object_to_dict(thing) for thing in scene.objects],
        }
    )


def object_to_dict(thing: SceneObject) -> dict[str, Any]:
    fields = {name: getattr(thing, name) for name in ("id", *_OBJECT)}
    colors = [{"color": to_hex(color), "share": share} for color, share in thing.colors]
    looks = {"color": thing.color and to_hex(thing.color), "colors": colors or None}
    return _plain(fields | looks | {"color_uncertainty": thing.color_uncertainty or None})


def read_object(entry: Entry) -> SceneObject:
    return _object(entry, _record(entry, _OBJECT))


def _object(entry: Entry, record: dict[str, Any]) -> SceneObject:
    colors = record.get("colors")
    if colors and record.setdefault("color", colors[0].color) != colors[0].color:
        raise entry.error("color must be the largest of colors. Leave one of them out.")
    return SceneObject(**record)


def _plain(fields: dict[str, Any]) -> dict[str, Any]:
    known = {name: value for name, value in fields.items() if value is not None}
    return {name: list(v) if isinstance(v, tuple) else v for name, v in known.items()}


def _point(entry: Entry) -> Vec3:
    point = entry.numbers(3)
    if max(map(abs, point)) > _FARTHEST:
        raise entry.error(f"lengths are in metres, and at most {_FARTHEST:g}.")
    return vec3(point)


def _size(entry: Entry) -> Vec3:
    if min(size := _point(entry)) <= 0:
        raise entry.error("each length must be above 0.")
    return size


def _box(entry: Entry) -> Box:
    x0, y0, x1, y1 = map(round, entry.numbers(4))
    return x0, y0, x1, y1


def _colors(entry: Entry) -> tuple[ColorShare, ...]:
    """The largest first. Shares may be in any unit."""
    parts = [item.fields(["color", "share"]) for item in entry.items()]
    shares = [part["share"].number() for part in parts]
    if min(shares, default=1) <= 0:
        raise entry.error("each share must be above 0.")
    total = 1 if abs(sum(shares) - 1) < 0.02 else sum(shares)
    colors = (
        ColorShare(parse_color(p["color"]), s / total) for p, s in zip(parts, shares, strict=True)
    )
    return tuple(sorted(colors, key=lambda color: -color.share))


def _uncertainty(entry: Entry) -> float:
    if (uncertainty := entry.number()) < 0:
        raise entry.error("it cannot be below 0.")
    return uncertainty


_PLACE: _Readers = {"position": _point, "size": _size, "closed": Entry.flag}
_OBJECT: _Readers = {
    "kind": Entry.text,
    "color": parse_color,
    "colors": _colors,
    "color_uncertainty": _uncertainty,
    "position": _point,
    "size": _size,
    "place": Entry.text,
    "box": _box,
}


def _record(entry: Entry, readers: _Readers) -> dict[str, Any]:
    fields = entry.fields(["id"], list(readers))
    return {"id": fields.pop("id").text()} | {key: readers[key](e) for key, e in fields.items()}


def _records(entry: Entry | None, readers: _Readers) -> list[tuple[Entry, dict[str, Any]]]:
    records: dict[str, tuple[Entry, dict[str, Any]]] = {}
    items = entry.items() if entry else []
    if entry and len(items) > MAX_OBJECTS:
        raise entry.error(f"there may be {MAX_OBJECTS:,}, not {len(items):,}.")
    for item in items:
        record = _record(item, readers)
        if record["id"] in records:
            raise item.error(f"the id {record['id']!r} is used twice.")
        records[record["id"]] = item, record
    return list(records.values())


def _camera(entry: Entry) -> Camera:
    fields = entry.fields(["position", "look_at"])
    camera = Camera(_point(fields["position"]), _point(fields["look_at"]), is_stated=True)
    if camera.position == camera.look_at:
        raise entry.error("look_at must differ from position.")
    return camera


def _scene(root: Entry) -> Scene:
    fields = root.fields([], ["robot", "partner", "camera", "places", "objects"])
    setting: dict[str, Any] = {
        agent: _point(fields[agent].fields(["position"])["position"])
        for agent in ("robot", "partner")
        if agent in fields
    }
    if "camera" in fields:
        setting["camera"] = _camera(fields["camera"])
    places = {place["id"]: Place(**place) for _, place in _records(fields.get("places"), _PLACE)}
    scene = Scene(places=tuple(places.values()), **setting)
    objects = []
    for entry, record in _records(fields.get("objects"), _OBJECT):
        thing = _object(entry, record)
        if thing.place is None and thing.position is not None:
            thing = replace(thing, place=scene.place_at(thing.position))
        elif thing.place is not None and thing.place not in places:
            # Where places are listed, a name that is not among them is a slip.
            if scene.places:
                raise entry.error(f"unknown place {thing.place!r}. {suggest(thing.place, places)}")
            places[thing.place] = Place(thing.place)
        objects.append(thing)
    if PARTNER in places:
        raise root.error(f"a place cannot be called {PARTNER!r}, which means the person.")
    return replace(scene, objects=tuple(objects), places=tuple(places.values()))
