#!/usr/bin/env python3
"""Has VAL judge the continuous-time plans that suite.py recorded."""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

from common import fill, read_suite, run, table
from suite import STEP, end_time


def judge(task, plan, val, folder):
    domain, plan_file = task.domain, folder / "plan.txt"
    steps = "".join(line + "\n" for line in plan.splitlines() if not line.startswith(";"))
    # VAL stops at the last action, so a goal that is reached by waiting needs one more.
    if end_time(plan) > end_time(steps) + 1e-9 or not STEP.search(steps) and "Plan end" in plan:
        text = re.sub(r";.*", "", domain.read_text(errors="replace")).rstrip()
        domain = folder / "domain.pddl"
        domain.write_text(text[:-1] + "\n(:action skua-no-op :parameters () :precondition (and) :effect (and)))\n")
        steps += f"{end_time(plan):.9f}: (skua-no-op)\n"
    plan_file.write_text(steps)
    result = run(fill(val) + ["-v", "-t", "0.001", domain, task.problem, plan_file], 60)
    if "Plan valid" in result.output:
        return "valid", ""
    rejects = re.search(r"Plan failed because.*|Goal not satisfied|Mutex violation.*|Invariant for .* unsatisfied.*", result.output)
    return ("rejected", rejects[0]) if rejects else ("cannot judge", (result.output.strip().splitlines() or ["crashed"])[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("results", type=Path, help="the results.jsonl of suite.py")
    parser.add_argument("--val", required=True, help="the command that starts VAL's Validate")
    arguments = parser.parse_args()
    tasks = {task.name: task for task in read_suite(arguments.suite)}
    counts = {}
    with tempfile.TemporaryDirectory() as folder:
        for row in map(json.loads, arguments.results.read_text().splitlines()):
            task = tasks[row["problem"]]
            if not row["plan"] or "--discrete" in task.options:
                continue
            verdict, reason = judge(task, row["plan"], arguments.val, Path(folder))
            counts.setdefault(task.family, Counter())[verdict] += 1
            if verdict == "rejected":
                print(f"{task.name}: {reason}")
    counts["All"] = sum(counts.values(), Counter())
    verdicts = ("valid", "rejected", "cannot judge")
    print(table([("Family", *verdicts)] + [(family, *(each[verdict] for verdict in verdicts)) for family, each in counts.items()]))


if __name__ == "__main__":
    main()
