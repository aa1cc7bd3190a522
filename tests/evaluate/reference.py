"""Writes tests/fixtures/evaluation: synthetic tables, and their statistics by scikit-learn and
SciPy. Needs the packages of bench/peers.txt."""

import json
from pathlib import Path

import numpy as np
from scipy import optimize, stats
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

FOLDER = Path(__file__).parent.parent / "fixtures" / "evaluation"
CLASSES = ["flap", "none", "rock"]
random = np.random.default_rng(1)


def save_table(name, columns):
    rows = [list(columns), *zip(*columns.values())]
    lines = (",".join("" if cell != cell else str(cell) for cell in row) for row in rows)
    (FOLDER / name).write_text("\n".join(lines) + "\n")


def score_interval(share, size, quantile):
    """The shares that a score test would not reject, found by search."""

    def excess(p):
        return (share - p) ** 2 * size - quantile**2 * p * (1 - p)

    return [optimize.brentq(excess, 0, share), optimize.brentq(excess, share, 1)]


def jackknife_size(score, actual, predicted, groups):
    names = np.unique(groups)
    without = [score(actual[groups != name], predicted[groups != name]) for name in names]
    share = score(actual, predicted)
    return share, share * (1 - share) / ((len(names) - 1) * np.var(without))


def kappa_p(actual, predicted):
    """From the variance as Fleiss, Cohen and Everitt wrote it, cell by cell."""
    table = metrics.confusion_matrix(actual, predicted) / len(actual)
    rows, columns = table.sum(1), table.sum(0)
    chance = rows @ columns
    cells = np.outer(rows, columns) * (np.eye(len(rows)) - np.add.outer(columns, rows)) ** 2
    error = np.sqrt((cells.sum() - chance**2) / len(actual)) / (1 - chance)
    return 2 * stats.norm.sf(abs(metrics.cohen_kappa_score(actual, predicted)) / error)


def auc_interval(positive, scores, groups, quantile):
    """Obuchowski's variance, from every pair of rows."""
    pairs = (np.sign(np.subtract.outer(scores[positive], scores[~positive])) + 1) / 2
    area, names = pairs.mean(), np.unique(groups)
    ours, others = pairs.mean(1) - area, pairs.mean(0) - area
    influences = [
        ours[groups[positive] == name].sum() / len(ours)
        + others[groups[~positive] == name].sum() / len(others)
        for name in names
    ]
    variance = len(names) / (len(names) - 1) * np.sum(np.square(influences))
    return score_interval(area, area * (1 - area) / variance, quantile)


OVERALL = {
    "accuracy": metrics.accuracy_score,
    "macro_f1": lambda a, p: metrics.f1_score(a, p, average="macro"),
    "kappa": metrics.cohen_kappa_score,
    "any_f1": lambda a, p: metrics.f1_score(a != "none", p != "none"),
}


def overall(actual, predicted):
    return {name: score(actual, predicted) for name, score in OVERALL.items()}


