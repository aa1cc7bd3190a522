"""check.py REFERENCES: compares hmm and hmm-sink with hmmlearn's stored results."""

import contextlib
import csv
import hashlib
import json
import subprocess
import sys

from frames import Stream, column

from cases import CASES, EVERY, LENGTHS, ROUNDS, make


def write_stream(rows):
    columns = [column(f"c{i}", "f64", role="feature") for i in range(len(rows[0]))]
    subjects = [str(i) for i, length in enumerate(LENGTHS) for _ in range(length)]
    with open("rows", "w") as out, contextlib.redirect_stdout(out):
        stream = Stream("table", [column("subject", "text"), *columns])
        stream.block(*[[subject, *row] for subject, row in zip(subjects, rows)])
        stream.end()


def run(command):
    return subprocess.check_output(["bash", "-o", "pipefail", "-c", command], text=True)


def decode(options):
    return list(csv.reader(run(f"hmm model {options} <rows | csv-sink").splitlines()))[1:]


def compare(got, wanted, place):
    if isinstance(wanted, dict):
        for key in wanted:
            compare(got[key], wanted[key], f"{place} {key}")
    elif isinstance(wanted, list):
        for i, pair in enumerate(zip(got, wanted, strict=True)):
            compare(*pair, f"{place} {i}")
    else:
        assert abs(float(got) - wanted) <= 1e-6, (place, got, wanted)


references = json.load(open(sys.argv[1]))
for name in CASES:
    wanted, (model, rows) = references[name], make(name)
    with open("model", "w") as out:
        json.dump(model, out)
    write_stream(rows)
    path = bytes(model["states"].index(row[1]) for row in decode("--decode viterbi"))
    assert hashlib.sha256(path).hexdigest() == wanted["path"], name
    compare([row[2:] for row in decode("")[::EVERY]], wanted["posteriors"], name)
    if "trained" in wanted:
        options = f"--from model --smoothing 0 --tolerance 0 --iterations {ROUNDS}"
        compare(json.loads(run(f"hmm-sink {options} <rows")), wanted["trained"], name)
