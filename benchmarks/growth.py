#!/usr/bin/env python3
"""The CPU time and memory of each reader and command on a large input, and on one ten times as large."""

import argparse
import json
import tempfile
from pathlib import Path

from common import SKUA, run_weighed, succeed, table


def each(count, pattern):
    return " ".join(pattern.format(number, number + 1) for number in range(count))


def task(folder, domain, problem):
    (folder / "domain").write_text(f"(define (domain d) {domain})")
    (folder / "problem").write_text(f"(define (problem p) (:domain d) {problem})")
    return [folder / "domain", folder / "problem"]


def level(folder, blocks):
    """Towers of four, and a pig."""
    objects = "".join(f"<Block type='SquareSmall' material='wood' x='{number // 4 * 0.6}' y='{-3.27 + number % 4 * 0.445}'/>\n" for number in range(blocks))
    (folder / "level.xml").write_text("<Level width='200'><Birds><Bird type='BirdRed'/></Birds><Slingshot x='-8' y='-2.5'/><GameObjects>"
                                      f"<Pig type='BasicSmall' x='-2' y='-3.27'/>{objects}</GameObjects></Level>")
    return folder / "level.xml"


def facts(_skua, folder, count):
    return ["plan", *task(folder, "(:predicates (road ?a ?b) (seen ?a)) (:action look :parameters (?a ?b) :precondition (road ?a ?b) :effect (seen ?b))",
                          f"(:objects {each(count + 1, 'o{0}')}) (:init {each(count, '(road o{0} o{1})')}) (:goal (seen o1))")]


def operators(_skua, folder, count):
    return ["check", *task(folder, f"(:predicates {each(count + 1, '(p{0})')}) {each(count, '(:action a{0} :precondition (p{0}) :effect (p{1}))')}",
                           f"(:init (p0)) (:goal (p{count}))")]


def types(_skua, folder, count):
    return ["check", *task(folder, f"(:types {each(count, 't{1} - t{0}')}) (:predicates (p ?x - t0)) (:action a :parameters (?x - t0) :effect (p ?x))",
                           f"(:objects o - t{count}) (:goal (p o))")]


def conditions(_skua, folder, count):
    return ["plan", *task(folder, f"(:constants {each(count, 'o{0}')}) (:predicates (p ?x) (g)) (:action spoil :parameters (?x) :effect (not (p ?x)))"
                          f"(:action a :precondition (and {each(count, '(p o{0})')}) :effect (g))", f"(:init {each(count, '(p o{0})')}) (:goal (g))"), "--search", "dfs"]


def derived(_skua, folder, count):
    files = task(folder, "(:predicates (road ?a ?b) (at ?a) (reached ?a) (g)) (:derived (reached ?a) (at ?a))"
                 "(:derived (reached ?b) (exists (?a) (and (road ?a ?b) (reached ?a)))) (:action a :parameters (?a) :precondition (reached ?a) :effect (and (g) (at ?a)))",
                 f"(:objects {each(count + 1, 'o{0}')}) (:init (at o0) {each(count, '(road o{0} o{1})')}) (:goal (g))")
    (folder / "plan").write_text(f"(a o{count})")
    return ["validate", *files, folder / "plan"]


def steps(_skua, folder, count):
    (folder / "plan").write_text("".join(f"{number}: (a)\n" for number in range(count)))
    return ["validate", *task(folder, "(:functions (x) (y)) (:action a :effect (increase (x) 1)) (:process p :effect (increase (y) (* #t (x))))",
                              "(:init (= (x) 0) (= (y) 0)) (:goal (> (y) 1))"), folder / "plan", "--trace", folder / "trace.csv", "--plot", folder / "plot.svg"]


def tanks(_skua: object, folder: Path, count: int) -> list[object]:
    """All of them leak all the time, and each is filled in its turn."""
    (folder / "plan").write_text("".join(f"{11 * tank}: (fill t{tank}) [10]\n" for tank in range(count)))
    return ["validate", *task(
        folder, "(:functions (level ?t) (lost))"
        "(:durative-action fill :parameters (?t) :duration (= ?duration 10) :condition (over all (<= (level ?t) 100)) :effect (increase (level ?t) (* #t 5)))"
        "(:process leak :parameters (?t) :precondition (> (level ?t) 0) :effect (and (decrease (level ?t) (* #t 0.001)) (increase (lost) (* #t 0.001))))",
        f"(:objects {each(count, 't{0}')}) (:init (= (lost) 0) {each(count, '(= (level t{0}) 20)')}) (:goal (> (lost) 0))"), folder / "plan"]


