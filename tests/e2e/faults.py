"""faults.py RUNS FAULT...: seeded faults on the rig `sim-src -> relay -> rec-sink`, with a monitor
on the relay's tap. In every run each row arrives exactly once or is counted in a gap, or the run
fails and says so; and nothing hangs. Prints a line for each fault: its runs, whole and failed."""

import contextlib
import itertools
import random
import signal
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgpack

from peers import Proxy, free_port

SOURCE = ["sim-src", "watch", "--rate", "10000", "--duration", "600ms"]
LARGE_SOURCE = ["sim-src", "watch", "--duration", "1h"]
STAGES = ["source", "relay", "sink"]
DEADLINE = 60
PORTS = itertools.count(20000 + free_port() % 10000)  # below those that the kernel hands out


def read_rows(stream):
    """The rows as (t, x), the count of lost ones, and whether the stream ended in success."""
    rows, lost, frame = [], 0, {}
    unpacker = msgpack.Unpacker()
    unpacker.feed(stream)
    for frame in unpacker:
        if frame["frame"] == "block":
            count, (t, x, *_) = frame["rows"], frame["columns"]
            rows += zip(struct.unpack(f"<{count}q", t), struct.unpack(f"<{count}i", x))
        lost += frame.get("lost_rows", 0)
    return rows, lost, frame.get("ok", False)


class Rig(contextlib.ExitStack):
    def __init__(self, fault, seed):
        super().__init__()
        self.seed, self.random = seed, random.Random(f"{fault} {seed}")
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.disk = self.folder / "disk"
        self.disk.mkdir()
        self.source = SOURCE
        self.inside = {name: [] for name in STAGES}
        self.options = {name: ["--link-timeout", "1s", "--link-wait", "3s"] for name in STAGES}
        self.ends = [self.make_link(name) for name in "ab"]
        self.running, self.started = {}, []

    def make_link(self, name):
        address = self.random.choice([f"ipc://{name}", f"tcp://127.0.0.1:{next(PORTS)}"])
        return self.random.choice([(address, address), (f"connect:{address}", f"bind:{address}")])

    def spawn(self, command, **streams):
        process = subprocess.Popen(command, cwd=self.folder, **streams)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def start(self, name):
        (a_out, a_in), (b_out, b_in) = self.ends
        pace = ["--realtime"] if self.source is SOURCE else []
        command = {
            "source": [*self.source, *pace, "--out", a_out],
            "relay": ["relay", "--in", a_in, "--out", b_out, "--tap", "ipc://tap"],
            "sink": ["rec-sink", "--in", b_in, self.disk / "rig.rec"],
            "monitor": ["relay", "--in", "ipc://tap", "--out", "monitor", "--link-wait", "2s"],
        }[name]
        command = self.inside.get(name, []) + command + self.options.get(name, [])
        self.running[name] = self.spawn(command, stderr=subprocess.PIPE, text=True)
        self.started.append((name, self.running[name]))

    def start_all(self, paired=False, pause=0.4):
        for name in self.random.sample([*STAGES, "monitor"], 4):
            self.start(name)
        deadline = time.monotonic() + DEADLINE
        while paired and not any(part.stat().st_size for part in self.disk.iterdir()):
            assert time.monotonic() < deadline, "the rig does not start"
            time.sleep(0.01)
        time.sleep(self.random.uniform(0, pause))

    def wait_patiently(self):
        for options in self.options.values():
            options += ["--link-timeout", "30s", "--link-wait", "30s"]

    def namespace(self, kind):
        """A new namespace of this kind, and the command that enters it."""
        script = ["sh", "-c", "echo; exec sleep 600"]
        holder = self.spawn(["unshare", f"--{kind}", *script], stdout=subprocess.PIPE)
        assert holder.stdout.readline(), "cannot make a namespace"
        return holder.pid, ["nsenter", f"--{kind}", "--root", "--wd", f"--target={holder.pid}"]

    def check(self, must_be_whole):
        """Returns whether the recording is whole."""
        stories = [(name, p.communicate(timeout=DEADLINE)[1], p) for name, p in self.started]
        for name, story, process in stories:
            assert process.returncode in (0, 1, -signal.SIGKILL), (name, process.returncode, story)
            assert process.returncode != 1 or story, f"{name} fails in silence"
            assert process.returncode == 0 or name == "monitor" or not must_be_whole, story
        truth = read_rows(subprocess.check_output(self.source))[0]
        parts = [*self.inside["sink"], "rec-src", self.disk / "rig.rec"]
        replay = subprocess.run(parts, capture_output=True)
        rows, _, whole = read_rows(replay.stdout)
        # Each run of the sink holds the start of the stream, with no row missing or doubled.
        starts = [i for i, row in enumerate(rows) if row == truth[0] or i == 0]
        assert len(starts) <= sum(name == "sink" for name, _ in self.started)
        for start, end in zip(starts, starts[1:] + [len(rows)]):
            assert rows[start:end] == truth[: end - start], "the rows differ"
        assert whole == (replay.returncode == 0) and (whole or replay.stderr)
        assert not whole or rows == truth * len(starts), "rows are lost in silence"
        assert self.running["sink"].returncode != 0 or rows[-len(truth) :] == truth
        assert whole or not must_be_whole
        rows, lost, monitored = read_rows((self.folder / "monitor").read_bytes())
        assert rows == sorted(set(rows) & set(truth)), "the monitor's rows differ"
        assert not monitored or len(rows) + lost == len(truth), "the monitor's gaps do not add up"
        return whole


