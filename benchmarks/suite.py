#!/usr/bin/env python3
"""Runs a suite.tsv with skua and any peers, task by task, and writes a table and a plot of tasks solved against time."""

import argparse
import json
import math
import re
import shlex
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path

from common import SKUA, fill, read_suite, run, table, write_atomically

STEP = re.compile(r"^\s*([\d.]+)\s*:\s*(\(.*\)|-+waiting-+)\s*(?:\[([\d.]+)\])?\s*$", re.MULTILINE)
FOUND = re.compile(r"Solution Found|Found Plan|Problem Solved", re.IGNORECASE)


def end_time(output):
    """When a printed plan ends. ENHSP's waiting lines give the time at which the wait is over."""
    if stated := re.search(r"; Plan end: ([\d.]+)", output):
        return float(stated[1])
    return max((float(bracket or 0) + (0 if step.startswith("-") else float(time)) for time, step, bracket in STEP.findall(output)), default=0)


def attempt(name, command, task, arguments):
    result = run(command, arguments.timeout)
    solved = (result.status == 0 and not result.timed_out and result.peak_mb <= arguments.memory
              and bool(FOUND.search(result.output) or STEP.search(result.output)))
    return {"planner": name, "problem": task.name, "family": task.family, "solved": solved, "exit": result.status,
            "seconds": result.seconds, "peak_mb": result.peak_mb, "end_time": end_time(result.output) if solved else None,
            "plan": result.output if solved and name == "skua" else None}


def run_task(task, peers, arguments):
    ours = [arguments.skua, "plan", task.domain, task.problem, *task.options, "--memory", arguments.memory, *shlex.split(arguments.flags)]
    commands = {"skua": ours} | {name: fill(template, domain=task.domain, problem=task.problem, delta=task.delta) for name, template in peers.items()}
    rows = [attempt(name, command, task, arguments) for name, command in commands.items()]
    print(task.name, *(f"{row['planner']} {row['seconds']:.3f} s" if row["solved"] else f"{row['planner']} -" for row in rows), sep="  ", file=sys.stderr)
    return rows


def summary(rows, planners):
    solved = {name: {row["problem"]: row for row in rows if row["planner"] == name and row["solved"]} for name in planners}
    tasks = {row["problem"]: row["family"] for row in rows}
    lines = [("Family", "Tasks", *planners)]
    for family in dict.fromkeys(tasks.values()):
        own = [problem for problem in tasks if tasks[problem] == family]
        lines.append((family, len(own), *(sum(problem in solved[name] for problem in own) for name in planners)))
    text = table(lines + [("All", len(tasks), *(len(solved[name]) for name in planners))])
    for peer in planners[1:]:
        both = [(ours, solved[peer][problem]) for problem, ours in solved["skua"].items() if problem in solved[peer]]
        if not both:
            continue
        speed = statistics.geometric_mean(theirs["seconds"] / ours["seconds"] for ours, theirs in both)
        text += f"\nOn the {len(both)} tasks that both solve, skua is {speed:.1f} times as fast as {peer} (whole process, geometric mean).\n"
        if lengths := [ours["end_time"] / theirs["end_time"] for ours, theirs in both if ours["end_time"] and theirs["end_time"]]:
            text += f"Its plans take {statistics.mean(lengths):.2f} times as long to execute (mean ratio over {len(lengths)}).\n"
    return text


def plot(rows, planners, timeout):
    left, right, top, bottom, fastest = 60, 690, 30, 380, 0.001
    total = len(rows) // len(planners)

    def x(seconds):
        return left + (right - left) * math.log(max(seconds, fastest) / fastest) / math.log(timeout / fastest)

    def y(count):
        return bottom - (bottom - top) * count / total

    parts = ["<svg xmlns='http://www.w3.org/2000/svg' width='820' height='430' font-family='sans-serif' font-size='13'>",
             "<rect width='100%' height='100%' fill='white'/>",
             f"<text x='{(left + right) / 2}' y='420' text-anchor='middle'>seconds, whole process</text>",
             f"<text x='{left}' y='18'>tasks solved, of {total}</text>"]
    for seconds in (10.0**power for power in range(-3, math.floor(math.log10(timeout)) + 1)):
        parts.append(f"<path stroke='#ddd' d='M{x(seconds):.1f} {top}V{bottom}'/><text x='{x(seconds):.1f}' y='398' text-anchor='middle'>{seconds:g}</text>")
    for count in sorted({round(total * quarter / 4) for quarter in range(5)}):
        parts.append(f"<path stroke='#ddd' d='M{left} {y(count):.1f}H{right}'/><text x='{left - 8}' y='{y(count) + 4:.1f}' text-anchor='end'>{count}</text>")
    colours = ["#1f6fb2", "#d9730d", "#1b7f5c", "#6b4fa0", "#c0182b", "#555"]
    for place, name in enumerate(planners):
        times = sorted(row["seconds"] for row in rows if row["planner"] == name and row["solved"])
        steps = "".join(f"H{x(seconds):.1f}V{y(count):.1f}" for count, seconds in enumerate(times, 1))
        colour = colours[place % len(colours)]
        parts.append(f"<path fill='none' stroke='{colour}' stroke-width='2' d='M{left} {bottom}{steps}H{right}'/>"
                     f"<text x='{right + 10}' y='{top + 4 + 18 * place}' fill='{colour}'>{escape(name)}: {len(times)}</text>")
    return "\n".join(parts) + "\n</svg>\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the folder for results.jsonl, table.md and solved.svg")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND",
                        help="a command that prints a plan, with {domain}, {problem} and {delta} in it")
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--memory", type=int, default=4096, help="in MB")
    parser.add_argument("--flags", default="", help="more flags for skua plan")
    parser.add_argument("--only", default="", help="a regular expression that the problem's path must match")
    parser.add_argument("--every", type=int, default=1, help="take every Nth task")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()
    if not all("=" in peer for peer in arguments.peer):
        parser.error("--peer takes NAME=COMMAND")
    peers = dict(peer.split("=", 1) for peer in arguments.peer)
    tasks = [task for task in read_suite(arguments.suite) if re.search(arguments.only, task.name)][arguments.every // 2::arguments.every]
    if not tasks:
        parser.error("no task is selected")

    arguments.output.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        rows = [row for each in pool.map(lambda task: run_task(task, peers, arguments), tasks) for row in each]
    planners = ["skua", *peers]
    write_atomically(arguments.output / "results.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    write_atomically(arguments.output / "table.md", summary(rows, planners))
    write_atomically(arguments.output / "solved.svg", plot(rows, planners, arguments.timeout))
    print(summary(rows, planners))


if __name__ == "__main__":
    main()
