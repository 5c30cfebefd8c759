"""Fetching part of a public git repository at a pinned commit."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from refdialog.world.errors import RefdialogError


@dataclass(frozen=True)
class Source:
    url: str
    commit: str

    def fetch(self, paths: Iterable[str], into: Path) -> None:
        """Check out these files and folders alone, so that a held-out split is not downloaded."""
        if not (into / ".git").exists():
            self._git(into, "init", "--quiet")
            self._git(into, "remote", "add", "origin", self.url)
            self._git(into, "fetch", "--depth=1", "--filter=blob:none", "origin", self.commit)
        patterns = "".join(f"/{path}\n" for path in paths)
        self._git(into, "sparse-checkout", "set", "--no-cone", "--stdin", stdin=patterns)
        self._git(into, "checkout", "--quiet", self.commit)

    def _git(self, folder: Path, *arguments: str, stdin: str = "") -> None:
        try:
            subprocess.run(
                ["git", "-C", folder, *arguments],
                input=stdin,
                text=True,
                capture_output=True,
                check=True,
            )
        except FileNotFoundError as error:
            raise RefdialogError("Downloading a corpus needs git. Install it.") from error
        except subprocess.CalledProcessError as error:
            raise RefdialogError(f"Cannot download {self.url}: {error.stderr.strip()}") from error
