"""The samples on which wvfeat is compared with reference.py: three axes of float32 values each."""

import array
import gzip
import math
import os
import random


def floats(*axes):
    return [array.array("f", axis).tolist() for axis in axes]


def wave(length, rate, *tones, noise=0.0, offset=0.0, seed=1):
    draw = random.Random(seed).random
    return [
        offset
        + sum(size * math.cos(2 * math.pi * hz * n / rate + hz) for hz, size in tones)
        + noise * (draw() + draw() - 1)
        for n in range(length)
    ]


def movement(length, rate, scale=1.0):
    return floats(
        wave(length, rate, (3.1, scale), (6.2, 0.3 * scale), noise=0.2 * scale, seed=1),
        wave(length, rate, (0.9, 0.4 * scale), noise=0.1 * scale, offset=-0.3 * scale, seed=2),
        wave(length, rate, (3.1, 0.2 * scale), noise=0.3 * scale, offset=scale, seed=3),
    )


def synthetic():
    """Name: rate, axes and the set to compare."""
    steps = [
        [1 + 2**-23 * (random.Random(n).random() > cut) for n in range(100)] for cut in (0.5, 0.9)
    ]
    tones = [wave(100, 50, (3, 1)), wave(100, 50, (2.5, 1), noise=1e-3), wave(100, 50, (4.3, 2))]
    sizes = [(8, 50), (25, 50), (64, 32), (74, 37), (128, 100), (300, 50), (402, 200), (3000, 50)]
    return {
        **{f"{n} at {hz} Hz": (hz, movement(n, hz), "paper") for n, hz in sizes},
        "movement": (50, movement(100, 50), "default"),
        "movement at 20 Hz": (20, movement(62, 20), "default"),
        "flat": (50, floats([0.1] * 100, [0] * 100, [-9.81] * 100), "default"),
        "nearly flat": (50, floats(*steps, wave(100, 50, noise=1e-3, offset=1000)), "paper"),
        "tones": (50, floats(*tones), "paper"),
        "quantised": (
            50,
            floats(*([round(v * 8) / 58 for v in a] for a in movement(100, 50))),
            "paper",
        ),
        "huge": (50, movement(100, 50, 1e18), "paper"),
        "tiny": (50, movement(100, 50, 1e-30), "paper"),
        "denormal": (50, movement(100, 50, 1e-40), "paper"),
    }


def wandering(length, rate):
    """A wrist that turns, with movement that comes and goes."""
    swell, turn = wave(length, rate, (0.13, 0.5), offset=0.55), wave(length, rate, (0.07, 1.2))
    x, y, z = ([v * s for v, s in zip(axis, swell)] for axis in movement(length, rate, 0.5))
    return floats(
        x, [v + math.sin(a) for v, a in zip(y, turn)], [v + math.cos(a) for v, a in zip(z, turn)]
    )


def recordings():
    """Name: rate and axes of all that has come, whose last rhythm and posture are compared."""
    sizes = [(100, 50), (300, 50), (600, 50), (30, 50), (444, 37), (240, 20), (800, 100), (24, 2)]
    still = [wave(500, 50, noise=2e-3, offset=g, seed=i) for i, g in enumerate((0.6, 0, -0.8))]
    return {
        **{f"past {n} at {hz} Hz": (hz, wandering(n, hz)) for n, hz in sizes},
        "past flat": (50, floats([0.1] * 200, [0] * 200, [-9.81] * 200)),
        "past zero": (50, floats(*[[0] * 100] * 3)),
        "past still": (50, floats(*still)),
        "past huge": (50, movement(500, 50, 1e8)),
    }


def wisdm(length):
    """Walking and brushing teeth, from WISDM (G. Weiss, 2019, doi:10.24432/C5HK59, CC BY 4.0)."""
    path = os.path.join(os.environ["ETHODUCT_DATA"], "wisdm-watch", "data_1600_accel_watch.txt.gz")
    with gzip.open(path, "rt") as lines:
        rows = [line.strip(";\n").split(",") for line in lines]
    for activity in "AG":
        span = [[float(v) / 9.80665 for v in row[3:]] for row in rows if row[1] == activity]
        yield f"wisdm {activity}", floats(*zip(*span[1000 : 1000 + length]))


def real():
    return {name: (20, axes, "default") for name, axes in wisdm(100)}


def real_recordings():
    return {f"past {name}": (20, axes) for name, axes in wisdm(240)}
