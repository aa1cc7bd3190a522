"""Prints the tables of stereotypy.md. Every score comes from ethoduct's own commands."""


import itertools
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable, Iterable

RECIPE = Path(__file__).resolve().parent / "recipe.bash"
DATA = os.environ["ETHODUCT_DATA"] = os.path.abspath(os.environ["ETHODUCT_DATA"])
HOPS = "2s", "1s", "0.5s"
GAPS, LENGTHS = ("0s", "1s", "2s", "4s"), ("0s", "2s", "4s")
ALL_NONE = "label <(echo 0,4000000000,none)"
FOLDS = range(6)


def run(command: str, stream: bytes = b"") -> bytes:
    script = ["bash", "-c", f'source "$0"; {command}', str(RECIPE)]
    result = subprocess.run(script, input=stream, capture_output=True)
    if result.returncode:
        raise SystemExit(result.stderr.decode())
    return result.stdout


def table(title: str, headings: str, rows: Iterable[list[str]]) -> None:
    print(f"{title}\n\n| {headings} |\n{'|---' * (headings.count('|') + 1)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def sessions(child: int) -> list[str]:
    return sorted(path.name for path in Path(DATA).glob(f"smm-goodwin-study1/URI-00{child + 1}-*"))


def volunteers(fold: int) -> list[int]:
    return [1600 + 2 * fold, 1601 + 2 * fold]


def by_fold(command: str, members: Callable[[int], Iterable[object]]) -> list[bytes]:
    return [b"".join(run(command.format(one)) for one in members(fold)) for fold in FOLDS]


def train(name: str, learn: str, *sets: list[bytes]) -> None:
    """NAME-FOLD learns without that fold of each set, and NAME-all from everything."""
    for fold in *FOLDS, "all":
        rows = b"".join(parts[other] for parts in sets for other in FOLDS if other != fold)
        run(f"{learn} -o {name}-{fold}", rows)


def held_out(name: str, parts: list[bytes]) -> bytes:
    return b"".join(run(f"bagtree {name}-{fold}", parts[fold]) for fold in FOLDS)


def window_scores(title: str, predictions: bytes) -> list[str]:
    scores = json.loads(run("eval-sink --json", predictions))
    low, high = scores["intervals"]["any_f1"]
    return [
        title,
        f"{scores['accuracy']:.3f}",
        f"{scores['baseline']['accuracy']:.3f}",
        f"{scores['macro_f1']:.3f}",
        f"{scores['any_f1']:.3f} ({low:.2f} to {high:.2f})",
        " ".join(f"{child['any_f1']:.2f}" for child in scores["per_group"].values()),
    ]


def episodes(predictions: bytes, options: str = "") -> Any:
    return json.loads(run(f"agree-sink --json {options}", predictions))["episodes"]


def episode_scores(title: str, found: Any) -> list[str]:
    return [
        title,
        f"{found['detected']} of {found['coded']} ({found['count_error']:+.0%})",
        f"{found['mean_count_error']:.0%}",
        f"{found['detected_minutes']:.0f} of {found['coded_minutes']:.0f}"
        f" ({found['minutes_error']:+.0%})",
        f"{found['mean_minutes_error']:.0%}",
        f"{found['f1']:.2f}",
        f"{found['false_alarms_per_hour']:.1f}",
    ]


def best_settings(grid: dict[str, Any], without: str) -> set[str]:
    """Those with the least error in the other children's counts and minutes."""
    errors = {
        settings: sum(
            abs(child["count_error"]) + abs(child["minutes_error"])
            for name, child in found["per_participant"].items()
            if name != without
        )
        for settings, found in grid.items()
    }
    return {settings for settings in grid if errors[settings] == min(errors.values())}


def alarms(predictions: bytes) -> str:
    found = episodes(predictions)
    share = found["detected_minutes"] / found["hours"] / 60
    return f"{found['false_alarms_per_hour']:.1f} an hour, {share:.1%}"


def first_minutes(features: bytes, minutes: int) -> bytes:
    heading, *lines = run("csv-sink", features).decode().splitlines(keepends=True)
    label = heading.split(",").index("label")
    coded = [line for line in lines if line.split(",")[label]]
    return "".join([heading, *coded[: 30 * minutes]]).encode()


def adapted(days: list[list[bytes]], minutes: int) -> bytes:
    predictions = b""
    for fold in FOLDS:
        for labelled, other in itertools.permutations(days[fold]):
            run(f"csv-src | adapt-sink wrist-{fold} -o own", first_minutes(labelled, minutes))
            predictions += run("bagtree own | hmm", other)
    return predictions


def main() -> None:
    days = [[run(f"one_wrist {session}") for session in sessions(fold)] for fold in FOLDS]
    children = [b"".join(both) for both in days]
    rigs = by_fold("three_sensors {}", sessions)
    train("wrist", "learn_one_wrist", children, by_fold("everyday {}", volunteers))
    train("naive", "learn_one_wrist", children)
    train("three", "learn_three_sensors", rigs)

    plain, three = held_out("wrist", children), run("hmm", held_out("three", rigs))
    windows = "accuracy | baseline | macro F1 | any F1 (95%) | any F1 of each child"
    table(
        "A new child",
        f"detector | {windows}",
        [
            window_scores("`bagtree`", plain),
            window_scores("with `hmm`: `watch`", run("hmm", plain)),
            window_scores("with `hmm --lag 2s`: `watch-live`", run("hmm --lag 2s", plain)),
            window_scores(
                "`watch`, trained without WISDM", run("hmm", held_out("naive", children))
            ),
            window_scores("three sensors: `watch-three`", three),
        ],
    )

    grid, undecoded = {}, {}
    for hop in HOPS:
        undecoded[hop] = held_out("wrist", by_fold(f"HOP={hop} one_wrist {{}}", sessions))
        decoded = run("hmm", undecoded[hop])
        for gap, length in itertools.product(GAPS, LENGTHS):
            options = f"--merge-gap {gap} --min-length {length}"
            grid[f"{hop}, {gap}, {length}"] = episodes(decoded, options)
    default = "2s, 1s, 2s"
    shown = "2s, 2s, 2s", "2s, 1s, 4s", "1s, 0s, 0s", "0.5s, 0s, 0s"
    table(
        "Episodes",
        "hop, merge gap, least length | episodes | a child's error | minutes | a child's error"
        " | episode F1 | false alarms an hour",
        [
            episode_scores(f"{default}: `watch`", grid[default]),
            *(episode_scores(settings, grid[settings]) for settings in shown),
            episode_scores(f"{default}, without `hmm`", episodes(plain)),
            episode_scores("1s, 0s, 2s, without `hmm`", episodes(undecoded["1s"], "--merge-gap 0")),
            episode_scores(f"{default}: `watch-three`", episodes(three)),
        ],
    )
    wins = sum(default in best_settings(grid, name) for name in grid[default]["per_participant"])
    print(f"With each child left out in turn, no setting beats the defaults in {wins} of 6.\n")

    wisdm = by_fold(f"volunteer {{}} | features | {ALL_NONE}", volunteers)
    tug = run(f'acc-src "$ETHODUCT_DATA"/tug-smartwatch/s*.csv.gz | features | {ALL_NONE}')
    table(
        "False alarms, and the share of time flagged",
        "detector | WISDM | TUG",
        (
            [
                title,
                alarms(run(decoder, held_out(name, wisdm))),
                alarms(run(f"bagtree {name}-all | {decoder}", tug)),
            ]
            for title, name, decoder in (
                ("`watch`", "wrist", "hmm"),
                ("`watch`, trained without WISDM", "naive", "hmm"),
                ("`bagtree`", "wrist", "cat"),
                ("`bagtree`, trained without WISDM", "naive", "cat"),
            )
        ),
    )

    table(
        "Adapting",
        f"labelled minutes | {windows}",
        (window_scores(str(minutes), adapted(days, minutes)) for minutes in (2, 5, 10)),
    )


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
