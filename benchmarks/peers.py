#!/usr/bin/env python3
"""Runs skua and other planners on each task of a suite in turn, validates every plan, and compares them.

A line for each attempt gives the task, planner, verdict, seconds, cost, score, and seconds to the first plan.
"""

import argparse
import json
import os
from dataclasses import asdict
from pathlib import Path
from statistics import geometric_mean, mean, median

from attempts import Attempt, Task, attempt, own_command, read_suite
from common import SKUA, table

RESULTS = ("Planner", "Solved", "Invalid plans", "Mean score", "First plan: median s", "First plan: longest s")
COMPARISON = ("Both solve", "skua: times as fast", "skua's plan is better / worse", "skua's cost over theirs")
SAME_COST = 0.001  # As a share, so that a different epsilon decides nothing.


def score(task: Task, cost: float | None) -> float | None:
    """The IPC's score: the best known cost over the plan's, at most 1, and 0 with no plan. None if no cost is known."""
    if task.best_known is None:
        return None
    if cost is None:
        return 0
    low, high = (cost, task.best_known) if task.is_maximised else (task.best_known, cost)
    if low >= high:
        return 1
    # Of two negative metrics, the worse is the larger in size. Across zero there is no ratio.
    return min(low / high, high / low) if low * high > 0 else 0


def shown(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


def results(tasks: list[Task], attempts: list[Attempt]) -> tuple[object, ...]:
    counts = [sum(each.verdict == verdict for each in attempts) for verdict in ("solved", "invalid")]
    scores = [share for task, each in zip(tasks, attempts, strict=True) if (share := score(task, each.cost)) is not None]
    firsts = [each.first_seconds for each in attempts if each.first_seconds is not None]
    return (*counts, shown(mean(scores) if scores else None), shown(median(firsts) if firsts else None), shown(max(firsts, default=None)))


def comparison(tasks: list[Task], own: list[Attempt], theirs: list[Attempt]) -> tuple[object, ...]:
    both = [(task, a, b) for task, a, b in zip(tasks, own, theirs, strict=True) if a.verdict == b.verdict == "solved"]
    if own is theirs or not both:
        return ("",) * len(COMPARISON)
    # Where more is better, the two change places.
    costs = [(b.cost or 0, a.cost or 0) if task.is_maximised else (a.cost or 0, b.cost or 0) for task, a, b in both]
    better = sum(a < b - SAME_COST * (1 + abs(b)) for a, b in costs)
    worse = sum(b < a - SAME_COST * (1 + abs(a)) for a, b in costs)
    ratios = [a / b for a, b in costs if min(a, b) > 0]
    speed = geometric_mean(b.seconds / a.seconds for _, a, b in both)
    return (len(both), f"{speed:.2f}", f"{better} / {worse}", f"{geometric_mean(ratios):.2f}" if ratios else "")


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
                figures = (shown(result.seconds), result.cost, shown(score(task, result.cost)), shown(result.first_seconds))
                print(f"{task.problem.parent.name}/{task.problem.name}", name, result.verdict, *figures, sep="\t", flush=True)
    first = next(iter(attempts.values()))
    rows = [(name, *results(tasks, theirs), *comparison(tasks, first, theirs)) for name, theirs in attempts.items()]
    print(table([RESULTS + COMPARISON, *rows]))


if __name__ == "__main__":
    main()
