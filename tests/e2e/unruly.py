"""unruly.py RUNS: merge on seeded streams with every kind of irregularity. It must end, keep time
in order, and give the same rows however its inputs are cut into blocks."""

import random
import subprocess
import sys

import msgpack

from frames import SECOND, column, pack_cells


def make_events(rng, kind):
    """Rows as tuples, and other frames as dicts."""
    step = {"samples": SECOND // rng.choice([5, 50, 64]), "features": SECOND}.get(kind, SECOND // 3)
    time, events = rng.randrange(SECOND), []
    for _ in range(rng.randrange(8)):
        event = rng.choice(["gap", "tick", "segment", "hole", "back", "far back", "wild"])
        if event == "gap":
            events.append({"frame": "gap", "start": time, "end": time + SECOND, "reason": "why"})
        elif event == "tick":
            events.append({"frame": "tick", "t": time})
        elif event == "segment":
            events.append({"frame": "segment", "clock": "unix", "subject": rng.choice("aab")})
        elif event == "wild":
            events.append((rng.choice([-(2**63), 2**63 - 1, 2**61]), 0, 0.0, None))
        time += {"gap": 1, "hole": 2, "back": -1, "far back": -3600}.get(event, 0) * SECOND
        for _ in range(rng.choice([0, 1, 2, 40, 150])):
            value = rng.random() if rng.random() < 0.98 else float("nan")
            events.append((time, time + step, value, rng.choice(["none", "flap", None])))
            time += step
    return [{"frame": "segment", "clock": "unix", "subject": "a", "rate": SECOND / step}, *events]


def write_stream(path, kind, events, block_rows):
    role = {"samples": "signal", "features": "feature"}.get(kind, "carried")
    end = "t_end" if kind in ("features", "episodes") else "other"
    columns = [column("t", "time"), column(end, "time"), column("x", "f32", role=role)]
    columns.append(column("label", "text"))
    attributes = {"hop": "1"} if kind == "features" else {}
    frames = [dict(frame="header", version=1, schema=kind, columns=columns, attributes=attributes)]
    rows, blocks, total = [], 0, 0
    for event in [*events, {"frame": "end", "ok": True}]:
        if rows and (isinstance(event, dict) or len(rows) == block_rows):
            cells = [pack_cells(c["type"], values) for c, values in zip(columns, zip(*rows))]
            frames.append({"frame": "block", "seq": blocks, "rows": len(rows), "columns": cells})
            rows, blocks, total = [], blocks + 1, total + len(rows)
        (frames if isinstance(event, dict) else rows).append(event)
    frames[-1]["rows"] = total
    with open(path, "wb") as file:
        file.writelines(map(msgpack.packb, frames))


def merge(inputs, block_rows):
    for name, (kind, events) in inputs.items():
        write_stream(name, kind, events, block_rows)
    names = " ".join(f"{name}={name}" for name in inputs)
    command = f"timeout 20 merge {names} | json-sink --frames; exit ${{PIPESTATUS[0]}}"
    result = subprocess.run(["bash", "-c", command], capture_output=True, text=True)
    assert result.returncode == 0 or "no time in common" in result.stderr, result.stderr
    return [line for line in result.stdout.splitlines() if '"tick"' not in line]


for seed in range(int(sys.argv[1])):
    rng = random.Random(seed)
    lead = rng.choice(["samples", "samples", "features", "table"])
    kinds = [lead, lead, rng.choice([lead, "table", "episodes"])]
    inputs = {name: (kind, make_events(rng, kind)) for name, kind in zip("abc", kinds)}
    print("seed", seed, kinds, flush=True)
    lines = merge(inputs, 1000)
    assert lines == merge(inputs, rng.choice([1, 7])), "the rows depend on the blocks"
    last = None
    for line in lines:
        if line.startswith('{"frame":"segment"') or "clock jump" in line:
            last = None
        elif line.startswith('{"t":') and lead != "features":
            time = float(line[5 : line.index(",")])
            assert last is None or time >= last, line
            last = time
