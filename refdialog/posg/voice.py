"""What the robot is about to say, and what it said last."""


class Voice:
    def __init__(self) -> None:
        self.last = ""
        self.lines_spoken = 0
        self._unspoken: list[str] = []

    def add(self, text: str) -> None:
        if text:
            self._unspoken.append(text)

    def take(self) -> str | None:
        if not self._unspoken:
            return None
        self.last, self._unspoken = " ".join(self._unspoken), []
        self.lines_spoken += 1
        return self.last
