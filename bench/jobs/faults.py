"""The seeded fault test at length. It needs the privilege to make namespaces."""

import subprocess
import sys

from measure import ROOT, table

RUNS = 36
FAULTS = {
    "kill": "a stage is killed",
    "restart": "a stage is killed and started again",
    "stall": "a stage is suspended",
    "reset": "a TCP connection is broken four times",
    "fill": "the disk fills",
    "cut": "the cable between two network namespaces is unplugged",
}

if subprocess.run(["unshare", "--net", "--mount", "true"]).returncode:
    print("faults: skipping the full disk and the cable, which need namespaces", file=sys.stderr)
    del FAULTS["fill"], FAULTS["cut"]

driver = [sys.executable, "-B", str(ROOT / "tests" / "e2e" / "faults.py"), str(RUNS), *FAULTS]
lines = [line.split() for line in subprocess.check_output(driver, text=True).splitlines()]
table(
    "Faults: a silent loss, a doubled row or a hang stops the job",
    ["fault", "runs", "every row arrived once", "failed and said so"],
    [[FAULTS[fault], *counts] for fault, *counts in lines],
)
