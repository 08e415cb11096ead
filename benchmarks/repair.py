#!/usr/bin/env python3
"""Disturbs planned tasks, and compares --from with planning afresh and with LPG's -input_plan: in the steps changed, and in CPU time."""

import argparse
import random
import re
import resource
import statistics
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from attempts import Task, read_suite
from common import SKUA, table
from disturbances import KINDS, Disturber, parse, write


@dataclass
class Outcome:
    changes: int | None  # None without a valid plan.
    seconds: float


@dataclass
class Case:
    name: str
    domain: Path
    problem: Path
    old: Path
    afresh: Outcome


def timed(command: list[object], limit_s: int, folder: Path) -> tuple[bool, float]:
    """Whether it succeeds within so many seconds of CPU, and how many it takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(["prlimit", f"--cpu={limit_s}", "--core=0", *map(str, command)], cwd=folder, capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.returncode == 0, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def steps_in(plan: Path) -> list[list[str]]:
    """Without the values of control parameters."""
    calls = re.findall(r"^[^;(\n]*\(([^)]*)\)", plan.read_text().lower(), re.MULTILINE)
    return [[word for word in call.split() if word[0].isalpha()] for call in calls]


def distance(one: Path, other: Path) -> int:
    counts = Counter(map(tuple, steps_in(one)))
    counts.subtract(map(tuple, steps_in(other)))
    return sum(map(abs, counts.values()))


class Bench:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.arguments, self.folder = arguments, folder

    def is_valid(self, domain: Path, problem: Path, plan: Path, *flags: str) -> bool:
        return plan.exists() and timed([self.arguments.skua, "validate", domain, problem, plan, *flags], 10, self.folder)[0]

    def plan(self, domain: Path, problem: Path, output: Path, *flags: object) -> tuple[bool, float]:
        return timed([self.arguments.skua, "plan", domain, problem, "--threads", 1, "-o", output, *flags], self.arguments.limit, self.folder)

    def cases_of(self, task: Task) -> Iterator[Case]:
        """Those in which the old plan fails, and planning afresh succeeds."""
        name = f"{task.problem.parent.name}/{task.problem.stem}"
        chance = random.Random(f"{self.arguments.seed} {name}")
        whole = self.folder / "whole.plan"
        if not self.plan(task.domain, task.problem, whole, "--first")[0]:
            return
        domain, problem = (parse(path.read_text(errors="replace")) for path in (task.domain, task.problem))
        for kind in chance.sample(sorted(KINDS), len(KINDS)):
            disturber = Disturber(domain, problem, steps_in(whole), chance)
            try:
                KINDS[kind](disturber)
            except IndexError:
                continue
            stem = self.folder / re.sub(r"\W", "-", f"{name} {kind}")
            now, old, fresh = stem.with_suffix(".pddl"), stem.with_suffix(".old"), stem.with_suffix(".fresh")
            now.write_text(write(disturber.problem))
            old.write_text(whole.read_text())
            if kind == "new goal":
                self.plan(task.domain, now, old, "--first")
                now.write_text(write(problem))
            if self.is_valid(task.domain, now, old):
                continue
            is_solved, seconds = self.plan(task.domain, now, fresh, "--first")
            if is_solved:
                yield Case(f"{name}, {kind}", task.domain, now, old, Outcome(distance(old, fresh), seconds))

    def repair(self, case: Case) -> Outcome:
        new = case.old.with_suffix(".new")
        is_solved, seconds = self.plan(case.domain, case.problem, new, "--from", case.old)
        return Outcome(distance(case.old, new) if is_solved and self.is_valid(case.domain, case.problem, new) else None, seconds)

    def adapt(self, case: Case) -> Outcome:
        given, new = self.folder / "given", self.folder / "lpg_1.SOL"
        given.write_text(re.sub(r";.*\n", "", case.old.read_text()))
        new.unlink(missing_ok=True)
        command = [self.arguments.lpg, "-o", case.domain, "-f", case.problem, "-n", 1, "-seed", 1, "-input_plan", given.name, "-out", "lpg"]
        seconds = timed(command, self.arguments.limit, self.folder)[1]
        # LPG keeps its steps 0.00025 apart, and rounds durations to four places.
        is_valid = self.is_valid(case.domain, case.problem, new, "--epsilon", "0.00001")
        return Outcome(distance(case.old, new) if is_valid else None, seconds)


def comparison(name: str, pairs: list[tuple[Outcome, Outcome]]) -> list[object]:
    both = [(own.changes, other.changes, own.seconds, other.seconds) for own, other in pairs if own.changes is not None and other.changes is not None]
    if not both:
        return [name, 0, "", "", "", ""]
    own_changes, other_changes, own_seconds, other_seconds = map(sum, zip(*both, strict=True))
    fewer, more = sum(row[0] < row[1] for row in both), sum(row[0] > row[1] for row in both)
    ratio = statistics.geometric_mean(row[2] / row[3] for row in both)
    return [name, len(both), f"{own_changes} : {other_changes}", f"{fewer} / {len(both) - fewer - more} / {more}", f"{own_seconds:.1f} : {other_seconds:.1f}", f"{ratio:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", type=Path, nargs="*")
    parser.add_argument("--task", type=Path, nargs=2, action="append", default=[], metavar=("DOMAIN", "PROBLEM"), help="one more, with every kind of disturbance")
    parser.add_argument("--sizes", type=int, default=2, help="how many problems of each folder, from its first")
    parser.add_argument("--kinds", type=int, default=2, help="the most disturbances of one problem")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=int, default=3, help="seconds of CPU for each run")
    parser.add_argument("--lpg", type=Path, help="the program, as in the package up-lpg")
    parser.add_argument("--keep", type=Path, help="a folder for the problems and the plans")
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    arguments.skua, arguments.lpg = arguments.skua.resolve(), arguments.lpg and arguments.lpg.resolve()
    listed = [task for suite in arguments.suites for task in read_suite(suite)]
    tasks = [(task, arguments.kinds) for place, task in enumerate(listed) if sum(each.problem.parent == task.problem.parent for each in listed[:place]) < arguments.sizes]
    tasks += [(Task(domain.resolve(), problem.resolve(), (), None), len(KINDS)) for domain, problem in arguments.task]
    rows: list[list[object]] = [["Case", "Old steps", "Repair", "s", "Afresh", "s", "LPG", "s"]]
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        bench = Bench(arguments, folder)
        for task, most in tasks:
            for _, case in zip(range(most), bench.cases_of(task), strict=False):
                results.append((bench.repair(case), case.afresh, bench.adapt(case) if arguments.lpg else Outcome(None, 0)))
                cells = [cell for each in results[-1] for cell in ("-" if each.changes is None else each.changes, f"{each.seconds:.2f}")]
                rows.append([case.name, len(steps_in(case.old)), *cells])
    print(table(rows))
    print(f"Repair has a valid plan in {sum(each[0].changes is not None for each in results)} of {len(results)} cases.\n")
    heading: list[object] = ["Repair against", "Cases that both solve", "Steps changed", "Fewer / as many / more", "CPU seconds", "Geometric mean of the ratio of times"]
    print(table([heading, *(comparison(name, [(each[0], each[place]) for each in results]) for place, name in ((1, "Planning afresh"), (2, "LPG")))]))


if __name__ == "__main__":
    main()
