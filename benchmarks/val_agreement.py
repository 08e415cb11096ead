#!/usr/bin/env python3
"""Has VAL judge the continuous-time plans that `skua batch plan` recorded."""

import argparse
import csv
import re
import shlex
import tempfile
from collections import Counter
from pathlib import Path

from common import rows_of, run, table


def judge(domain, problem, row, val, folder):
    steps = "".join(f"{step['time']:.9f}: {step['action']}" + (f" [{step['duration']:.9f}]" if step["duration"] else "") + "\n" for step in row["plan"])
    # VAL stops at the last action, so a goal that is reached by waiting needs one more.
    if (row["end_time"] or 0) > max((step["time"] + step["duration"] for step in row["plan"]), default=0) + 1e-9:
        text = re.sub(r";.*", "", domain.read_text(errors="replace")).rstrip()
        domain = folder / "domain.pddl"
        domain.write_text(text[:-1] + "\n(:action skua-no-op :parameters () :precondition (and) :effect (and)))\n")
        steps += f"{row['end_time']:.9f}: (skua-no-op)\n"
    (folder / "plan.txt").write_text(steps)
    output = run(["timeout", "60", *shlex.split(val), "-v", "-t", "0.001", domain, problem, folder / "plan.txt"]).output
    if "Plan valid" in output:
        return "valid", ""
    rejects = re.search(r"Plan failed because.*|Goal not satisfied|Mutex violation.*|Invariant for .* unsatisfied.*", output)
    return ("rejected", rejects[0]) if rejects else ("cannot judge", "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("results", help="the batch's folder")
    parser.add_argument("--val", required=True, help="the command that starts VAL's Validate")
    arguments = parser.parse_args()
    with open(arguments.suite, newline="", encoding="utf-8-sig") as file:
        tasks = {task["problem"]: task for task in csv.DictReader(file, delimiter="\t")}
    counts = {}
    with tempfile.TemporaryDirectory() as folder:
        for row in rows_of(arguments.results):
            task = tasks[row["problem"]]
            if row["agent"] != "skua" or row["status"] != "solved" or "--discrete" in (task.get("options") or ""):
                continue
            verdict, reason = judge(arguments.suite.parent / task["domain"], arguments.suite.parent / task["problem"], row, arguments.val, Path(folder))
            counts.setdefault(Path(row["problem"]).parent.name, Counter())[verdict] += 1
            if verdict == "rejected":
                print(f"{row['problem']}: {reason}")
    counts["All"] = sum(counts.values(), Counter())
    verdicts = ("valid", "rejected", "cannot judge")
    print(table([("Family", *verdicts)] + [(family, *(each[verdict] for verdict in verdicts)) for family, each in counts.items()]))


if __name__ == "__main__":
    main()
