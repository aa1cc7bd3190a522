"""What every benchmark job shares: places, timing and tables."""

import os
import subprocess
import time
from pathlib import Path
from typing import NamedTuple, Sequence

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = ROOT / "build" / "bench"
DATA = Path(os.environ.get("ETHODUCT_DATA", ROOT.parent / "shared" / "data"))


class Cost(NamedTuple):
    cpu: float  # user and system seconds, of every process together
    wall: float


def cost(command: str) -> Cost:
    """Runs a shell command in the scratch folder, discarding its output."""
    start = time.perf_counter()
    process = subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", command], cwd=SCRATCH, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start)


def side_by_side(commands: Sequence[str], runs: int = 5) -> list[Cost]:
    """Each command's least cost. They take turns, so that a busy spell hits them alike."""
    rounds = [[cost(command) for command in commands] for _ in range(runs)]
    return [Cost(min(c.cpu for c in costs), min(c.wall for c in costs)) for costs in zip(*rounds)]


def table(title: str, heading: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints Markdown, ready for the docs."""
    print(f"\n## {title}\n")
    for row in [heading, ["---"] * len(heading), *rows]:
        cells = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)
