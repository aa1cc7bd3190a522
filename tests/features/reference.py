"""wvfeat(1)'s definitions, followed literally in float64. Needs NumPy and ETHODUCT_DATA:

    python3 tests/features/reference.py >tests/features/expected.json
"""

import json

import numpy as np

import cases


def entropy(weights):
    shares = weights[weights > 0] / weights.sum()
    return -(shares * np.log(shares)).sum() / np.log(len(weights))


def at(values, index):
    return np.where((index >= 0) & (index < len(values)), values[index % len(values)], 0)


def surface_statistics(lagged_product, length, rate, multiple):
    """Builds the surface row by row, on 4N frequencies."""
    size = 4 * length
    lags, turns = np.arange(-2 * length, 2 * length), np.exp(2j * np.pi * np.arange(size) / size)
    energy, resultant = np.zeros(length), 0
    for n in range(length):
        density = np.abs(np.fft.fft(np.fft.ifftshift(lagged_product(n, lags)))) ** 2 / size
        energy[n] = density.sum()
        resultant += density @ turns
    angle = (np.angle(resultant) + np.pi / 4) % (2 * np.pi) - np.pi / 4
    mean_hz = angle * rate / (2 * np.pi * multiple)
    return [np.log10(energy.sum()), entropy(energy), mean_hz, 1 - abs(resultant) / energy.sum()]


