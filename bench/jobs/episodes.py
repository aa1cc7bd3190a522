"""Predictions to episodes as CSV: bouts beside Polars, each a whole process on its own format."""

import sys

import msgpack
import numpy as np
import polars as pl

from measure import SCRATCH, side_by_side, table

CLASSES = ["none", "flap", "rock", "flap-rock"]
WINDOWS_A_DAY, BLOCK, HOP = 43_200, 8192, 2 * 10**9

PEER = """
import polars as pl
(pl.scan_ipc("predictions.arrow")
 .group_by(pl.col("predicted").to_physical().rle_id().alias("run"), maintain_order=True)
 .agg(pl.col("t").first(), pl.col("t_end").last(), pl.col("predicted").first())
 .filter(pl.col("predicted") != "none")
 .with_columns(duration=(pl.col("t_end") - pl.col("t")) / 1e9)
 .collect().write_csv("peer.csv"))
"""


def write_inputs(rows: int) -> None:
    random = np.random.default_rng(1)
    runs = random.choice(len(CLASSES), rows, p=[0.85, 0.05, 0.05, 0.05]).astype("i4")
    classes = np.repeat(runs, random.geometric(0.2, rows))[:rows]
    starts = np.arange(rows, dtype="i8") * HOP
    predicted = pl.Series(CLASSES, dtype=pl.Enum(CLASSES)).gather(classes)
    pl.DataFrame({"t": starts, "t_end": starts + HOP, "predicted": predicted}).write_ipc(
        SCRATCH / "predictions.arrow"
    )
    types = {"t": "time", "t_end": "time", "predicted": "text"}
    columns = [{"name": name, "type": kind} for name, kind in types.items()]
    with open(SCRATCH / "predictions.frames", "wb") as out:
        msgpack.pack(dict(frame="header", version=1, schema="predictions", columns=columns), out)
        for number, first in enumerate(range(0, rows, BLOCK)):
            times = starts[first : first + BLOCK]
            texts = {"values": CLASSES, "index": classes[first : first + BLOCK].tobytes()}
            cells = [times.tobytes(), (times + HOP).tobytes(), texts]
            msgpack.pack(dict(frame="block", seq=number, rows=len(times), columns=cells), out)
        msgpack.pack(dict(frame="end", ok=True, rows=rows), out)


def main() -> None:
    (SCRATCH / "episodes_peer.py").write_text(PEER)
    results = []
    for days in (1, 100):
        write_inputs(days * WINDOWS_A_DAY)
        ours, peer, page = side_by_side(
            [
                "bouts --merge-gap 0 --min-length 0 <predictions.frames | csv-sink >ours.csv",
                f"{sys.executable} episodes_peer.py",
                "report-sink <predictions.frames",
            ]
        )
        assert len(pl.read_csv(SCRATCH / "ours.csv")) == len(pl.read_csv(SCRATCH / "peer.csv"))
        results.append([days, ours.cpu, peer.cpu, peer.cpu / ours.cpu, page.cpu])
    heading = ["days", "bouts, csv-sink", "Polars", "times faster", "report-sink"]
    table("Episodes from 2 s windows, CPU seconds", heading, results)


main()
