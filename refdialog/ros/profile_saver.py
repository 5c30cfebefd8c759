"""Saving the profile on a thread of its own, so that a slow disk never holds up "stop"."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

from refdialog.world.profile import Profile, ProfileFile

_RETRY_PERIOD = 10.0  # seconds


class ProfileSaver:
    def __init__(self) -> None:
        self._file: ProfileFile | None = None
        self._writer = ThreadPoolExecutor(1)
        self._saving: Future[None] | None = None
        self._tried: tuple[Profile, float] = (Profile(), 0.0)

    @property
    def is_at_rest(self) -> bool:
        return self._saving is None or self._saving.done()

    @property
    def trouble(self) -> str:
        return str(self._saving.exception() or "") if self._saving and self._saving.done() else ""

    def open(self, path: str) -> Profile:
        """With an empty path, nothing is saved."""
        self._file, self._saving = ProfileFile(path) if path else None, None
        self._tried = (self._file.profile if self._file else Profile()), time.monotonic()
        return self._tried[0]

    def keep(self, profile: Profile) -> None:
        tried, at = self._tried
        is_due = profile != tried or (self.trouble and time.monotonic() - at > _RETRY_PERIOD)
        if self._file and is_due:
            self._tried = profile, time.monotonic()
            self._saving = self._writer.submit(self._file.save, profile)