def scores():
    groups = np.repeat([f"p{i}" for i in range(1, 7)], [20, 35, 25, 40, 15, 25])
    labels = random.choice(3, len(groups), p=[0.25, 0.5, 0.25])
    skill = np.array([0.2, 2.5, 1, 0.5, 3, 1.5])[np.unique(groups, return_inverse=True)[1]]
    odds = np.exp(random.normal(size=(len(groups), 3)) + skill[:, None] * np.eye(3)[labels])
    chances = (odds / odds.sum(1, keepdims=True)).round(1)  # with many ties
    actual, predicted = np.take(CLASSES, labels), np.take(CLASSES, odds.argmax(1))
    save_table(
        "predictions.csv",
        {"subject": groups, "label": actual, "predicted": predicted}
        | {f"p_{name}": chances[:, i] for i, name in enumerate(CLASSES)},
    )
    t = stats.t.ppf(0.975, 5)

    def interval(score, plain_rows=np.inf):
        share, size = jackknife_size(score, actual, predicted, groups)
        return score_interval(share, min(size, plain_rows), t)

    def kappa_share(a, p):
        return (metrics.cohen_kappa_score(a, p) + 1) / 2

    def one_class(i, name):
        def part(k):
            return lambda a, p: metrics.precision_recall_fscore_support(a, p)[k][i]

        rows = {"precision": sum(predicted == name), "recall": sum(actual == name), "f1": np.inf}
        return {key: part(k)(actual, predicted) for k, key in enumerate(rows)} | {
            "rows": int(rows["recall"]),
            "auc": metrics.roc_auc_score(actual == name, chances[:, i]),
            "intervals": {key: interval(part(k), rows[key]) for k, key in enumerate(rows)}
            | {"auc": auc_interval(actual == name, chances[:, i], groups, t)},
        }

    def wilson(right):
        return list(stats.binomtest(int(sum(right)), len(right)).proportion_ci(method="wilson"))

    share, size = jackknife_size(kappa_share, actual, predicted, groups)
    per_class = {name: one_class(i, name) for i, name in enumerate(CLASSES)}
    grouped = overall(actual, predicted) | {
        "classes": CLASSES,
        "confusion": metrics.confusion_matrix(actual, predicted).tolist(),
        "auc": np.mean([own["auc"] for own in per_class.values()]),
        "kappa_p": 2 * stats.t.sf((2 * share - 1) * np.sqrt(size), 5),
        "kappa_p_rows": kappa_p(actual, predicted),
        "baseline": overall(actual, np.full_like(actual, "none")),
        "per_class": per_class,
        "per_group": {g: overall(actual[groups == g], predicted[groups == g]) for g in groups},
        "intervals": {
            "accuracy": interval(OVERALL["accuracy"], len(actual)),
            "macro_f1": interval(OVERALL["macro_f1"]),
            "any_f1": interval(OVERALL["any_f1"]),
            "kappa": [2 * end - 1 for end in interval(kappa_share)],
        },
    }
    independent = {
        "kappa_p": kappa_p(actual, predicted),
        "intervals": {"accuracy": wilson(actual == predicted)},
        "per_class": {
            name: {"intervals": {"recall": wilson(predicted[actual == name] == name)}}
            for name in CLASSES
        },
    }
    return {"grouped": grouped, "independent": independent}


def intervals_of(values, labels):
    """Fayyad and Irani's intervals, as a code for each row."""

    def bits(some):
        return stats.entropy(np.unique(some, return_counts=True)[1], base=2)

    stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(values[:, None], labels)
    low, codes = values <= stump.tree_.threshold[0], np.zeros(len(values), int)
    if stump.tree_.node_count == 1:
        return codes
    gain = bits(labels) - low.mean() * bits(labels[low]) - (~low).mean() * bits(labels[~low])
    whole, *sides = (len(set(s)) * bits(s) for s in (labels, labels[low], labels[~low]))
    cost = np.log2(len(set(values)) - 1) + np.log2(3 ** len(set(labels)) - 2) - whole + sum(sides)
    if gain * len(values) > cost:
        codes[low] = 2 * intervals_of(values[low], labels[low])
        codes[~low] = 2 * intervals_of(values[~low], labels[~low]) + 1
    return codes


def ranks():
    rating = random.choice([1, 2, 10], 150)
    kind = np.take(CLASSES, np.searchsorted([1, 2, 10], rating))
    noise = random.normal(size=(4, len(rating)))
    features = {
        "strong": (-np.log(rating) + 0.3 * noise[0]).round(2),
        "bent": ((rating == 2) + 0.6 * noise[1]).round(1),
        "noise": noise[2].round(2),
        "holed": np.where(random.random(150) < 0.2, np.nan, (rating + 4 * noise[3]).round()),
    }
    pair = np.where(kind == "flap", "flap", "none")
    save_table("ranks.csv", features | {"rating": rating, "kind": kind, "pair": pair})

    def correlations(values, targets, weights, size=lambda r: r):
        known = ~np.isnan(values)
        return {
            name: np.average(
                [size(test(values[known], target[known])[0]) for target in targets],
                weights=[weight[known].sum() for weight in weights],
            )
            for name, test in [("pearson", stats.pearsonr), ("spearman", stats.spearmanr)]
        }

    each = [1.0 * (kind == name) for name in CLASSES]
    whole = np.column_stack([features[name] for name in ("strong", "bent", "noise")])
    forest = RandomForestClassifier(2000, max_features=2, random_state=1)
    forest.fit(whole, kind)
    expected = {
        "rating": {name: correlations(x, [rating], [rating]) for name, x in features.items()},
        "pair": {name: correlations(x, each[:1], [rating]) for name, x in features.items()},
        "kind": {name: correlations(x, each, each, abs) for name, x in features.items()},
        "forest": {},
    }
    for i, name in enumerate(("strong", "bent", "noise")):
        nats = metrics.mutual_info_score(intervals_of(features[name], kind), kind)
        expected["kind"][name]["gain"] = nats / np.log(2)
        expected["forest"][name] = {"forest": forest.feature_importances_[i]}
    return expected


(FOLDER / "expected.json").write_text(json.dumps(scores() | ranks()) + "\n")
