"""What evaluation reports when there is nothing to find, and how often its intervals hold."""

import json
import subprocess
from typing import Any

import numpy as np
import polars as pl

from measure import table

SEEDS = 100
PREPARATIONS = ["", "--scale", "--pca", "--scale --pca"]
TEST = "--permutations 19"  # so p is 0.05 exactly when no permutation does as well


def evaluate(columns: dict[str, Any], options: str) -> Any:
    text = pl.DataFrame(columns).write_csv()
    command = f"csv-src | eval-sink --json {options}"
    return json.loads(subprocess.check_output(command, shell=True, input=text, text=True))


def named(features: Any) -> dict[str, Any]:
    return {f"f{i}": column for i, column in enumerate(features.T)}


def children(seed: int) -> dict[str, Any]:
    """The tablet study's shape: one row a child, 17 against 13."""
    features = np.random.default_rng(seed).normal(size=(30, 40))
    return {"subject": np.arange(30), "label": ["x"] * 17 + ["y"] * 13} | named(features)


def recordings(seed: int, people: int, switch: float) -> dict[str, Any]:
    """Features that drift around each person's own level, and labels that switch now and then."""
    random = np.random.default_rng(seed)
    rows = 1200 // people
    features = random.normal(size=(rows, people, 5))
    for t in range(1, rows):
        features[t] = 0.95 * features[t - 1] + 0.31 * features[t]
    features += random.normal(size=(people, 5))
    labels = (np.arange(people) + (random.random((rows, people)) < switch).cumsum(0)) % 2
    return {
        "subject": np.repeat(np.arange(people), rows),
        "t": np.tile(2 * np.arange(rows), people),
        "label": labels.T.ravel(),
    } | named(features.swapaxes(0, 1).reshape(-1, 5))


def mean(values: Any) -> str:
    return f"{np.mean(values):.3f} ± {np.std(values, ddof=1) / len(values) ** 0.5:.3f}"


def rejections(results: list[Any]) -> list[object]:
    p = np.array([result["p_value"] for result in results])
    return [len(p), float(np.mean(p <= 0.05)), float(np.mean(p <= 0.2)), float(p.mean())]


def coverage(people: int) -> list[object]:
    """Each person's own accuracy is drawn from Beta(6, 2), whose mean is 0.75."""
    held = []
    for seed in range(4 * SEEDS):
        random = np.random.default_rng(seed)
        subject = np.repeat(np.arange(people), random.integers(50, 250, people))
        label = random.integers(0, 2, len(subject))
        wrong = random.random(len(subject)) > random.beta(6, 2, people)[subject]
        result = evaluate({"subject": subject, "label": label, "predicted": label ^ wrong}, "")
        ends = result["intervals"]
        held.append(
            [ends[k][0] <= v <= ends[k][1] for k, v in (("accuracy", 0.75), ("kappa", 0.5))]
        )
    return [people, *np.mean(held, axis=0).tolist()]


auto = [evaluate(children(seed), "--learner auto") for seed in range(SEEDS)]
every = np.array(
    [
        [[own["accuracy"] for own in result["learners"]] for result in results]
        for seed in range(SEEDS)
        for results in [[evaluate(children(seed), f"--learner all {p}") for p in PREPARATIONS]]
    ]
)
table(
    f"Accuracy on 30 children with 40 features of noise, over {SEEDS} seeds",
    ["method", "mean and its standard error"],
    [
        ["majority baseline", f"{17 / 30:.3f}"],
        ["auto", mean([result["accuracy"] for result in auto])],
        ["the best learner, picked afterwards", mean(every[:, 0].max(1))],
        ["the best learner and preparation, picked afterwards", mean(every.max((1, 2)))],
    ],
)
DESIGNS = {
    "20 people, one label each": (20, 0),
    "6 people, labels in runs": (6, 0.03),
    "1 person, labels in runs": (1, 0.03),
}
table(
    "The permutation test on noise",
    ["data and learner", "seeds", "p <= 0.05", "p <= 0.2", "mean p"],
    [
        [
            "30 children; auto, 3 folds",
            *rejections(
                [evaluate(children(s), f"--learner auto --folds 3 {TEST}") for s in range(SEEDS)]
            ),
        ]
    ]
    + [
        [
            f"{name}; bayes",
            *rejections(
                [evaluate(recordings(s, *shape), f"--learner bayes {TEST}") for s in range(400)]
            ),
        ]
        for name, shape in DESIGNS.items()
    ],
)
table(
    "How often a 95% interval holds the truth",
    ["participants", "accuracy", "kappa"],
    [coverage(people) for people in (3, 6, 30)],
)
