#!/usr/bin/env python3
"""How soon --anytime on two threads has the plan that one thread ends with. Both find the same plans in the same order."""

import argparse
import re
import subprocess
from pathlib import Path
from statistics import geometric_mean

from attempts import read_suite
from common import SKUA, table

# A plan that comes sooner says more about reading and grounding than about the threads.
SHORTEST_S = 0.3


def times_of_plans(command: list[str], threads: int, count: int | None = None) -> list[float]:
    """Stops the run once it has `count` plans."""
    times: list[float] = []
    with subprocess.Popen([*command, "--threads", str(threads)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        for line in process.stderr:
            if found := re.match(r"After ([\d.]+) s", line):
                times.append(float(found[1]))
            if len(times) == count:
                process.kill()
                break
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth task")
    parser.add_argument("--timeout", type=float, default=5)
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    rows: list[tuple[str, ...]] = [("Problem", "1 thread, s", "2 threads, s", "Ratio")]
    ratios = []
    for task in read_suite(arguments.suite, arguments.every):
        command = [str(word) for word in (arguments.skua, "plan", task.domain, task.problem, *task.options, "--anytime", "--timeout")]
        one = times_of_plans([*command, str(arguments.timeout)], 1)
        if not one or one[-1] < SHORTEST_S:
            continue
        two = times_of_plans([*command, str(3 * arguments.timeout)], 2, len(one))
        seconds = two[-1] if len(two) == len(one) else 3 * arguments.timeout
        ratios.append(seconds / one[-1])
        rows.append((f"{task.problem.parent.name}/{task.problem.name}", f"{one[-1]:.2f}", f"{seconds:.2f}", f"{ratios[-1]:.2f}"))
    print(table(rows))
    if ratios:
        print(f"Geometric mean over {len(ratios)} tasks: {geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
