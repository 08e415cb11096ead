#!/usr/bin/env python3
"""Carries out plans in a simulated world that differs from the model, and counts the runs in which no goal is missed.

Given a suite, it takes the first task of each family, whose steps are only slow.
Given the folder of the warehouse fleet, readings are noisy too and one robot drains faster; and then a corridor also closes,
or a rush order comes. It needs the Python package.
"""

import argparse
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path

import skua
from attempts import read_suite
from common import table


@dataclass
class Trial:
    model: skua.Task
    plan: skua.Plan
    world: skua.SimulatedWorld
    noise: float = 0
    news: list[skua.Report] = field(default_factory=list)
    slowest_s: float = 0


def dispatch_blindly(trial: Trial) -> None:
    """Each step starts at its time, or once those that were to end before it have ended."""
    world, pending = trial.world, list(trial.plan)
    running: list[tuple[skua.Step, float]] = []

    def end_of(step: skua.Step) -> float:
        return step.time + (step.duration or 0)

    for report in trial.news:
        world.change(report)
    while (pending or running or world.time < (trial.plan.end_time or 0)) and not world.failures:
        is_free = bool(pending) and all(end_of(step) > pending[0].time for step, _ in running)
        start = [pending.pop(0)] if is_free and pending[0].time <= world.time + 1e-9 else []
        ended = world.carry_out(skua.Due(start, [step for step, until in running if until <= world.time + 1e-9])).ended
        running += [(step, world.time + step.duration) for step in start if step.duration is not None]
        if not start and not ended:
            times = [until for _, until in running] + [pending[0].time if pending else trial.plan.end_time or 0]
            ended = world.wait(min((time for time in times if time > world.time + 1e-9), default=None)).ended
        for name in ended:
            running.remove(next(each for each in running if str(each[0]) == name))


def follow(trial: Trial, learns: bool = True, repairs: bool = True) -> None:
    executive = skua.Executive(trial.model, trial.plan, noise=trial.noise, learns=learns, repairs=repairs, threads=1)
    world, news = trial.world, list(trial.news)
    while not world.is_lost:
        if news and (news[0].time or 0) <= world.time:
            world.change(news[0])
            executive.tell(news.pop(0))
        due = executive.due()
        if executive.status != "running" and not news:
            break
        executive.tell(world.carry_out(due) if due.start or due.stop else world.wait(executive.next_time))
    trial.slowest_s = executive.max_response_seconds


METHODS: dict[str, Callable[[Trial], None]] = {
    "Blind dispatch": dispatch_blindly,
    "Replanning from scratch": partial(follow, learns=False, repairs=False),
    "Executive": follow,
}


def fleet_trial(folder: Path, size: str, trouble: str, plan: skua.Plan, seed: int) -> Trial:
    choose = random.Random(seed).choice
    domain, problem = (folder / "domain.pddl").read_text(), (folder / f"{size}.pddl").read_text()
    robot, drain = choose(re.findall(r"\(= \(drain (\w+)\) ([\d.]+)\)", problem))
    truth = problem.replace(f"(drain {robot}) {drain}", f"(drain {robot}) {1.25 * float(drain)}")
    news = []
    if trouble == "corridor":
        a, b = choose([step.arguments[1:] for step in plan if step.action == "move" and step.time > 30])
        truth = truth.replace("(:init", f"(:init (at 30 (not (clear {a} {b}))) (at 30 (not (clear {b} {a})))")
    if trouble == "rush order":
        facts = dict.fromkeys(["(stored rush p11)", "(bound-for rush p00)", "(in-time rush)"], True)
        news = [skua.Report(70, objects={"rush": "order"}, facts=facts, timed=[(400, "(not (in-time rush))")], goals=["(delivered rush)"])]
    world = skua.SimulatedWorld(skua.Task.from_text(domain, truth), overrun=0.3, noise=0.3, seed=seed)
    return Trial(skua.Task.from_text(domain, problem), plan, world, 0.3, news)


def row_of(name: str, make_trial: Callable[[int], Trial], seeds: range, methods: list[str]) -> list[object]:
    row: list[object] = [name]
    for method in methods:
        trials = [make_trial(seed) for seed in seeds]
        for trial in trials:
            METHODS[method](trial)
        reached = [trial for trial in trials if trial.world.goal_reached]
        row.append(f"{len(reached)} ({sum(not trial.world.failures for trial in reached)})")
    return [*row, f"{max(trial.slowest_s for trial in trials):.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, help="a suite.tsv, or the fleet's folder")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--sizes", nargs="+", default=["small", "medium"], help="of the fleet")
    parser.add_argument("--overrun", type=float, default=0.2, help="for a suite")
    parser.add_argument("--methods", nargs="+", choices=list(METHODS), default=list(METHODS))
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    print(f"Runs of {len(seeds)} that reach the goal, and in brackets those in which no step failed either.\n")
    print(table([["Task", *arguments.methods, "Slowest answer, s"]]), end="")

    def show(name: str, make_trial: Callable[[int], Trial]) -> None:
        print("|", " | ".join(map(str, row_of(name, make_trial, seeds, arguments.methods))), "|", flush=True)

    def show_fleet(size: str) -> None:
        plan = skua.solve(skua.Task.from_files(arguments.tasks / "domain.pddl", arguments.tasks / f"{size}.pddl"), threads=1).plan
        for trouble in ("", "corridor", "rush order"):
            show(f"{size}, {trouble}".strip(", "), partial(fleet_trial, arguments.tasks, size, trouble, plan))

    def slow_trial(task: skua.Task, plan: skua.Plan, seed: int) -> Trial:
        every = max(1, (plan.end_time or 0) / 200)
        return Trial(task, plan, skua.SimulatedWorld(task, overrun=arguments.overrun, observe_every=every, seed=seed))

    if arguments.tasks.is_dir():
        for size in arguments.sizes:
            show_fleet(size)
        return
    for _, family in groupby(read_suite(arguments.tasks), lambda entry: entry.problem.parent):
        entry = next(family)
        task = skua.Task.from_files(entry.domain, entry.problem)
        if result := skua.solve(task, first=True, threads=1, timeout=10):
            show(f"{entry.problem.parent.name}/{entry.problem.stem}", partial(slow_trial, task, result.plan))


if __name__ == "__main__":
    main()
