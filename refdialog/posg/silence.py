"""The time since anything was said to the point."""

REMINDER_AFTER = 15.0  # seconds
LAPSES_AFTER = 120.0


class Silence:
    def __init__(self) -> None:
        self._since: float | None = None
        self.length = 0.0
        self._reminded = False

    @property
    def has_lapsed(self) -> bool:
        return self.length >= LAPSES_AFTER

    def interrupt(self) -> None:
        self._since, self.length = None, 0.0

    def passes(self, now: float) -> None:
        """A clock that jumps back starts it afresh."""
        if self._since is None or now < self._since:
            self._since = now
        self.length = now - self._since

    def take_reminder(self) -> bool:
        """True once. The reminder is a fresh question, which a "yes" may answer."""
        if self._reminded or self.length < REMINDER_AFTER:
            return False
        self._reminded, self._since, self.length = True, (self._since or 0) + self.length, 0.0
        return True
