"""What a process uses, as Linux reports it."""

import os
import re
from pathlib import Path


def megabytes(pid: int | str = "self", field: str = "VmRSS") -> float:
    """Resident memory, with shared libraries counted in full. `VmHWM` is its peak."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
