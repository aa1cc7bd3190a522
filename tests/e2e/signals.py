"""Feeds made-up samples to window and wvfeat, and reads what comes out."""

import array
import cmath
import io
import itertools
import math
import random
import subprocess

import msgpack

from frames import CODES, SECOND, column, pack_cells

START = 1_700_000_000 * SECOND


def stamp(seconds):
    return START + round(seconds * SECOND)


def even(rate, seconds, start=0):
    return [start + i / rate for i in range(round(rate * seconds))]


def jittered(rate, seconds, share):
    noise = random.Random(1)
    return [t + noise.uniform(-share, share) / rate * (t > 0) for t in even(rate, seconds)]


def tone(hz):
    return lambda t: math.sin(2 * math.pi * hz * t)


def rows_of(times, signal=tone(3), stamps=None):
    """Rows of t, x, y, z, taken at `times` and stamped with `stamps`."""
    return [(stamp(s), signal(t), 0.25, 1.0) for t, s in zip(times, stamps or times)]


def signal_columns(names="xyz", unit="g"):
    return [column(name, "f32", role="signal", unit=unit) for name in names]


def stream(*parts, columns=None, schema="samples", attributes=None, block=5000):
    """A part is a list of rows, or a frame."""
    columns = [column("t", "time"), *(columns or signal_columns())]
    frames = [dict(frame="header", version=1, schema=schema, columns=columns)]
    frames[0]["attributes"] = attributes or {}
    blocks = total = 0
    for part in parts:
        if isinstance(part, dict):
            frames.append(part)
            continue
        for first in range(0, len(part), block):
            rows = part[first : first + block]
            cells = [pack_cells(c["type"], values) for c, values in zip(columns, zip(*rows))]
            frames.append(dict(frame="block", seq=blocks, rows=len(rows), columns=cells))
            blocks, total = blocks + 1, total + len(rows)
    return b"".join(map(msgpack.packb, [*frames, dict(frame="end", ok=True, rows=total)]))


def unpack_cells(described, cells):
    if described["type"] == "text":
        return [None if i < 0 else cells["values"][i] for i in array.array("i", cells["index"])]
    values = array.array(CODES[described["type"]], cells).tolist()
    for size in reversed(described.get("shape", [])):
        values = [values[i : i + size] for i in range(0, len(values), size)]
    return values


class Output:
    """A command's rows, gaps and ticks, each in order and all together as `events`."""

    def __init__(self, command, data):
        shell = ["bash", "-o", "pipefail", "-c", command]
        output = subprocess.run(shell, input=data, stdout=subprocess.PIPE, check=True).stdout
        self.events = []
        for frame in msgpack.Unpacker(io.BytesIO(output)):
            if frame["frame"] == "header":
                self.header = frame
                self.names = [c["name"] for c in frame["columns"]]
            elif frame["frame"] == "block":
                cells = map(unpack_cells, self.header["columns"], frame["columns"])
                self.events += [("row", dict(zip(self.names, row))) for row in zip(*cells)]
            elif frame["frame"] == "gap":
                ends = [round((frame[end] - START) / SECOND, 2) for end in ("start", "end")]
                self.events.append(("gap", (frame["reason"], *ends)))
            elif frame["frame"] != "end":
                self.events.append((frame["frame"], (frame.get("t", START) - START) / SECOND))
        self.rows, self.gaps, self.ticks = (
            [value for kind, value in self.events if kind == wanted]
            for wanted in ("row", "gap", "tick")
        )

    def starts(self):
        return [round((row["t"] - START) / SECOND, 3) for row in self.rows]

    def points(self, rate=50):
        """The first signal's times and values, but for the windows at each end."""
        return [
            ((row["t"] - START) / SECOND + i / rate, value)
            for row in self.rows[1:-1]
            for i, value in enumerate(row["samples"][0])
        ]

    def error(self, signal=tone(3), rate=50):
        return max(abs(value - signal(t)) for t, value in self.points(rate))

    def amplitude(self, hz):
        points = self.points()
        return abs(sum(x * cmath.exp(-2j * math.pi * hz * t) for t, x in points)) * 2 / len(points)


def window(*parts, options="2s", **more):
    return Output(f"window {options}", stream(*parts, **more))


def lying(seconds, start, rate=10, noise=0.004, breathing=0.0):
    """A sensor at rest, or on a chest that rises by `breathing` g."""
    draw, breath = random.Random(start).gauss, tone(0.3)
    return [
        (stamp(t), draw(0.1, noise) + breathing * breath(t), draw(0, noise), draw(1, noise))
        for t in even(rate, seconds, start)
    ]


def moving(seconds, start, rate=10):
    return rows_of(even(rate, seconds, start), tone(1))


def troubled(seed):
    """Parts of a labelled stream with a random series of every trouble that clocks have."""
    draw, now, parts = random.Random(seed), 0.0, []
    for _ in range(25):
        rate, burst = draw.choice([10, 20, 50, 50, 58, 100, 400]), draw.choice([1, 1, 1, 3, 10, 50])
        jitter, size = draw.choice([0, 0, 0.3, 3]) / rate, draw.choice([0, 1, 1])
        rows, times = [], even(rate, draw.choice([0.1, 1, 3, 5]), now)
        for i, t in enumerate(times):
            at = times[min(i // burst * burst + burst, len(times)) - 1] + draw.uniform(0, jitter)
            at += draw.choice([-1e6, -1, 1, 1e6]) * (draw.random() < 0.003)
            x = math.nan if draw.random() < 0.01 else size * math.sin(19 * t)
            rows.append((stamp(at), x, 0.0, 1.0, [None, "a", "b"][int(t * 1.3) % 3]))
        now = times[-1] + 1 / rate + draw.choice([0, 0, 0, 0.1, -0.1, 0.5, 7, -30])
        extras = [
            dict(frame="tick", t=stamp(now)),
            dict(frame="gap", start=stamp(now), end=stamp(now), reason="test"),
            dict(frame="segment", rate=float(rate)),
        ]
        parts += itertools.chain([rows], (extra for extra in extras if draw.random() < 0.1))
    return parts
