"""Runs one page's examples; manual.bats gives the rules."""

import re
import subprocess
import sys

EXAMPLE = re.compile(r"^\$ (.*\n(?:>.*\n)*)((?:(?!\$ ).*\n)*)", re.M)

page = sys.argv[1]
for block in re.findall(r"^```.*?\n(.*?)^```", open(page).read(), re.M | re.S):
    for command, shown in EXAMPLE.findall(block):
        command = re.sub(r"^> ?", "", command, flags=re.M)
        result = subprocess.run(
            ["bash", "-c", command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
        )
        pattern = "".join(
            r"(?:.*\n)*" if line == "..." else re.escape(line) + r" *\n"
            for line in shown.splitlines()
        )
        if result.returncode or not re.fullmatch(pattern, result.stdout):
            sys.exit(
                f"{page}: $ {command}exit {result.returncode}, output:\n{result.stdout[:2000]}"
            )
