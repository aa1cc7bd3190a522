"""A pipeline file against the same pipeline typed into a shell."""

from measure import cost, side_by_side, table

# Bash waits for a process substitution, and so counts it, only if it made it itself.
SHELL = (
    "exec 3> >(report-sink -o pipeline.html); report=$!; acc-src {0} | window 2s | wvfeat"
    " | bagtree pipeline.model | hmm | bouts --out fd:3 --out - | csv-sink;"
    " exec 3>&-; wait $report"
)
FILE = "ethoduct run watch input={0} model=pipeline.model report=pipeline.html"

cost("sim-src watch --duration 1h | window 2s | wvfeat | train-sink -o pipeline.model 2>/dev/null")
rows = []
for duration, runs in ("1min", 60), ("1h", 30), ("1d", 7):
    name = f"pipeline-{duration}.csv"
    cost(f"sim-src watch --duration {duration} --seed 2 | csv-sink --columns t,x,y,z -o {name}")
    cost(f"({SHELL.format(name)}) >pipeline.out && {FILE.format(name)} | cmp - pipeline.out")
    shell, file = side_by_side([SHELL.format(name), FILE.format(name)], runs)
    rows.append([duration, shell.cpu, file.cpu, file.cpu / shell.cpu])
    rows[-1] += [shell.wall, file.wall, file.wall / shell.wall]
table(
    "The watch pipeline, in seconds; both are started from a shell",
    ["recording", "shell CPU", "file CPU", "ratio", "shell wall", "file wall", "ratio"],
    rows,
)
