"""A day's replay over ZeroMQ beside the same over pipes, and what recording and merging cost."""

from measure import SCRATCH, cost, side_by_side, table

STAGES = ["acc-src links-day.csv", "window 2s", "wvfeat --set paper", "bagtree links.model"]


def piped(result: str) -> str:
    return " | ".join([*STAGES, f"csv-sink >{result}"])


def linked(endpoints: list[str], result: str) -> str:
    ins = ["", *(f"--in {endpoint}" for endpoint in endpoints)]
    stages = [f"{s} {i} --out {o} &" for s, i, o in zip(STAGES, ins, endpoints)]
    return " ".join([*stages, f"csv-sink {ins[-1]} >{result} && wait"])


def prepare() -> None:
    cost("sim-src watch --duration 1d | csv-sink --columns t,x,y,z -o links-day.csv")
    cost("sim-src watch --duration 1h | window 2s | wvfeat --set paper | train-sink -o links.model")
    cost("acc-src links-day.csv >links-day.frames")
    cost("sim-src watch --duration 1d --rate 58 --seed 2 >links-other.frames")


def compare_transports() -> None:
    commands = {
        "pipes": piped("links-0.csv"),
        "ipc": linked([f"ipc://links-{i}" for i in range(4)], "links-1.csv"),
        "loopback TCP": linked([f"tcp://127.0.0.1:{25601 + i}" for i in range(4)], "links-2.csv"),
    }
    costs = side_by_side(list(commands.values()), runs=7)
    if len({(SCRATCH / f"links-{i}.csv").read_bytes() for i in range(len(commands))}) != 1:
        raise SystemExit("links: the results differ")
    rows = [[name, c.cpu, c.cpu / costs[0].cpu] for name, c in zip(commands, costs)]
    table("A day from CSV to labels, with identical results", ["links", "CPU s", "ratio"], rows)


def time_stages() -> None:
    commands = {
        "rec-sink": "rm -f links.rec && rec-sink links.rec <links-day.frames",
        "rec-src": "rec-src links.rec",
        "rec-src, one minute of it": "rec-src links.rec --from 20h --to 20h1min",
        "merge, with another at 58 Hz": "merge a=links-day.frames b=links-other.frames",
    }
    costs = side_by_side(list(commands.values()), runs=3)
    table("A day at 50 Hz", ["stage", "CPU s"], [[n, c.cpu] for n, c in zip(commands, costs)])


prepare()
compare_transports()
time_stages()
