"""The detector's scores on people whom it has not seen, for docs/detector.md. Needs real data."""

import json
from typing import Any

from measure import DATA, SCRATCH, cost, table

DETECTOR = "--learner forest --min-leaf 5"
SMOOTHED = f"{DETECTOR} --smooth auto"
DECODERS = {
    "replay": SMOOTHED,
    "live, lag 2 s": f"{SMOOTHED} --lag 2s",
    "live, no lag": f"{SMOOTHED} --lag 0",
    "not smoothed": DETECTOR,
}


def goodwin(place: str, zero: str, counts: int) -> str:
    return (
        f"acc-src '{DATA}'/smm-goodwin-study1/*/*{place}* --zero {zero} --counts-per-g {counts}"
        r" --names 'URI-(\d+)-([\d-]+)/[^/]*$'"
        " | label --beside Annotator1Stereotypy.annotation.xml"
    )


RIGHT = goodwin("Right-wrist", "236,273,245", 58)
LEFT = goodwin("Left-wrist", "249,244,257", 60)
TRUNK = goodwin("Trunk", "287,245,264", 58)

# The resampler needs a little more than 60 s to fill the thirtieth window.
FIRST_MINUTES = "awk -F , '$1 $2 != run { run = $1 $2; start = $3 } $3 - start < 60.1e9'"

CHILDREN = {
    "right wrist": RIGHT,
    "three sensors": f"merge --max-hole 10s right=<({RIGHT}) left=<({LEFT}) trunk=<({TRUNK})",
}
ADULTS = {
    "WISDM": f"zcat '{DATA}'/wisdm-watch/data_*.gz | {FIRST_MINUTES}"
    " | acc-src --columns subject,label,t,x,y,z",
    "TUG": f"acc-src '{DATA}'/tug-smartwatch/s*.gz",
}


def evaluate(samples: str, features: str, methods: dict[str, str]) -> dict[str, Any]:
    """What eval-sink says of each method, with the CPU seconds that it took."""
    results = {}
    cost(f"{samples} | window 2s | wvfeat --set {features} >detector.frames")
    for name, options in methods.items():
        cpu = cost(f"eval-sink {options} --json -o detector.json <detector.frames").cpu
        results[name] = {**json.loads((SCRATCH / "detector.json").read_text()), "cpu": cpu}
    return results


def estimate(result: Any, key: str) -> str:
    low, high = result["intervals"][key]
    return f"{result[key]:.3f} ({low:.2f} to {high:.2f})"


def show(title: str, results: dict[str, dict[str, Any]], measures: dict[str, str]) -> None:
    rows = [
        [data, method, result["rows"], f"{result['baseline']['accuracy']:.3f}"]
        + [estimate(result, key) for key in measures]
        + [", ".join(f"{m} in {n}" for m, n in result.get("chosen_memory", {}).items())]
        + [result["cpu"]]
        for data, methods in results.items()
        for method, result in methods.items()
    ]
    heading = ["data", "method", "windows", "baseline", *measures.values(), "memory", "CPU s"]
    table(title, heading, rows)


def show_each_child(results: dict[str, dict[str, Any]]) -> None:
    groups = [methods["replay"]["per_group"] for methods in results.values()]
    scores = {"accuracy": "accuracy", "any_f1": "any F1"}
    table(
        "Each child, in replay",
        ["child", "baseline", *(f"{data}: {name}" for data in results for name in scores.values())],
        [
            [child, f"{own['baseline']:.2f}"]
            + [f"{group[child][key]:.2f}" for group in groups for key in scores]
            for child, own in groups[0].items()
        ],
    )


if not DATA.is_dir():
    print(f"\nThe detector is not scored: there is no folder {DATA}; set ETHODUCT_DATA.")
    raise SystemExit

children = {name: evaluate(samples, "full", DECODERS) for name, samples in CHILDREN.items()}
children["right wrist"] |= evaluate(
    RIGHT, "default", {"plain `eval-sink`": "", "the same, shuffled": "--protocol shuffled"}
)
show(
    "Stereotypy in a new child",
    children,
    {"accuracy": "accuracy", "any_f1": "any F1", "macro_f1": "macro F1"},
)
show_each_child(children)

five_folds = {name: f"{options} --folds 5" for name, options in DECODERS.items()}
show(
    "Activities of a new adult",
    {name: evaluate(samples, "full", five_folds) for name, samples in ADULTS.items()},
    {"accuracy": "accuracy", "macro_f1": "macro F1"},
)
