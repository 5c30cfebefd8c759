"""Tables that read well on a terminal and paste into Markdown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]

    def __str__(self) -> str:
        widths = [max(map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
        rows = [self.header, ["-" * width for width in widths], *self.rows]
        lines = (" | ".join(map(str.ljust, row, widths)) for row in rows)
        return "\n".join([self.title, "", *(f"| {line} |" for line in lines)])
