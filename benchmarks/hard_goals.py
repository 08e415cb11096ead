#!/usr/bin/env python3
"""A peer for peers.py: skua's first plan for the task without its metric, which therefore ignores every preference."""

import argparse
import re
import subprocess
from pathlib import Path

from common import SKUA


def without_metric(problem: str) -> str:
    text = re.sub(r";.*", "", problem)
    metric = re.search(r"\(\s*:metric", text, re.IGNORECASE)
    # The grammar puts the metric last.
    return text[: metric.start()] + ")" if metric else text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("domain", "problem", "plan"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    problem = arguments.plan.with_name("hard-goals.pddl")
    problem.write_text(without_metric(arguments.problem.read_text()))
    subprocess.run([arguments.skua, "plan", arguments.domain, problem, "--first", "--threads", "1", "-o", arguments.plan], check=False)


if __name__ == "__main__":
    main()
