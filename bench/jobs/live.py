"""Live rigs: the delay from a sample to its label, and many wearers at once."""

import bisect
import os
import select
import socket
import statistics
import subprocess
import time
from contextlib import contextmanager
from typing import Iterator

import msgpack

from measure import SCRATCH, cost, table

RATE, WINDOW = 50, 100
WEARERS, SECONDS = 200, 20

WEARER = """
  read{n}: socket-src live/{n}.sock
  cut{n}: {{ run: window 2s, from: read{n} {via[0]} }}
  features{n}: {{ run: wvfeat, from: cut{n} {via[1]} }}
  label{n}: {{ run: bagtree live.model, from: features{n} {via[2]}, to: live/{n}.labels }}"""


class Wearer:
    """Feeds one chain of four stages, and times its labels."""

    def __init__(self, number: int) -> None:
        self.labels = os.open(SCRATCH / f"live/{number}.labels", os.O_RDONLY)
        self.number = number
        self.sent_at: list[float] = []
        self.labelled_at: list[float] = []
        self.frames = msgpack.Unpacker()
        self.samples = socket.socket(socket.AF_UNIX)

    def connect(self) -> None:
        while self.samples.connect_ex(f"live/{self.number}.sock"):
            time.sleep(0.01)

    def send(self) -> None:
        self.sent_at.append(time.perf_counter())
        self.samples.send(LINES[len(self.sent_at) - 1])

    def receive(self) -> None:
        data, now = os.read(self.labels, 1 << 16), time.perf_counter()
        self.frames.feed(data)
        for frame in self.frames:
            if frame["frame"] == "block":
                self.labelled_at += [now] * frame["rows"]

    def look_ahead(self) -> int:
        """How many samples past its end a window needs, if they were sent slowly."""
        return min(
            bisect.bisect(self.sent_at, moment) - WINDOW * number
            for number, moment in enumerate(self.labelled_at, 1)
        )

    def delays(self, look_ahead: int) -> list[float]:
        needed = self.sent_at[WINDOW - 1 + look_ahead :: WINDOW]
        if len(self.labelled_at) < len(needed):
            raise SystemExit("fell behind: labels are missing")
        return [label - sample for sample, label in zip(needed, self.labelled_at)]


@contextmanager
def rig(count: int, zeromq: bool) -> Iterator[tuple[list[Wearer], int]]:
    cost(f"rm -rf live; mkdir live; mkfifo live/{{0..{count - 1}}}.labels")
    with open("live/rig.yaml", "w") as file:
        file.write("stages:")
        for n in range(count):
            via = [f"via ipc://live/{n}-{link}" if zeromq else "" for link in range(3)]
            file.write(WEARER.format(n=n, via=via))
    with subprocess.Popen(["ethoduct", "run", "live/rig.yaml"], stderr=subprocess.DEVNULL) as run:
        try:
            wearers = [Wearer(n) for n in range(count)]
            for wearer in wearers:
                wearer.connect()
            yield wearers, run.pid
        finally:
            run.terminate()
    if run.returncode:
        raise SystemExit("the rig failed")


def play(wearers: list[Wearer], samples: int, step: float) -> None:
    """Each wearer sends a sample every step. They start in turn, over one window."""
    by_descriptor = {wearer.labels: wearer for wearer in wearers}
    poller = select.epoll()
    for descriptor in by_descriptor:
        poller.register(descriptor, select.EPOLLIN)
    start = time.perf_counter()
    for turn in range(samples + 2 * WINDOW):
        for wearer in wearers:
            if 0 <= turn - wearer.number % WINDOW < samples:
                wearer.send()
        while True:
            left = start + (turn + 1) * step - time.perf_counter()
            for descriptor, _ in poller.poll(max(left, 0)):
                by_descriptor[descriptor].receive()
            if left <= 0:
                break
    late = time.perf_counter() - start - (samples + 2 * WINDOW) * step
    if late > 1:
        raise SystemExit(f"fell behind: sending was {late:.1f} s late")


def stages_cpu(runner: int) -> float:
    keeper = subprocess.check_output(["pgrep", "-P", str(runner)], text=True).strip()
    stages = subprocess.check_output(["pgrep", "-P", keeper], text=True).split()
    return sum(int(open(f"/proc/{pid}/schedstat").read().split()[0]) for pid in stages) / 1e9


def milliseconds(delays: list[float]) -> list[float]:
    return [1000 * statistics.median(delays), 1000 * statistics.quantiles(delays, n=100)[-1]]


os.chdir(SCRATCH)
cost("sim-src watch --duration 1h | window 2s | wvfeat | train-sink -o live.model 2>/dev/null")
cost("sim-src watch --duration 5min --seed 2 | csv-sink --columns t,x,y,z -o live.csv")
LINES = open("live.csv", "rb").readlines()[1:]

with rig(1, False) as (wearers, _):
    play(wearers, 3 * WINDOW, 1 / RATE)
ahead = wearers[0].look_ahead()

rows: list[list[object]] = []
for name in "pipes", "ZeroMQ":
    with rig(1, name == "ZeroMQ") as (wearers, _):
        play(wearers, 60 * WINDOW, 0.002)
    rows.append([name, *milliseconds(wearers[0].delays(ahead))])
table(
    "socket-src, window, wvfeat, bagtree: ms to a label from the last sample that its window "
    f"needs, which is {ahead} past its end",
    ["links", "median", "99th percentile"],
    rows,
)

with rig(WEARERS, False) as (wearers, runner):
    before = stages_cpu(runner)
    play(wearers, SECONDS * RATE, 1 / RATE)
    cores = (stages_cpu(runner) - before) / SECONDS
delays = [delay for wearer in wearers for delay in wearer.delays(ahead)]
table(
    f"{WEARERS} wearers at {RATE} Hz, a line at a time, in one pipeline of {4 * WEARERS} stages",
    ["labels", "median delay, ms", "99th percentile, ms", "cores used"],
    [[len(delays), *milliseconds(delays), cores]],
)
