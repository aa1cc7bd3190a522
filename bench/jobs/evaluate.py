"""Cross-validation, scoring and ranking from a CSV file, beside scikit-learn."""

import sys
from typing import Any

import numpy as np
import polars as pl

from measure import SCRATCH, cost, side_by_side, table


def peer(job: str, path: str) -> None:
    from scipy import stats
    from sklearn import ensemble, metrics, model_selection, naive_bayes

    frame = pl.read_csv(path)
    groups, labels = frame["subject"].to_numpy(), frame["label"].to_numpy()
    numbers = frame.select(pl.col(pl.Float64)).to_numpy()
    folds = model_selection.StratifiedGroupKFold(min(10, len(set(groups))))
    forest = ensemble.RandomForestClassifier(100)
    if job == "rank":
        forest.fit(numbers, labels).feature_importances_
        for values in numbers, stats.rankdata(numbers, axis=0):
            np.corrcoef(values, labels, rowvar=False)
        return
    if job == "permute":
        model_selection.permutation_test_score(
            naive_bayes.GaussianNB(), numbers, labels, cv=10, n_permutations=200
        )
        return
    if job == "forest":
        numbers = model_selection.cross_val_predict(
            forest, numbers, labels, groups=groups, cv=folds, method="predict_proba"
        )
    metrics.classification_report(labels, numbers.argmax(1))
    metrics.cohen_kappa_score(labels, numbers.argmax(1))
    for label, chances in enumerate(numbers.T):
        metrics.roc_auc_score(labels == label, chances)


def write(name: str, rows: int, features: int, people: int, answers: bool = False) -> str:
    random = np.random.default_rng(1)
    labels = random.integers(0, 2 if rows == people else 4, rows)
    numbers = random.normal(size=(rows, features))
    numbers += 0.7 * (labels[:, None] == np.arange(features) % 16)
    columns: dict[str, Any] = {"subject": np.arange(rows) * people // rows, "label": labels}
    columns |= {"predicted": numbers.argmax(1)} if answers else {}
    columns |= {f"p_{i}": column for i, column in enumerate(numbers.T)}
    pl.DataFrame(columns).write_csv(SCRATCH / name, float_precision=4)
    return name


def main() -> None:
    small, middle = write("small.csv", 30, 40, 30), write("middle.csv", 2000, 100, 6)
    jobs = {
        "forest, 30 x 40, 10 folds": ("forest", small, "eval-sink --learner forest"),
        "forest, 2,000 x 100, 6 folds": ("forest", middle, "eval-sink --learner forest"),
        "bayes, 200 permutations": (
            "permute",
            small,
            "eval-sink --learner bayes --permutations 200",
        ),
        "score 500,000 predictions": (
            "score",
            write("answers.csv", 500000, 4, 30, True),
            "eval-sink",
        ),
        "rank, 2,000 x 100": ("rank", middle, "rank-sink"),
    }
    rows = []
    for name, (job, path, sink) in jobs.items():
        commands = [f"csv-src {path} | {sink}", f"{sys.executable} {__file__} {job} {path}"]
        ours, theirs = side_by_side(commands, runs=2)
        rows.append([name, ours.cpu, theirs.cpu, theirs.cpu / ours.cpu])
    table("Evaluation, CPU seconds", ["job", "ethoduct", "scikit-learn", "ratio"], rows)
    large = write("large.csv", 9000, 300, 6)
    table(
        "Leaving out each of 6 participants, 9,000 x 300",
        ["learner", "CPU seconds"],
        [[n, cost(f"csv-src {large} | eval-sink --learner {n}").cpu] for n in ("bagtree", "auto")],
    )


if __name__ == "__main__":
    peer(*sys.argv[1:]) if sys.argv[1:] else main()
