"""Reading and writing users' files, beside Polars on one thread. Synthetic data."""

import sys

from measure import SCRATCH, cost, side_by_side, table


def polars(code: str) -> str:
    return f"POLARS_MAX_THREADS=1 {sys.executable} -c 'import polars as pl; {code}'"


def jobs(name: str) -> list[tuple[str, str, str]]:
    read = f'pl.read_csv("{name}.csv")'
    stored = f'pl.read_ipc("{name}.arrow")'
    return [
        ("read samples", f"acc-src {name}.csv", read),
        ("read gzipped samples", f"acc-src {name}.csv.gz", f'pl.read_csv("{name}.csv.gz")'),
        ("read a table", f"csv-src {name}.csv", read),
        ("write CSV", f"csv-sink <{name}.stream", f'{stored}.write_csv("/dev/null")'),
        ("write JSON Lines", f"json-sink <{name}.stream", f'{stored}.write_ndjson("/dev/null")'),
    ]


def main() -> None:
    rows = []
    for length in ["10min", "1d"]:
        name = f"files-{length}"
        if not (SCRATCH / f"{name}.arrow").exists():
            cost(f"sim-src watch --duration {length} | csv-sink --columns t,x,y,z -o {name}.csv")
            cost(f"gzip -1kf {name}.csv")
            cost(polars(f'pl.read_csv("{name}.csv").write_ipc("{name}.arrow")'))
        cost(f"acc-src {name}.csv >{name}.stream")
        for job, ours, theirs in jobs(name):
            mine, peer = side_by_side([ours, polars(theirs)], runs=3)
            rows.append([job, length, mine.cpu, peer.cpu, peer.cpu / mine.cpu])
    table("Files at 50 Hz, CPU seconds", ["job", "length", "ethoduct", "Polars", "ratio"], rows)


if __name__ == "__main__":
    main()
