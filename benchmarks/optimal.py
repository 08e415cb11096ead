#!/usr/bin/env python3
"""Counts the tasks of a suite that `skua plan --optimal` and other optimal planners solve, and compares their costs.

The limit is on processor time, so a busy machine matters little. A line for each attempt gives the task, planner,
verdict, seconds and cost. The exit status is 1 if a plan is invalid, or two planners differ on a task's best cost.
"""

import argparse
import math
import resource
import shlex
import sys
from collections import Counter
from pathlib import Path

from attempts import Attempt, Task, judge, read_suite, run_planner
from common import SKUA, table

PATIENCE = 20  # In multiples of the limit, for a planner that waits rather than works.


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def attempt(command: str, task: Task, skua: Path, limit_s: int) -> Attempt:
    """The kernel limits each process alone, so the sum over a planner's processes is checked afterwards."""
    before = processor_seconds()
    _, plans = run_planner(f"prlimit --cpu={limit_s} --core=0 {command}", task, PATIENCE * limit_s)
    seconds = processor_seconds() - before
    if not plans or seconds > limit_s:
        return Attempt(seconds, "no plan")
    cost = judge(plans[-1][1], task, skua)
    return Attempt(seconds, "invalid" if cost is None else "solved", cost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND", help="with {domain}, {problem} and {plan}, which it must write only for a best plan")
    parser.add_argument("--limit", type=int, default=10, metavar="SECONDS")
    parser.add_argument("--misses", type=int, default=sys.maxsize, metavar="N", help="a planner skips the rest of a folder after failing N of its tasks in a row")
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    skua, tasks = arguments.skua.resolve(), read_suite(arguments.suite)
    commands = {"skua": f"{shlex.quote(str(skua))} plan {{domain}} {{problem}} {{options}} --optimal --threads 1 -o {{plan}}"}
    commands |= dict(peer.split("=", 1) for peer in arguments.peer)
    verdicts: Counter[tuple[str, str]] = Counter()
    misses: dict[tuple[str, Path], int] = {}
    disagreements = 0
    for task in tasks:
        costs: list[float] = []
        for name, command in commands.items():
            missed = misses.get((name, task.problem.parent), 0)
            if missed >= arguments.misses:
                continue
            result = attempt(command, task, skua, arguments.limit)
            verdicts[name, result.verdict] += 1
            misses[name, task.problem.parent] = missed + 1 if result.cost is None else 0
            costs += [] if result.cost is None else [result.cost]
            print(f"{task.problem.parent.name}/{task.problem.name}", name, result.verdict, f"{result.seconds:.2f}", result.cost, sep="\t", flush=True)
        disagreements += any(not math.isclose(cost, costs[0], rel_tol=1e-6, abs_tol=1e-6) for cost in costs)
    print(table([("Planner", f"Solved, of {len(tasks)}", "Invalid plans"), *((name, verdicts[name, "solved"], verdicts[name, "invalid"]) for name in commands)]))
    print(f"Tasks on which the costs differ: {disagreements}")
    sys.exit(1 if disagreements or any(verdicts[name, "invalid"] for name in commands) else 0)


if __name__ == "__main__":
    main()
