"""The profile: one partner's names for things and colour words, kept from run to run."""

import os
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from refdialog.world import scene_file
from refdialog.world.color import parse_color, to_hex
from refdialog.world.document import Entry
from refdialog.world.errors import RefdialogError
from refdialog.world.lexicon import Rgb
from refdialog.world.scene import SceneObject

FORMAT_VERSION = 1
MOST_PACTS, MOST_LESSONS = 200, 500  # past these, the oldest are forgotten


@dataclass(frozen=True)
class Pact:
    """A name agreed for an object, which is kept as it then looked, since ids do not last."""

    name: str  # in the partner's words: "my favourite mug"
    thing: SceneObject
    distinctive: bool  # nothing else looked like it
    kind: str | None = None  # what the partner said that it is


@dataclass(frozen=True)
class Lesson:
    """A colour that the partner meant by these words."""

    words: str
    color: Rgb


@dataclass(frozen=True)
class Profile:
    pacts: tuple[Pact, ...] = ()
    lessons: tuple[Lesson, ...] = ()


class ProfileFile:
    """Opens a profile, or starts one, so that a path which cannot be written fails at once.

    Dialogues may share a file: each writes only its own changes into what the file then holds.
    """

    def __init__(self, path: str | Path) -> None:
        if not isinstance(path, str | os.PathLike):
            raise RefdialogError(f"profile must be the path of a file, not {path!r}.")
        self._path = Path(path).expanduser().resolve()
        self.profile = Profile()  # this dialogue's, when it was last kept
        if not os.access(self._path, os.F_OK):
            self.save(self.profile)
        self.profile = self._load()

    def keep(self, profile: Profile) -> None:
        """A full disk is no reason to drop a turn: this warns, and the next call tries again."""
        try:
            if profile != self.profile:
                self.save(profile)
        except RefdialogError as error:
            warnings.warn(str(error), stacklevel=1)

    def save(self, profile: Profile) -> None:
        try:
            with _locked(self._path.parent):
                self._write(_merged(self._load(), self.profile, profile))
        except OSError as error:
            problem = f"Cannot write the profile {self._path}: {error.strerror}."
            raise RefdialogError(problem) from error
        self.profile = profile

    def _load(self) -> Profile:
        return _read(Entry.load(self._path)) if os.access(self._path, os.F_OK) else self.profile

    def _write(self, profile: Profile) -> None:
        """The file is replaced whole, so that a crash leaves either the old or the new."""
        with TemporaryDirectory(prefix=".profile", dir=self._path.parent) as folder:
            with open(draft := Path(folder, "draft"), "w", encoding="utf-8") as file:
                draft.chmod(0o600)
                yaml.safe_dump(_fields(profile), file, sort_keys=False, default_flow_style=None)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The file itself is replaced, so a lock on it would not hold."""
    import fcntl  # which Windows lacks, and only profiles need

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _merged(saved: Profile, before: Profile, after: Profile) -> Profile:
    """`saved`, with the changes that lead from `before` to `after`."""
    added = [pact for pact in after.pacts if pact not in before.pacts]
    withdrawn = {pact.name for pact in before.pacts} - {pact.name for pact in after.pacts}
    outdated = withdrawn | {pact.name for pact in added}
    pacts = (*(pact for pact in saved.pacts if pact.name not in outdated), *added)
    lessons = list(saved.lessons)
    for lesson in (Counter(before.lessons) - Counter(after.lessons)).elements():
        if lesson in lessons:
            lessons.remove(lesson)
    lessons += (Counter(after.lessons) - Counter(before.lessons)).elements()
    return Profile(pacts[-MOST_PACTS:], tuple(lessons[-MOST_LESSONS:]))


def _fields(profile: Profile) -> dict[str, Any]:
    names = [
        {"name": pact.name, "distinctive": pact.distinctive}
        | ({"kind": pact.kind} if pact.kind else {})
        | {"object": scene_file.object_to_dict(pact.thing)}
        for pact in profile.pacts
    ]
    colors = [{"words": lesson.words, "color": to_hex(lesson.color)} for lesson in profile.lessons]
    return {"version": FORMAT_VERSION, "names": names, "color_words": colors}


def _read(root: Entry) -> Profile:
    if root.is_null:
        return Profile()
    # The version comes first, since a later one may have keys that this one does not know.
    version = root.value.get("version") if isinstance(root.value, dict) else None
    if version not in (None, str(FORMAT_VERSION)):
        raise root.error(
            f"this profile has version {version}, and only version {FORMAT_VERSION} can be read. "
            "Upgrade refdialog, or name another file."
        )
    fields = root.fields(["version"], ["names", "color_words"])
    names, colors = (fields[k].items() if k in fields else [] for k in ("names", "color_words"))
    return Profile(tuple(map(_pact, names)), tuple(map(_lesson, colors)))


def _pact(entry: Entry) -> Pact:
    fields = entry.fields(["name", "object", "distinctive"], ["kind"])
    kind = fields["kind"].text() if "kind" in fields else None
    thing = scene_file.read_object(fields["object"])
    return Pact(fields["name"].text(), thing, fields["distinctive"].flag(), kind)


def _lesson(entry: Entry) -> Lesson:
    fields = entry.fields(["words", "color"])
    return Lesson(fields["words"].text(), parse_color(fields["color"]))
