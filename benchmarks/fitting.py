#!/usr/bin/env python3
"""Changes one or two constants of each task at random, logs its plan in that world, and counts how often `skua fit` names them.

The world is the validator's trace on a copy of the task without conditions, so the plan runs to its timetable whatever happens.
Every fluent that changes is read at even times, with Gaussian noise, empty cells and outliers. A constant is multiplied or divided
by 1.15 to 1.5. It is drawn again if the log would not show it, which the world decides and not the fit: on top of the other change,
it must move the readings by 10 deviations in all (the root of the sum of squares).
"""

import argparse
import bisect
import csv
import itertools
import json
import math
import random
import re
import resource
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import SKUA, run, succeed, table

DOMAINS = Path(__file__).resolve().parent.parent / "domains"
BUNDLED = [DOMAINS / name / "problem.pddl" for name in ("kettle", "lander", "lock", "water-tower")]
UPDATES = ("assign", "increase", "decrease", "scale-up", "scale-down")
VISIBLE = 10
Form = Any  # A word, or a list of forms.
Columns = dict[str, list[float]]


def parse(path: Path) -> Form:
    stack: list[Form] = [[]]
    for word in re.findall(r"[()]|[^\s()]+", re.sub(r";.*", "", path.read_text().lower())):
        if word == "(":
            stack.append([])
        else:
            item = stack.pop() if word == ")" else word
            stack[-1].append(item)
    return stack[0][0]


def text(form: Form) -> str:
    return form if isinstance(form, str) else f"({' '.join(map(text, form))})"


def lists_in(form: Form) -> Iterator[Form]:
    if isinstance(form, list) and form:
        yield form
        for item in form:
            yield from lists_in(item)


def without_conditions(definition: Form) -> Form:
    free = {":precondition": ["and"], ":condition": ["and"], ":duration": [">=", "?duration", "0"]}
    sections = []
    for section in definition:
        if section[0] in (":action", ":durative-action"):
            pairs: list[tuple[Form, Form]] = list(itertools.pairwise(section))
            sections.append([section[0], *(free.get(text(before), item) for before, item in pairs)])
        elif section[0] not in (":constraint", ":constraints", ":metric"):
            sections.append([":goal", ["and"]] if section[0] == ":goal" else section)
    return sections


class World:
    def __init__(self, problem: Path, folder: Path, arguments: argparse.Namespace) -> None:
        self.files = [problem.parent / "domain.pddl", problem]
        self.folder, self.arguments = folder, arguments
        self.plan = problem.parent / f"best-{problem.stem}.plan"
        if not self.plan.exists():
            self.plan = folder / "plan"
            succeed([arguments.skua, "plan", *self.files, "--first", "--threads", 1, "-o", self.plan])
        domain, self.problem = (without_conditions(parse(file)) for file in self.files)
        (folder / "domain.pddl").write_text(text(domain))
        self.values = {text(item[1]): item for part in self.problem if part[0] == ":init" for item in part[1:] if item[0] == "="}
        varying = {form[1][0] for form in lists_in(domain) if form[0] in UPDATES}
        varying |= {form[2][1][0] for form in lists_in(self.problem) if form[0] == "at" and form[2:] and form[2][0] == "="}
        self.given = {name: float(item[2]) for name, item in self.values.items() if item[1][0] not in varying and float(item[2])}
        self.times: list[float] = []
        self.unchanged = self.course({}) or {}
        self.noise = {name: arguments.noise * (max(values) - min(values)) for name, values in self.unchanged.items() if max(values) > min(values)}

    def course(self, changes: dict[str, float]) -> Columns | None:
        """None if the model has no meaning with these values."""
        for name, value in (self.given | changes).items():
            self.values[name][2] = f"{value:.12f}"
        world, trace = self.folder / "world.pddl", self.folder / "trace.csv"
        world.write_text(text(self.problem))
        if run([self.arguments.skua, "validate", self.folder / "domain.pddl", world, self.plan, "--trace", trace]).status != 0:
            return None
        with trace.open() as file:
            heading, *rows = csv.reader(file)
        times = [float(row[0]) for row in rows]
        self.times = self.times or [round(times[-1] * i / self.arguments.readings, 4) for i in range(self.arguments.readings)]
        columns: Columns = {name: [] for name in heading if name in self.values}
        for time in self.times:
            after = bisect.bisect_right(times, time)
            share = (time - times[after - 1]) / (times[after] - times[after - 1])
            for name, first, second in zip(heading, rows[after - 1], rows[after], strict=True):
                if name in columns:
                    columns[name].append(float(first) + share * (float(second) - float(first)))
        return columns

    def distance(self, first: Columns | None, second: Columns | None) -> float:
        if first is None or second is None:
            return 0
        return math.hypot(*(math.dist(first[name], second[name]) / noise for name, noise in self.noise.items()))

    def fit(self, course: Columns, chance: random.Random) -> Any:
        def cell(value: float, noise: float) -> str:
            luck = chance.random()
            return "" if luck < self.arguments.gaps else f"{value + chance.gauss(0, noise * (30 if 1 - luck < self.arguments.outliers else 1)):.7g}"

        rows = [["time", *self.noise]]
        rows += [[str(time), *(cell(course[name][i], noise) for name, noise in self.noise.items())] for i, time in enumerate(self.times)]
        log = self.folder / "log.csv"
        log.write_text("".join(",".join(row) + "\n" for row in rows))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        found = json.loads(succeed([self.arguments.skua, "fit", *self.files, self.plan, log, "--json"]).output)
        return found | {"seconds": sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before}


