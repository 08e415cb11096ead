#!/usr/bin/env python3
"""Runs skua and other planners on each task of a suite in turn, validates every plan, and compares them."""

import argparse
import json
import os
from dataclasses import asdict
from pathlib import Path
from statistics import geometric_mean

from attempts import Attempt, Task, attempt, own_command, read_suite
from common import SKUA, table

HEADER = ("Planner", "Solved", "Invalid plans", "Both solve", "skua: times as fast", "skua's plan is better / worse", "skua's cost over theirs")
SAME_COST = 0.001  # As a share, so that a different epsilon decides nothing.


def summary(name: str, tasks: list[Task], own: list[Attempt], theirs: list[Attempt]) -> tuple[object, ...]:
    counts = [sum(each.verdict == verdict for each in theirs) for verdict in ("solved", "invalid")]
    both = [(task, a, b) for task, a, b in zip(tasks, own, theirs, strict=True) if a.verdict == b.verdict == "solved"]
    if own is theirs or not both:
        return (name, *counts, "", "", "", "")
    # Where more is better, the two change places.
    costs = [(b.cost or 0, a.cost or 0) if task.is_maximised else (a.cost or 0, b.cost or 0) for task, a, b in both]
    better = sum(a < b - SAME_COST * (1 + abs(b)) for a, b in costs)
    worse = sum(b < a - SAME_COST * (1 + abs(a)) for a, b in costs)
    ratios = [a / b for a, b in costs if min(a, b) > 0]
    speed = geometric_mean(b.seconds / a.seconds for _, a, b in both)
    return (name, *counts, len(both), f"{speed:.2f}", f"{better} / {worse}", f"{geometric_mean(ratios):.2f}" if ratios else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND", help="with {domain}, {problem}, {delta}, and {plan} unless it prints its plan")
    parser.add_argument("--aim", choices=["first", "default", "anytime"], default="first", help="which plan skua is asked for")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth task")
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--log", type=Path, default=Path(os.devnull), help="attempts are added to this file, and those in it are not made again")
    parser.add_argument("--only", metavar="NAME", help="run this planner alone, to fill the log")
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    skua, tasks = arguments.skua.resolve(), read_suite(arguments.suite, arguments.every)
    own = f"skua ({arguments.aim})"
    commands: dict[str, str] = {own: own_command(skua, arguments.timeout, "" if arguments.aim == "default" else f"--{arguments.aim}")}
    commands |= dict(peer.split("=", 1) for peer in arguments.peer)
    if arguments.only:
        commands = {arguments.only: commands[arguments.only]}
    attempts: dict[str, list[Attempt]] = {name: [] for name in commands}
    with arguments.log.open("a+") as log:
        log.seek(0)
        logged = {tuple(row[0]): Attempt(**row[1]) for row in map(json.loads, log)}
        for task in tasks:
            for name, command in commands.items():
                key = (name, str(task.domain), str(task.problem))
                result = logged.get(key) or attempt(command, task, skua, arguments.timeout)
                if key not in logged:
                    print(json.dumps([key, asdict(result)]), file=log, flush=True)
                attempts[name].append(result)
                print(f"{task.problem.parent.name}/{task.problem.name}", name, result.verdict, f"{result.seconds:.3f}", result.cost, sep="\t", flush=True)
    first = next(iter(attempts.values()))
    print(table([HEADER, *(summary(name, tasks, first, theirs) for name, theirs in attempts.items())]))


if __name__ == "__main__":
    main()
