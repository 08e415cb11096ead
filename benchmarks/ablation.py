#!/usr/bin/env python3
"""Finds first plans with several settings of the parameters, to show what each method earns.

A line for each attempt gives the task, setting, CPU seconds and steps. The table compares each setting with the first,
by geometric means over the tasks that both solve.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from attempts import Task, read_suite
from common import SKUA, table

HEADINGS = ("Suite", "Setting", "Solved", "Gained / lost", "Time", "Steps")
BAD_INPUT = 2


@dataclass(frozen=True)
class Outcome:
    seconds: float
    steps: int | None  # None if there is no plan.


def attempt(skua: Path, task: Task, setting: str, limit_s: int) -> Outcome:
    """The limit is on CPU time, so other work on the machine changes little."""
    flags = [word for each in setting.split(",") if each != "default" for word in ("--set", each)]
    words: list[str | Path] = [skua, "plan", task.domain, task.problem, *task.options, "--first", "--threads", "1", "--json", *flags]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL)
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit_s, limit_s))
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        if process.returncode == BAD_INPUT:
            sys.exit(f"skua refuses {task.problem} with the setting {setting}: {output.read().decode(errors='replace')}")
        return Outcome(usage.ru_utime + usage.ru_stime, len(json.load(output)["plan"]) if process.returncode == 0 else None)


def compare(outcomes: list[Outcome], first: list[Outcome]) -> tuple[str, ...]:
    pairs = list(zip(outcomes, first, strict=True))
    gained = sum(own.steps is not None and other.steps is None for own, other in pairs)
    lost = sum(own.steps is None and other.steps is not None for own, other in pairs)
    ratios = [(own.seconds / other.seconds, own.steps / other.steps) for own, other in pairs if own.steps and other.steps]
    means = [f"{geometric_mean(column):.2f}" for column in zip(*ratios, strict=True)] or ["", ""]
    return (f"{sum(each.steps is not None for each in outcomes)} of {len(outcomes)}", f"{gained} / {lost}", *means)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="+", type=Path)
    parser.add_argument("--setting", action="append", required=True, metavar="NAME=VALUE,...", help="parameters, as `skua parameters` lists them, or `default`")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth task")
    parser.add_argument("--only", default="", metavar="REGEX", help="of those, take the problems whose paths match")
    parser.add_argument("--limit", type=int, default=10, metavar="SECONDS", help="of CPU time for each attempt")
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    rows: list[tuple[str, ...]] = [HEADINGS]
    for suite in arguments.suites:
        outcomes: dict[str, list[Outcome]] = {setting: [] for setting in arguments.setting}
        for task in read_suite(suite, arguments.every):
            if not re.search(arguments.only, str(task.problem)):
                continue
            for setting, own in outcomes.items():
                own.append(attempt(arguments.skua.resolve(), task, setting, arguments.limit))
                print(f"{task.problem.parent.name}/{task.problem.name}", setting, f"{own[-1].seconds:.3f}", own[-1].steps, sep="\t", flush=True)
        rows += [(suite.resolve().parent.name, setting, *compare(own, outcomes[arguments.setting[0]])) for setting, own in outcomes.items()]
    print(table(rows))


if __name__ == "__main__":
    main()