def kill(rig):
    rig.start_all()
    rig.running[rig.random.choice(STAGES)].kill()
    return rig.check(must_be_whole=False)


def restart(rig):
    rig.start_all()
    name = rig.random.choice(STAGES)
    rig.running[name].kill()
    rig.running[name].wait()
    rig.start(name)
    return rig.check(must_be_whole=False)


def stall(rig):
    """For longer than the timeout, which must not apply to a peer that lives."""
    rig.source = rig.random.choice([SOURCE, LARGE_SOURCE])
    for options in rig.options.values():
        options += ["--link-wait", "30s"]
    rig.start_all(paired=True)
    process = rig.running[rig.random.choice([*STAGES, "monitor"])]
    process.send_signal(signal.SIGSTOP)
    time.sleep(rig.random.uniform(0.1, 2))
    process.send_signal(signal.SIGCONT)
    return rig.check(must_be_whole=True)


def reset(rig):
    """Breaks a TCP connection several times, with data under way."""
    rig.source = rig.random.choice([SOURCE, LARGE_SOURCE])
    most = 40_000 if rig.source is SOURCE else 1_000_000
    port = next(PORTS)
    proxy = Proxy(port, [rig.random.randrange(1000, most) for _ in range(4)])
    rig.callback(proxy.close)
    bound, connected = f"bind:tcp://127.0.0.1:{port}", f"connect:tcp://127.0.0.1:{proxy.port}"
    rig.ends[rig.random.randrange(2)] = rig.random.sample([bound, connected], 2)
    rig.wait_patiently()
    rig.start_all()
    whole = rig.check(must_be_whole=True)
    assert proxy.cuts > 0
    return whole


def fill(rig):
    _, enter = rig.namespace("mount")
    size = f"size={rig.random.randrange(4, 140, 4)}k"
    subprocess.check_call([*enter, "mount", "-t", "tmpfs", "-o", size, "none", rig.disk])
    rig.inside["sink"] = [*enter, f"--wd={rig.folder}"]
    rig.start_all()
    whole = rig.check(must_be_whole=False)
    assert not whole
    return whole


def cut(rig):
    """Unplugs the cable between two machines: briefly, until the connection drops, or for good."""
    (_, near), (far_pid, far) = rig.namespace("net"), rig.namespace("net")
    for enter, command in [
        (near, f"link add cable type veth peer name cable netns {far_pid}"),
        (near, "address add 10.0.0.1/24 dev cable"),
        (far, "address add 10.0.0.2/24 dev cable"),
        (near, "link set cable up"),
        (far, "link set cable up"),
    ]:
        subprocess.check_call([*enter, "ip", *command.split()])
    subprocess.check_call(
        ["ethoduct", "keys", "rig", "desk"], cwd=rig.folder, stdout=subprocess.DEVNULL
    )
    rig.inside = {"source": near, "relay": far, "sink": far}
    ends, trust = ["tcp://*:5601", "tcp://10.0.0.1:5601"], ["--link-allow", "--link-server"]
    if rig.random.random() < 0.5:
        ends, trust = ["connect:tcp://10.0.0.2:5601", "tcp://*:5601"], trust[::-1]
    rig.ends = [ends, ("ipc://b", "ipc://b")]
    rig.options["source"] += ["--link-key", "rig.key", trust[0], "desk.pub"]
    rig.options["relay"] += ["--link-key", "desk.key", trust[1], "rig.pub"]
    seconds = [None, 6, 0.5][rig.seed % 3]
    if seconds:
        rig.wait_patiently()
    rig.start_all(paired=True, pause=0.1)
    subprocess.check_call([*near, "ip", "link", "set", "cable", "down"])
    if seconds:
        time.sleep(seconds)
        subprocess.check_call([*near, "ip", "link", "set", "cable", "up"])
    return rig.check(must_be_whole=bool(seconds))


def run(fault, seed):
    with Rig(fault, seed) as rig:
        try:
            return globals()[fault](rig)
        except Exception as error:
            raise SystemExit(f"{fault}, seed {seed}: {error!r}") from error


if __name__ == "__main__":
    runs, faults = int(sys.argv[1]), sys.argv[2:]
    with ThreadPoolExecutor(6) as pool:
        jobs = {f: [pool.submit(run, f, seed) for seed in range(runs)] for f in faults}
        for fault, futures in jobs.items():
            whole = sum(future.result() for future in futures)
            print(fault, runs, whole, runs - whole, flush=True)
