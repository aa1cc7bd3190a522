"""The watch workflow in tuned Python: a CSV path in, one label for each 2 s window out.

    peer_watch.py synth DAY.csv WINDOWS RATE JITTER   write t,x,y,z in m/s2, and DAY.csv.labels
    peer_watch.py train DAY.csv MODEL.onnx            40 bagged trees on the first 20,000 windows
    peer_watch.py run DAY.csv MODEL.onnx RATE         labels, and CPU times on standard error

The 34 features of each axis are those of wvfeat's paper set, in float32 and by the same closed
forms. A RATE other than 50 goes through resample_poly, which takes the stamps to be even.
"""

import sys
import time
from typing import Any, Callable, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import fft

Array: TypeAlias = NDArray[Any]
N, FS, CHUNK = 100, 50.0, 256
F32 = np.float32
TINY = F32(1e-30)
CLASSES = np.array(["flapping", "painting", "sibbing"])

_n, _k = np.arange(N), np.arange(1, N // 2 + 1)
FREQ = (_k * FS / N).astype(F32)
BANDS = np.stack([FREQ, FREQ <= 2, (FREQ > 2) & (FREQ <= 5), (FREQ > 5) & (FREQ <= 10)], 1).astype(
    F32
)
_dct = np.sqrt(2 / N) * np.cos(np.pi * np.outer(2 * _n + 1, np.arange(1, 5)) / (2 * N))
_z = (1.02 * np.exp(2j * np.pi * np.array([1.0, 2.0, 4.0]) / FS)) ** -_n[:, None].astype(float)
LINEAR = np.hstack([_dct, _z.real, _z.imag]).astype(F32)
HILBERT = np.r_[0, np.full(N // 2 - 1, 2), 1].astype(F32)


def residues(length: int, modulus: int) -> Array:
    return (np.arange(length)[:, None] % modulus == np.arange(modulus)).astype(np.complex64)


U3, V3, V4 = residues(N - 1, 3), residues(2 * N - 2, 3), residues(2 * N - 2, 4)


def dot(a: Array, b: Array) -> Array:
    return np.einsum("ij,ij->i", a, b)


def entropy(w: Array) -> Array:
    total = np.einsum("ij->i", w) + TINY
    return (np.log(total) - dot(w, np.log(w + TINY)) / total) / F32(np.log(w.shape[1]))


def power(c: Array) -> Array:
    a = np.abs(c)
    return np.multiply(a, a, out=a)


def wigner(out: Array, profile: Array, lag1: Array, order: int) -> None:
    np.maximum(profile, 0, out=profile)
    total = np.einsum("ij->i", profile) + TINY
    out[:, 0] = np.log10(total)
    out[:, 1] = entropy(profile)
    out[:, 2] = ((np.angle(lag1) + F32(np.pi / 4)) % F32(2 * np.pi) - F32(np.pi / 4)) * F32(
        FS / (2 * np.pi * order)
    )
    out[:, 3] = 1 - np.abs(lag1) / total


def axis_features(x: Array, out: Array) -> None:
    """x: (rows, 100) float32; out: (rows, 34)."""
    rows = np.arange(len(x))
    hi, lo, mean = x.max(1), x.min(1), np.einsum("ij->i", x) / F32(N)
    span = hi - lo
    flat = span == 0
    d = x - mean[:, None]
    var = dot(d, d) / F32(N)
    sd = np.sqrt(var)
    s = d * (1 / np.where(flat, 1, sd))[:, None]
    s2 = s * s
    out[:, 0], out[:, 1], out[:, 2], out[:, 3], out[:, 4] = hi, lo, span, mean, var
    out[:, 5], out[:, 6] = dot(s2, s) / N, dot(s2, s2) / N - 3
    bins = ((x - lo[:, None]) * (16 / np.where(flat, 1, span))[:, None]).astype(np.int32)
    bins = np.minimum(bins, 15) + 16 * rows[:, None]
    out[:, 7] = entropy(
        np.bincount(bins.ravel(), minlength=16 * len(x)).reshape(-1, 16).astype(F32)
    )

    S = fft.rfft(s)
    P = power(S[:, 1:])
    peak = P.argmax(1)
    out[:, 8], out[:, 9] = FREQ[peak], np.sqrt(P[rows, peak]) * sd * (2 / N)
    out[:, 10] = entropy(P)
    out[:, 11:15] = (P @ BANDS) / (np.einsum("ij->i", P) + TINY)[:, None]

    lin = d @ LINEAR
    out[:, 15:19] = np.abs(lin[:, :4])
    out[:, 19:22] = np.sqrt(lin[:, 4:7] ** 2 + lin[:, 7:] ** 2)

    B = S[:, 1:26] ** 2 * S[:, 2:51:2].conj()
    A = np.abs(B)
    total = np.einsum("ij->i", A) + TINY
    out[:, 22], out[:, 23] = np.log10(1 + total / 25), FREQ[A.argmax(1)]
    out[:, 24], out[:, 25] = entropy(A), np.abs(np.einsum("ij->i", B)) / total
    out[total < 25 * 0.1, 23:26] = 0

    z = fft.ifft(S * HILBERT, N, overwrite_x=True)
    Z = fft.fft(z, 2 * N)
    y = fft.ifft(np.multiply(Z, Z, out=Z), overwrite_x=True)[:, :-1]
    p, q = power(z), power(y)
    u, v = z[:, :-1] * z[:, 1:].conj(), y[:, 1:] * y[:, :-1].conj()
    u3, v3, v4 = (u @ U3).conj(), v @ V3, v @ V4
    Q = fft.rfft(q, 4 * N)
    wb = fft.irfft(fft.rfft(p, 4 * N) * Q, overwrite_x=True)[:, : 3 * N : 3].copy()
    Q *= Q  # keeping every fourth sample folds the spectrum four ways
    folded = Q[:, :51] + Q[:, 100:151] + (Q[:, 100:49:-1] + Q[:, 200:149:-1]).conj()
    wt = fft.irfft(folded, overwrite_x=True) / 4
    wigner(out[:, 26:30], wb, dot(u3, v3[:, ::-1]), 3)
    wigner(out[:, 30:34], wt, dot(v4, v4[:, ::-1]), 2)
    out[flat, 4:] = 0


def features(axes: list[Array]) -> Array:
    count = len(axes[0]) // N
    out = np.empty((count, 34 * len(axes)), F32)
    for a, column in enumerate(axes):
        windows = column[: count * N].reshape(count, N)
        for i in range(0, count, CHUNK):
            axis_features(windows[i : i + CHUNK], out[i : i + CHUNK, 34 * a : 34 * a + 34])
    return out


def read(path: str) -> tuple[Array, list[Array]]:
    import polars as pl

    frame = pl.read_csv(
        path, schema={"t": pl.Float64, "x": pl.Float32, "y": pl.Float32, "z": pl.Float32}
    )
    return frame["t"].to_numpy(), [frame[c].to_numpy() for c in "xyz"]


def synth(path: str, windows: str, rate: str, jitter: str) -> None:
    import polars as pl

    count, hz = int(windows), int(rate)
    rng = np.random.default_rng(1)
    label = rng.integers(0, 3, count)
    f = np.array([3.5, 1.2, 2.5])[label] * rng.lognormal(0, 0.22, count)
    amp = np.array([6.0, 2.0, 5.0])[label] * rng.lognormal(0, 0.5, count)
    harmonic = np.array([0.2, 0.15, 0.5])[label] * rng.lognormal(0, 0.5, count)
    within = np.arange(2 * hz) / hz
    stamps = np.arange(count * 2 * hz) / hz
    columns = {"t": stamps + np.random.default_rng(2).uniform(0, float(jitter), len(stamps))}
    for c, gravity in zip("xyz", (0, 3, 9)):
        phase = 2 * np.pi * (f[:, None] * within + rng.random((count, 1)))
        wave = (
            amp[:, None]
            * rng.uniform(0.3, 1, (count, 1))
            * (np.sin(phase) + harmonic[:, None] * np.cos(2 * phase))
        )
        columns[c] = (
            gravity + rng.normal(0, 1, (count, 1)) + wave + rng.normal(0, 1, wave.shape)
        ).ravel()
    pl.DataFrame(columns).write_csv(path, float_precision=4)
    np.savetxt(path + ".labels", label, "%d")


def train(path: str, model: str) -> None:
    from skl2onnx import to_onnx
    from sklearn.ensemble import RandomForestClassifier

    X = features(read(path)[1])[:20000]
    y = np.loadtxt(path + ".labels", int)[: len(X)]
    forest = RandomForestClassifier(40, max_features=None, random_state=0).fit(X, y)
    with open(model, "wb") as f:
        f.write(to_onnx(forest, X[:1], options={"zipmap": False}).SerializeToString())


def run(path: str, model: str, rate: str) -> None:
    import onnxruntime as ort
    import polars  # noqa: F401  (counted as start-up)

    if int(rate) != FS:
        from scipy.signal import resample_poly
    ort.disable_telemetry_events()
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    session = ort.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    marks = [0, time.process_time()]
    stamps, axes = read(path)
    start = stamps[:: 2 * int(rate)]
    marks.append(time.process_time())
    if int(rate) != FS:
        axes = [resample_poly(axis, int(FS), int(rate)) for axis in axes]
    marks.append(time.process_time())
    X = features(axes)
    marks.append(time.process_time())
    label = session.run(["label"], {"X": X})[0]
    sys.stdout.write("".join(f"{t},{c}\n" for t, c in zip(start.tolist(), CLASSES[label].tolist())))
    marks.append(time.process_time())
    print(*np.diff(marks), file=sys.stderr)


if __name__ == "__main__":
    commands: dict[str, Callable[..., None]] = {"synth": synth, "train": train, "run": run}
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*sys.argv[2:])
