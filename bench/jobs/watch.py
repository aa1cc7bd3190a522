"""From a wrist's CSV to labels, beside bench/peers/peer_watch.py: CPU, memory and live latency."""

import math
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from measure import ROOT, SCRATCH, cost, side_by_side, table

# More threads would only add to the peer's CPU time.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
PEER = f"{sys.executable} {ROOT}/bench/peers/peer_watch.py"
TRAINING_WINDOWS = 20000


class Recording(NamedTuple):
    title: str
    windows: int
    rate: int
    jitter: float = 0

    @property
    def file(self) -> str:
        return f"watch-{self.windows}-{self.rate}.csv"


DAY = Recording("a day at 50 Hz", 43200, 50)
RECORDINGS = [
    Recording("a minute at 50 Hz", 30, 50),
    DAY,
    Recording("a day at 100 Hz", 43200, 100),
    Recording("a day at 58 Hz, with 4 ms of jitter", 43200, 58, 0.004),
]


def stages(chosen: str, source: str = "") -> list[str]:
    return [
        f"acc-src --unit m/s2 {source}",
        "window 2s",
        f"wvfeat --set {chosen}",
        f"bagtree watch-{chosen}.model",
        "csv-sink --columns t,predicted",
    ]


def once(file: str, command: str) -> None:
    """Keeps what is slow to make from run to run."""
    if not (SCRATCH / file).exists():
        cost(f"{command} && mv unfinished {file}")


def prepare() -> None:
    for each in RECORDINGS:
        synth = f"{PEER} synth unfinished {each.windows} {each.rate} {each.jitter}"
        once(each.file, f"{synth} && mv unfinished.labels {each.file}.labels")
    once("watch.onnx", f"{PEER} train {DAY.file} unfinished")

    labels = (SCRATCH / f"{DAY.file}.labels").read_text().split()[:TRAINING_WINDOWS]
    coding = (f"{2 * i},{2 * i + 2},class{label}\n" for i, label in enumerate(labels))
    (SCRATCH / "watch-coding.csv").write_text("start,end,label\n" + "".join(coding))
    for chosen in ("paper", "default"):
        source = f"<(head -n {TRAINING_WINDOWS * 100 + 1} {DAY.file})"
        features = " | ".join(stages(chosen, f"< {source}")[:3])
        cost(f"{features} | label watch-coding.csv | train-sink -o watch-{chosen}.model")


def stage_costs(commands: list[str]) -> list[float]:
    """Each stage's CPU time within the running pipeline."""
    timed = (f"{{ time {command}; }} 2>watch-{i}.time" for i, command in enumerate(commands))
    cost("TIMEFORMAT='%U %S'; " + " | ".join(timed))
    reports = ((SCRATCH / f"watch-{i}.time").read_text() for i in range(len(commands)))
    return [sum(map(float, report.split()[-2:])) for report in reports]


def compare_cpu(recording: Recording) -> None:
    ours = [stages(chosen, recording.file) for chosen in ("paper", "default")]
    peer = f"{PEER} run {recording.file} watch.onnx {recording.rate} 2>>watch-peer.time"
    (SCRATCH / "watch-peer.time").write_text("")
    totals = [c.cpu for c in side_by_side([peer, *map(" | ".join, ours)], runs=3)]
    runs = [line.split()[-5:] for line in (SCRATCH / "watch-peer.time").read_text().splitlines()]
    columns: list[list[object]] = [[min(map(float, step)) for step in zip(*runs)]]
    for commands in ours:
        least = [min(step) for step in zip(*(stage_costs(commands) for _ in range(2)))]
        columns.append(["", *least[:3], sum(least[3:])])
    steps = ["start-up", "read CSV", "resample and cut", "features", "40 trees and output"]
    table(
        f"CPU seconds for {recording.title}",
        ["step", "Python, 102 features", "ethoduct, 102", "ethoduct, default 468"],
        [
            *zip(steps, *columns),
            ["all", *totals],
            ["times faster", "", *(totals[0] / total for total in totals[1:])],
        ],
    )


def start(commands: list[str], source: int | None) -> list[subprocess.Popen[bytes]]:
    processes: list[subprocess.Popen[bytes]] = []
    for i, command in enumerate(commands):
        feed = processes[-1].stdout if processes else source
        sink = subprocess.PIPE if i + 1 < len(commands) or source else subprocess.DEVNULL
        processes.append(subprocess.Popen(command.split(), cwd=SCRATCH, stdin=feed, stdout=sink))
    return processes


def peak_mebibytes(commands: list[str]) -> list[float]:
    """From /proc, since the peak that wait() reports includes this process's, before the exec."""
    processes, peaks = start(commands, None), [0.0] * len(commands)
    while running := [(i, p) for i, p in enumerate(processes) if p.poll() is None]:
        for i, process in running:
            if found := re.search(
                r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()
            ):
                peaks[i] = int(found[1]) / 1024
        time.sleep(0.01)
    if any(process.returncode for process in processes):
        raise SystemExit(f"failed: {commands}")
    return peaks


def compare_memory() -> None:
    commands = [command.replace("m/s2", "g") for command in stages("default")]
    peaks = [
        peak_mebibytes([f"sim-src watch --duration {length}", "csv-sink", *commands])[2:]
        for length in ("1d", "10d")
    ]
    peer = peak_mebibytes([f"{PEER} run {DAY.file} watch.onnx 50"])[0]
    rows = [*zip((command.split()[0] for command in commands), *peaks), ("Python", peer, "")]
    table("Peak MiB, with default features", ["stage", "one day", "ten days"], rows)


def latencies(chosen: str) -> list[float]:
    """From writing each window's last line of CSV to reading its label, in milliseconds."""
    processes = start(stages(chosen), subprocess.PIPE)
    feed, labels, found = processes[0].stdin, processes[-1].stdout, []
    assert feed and labels
    lines = [f"{i / 50},{5 * math.sin(i / 3):.4f},0,9.8\n".encode() for i in range(100 * 210)]
    for first in range(0, len(lines), 100):
        os.write(feed.fileno(), b"t,x,y,z\n" * (first == 0) + b"".join(lines[first : first + 99]))
        time.sleep(0.02)
        sent = time.perf_counter()
        os.write(feed.fileno(), lines[first + 99])
        while not labels.readline()[:1].isdigit():
            if processes[-1].poll() is not None:
                raise SystemExit("the live pipeline failed")
        found.append(1000 * (time.perf_counter() - sent))
    feed.close()
    for process in processes:
        process.wait()
    return sorted(found[10:])


def compare_latency() -> None:
    rows = []
    for chosen in ("paper", "default"):
        found = latencies(chosen)
        rows.append([chosen, statistics.median(found), found[len(found) * 95 // 100], found[-1]])
    table("Live latency in ms, over 200 windows", ["features", "median", "95%", "worst"], rows)


if __name__ == "__main__":
    prepare()
    for recording in RECORDINGS:
        compare_cpu(recording)
    compare_memory()
    compare_latency()
