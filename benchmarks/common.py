"""What the benchmarks share: running a whole process, and naming the machine."""

import os
import platform
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

HITORI = [sys.executable, "-m", "hitori.cli"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest single process


def measure(*command: object, env: dict[str, str] | None = None, may_say_no: bool = False) -> Cost:
    """Run a command to its end. A failure stops the benchmark; with `may_say_no`, the exit status 1 is none."""
    start = time.perf_counter()
    words = [str(word) for word in command]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=os.environ | (env or {}))
    messages = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, int(may_say_no)):
        sys.exit(f"{' '.join(words)} failed:\n{messages}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    cpu = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), platform.machine())
    libraries = ", ".join(f"{name} {version(name)}" for name in ("hitori-forge", "numba", "ortools"))
    return f"{cpu}, {os.cpu_count()} cores, Python {platform.python_version()}, {libraries}"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: object) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))
