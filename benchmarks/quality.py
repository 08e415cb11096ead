#!/usr/bin/env python3
"""Plots the mean quality score against time, on a suite with a best_known column. Every plan that counts is validated."""

import argparse
import math
from pathlib import Path
from statistics import mean
from xml.sax.saxutils import escape

from attempts import Task, judge, own_command, read_suite, run_planner
from common import SKUA, table

TIMES_S = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10]
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"]


def score(cost: float | None, task: Task) -> float:
    """As in `skua report`."""
    if cost is None or task.best_known is None:
        return 0
    shortfall = max(0, task.best_known - cost if task.is_maximised else cost - task.best_known)
    return (abs(task.best_known) + 1) / (abs(task.best_known) + 1 + shortfall)


def scores_over_time(command: str, task: Task, skua: Path) -> list[float]:
    _, plans = run_planner(command, task, TIMES_S[-1])
    latest = [next((text for seconds, text in reversed(plans) if seconds <= limit_s), None) for limit_s in TIMES_S]
    scores = {text: score(judge(text, task, skua), task) for text in set(latest) if text}
    return [scores[text] if text else 0 for text in latest]


def plot(curves: dict[str, list[float]]) -> str:
    left, right, top, bottom = 60, 500, 20, 280

    def x(seconds: float) -> float:
        return round(left + (right - left) * math.log(seconds / TIMES_S[0]) / math.log(TIMES_S[-1] / TIMES_S[0]), 1)

    def y(share: float) -> float:
        return round(bottom - (bottom - top) * share, 1)

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" width="620" height="330" font-family="sans-serif" font-size="13">', '<rect width="100%" height="100%" fill="white"/>']
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts += [f'<path d="M{left} {y(share)}H{right}" stroke="#ddd"/>', f'<text x="{left - 8}" y="{y(share) + 4}" text-anchor="end">{share:g}</text>']
    parts += [f'<text x="{x(seconds)}" y="{bottom + 18}" text-anchor="middle">{seconds:g}</text>' for seconds in TIMES_S[::3]]
    parts.append(f'<text x="{(left + right) / 2}" y="{bottom + 40}" text-anchor="middle">Seconds</text>')
    parts.append(f'<text transform="translate(16 {(top + bottom) / 2}) rotate(-90)" text-anchor="middle">Mean quality score</text>')
    label_y = 0.0
    for place, (name, curve) in enumerate(sorted(curves.items(), key=lambda entry: -entry[1][-1])):
        colour, label_y = COLOURS[place % len(COLOURS)], max(label_y + 15, y(curve[-1]) + 4)
        points = " ".join(f"{x(seconds)},{y(share)}" for seconds, share in zip(TIMES_S, curve, strict=True))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(f'<text x="{right + 8}" y="{label_y}" fill="{colour}">{escape(name)} {curve[-1]:.2f}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND", help="with {domain}, {problem}, {delta} and {plan}")
    parser.add_argument("--skua", type=Path, default=SKUA)
    parser.add_argument("-o", "--output", type=Path, required=True)
    arguments = parser.parse_args()
    skua = arguments.skua.resolve()
    commands: dict[str, str] = {"skua": own_command(skua, TIMES_S[-1], "--anytime")} | dict(peer.split("=", 1) for peer in arguments.peer)
    rows: dict[str, list[list[float]]] = {name: [] for name in commands}
    for task in read_suite(arguments.suite):
        for name, command in commands.items() if task.best_known is not None else ():
            rows[name].append(scores_over_time(command, task, skua))
            print(f"{task.problem.parent.name}/{task.problem.name}", name, f"{rows[name][-1][-1]:.3f}", sep="\t", flush=True)
    if not rows["skua"]:
        parser.error("no task of the suite has a best_known metric")
    curves = {name: [mean(column) for column in zip(*scores, strict=True)] for name, scores in rows.items()}
    print(table([("Seconds", *TIMES_S), *((name, *(f"{share:.3f}" for share in curve)) for name, curve in curves.items())]))
    arguments.output.write_text(plot(curves))


if __name__ == "__main__":
    main()
