"""hmm and hmm-sink beside hmmlearn's faster implementation, at 2 and 16 states.

Ours is the whole process, reading frames and writing them. The peer is the one library call, on an
array that is already in memory.
"""

import json
import logging
import time
from typing import Any, Callable

import msgpack
import numpy as np
from hmmlearn import hmm
from threadpoolctl import threadpool_limits

from measure import SCRATCH, cost, table

ROWS, BLOCK, COLUMNS, SYMBOLS, ROUNDS, RUNS = 1_000_000, 8192, 3, 12, 4, 3


def write_stream(values: Any) -> None:
    columns = [{"name": f"c{i}", "type": "f64", "role": "feature"} for i in range(values.shape[1])]
    with open(SCRATCH / "hmm.frames", "wb") as out:
        msgpack.pack({"frame": "header", "version": 1, "schema": "table", "columns": columns}, out)
        for number, first in enumerate(range(0, ROWS, BLOCK)):
            part = values[first : first + BLOCK].astype("f8")
            cells = [column.tobytes() for column in part.T]
            msgpack.pack(
                {"frame": "block", "seq": number, "rows": len(part), "columns": cells}, out
            )
        msgpack.pack({"frame": "end", "ok": True, "rows": ROWS}, out)


def prepare(kind: str, states: int) -> tuple[Callable[[str], Any], Any]:
    """Writes our model and stream. Returns a maker of the peer's model, and the observations."""
    random = np.random.default_rng(states)
    start = np.full(states, 1 / states)
    transitions = 0.8 * np.eye(states) + 0.2 * random.dirichlet(np.ones(states), states)
    path = np.repeat(random.integers(states, size=ROWS), random.geometric(0.2, ROWS))[:ROWS]
    means, variances = random.normal(size=(states, COLUMNS)), np.ones((states, COLUMNS))
    chances = random.dirichlet(np.ones(SYMBOLS), states)
    emissions: list[dict[str, Any]]
    if kind == "gaussian":
        values = random.normal(means[path])
        emissions = [{"means": list(m), "variances": list(v)} for m, v in zip(means.T, variances.T)]
    else:
        values = (random.random((ROWS, 1)) > chances.cumsum(1)[path, :-1]).sum(1, keepdims=True)
        emissions = [{"values": list(range(SYMBOLS)), "probabilities": chances.tolist()}]
    model = {
        "format": "ethoduct-hmm",
        "version": 1,
        "states": [f"s{i}" for i in range(states)],
        "transitions": transitions.tolist(),
        "emissions": [{"kind": kind, "column": f"c{i}", **e} for i, e in enumerate(emissions)],
    }
    (SCRATCH / "hmm.json").write_text(json.dumps(model))
    write_stream(values)

    def peer(implementation: str) -> Any:
        family = hmm.GaussianHMM if kind == "gaussian" else hmm.CategoricalHMM
        made = family(
            states, implementation=implementation, init_params="", n_iter=ROUNDS, tol=-np.inf
        )
        made.startprob_, made.transmat_ = start.copy(), transitions.copy()
        if kind == "gaussian":
            made.n_features, made.means_, made.covars_ = COLUMNS, means.copy(), variances.copy()
        else:
            made.emissionprob_ = chances.copy()
        return made

    return peer, values


def seconds(call: Callable[[Any], object], values: Any) -> float:
    begun = time.process_time()
    call(values)
    return time.process_time() - begun


JOBS = {
    "Viterbi": ("hmm hmm.json --decode viterbi", "predict"),
    "posteriors": ("hmm hmm.json", "predict_proba"),
    "Baum-Welch": (f"hmm-sink --from hmm.json --iterations {ROUNDS} --tolerance 0", "fit"),
}


def compare(kind: str, states: int) -> list[list[object]]:
    peer, values = prepare(kind, states)
    rows: list[list[object]] = []
    for job, (command, method) in JOBS.items():
        faster = min(
            ["scaling", "log"],
            key=lambda name: seconds(getattr(peer(name), method), values[:30000]),
        )
        rounds = [
            (cost(f"{command} <hmm.frames").cpu, seconds(getattr(peer(faster), method), values))
            for _ in range(RUNS)
        ]
        ours, theirs = min(r[0] for r in rounds), min(r[1] for r in rounds)
        rows.append([job, kind, states, ours, theirs, faster, theirs / ours])
    return rows


logging.disable(logging.WARNING)
with threadpool_limits(1):
    table(
        f"Hidden Markov models: CPU seconds for {ROWS:,} rows ({ROUNDS} rounds of Baum-Welch)",
        ["job", "emissions", "states", "ethoduct", "hmmlearn", "its method", "times faster"],
        [row for k in ("gaussian", "categorical") for n in (2, 16) for row in compare(k, n)],
    )