def parcels(_skua: object, folder: Path, count: int) -> list[object]:
    """Eight carts on a grid of 36 places, each with room for one parcel."""
    places = range(36)
    roads = " ".join(f"(road o{a} o{b}) (= (length o{a} o{b}) {10 + (a + b) * 7 % 23})" for a in places for b in places
                     if abs(a // 6 - b // 6) + abs(a % 6 - b % 6) == 1)
    carts = " ".join(f"(cart-at c{cart} o{cart * 5}) (empty c{cart})" for cart in range(8))
    starts, goals = (" ".join(f"(lies x{parcel} o{(parcel * step + offset) % 36})" for parcel in range(count)) for step, offset in ((7, 0), (11, 13)))
    handling = ":parameters (?c - cart ?x - parcel ?p - place) :duration (= ?duration 5) :condition (and (over all (cart-at ?c ?p))"
    return ["plan", "--first", *task(
        folder, "(:types cart parcel place) (:functions (length ?a ?b - place))"
        "(:predicates (road ?a ?b - place) (cart-at ?c - cart ?p - place) (empty ?c - cart) (lies ?x - parcel ?p - place) (in ?x - parcel ?c - cart))"
        "(:durative-action roll :parameters (?c - cart ?a ?b - place) :duration (= ?duration (length ?a ?b))"
        " :condition (at start (and (road ?a ?b) (cart-at ?c ?a))) :effect (and (at start (not (cart-at ?c ?a))) (at end (cart-at ?c ?b))))"
        f"(:durative-action load {handling} (at start (and (empty ?c) (lies ?x ?p))))"
        " :effect (and (at start (and (not (empty ?c)) (not (lies ?x ?p)))) (at end (in ?x ?c))))"
        f"(:durative-action unload {handling} (at start (in ?x ?c))) :effect (and (at start (not (in ?x ?c))) (at end (and (empty ?c) (lies ?x ?p)))))",
        f"(:objects {each(8, 'c{0}')} - cart {each(count, 'x{0}')} - parcel {each(36, 'o{0}')} - place)"
        f"(:init {roads} {carts} {starts}) (:goal (and {goals})) (:metric minimize (total-time))"), "--threads", 1]


def machining(_skua: object, folder: Path, count: int) -> list[object]:
    """Each part is cut and then fitted, on machines of its own material."""
    def operation(name: str, before: str, after: str) -> str:
        return (f"(:durative-action {name} :parameters (?x - part ?m - {name}ter ?k - material) :duration (= ?duration 7)"
                f" :condition (at start (and ({before} ?x) (idle ?m) (made-of ?x ?k) (takes ?m ?k)))"
                f" :effect (and (at start (and (not ({before} ?x)) (not (idle ?m)))) (at end (and ({after} ?x) (idle ?m)))))")
    machines = " ".join(f"(idle {kind}{number}) (takes {kind}{number} k{number % 3})" for kind in "cf" for number in range(10))
    parts = " ".join(f"(raw x{part}) (made-of x{part} k{part % 3})" for part in range(count))
    return ["plan", "--first", *task(
        folder, "(:types part material machine - object cutter fitter - machine) (:predicates (raw ?x - part) (shaped ?x - part) (done ?x - part)"
        " (idle ?m - machine) (made-of ?x - part ?k - material) (takes ?m - machine ?k - material))"
        f"{operation('cut', 'raw', 'shaped')} {operation('fit', 'shaped', 'done')}",
        f"(:objects {each(count, 'x{0}')} - part {each(10, 'c{0}')} - cutter {each(10, 'f{0}')} - fitter k0 k1 k2 - material)"
        f"(:init {machines} {parts}) (:goal (forall (?x - part) (done ?x))) (:metric minimize (total-time))"), "--threads", 1]


def shooting(_skua, folder, count):
    return ["birds", "shoot", level(folder, count), "--shot", 20, "--replay", folder / "replay.html"]


def playing(_skua, folder, count):
    return ["birds", "play", level(folder, count), "--rehearsals", 8, "--threads", 1]


def scenes(skua, folder, count):
    succeed([skua, "birds", "scene", level(folder, count), "-o", folder / "scene.json"])
    return ["birds", "pddl", folder / "scene.json", "-o", folder]


def reports(skua, folder, count):
    succeed([skua, "batch", "iceblox", "--levels", 1, "--no-report", "-o", folder])
    row = json.loads((folder / "results.jsonl").read_text())
    (folder / "results.jsonl").write_text("".join(json.dumps(row | {"level": f"seed {number}"}) + "\n" for number in range(count)))
    return ["report", folder]


JOBS = [("plan: objects and facts", facts, 20_000), ("plan: parcels for eight carts, with durative actions", parcels, 300),
        ("plan: parts for twenty machines", machining, 1000),
        ("check: operators", operators, 5000), ("check: depth of types", types, 200),
        ("plan: parts of a precondition", conditions, 500), ("validate: a chain of derived facts", derived, 100), ("validate: steps, with a plot", steps, 10_000),
        ("validate: tanks that all leak", tanks, 600),
        ("birds shoot: blocks", shooting, 500), ("birds play: blocks", playing, 100), ("birds pddl: objects in a scene", scenes, 500), ("report: rows", reports, 2000)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skua", default=SKUA)
    skua = parser.parse_args().skua
    rows = [("Job", "Size", "CPU seconds", "At ten times", "MB", "At ten times")]
    for name, prepare, size in JOBS:
        runs = []
        for count in (size, 10 * size):
            with tempfile.TemporaryDirectory() as folder:
                runs.append(succeed([skua, *prepare(skua, Path(folder), count)], run_weighed))
        rows.append((name, f"{size:,}", *(f"{run.cpu_seconds:.2f}" for run in runs), *(f"{run.peak_mb:.0f}" for run in runs)))
    print(table(rows))


if __name__ == "__main__":
    main()
