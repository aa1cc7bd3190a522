"""Every learner on four UCI sets, 10 x 10 folds, beside WEKA and scikit-learn, on one thread.

Ours is timed as whole processes, from the file to the scores. The peers are timed only while they
fit and predict, and their fastest repeat stands for all ten. Needs Debian's weka and
default-jdk-headless.
"""

import json
import subprocess
import time
import warnings
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from measure import DATA, ROOT, SCRATCH, side_by_side, table
from scipy.io import arff
from sklearn import ensemble, naive_bayes, neural_network, svm, tree
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from threadpoolctl import threadpool_limits

FOLDER = DATA / "weka-reference"
SETS = ["diabetes", "glass", "ionosphere", "vote"]
ON_J48 = " -W weka.classifiers.trees.J48"


class Peers(NamedTuple):
    reference: str | None  # WEKA's row in results.csv
    weka: str | None
    sklearn: Any


PEERS = {
    "tree": Peers("J48", "trees.J48", tree.DecisionTreeClassifier(min_samples_leaf=2)),
    "bagtree": Peers(
        "Bagging-J48",
        "meta.Bagging" + ON_J48,
        ensemble.RandomForestClassifier(40, max_features=None),
    ),
    "forest": Peers("RandomForest", "trees.RandomForest -I 100", ensemble.RandomForestClassifier()),
    "extra": Peers(None, None, ensemble.ExtraTreesClassifier()),
    "rotation": Peers("RotationForest", "meta.RotationForest", None),
    "adaboost": Peers(
        "AdaBoostM1-J48",
        "meta.AdaBoostM1" + ON_J48,
        ensemble.AdaBoostClassifier(
            tree.DecisionTreeClassifier(min_samples_leaf=2), n_estimators=10
        ),
    ),
    "mlp": Peers(
        "MultilayerPerceptron",
        "functions.MultilayerPerceptron",
        make_pipeline(StandardScaler(), neural_network.MLPClassifier(64)),
    ),
    "bayes": Peers("NaiveBayes", "bayes.NaiveBayes", naive_bayes.GaussianNB()),
    "bayesnet": Peers("BayesNet", "bayes.BayesNet -D", None),
    "svm": Peers("SMO", "functions.SMO", make_pipeline(MinMaxScaler(), svm.LinearSVC())),
    "svm-rbf": Peers(None, None, make_pipeline(StandardScaler(), svm.SVC())),
}


def numeric_form(name: str) -> tuple[np.ndarray, np.ndarray]:
    rows, meta = arff.loadarff(FOLDER / f"{name}.arff")
    columns = []
    for feature in meta.names()[:-1]:
        values = rows[feature]
        if meta[feature][0] == "nominal":
            values = np.where(values == b"?", 0.5, values == max(values))  # all are yes or no
        columns.append(values)
    return np.column_stack(columns), np.unique(rows[meta.names()[-1]], return_inverse=True)[1]


def run_sklearn(learner: Any, name: str, seconds: float) -> tuple[float, float]:
    """Accuracy and CPU time, from as many repeats as start within `seconds`."""
    x, y = numeric_form(name)
    right, times = [], [0.0]
    for folds in pl.read_csv(FOLDER / f"{name}.folds.csv").drop("row").to_numpy().T:
        if sum(times) > seconds:
            break
        start = time.process_time()
        for test in (folds == fold for fold in range(10)):
            right.extend(learner.fit(x[~test], y[~test]).predict(x[test]) == y[test])
        times.append(time.process_time() - start)
    return 100 * float(np.mean(right)), 10 * min(times[1:])


def time_weka(command: str) -> float:
    driver = ["java", "-cp", "/usr/share/java/weka.jar", ROOT / "bench/peers/WekaFolds.java"]
    words = [*driver, FOLDER, ",".join(SETS), *f"weka.classifiers.{command}".split()]
    return float(subprocess.check_output(list(map(str, words)), stderr=subprocess.DEVNULL))


def run_ours(learner: str) -> tuple[list[float], float]:
    commands = [
        f"csv-src '{FOLDER}/{name}.arff' | eval-sink --learner {learner} --threads 1 --json"
        f" --folds-file '{FOLDER}/{name}.folds.csv' -o {name}.json"
        for name in SETS
    ]
    (cost,) = side_by_side([" && ".join(commands)], runs=2)
    results = [json.loads((SCRATCH / f"{name}.json").read_text()) for name in SETS]
    return [100 * result["accuracy"] for result in results], cost.cpu


def main() -> None:
    known = pl.read_csv(FOLDER / "results.csv")
    accuracies, times = [], []
    for learner, peers in PEERS.items():
        scores, ours = run_ours(learner)
        weka = time_weka(peers.weka) if peers.weka else None
        patience = 1 if peers.reference else 4  # its accuracy is then the reference
        sets = [] if peers.sklearn is None else SETS
        runs = [run_sklearn(peers.sklearn, name, patience) for name in sets]
        if peers.reference:
            reference = known.filter(classifier=peers.reference)["accuracy_pct"].to_list()
        else:
            reference = [accuracy for accuracy, _ in runs]
        means = [np.mean(scores), np.mean(reference)]
        accuracies.append([learner, *scores, *means, peers.reference or "scikit-learn"])
        row: list[object] = [learner, ours]
        for theirs in weka, sum(cpu for _, cpu in runs):
            row += [theirs, theirs / ours] if theirs else ["", ""]
        times.append(row)
    table("Accuracy, %", ["learner", *SETS, "mean", "peer's mean", "peer"], accuracies)
    table("CPU seconds", ["learner", "ours", "WEKA", "ratio", "scikit-learn", "ratio"], times)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    np.random.seed(1)
    with threadpool_limits(1):
        main()