def draw_visible(world: World, chance: random.Random) -> list[tuple[str, float, Columns]]:
    """Four changes of each constant, less those that the log would not show."""
    changes = []
    for name, value in world.given.items():
        for way in (1, -1, 1, -1):
            changed = value * chance.uniform(1.15, 1.5) ** way
            course = world.course({name: changed})
            distance = world.distance(course, world.unchanged)
            if course and distance >= VISIBLE:
                changes.append((name, changed, course))
            if course and distance == 0 and way < 0:
                break
    return changes


def draw_trial(world: World, visible: list[tuple[str, float, Columns]], count: int, chance: random.Random) -> tuple[dict[str, float], Columns]:
    for _ in range(20 if count == 2 else 0):
        (first, value, alone), (second, other_value, other_alone) = chance.sample(visible, 2)
        both = {first: value, second: other_value}
        course = world.course(both) if first != second else None
        if course and min(world.distance(course, single) for single in (alone, other_alone, world.unchanged)) >= VISIBLE:
            return both, course
    name, value, course = chance.choice(visible)
    return {name: value}, course


def judge(truth: dict[str, float], found: Any) -> str:
    named = set(found["changed"])
    if not found["explained"]:
        return "wrong"
    if named == set(truth):
        return "exact"
    ties = [set(names) for names in found["unidentifiable"]]
    rivals = {name: {name}.union(*(tie for tie in ties if name in tie)) for name in named}
    is_covered = set(truth) <= set().union(*rivals.values()) and all(each & set(truth) for each in rivals.values())
    return "tied" if is_covered and len(named) <= len(truth) else "wrong"


def measure(world: World, arguments: argparse.Namespace, seconds: list[float]) -> Counter[str]:
    chance = random.Random(arguments.seed)
    visible = draw_visible(world, chance)
    tally = Counter({"constants": len(world.given), "visible": len({name for name, _, _ in visible})})
    for trial in range((arguments.trials if visible else 0) + arguments.unchanged):
        truth, course = draw_trial(world, visible, 1 + trial % 2, chance) if trial >= arguments.unchanged else ({}, world.unchanged)
        found = world.fit(course, chance)
        seconds.append(found["seconds"])
        verdict = judge(truth, found)
        tally[verdict if truth else "quiet" if verdict == "exact" else "alarm"] += 1
        if verdict == "exact":
            tally["values"] += len(truth)
            tally["within"] += sum(abs(each["value"] - truth[name]) <= 2 * each["error"] for name, each in found["changed"].items())
        if verdict == "wrong" and arguments.verbose:
            print(world.files[1], truth, found)
    return tally


def row_of(name: str, tally: Counter[str], seconds: list[float]) -> list[object]:
    return [name, f"{tally['visible']} of {tally['constants']}", tally["exact"], tally["tied"], tally["wrong"],
            f"{tally['alarm']} of {tally['alarm'] + tally['quiet']}", f"{tally['within']} of {tally['values']}",
            f"{statistics.median(seconds):.2f}, {max(seconds):.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("problems", nargs="*", type=Path, default=BUNDLED, help="each beside its domain.pddl, and perhaps a best-NAME.plan")
    parser.add_argument("--trials", type=int, default=40, help="half with one change, half with two")
    parser.add_argument("--unchanged", type=int, default=50)
    parser.add_argument("--readings", type=int, default=100)
    parser.add_argument("--noise", type=float, default=0.01, help="as a part of each fluent's range")
    parser.add_argument("--gaps", type=float, default=0.1)
    parser.add_argument("--outliers", type=float, default=0.02, help="these have 30 times the noise")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="show each wrong answer")
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    rows: list[list[object]] = [["Task", "Constants that show", "Named exactly", "Named as a tie", "Wrong", "False alarms", "Within 2 errors", "CPU seconds: median, most"]]
    total: Counter[str] = Counter()
    all_seconds: list[float] = []
    for problem in arguments.problems:
        seconds: list[float] = []
        with tempfile.TemporaryDirectory() as folder:
            tally = measure(World(problem, Path(folder), arguments), arguments, seconds)
        rows.append(row_of(problem.parent.name, tally, seconds))
        total += tally
        all_seconds += seconds
    print(table([*rows, row_of("All", total, all_seconds)]))


if __name__ == "__main__":
    main()
