"""Training and applying 40 bagged trees on the 102 features of a synthetic day, on one thread.

Ours is timed as a whole process that reads frames; the peers only while they fit or predict.
Accuracy is on the rows after the first 20,000, and shows only that the forests are alike.
"""

import json
import subprocess
import time
from typing import Any

import msgpack
import numpy as np
from lightgbm import LGBMClassifier
from measure import SCRATCH, side_by_side, table
from peers import peer_watch
from sklearn.ensemble import RandomForestClassifier

ROWS, TRAINING_ROWS, BLOCK_ROWS = 43200, 20000, 600


def load_day() -> tuple[np.ndarray, np.ndarray]:
    kept, text = SCRATCH / "forest-day.npz", SCRATCH / "forest-day.csv"
    if not kept.exists():
        peer_watch.synth(str(text), str(ROWS), "50", "0")
        np.savez(
            kept,
            x=peer_watch.features(peer_watch.read(str(text))[1]),
            y=np.loadtxt(f"{text}.labels"),
        )
        text.unlink()
    day = np.load(kept)
    return day["x"], day["y"].astype("<i4")


def write_frames(name: str, x: np.ndarray, y: np.ndarray) -> None:
    columns = [{"name": f"f{i}", "type": "f32", "role": "feature"} for i in range(x.shape[1])]
    columns.append({"name": "label", "type": "text"})
    frames: list[object] = [
        {"frame": "header", "version": 1, "schema": "table", "columns": columns}
    ]
    for seq, first in enumerate(range(0, len(x), BLOCK_ROWS)):
        rows = slice(first, first + BLOCK_ROWS)
        cells = [column.tobytes() for column in x[rows].T]
        cells.append({"values": ["0", "1", "2"], "index": y[rows].tobytes()})
        frames.append({"frame": "block", "seq": seq, "rows": len(y[rows]), "columns": cells})
    frames.append({"frame": "end", "ok": True, "rows": len(x)})
    (SCRATCH / name).write_bytes(b"".join(map(msgpack.packb, frames)))


def accuracy(answers: np.ndarray, y: np.ndarray) -> str:
    return f"{100 * np.mean((answers == y)[TRAINING_ROWS:]):.2f}"


def run_peer(peer: Any, x: np.ndarray, y: np.ndarray, rows: int) -> list[Any]:
    start = time.process_time()
    peer.fit(x[:rows], y[:rows])
    fitted = time.process_time()
    answers = peer.predict(x)
    return [fitted - start, time.process_time() - fitted, accuracy(answers, y)]


def run_sklearn(x: np.ndarray, y: np.ndarray, rows: int) -> list[Any]:
    kept = SCRATCH / f"forest-sklearn-{rows}.json"  # it takes over a minute
    if not kept.exists():
        peer = RandomForestClassifier(40, max_features=None, random_state=0)
        kept.write_text(json.dumps(run_peer(peer, x, y, rows)))
    return json.loads(kept.read_text())


def run_lightgbm(x: np.ndarray, y: np.ndarray, rows: int, leaves: int) -> list[Any]:
    bagging = {"boosting_type": "rf", "subsample": 0.632, "subsample_freq": 1}
    peer = LGBMClassifier(n_estimators=40, num_leaves=leaves, n_jobs=1, verbose=-1, **bagging)
    return run_peer(peer, x, y, rows)


def run_ours(x: np.ndarray, y: np.ndarray, rows: int) -> list[Any]:
    write_frames("forest-training.frames", x[:rows], y[:rows])
    train = "train-sink --threads 1 -o forest.model <forest-training.frames 2>/dev/null"
    apply = "bagtree forest.model <forest-day.frames"
    costs = side_by_side([train, apply], runs=3)
    answers = subprocess.check_output(
        f"{apply} | csv-sink --columns predicted", shell=True, cwd=SCRATCH
    )
    return [costs[0].cpu, costs[1].cpu, accuracy(np.array(answers.split()[1:], int), y)]


def main() -> None:
    x, y = load_day()
    write_frames("forest-day.frames", x, y)
    for rows in (1000, TRAINING_ROWS):
        results = {
            "ethoduct": run_ours(x, y, rows),
            "LightGBM, up to 1,024 leaves": run_lightgbm(x, y, rows, 1024),
            "LightGBM, its default of 31 leaves": run_lightgbm(x, y, rows, 31),
            "scikit-learn, kept from the first run": run_sklearn(x, y, rows),
        }
        table(
            f"40 trees from {rows:,} rows",
            ["", "training, CPU s", f"predicting {ROWS:,} rows, CPU s", "accuracy, %"],
            [[name, *result] for name, result in results.items()],
        )


if __name__ == "__main__":
    main()
