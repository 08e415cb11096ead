#!/usr/bin/env python3
"""Time and memory as the objects and the horizon grow: tanks that are filled through one hose."""

import argparse
import json
import math
import statistics
import tempfile
from pathlib import Path

from common import SKUA, succeed, table

DOMAIN = """(define (domain tanks) (:requirements :typing :fluents :time :negative-preconditions) (:types tank)
  (:predicates (hose-free) (filling ?t - tank) (sealed ?t - tank)) (:functions (level ?t - tank) (wanted))
  (:action connect :parameters (?t - tank) :precondition (and (hose-free) (not (sealed ?t))) :effect (and (not (hose-free)) (filling ?t)))
  (:process fill :parameters (?t - tank) :precondition (filling ?t) :effect (increase (level ?t) (* #t 1)))
  (:action seal :parameters (?t - tank) :precondition (and (filling ?t) (>= (level ?t) (wanted)))
    :effect (and (hose-free) (not (filling ?t)) (sealed ?t))))"""


def measure(skua, tanks, wanted):
    names = [f"t{number}" for number in range(tanks)]
    with tempfile.TemporaryDirectory() as folder:
        domain, problem = Path(folder, "domain.pddl"), Path(folder, "problem.pddl")
        domain.write_text(DOMAIN)
        problem.write_text(f"(define (problem p) (:domain tanks) (:objects {' '.join(names)} - tank) (:init (hose-free) (= (wanted) {wanted}) "
                           f"{' '.join(f'(= (level {name}) 0)' for name in names)}) (:goal (and {' '.join(f'(sealed {name})' for name in names)})))")
        runs = [succeed([skua, "plan", domain, problem, "--first", "--threads", "1", "--timeout", "60", "--json"]) for _ in range(3)]
    return 1000 * statistics.median(each.seconds for each in runs), json.loads(runs[0].output)["peak_state_bytes"] / 1024


def panel(left, title, points):
    def x(size):
        return left + 300 * math.log(size / points[0][0]) / math.log(points[-1][0] / points[0][0])

    def y(value):
        return 250 - 44 * math.log10(max(value, 1))

    svg = f"<text x='{left + 150}' y='290'>{title}</text>"
    svg += "".join(f"<path stroke='#ddd' d='M{left} {y(10**power)}h300'/><text x='{left - 30}' y='{y(10**power) + 4}'>{10**power:,}</text>" for power in range(6))
    svg += "".join(f"<text x='{x(point[0]):.0f}' y='268'>{point[0]:,}</text>" for point in points)
    for column, colour, label in ((1, "#1f6fb2", "milliseconds"), (2, "#d9730d", "kB of states")):
        svg += f"<polyline fill='none' stroke='{colour}' stroke-width='2' points='{' '.join(f'{x(point[0]):.0f},{y(point[column]):.0f}' for point in points)}'/>"
        svg += f"<text x='{left + 100 * column}' y='18' fill='{colour}'>{label}</text>"
    return svg


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, help="an SVG file for the curves")
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()
    curves = {"tanks, 10 steps each": [(tanks, *measure(arguments.skua, tanks, 10)) for tanks in (2, 6, 20, 60, 200)],
              "steps of horizon, 5 tanks": [(5 * wanted, *measure(arguments.skua, 5, wanted)) for wanted in (2, 20, 200, 2000, 20000)]}
    for title, points in curves.items():
        print(table([(title, "ms", "kB of states")] + [(size, f"{ms:.1f}", f"{kb:.0f}") for size, ms, kb in points]))
    if arguments.output:
        arguments.output.write_text("<svg xmlns='http://www.w3.org/2000/svg' width='820' height='300' font-family='sans-serif' font-size='12' text-anchor='middle'>"
                                    "<rect width='100%' height='100%' fill='white'/>"
                                    + "".join(panel(70 + 400 * place, *curve) for place, curve in enumerate(curves.items())) + "</svg>\n")


if __name__ == "__main__":
    main()
