#!/usr/bin/env python3
"""Plans each task of a suite with --slack, and counts the trials of --jitter that the plan survives under another seed."""

import argparse
import json
import tempfile
from pathlib import Path

from attempts import read_suite
from common import SKUA, run, table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--slack", default="0.05")
    parser.add_argument("--timeout", default="60")
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    rows: list[list[object]] = [["Task", "Status", "Seconds", "Trials survived, of 200", "Metric", "Best known without slack"]]
    with tempfile.TemporaryDirectory() as folder:
        plan = Path(folder) / "plan"
        for task in read_suite(arguments.suite):
            files = [task.domain, task.problem]
            planned = run([arguments.skua, "plan", *files, "--slack", arguments.slack, "--timeout", arguments.timeout, "-o", plan, "--json"])
            result = json.loads(planned.output)
            row = [f"{task.problem.parent.name}/{task.problem.stem}", result["status"], f"{planned.seconds:.1f}", "", "", task.best_known]
            if planned.status == 0:
                tried = run([arguments.skua, "validate", *files, plan, "--jitter", arguments.slack, "--seed", 1, "--json"])
                row[3:5] = [round(200 * json.loads(tried.output)["survival"]), f"{result['metric'] or 0:.6g}"]
            rows.append(row)
    print(table(rows))
    print(f"{sum(row[3] == 200 for row in rows)} of {len(rows) - 1} tasks have a plan that survives every trial.")


if __name__ == "__main__":
    main()