def paper(x, rate):
    size, span = len(x), np.ptp(x)
    out = [x.max(), x.min(), span, x.mean()]
    if span == 0:
        return out + [0] * 30
    d, n = x - x.mean(), np.arange(size)
    s = d / d.std()
    bins = np.minimum(15, np.floor(16 * (x - x.min()) / span)).astype(int)
    out += [d.var(), (s**3).mean(), (s**4).mean() - 3, entropy(np.bincount(bins, minlength=16))]

    spectrum, k = np.fft.fft(s), np.arange(1, size // 2 + 1)
    power, hz = np.abs(spectrum[k]) ** 2, k * rate / size
    out += [hz[power.argmax()], 2 * d.std() * power.max() ** 0.5 / size, entropy(power)]
    out += [hz @ power / power.sum()]
    out += [power[(hz > a) & (hz <= b)].sum() / power.sum() for a, b in [(0, 2), (2, 5), (5, 10)]]
    out += [
        abs((2 / size) ** 0.5 * d @ np.cos(np.pi * (2 * n + 1) * j / (2 * size)))
        for j in (1, 2, 3, 4)
    ]
    out += [abs(d @ (1.02 * np.exp(2j * np.pi * g / rate)) ** -n.astype(float)) for g in (1, 2, 4)]

    k = k[: size // 4]
    diagonal = spectrum[k] ** 2 * spectrum[2 * k].conj()
    sizes = np.abs(diagonal)
    out += [np.log10(1 + sizes.mean())]
    if sizes.mean() >= 0.1:
        out += [hz[sizes.argmax()], entropy(sizes), abs(diagonal.sum()) / sizes.sum()]
    else:
        out += [0, 0, 0]

    z = np.fft.ifft(spectrum * np.where(2 * n < size, 2 * (n > 0), 2 * n == size))
    y = np.convolve(z, z)
    out += surface_statistics(lambda n, m: at(z, n - m).conj() * at(y, 2 * n + m), size, rate, 3)
    out += surface_statistics(
        lambda n, m: at(y, 2 * n - m).conj() * at(y, 2 * n + m), size, rate, 2
    )
    return out


def log(variance):
    return np.log10(variance + 1e-7)


def rebound(r):
    rise = r - np.minimum.accumulate(r)
    return rise.argmax(), rise.max()


def spectrum(signals, rate):
    size = signals.shape[1]
    if not signals.any():
        return [log(0)] * 9 + [0] * 16
    taper = 0.5 - 0.5 * np.cos(2 * np.pi * np.arange(size) / size)
    power = (np.abs(np.fft.rfft(signals * taper, 2 * size)) ** 2).sum(0)[1:] / (
        size * taper @ taper
    )
    hz = np.arange(1, size + 1) * rate / (2 * size)
    edges = [0, 0.5, 1, 1.5, 2, 3, 4, 6, 10, 25]
    bands = np.array([power[(hz > a) & (hz <= b)].sum() for a, b in zip(edges, edges[1:])])
    out = [*log(bands), *bands / power.sum()]
    out += [hz[power.argmax()], power.max() / power.sum(), entropy(power)]
    lags = range(size * 2 // 3 + 1)
    r = np.array([(signals[:, lag:] * signals[:, : size - lag]).sum() for lag in lags])
    r /= r[0]
    top, rise = rebound(r)
    return out + [r.min(), rise, top / rate, r[top] if top else 0]


def motion(axes, rate):
    mean, magnitude = axes.mean(1), np.linalg.norm(axes, axis=0)
    d, down = axes - mean[:, None], mean / np.linalg.norm(mean)
    magnitude -= magnitude[0]
    values, vectors = np.linalg.eigh(d @ d.T / d.shape[1])
    values, main = values[::-1], vectors[:, -1] * d.any()
    out = [*log(values), *values / (values.sum() or 1), abs(main @ down)]
    out += [np.linalg.norm(np.diff(axes), axis=0).mean() * rate]
    for view in (d, down @ d, magnitude - magnitude.mean(), main @ d):
        out += spectrum(np.atleast_2d(view), rate)
    return out


def lg(value):
    return np.log10(value + 1e-6)


def direction(vector):
    return vector / (np.linalg.norm(vector) or 1)


def quarters(axes):
    return np.split(axes, [axes.shape[1] * q // 4 for q in (1, 2, 3)], axis=1)


def beat(signals, rate, low, high):
    size = signals.shape[1]
    hz = np.fft.rfftfreq(2 * size, 1 / rate)
    gain = hz**4 / (hz**4 + low**4) / (1 + (hz / high) ** 4)
    a = np.fft.irfft((np.abs(np.fft.rfft(signals, 2 * size)) ** 2).sum(0) * gain)
    energy = a[0] + 1e-9
    r = a[: min(size * 3 // 4, round(3 * rate))] / energy
    top, tail = rebound(r)[0], r[len(r) // 2 :]
    lag = np.log(1 + 50 * top / rate)
    return [lg(energy / size), r.min(), r[top], lag, (tail**2).mean() ** 0.5]


def rhythm(axes, rate):
    four = np.vstack([axes, np.linalg.norm(axes, axis=0)])
    four -= four[:, :1].copy()
    d, magnitude = np.split(four - four.mean(1, keepdims=True), [3])
    bands = [(0.4, 1.6), (0.6, 4), (1.6, 6), (0.6, 12)]
    out = [v for view in (d, magnitude) for band in bands for v in beat(view, rate, *band)]
    down = direction(axes.mean(1))
    downs = np.array([direction(q.mean(1)) for q in quarters(axes)])
    out += [lg(1 - (downs @ down).mean()), lg(1 - downs[0] @ downs[3])] if down.any() else [-6, -6]
    levels = np.array([lg(q.var(1).sum()) for q in quarters(axes)])
    out += [levels.min(), levels.max(), levels.std(), np.median(levels)]
    for view in (down @ d, magnitude):
        scores = view / (view.std() + 1e-4)
        out += [(scores**3).mean(), np.log((scores**4).mean() + 1e-3)]
    return out


def posture(axes):
    mean, parts = axes.mean(1), quarters(axes)
    shifts = [q[axis].mean() - mean[axis] for axis in range(3) for q in parts]
    out = [*mean, *lg(axes.var(1)), *shifts, *(np.linalg.norm(q, axis=0).mean() for q in parts)]
    return out + [lg(q.var(1).sum()) for q in parts]


def past_features(rate, axes):
    """The full set's first 202, at the end of these samples."""

    def span(seconds):
        size = max(8, round(seconds * rate))
        return np.pad(np.array(axes), ((0, 0), (size, 0)), "reflect")[:, -size:]

    out = [value for seconds in (2, 4, 10) for value in rhythm(span(seconds), rate)]
    return out + posture(span(2)) + posture(span(6))


def features(rate, axes, chosen):
    """Those of a first window, less the ones over the past."""
    axes = np.array(axes)
    out = [value for x in axes for value in paper(x, rate)]
    return out + (motion(axes, rate) if chosen == "default" else [])


if __name__ == "__main__":
    windows = {**cases.synthetic(), **cases.real()}
    recordings = {**cases.recordings(), **cases.real_recordings()}
    found = {name: features(*case) for name, case in windows.items()}
    found |= {name: past_features(*case) for name, case in recordings.items()}
    lines = [
        f"{json.dumps(name)}: [{','.join(f'{value:.7g}' for value in values)}]"
        for name, values in found.items()
    ]
    print("{\n" + ",\n".join(lines) + "\n}")
