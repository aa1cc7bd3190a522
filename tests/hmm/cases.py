"""Seeded models and observations, shared by make_references.py and check.py."""

import random

LENGTHS = [9000, 1, 300]  # the first is long enough to be decoded in pieces
SYMBOLS, ROUNDS, EVERY = 5, 3, 499

# name: states, the kinds of the columns, whether states only move on
CASES = {
    "gaussian": (3, ["gaussian", "gaussian"], False),
    "gaussian-16": (16, ["gaussian"], False),
    "left-right": (5, ["gaussian"], True),
    "categorical": (2, ["categorical"], False),
    "two-categorical": (6, ["categorical", "categorical"], False),
}


def shares(values):
    return [value / sum(values) for value in values]


def make(name):
    """The model as in ethoduct-hmm(5), and rows of observations."""
    states, kinds, left_right = CASES[name]
    draw = random.Random(name).random

    def chances(count):
        return shares([0.05 + draw() ** 2 for _ in range(count)])

    def moves(i):
        allowed = [j in (i, i + 1) or not left_right for j in range(states)]
        return shares([ok * (draw() + 4 * (i == j)) for j, ok in enumerate(allowed)])

    def emission(kind):
        if kind == "gaussian":
            return {
                "means": [6 * draw() for _ in range(states)],
                "variances": [0.2 + draw() for _ in range(states)],
            }
        return {
            "values": [str(symbol) for symbol in range(SYMBOLS)],
            "probabilities": [chances(SYMBOLS) for _ in range(states)],
        }

    model = {
        "format": "ethoduct-hmm",
        "version": 1,
        "states": [f"s{i}" for i in range(states)],
        "start": chances(states),
        "transitions": [moves(i) for i in range(states)],
        "emissions": [{"kind": k, "column": f"c{i}", **emission(k)} for i, k in enumerate(kinds)],
    }
    rows, level = [], 0.0
    for _ in range(sum(LENGTHS)):
        level = draw() if draw() < 0.05 else level
        values = [4 * level + draw() for _ in kinds]
        rows.append([v if kind == "gaussian" else int(v) for v, kind in zip(values, kinds)])
    return model, rows
