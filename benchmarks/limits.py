#!/usr/bin/env python3
"""How closely --timeout and --memory hold, on tasks that are each made to spend everything in one phase."""

import argparse
import os
import tempfile
from pathlib import Path

from common import SKUA, run_weighed, table

COUNTERS = "(:functions (x) (y)) (:action a :effect (increase (x) 1)) (:action b :effect (increase (y) 1))"
NEVER = "(:init (= (x) 0) (= (y) 0)) (:goal (= (* (x) (y)) 2.5))"


def names(count, stem="o"):
    return " ".join(f"{stem}{number}" for number in range(count))


def phases():
    """Each is a name, the sections of a domain and of a problem, a plan or None, and flags."""
    facts = " ".join(f"(near o{number % 2000} o{number // 2000})" for number in range(4_000_000))
    yield "Reading 80 MB", "(:predicates (near ?a ?b) (g))", f"(:objects {names(2000)}) (:init {facts}) (:goal (g))", None, []
    yield "A pipe that stays silent", COUNTERS, None, None, []
    yield ("Grounding", "(:predicates (p ?a ?b ?c ?d)) (:functions (x) (y)) (:action a :parameters (?a ?b ?c ?d) :effect (and (p ?a ?b ?c ?d) (increase (x) 1) (increase (y) 1)))",
           f"(:objects {names(60)}) {NEVER}", None, [])
    yield ("Grounding a quantifier", "(:predicates (p ?a ?b ?c ?d)) (:action a :effect (forall (?a ?b ?c ?d) (p ?a ?b ?c ?d)))",
           f"(:objects {names(90)}) (:goal (p o1 o2 o3 o4))", None, [])
    yield ("Building heuristics", "(:functions (n ?a) (x)) (:action a :parameters (?a) :effect (and (increase (x) 1) (increase (n ?a) 2)))"
           "(:action b :parameters (?a) :precondition (> (n ?a) (+ (x) 1)) :effect (decrease (x) 1))", f"(:objects {names(20000)}) (:goal (< (x) 0))", None, ["--search", "gbfs"])
    wide = ("(:functions (n ?a) (x) (y)) (:action a :parameters (?a) :precondition (< (n ?a) 9) :effect (and (increase (n ?a) 1) (increase (x) 1) (increase (y) 1)))",
            f"(:objects {names(20000)}) {NEVER}")
    yield "Expanding states of 160 kB", *wide, None, ["--search", "bfs"]
    for search in ("auto", "bfs", "dfs", "gbfs", "astar"):
        yield f"Search: {search}", COUNTERS, NEVER, None, ["--search", search]
    swing = ("(:functions (x) (v) (n ?a)) (:process p :effect (and (increase (x) (* #t (v))) (decrease (v) (* #t (x))) (forall (?a) (increase (n ?a) (* #t (x))))))",
             f"(:objects {names(50)}) (:init (= (x) 1) (= (v) 0)) (:goal (> (x) 2))")
    yield "Validating, with a trace", *swing, "; Plan end: 100000000\n", ["--trace", os.devnull]
    yield "Validating 5 million steps", COUNTERS, NEVER, "(a)\n" * 5_000_000, []


def write_command(folder, domain, problem, plan):
    (folder / "domain").write_text(f"(define (domain d) {domain})")
    if problem is None:
        os.mkfifo(folder / "problem")
    else:
        (folder / "problem").write_text(f"(define (problem p) (:domain d) {problem})")
    if plan is None:
        return ["plan", folder / "domain", folder / "problem"]
    (folder / "plan").write_text(plan)
    return ["validate", folder / "domain", folder / "problem", folder / "plan"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=float, default=2)
    parser.add_argument("--memory", type=float, default=100)
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()
    rows = [("Phase", f"Seconds past --timeout {arguments.timeout:g}", f"Peak MB under --memory {arguments.memory:g}")]
    for name, domain, problem, plan, flags in phases():
        with tempfile.TemporaryDirectory() as folder:
            command = [arguments.skua, *write_command(Path(folder), domain, problem, plan), *flags]
            timed = run_weighed([*command, "--timeout", arguments.timeout], arguments.timeout + 8)
            capped = run_weighed([*command, "--memory", arguments.memory, "--timeout", 1 if problem is None else 10], 12)
        rows.append((name, f"{timed.seconds - arguments.timeout:.2f}" if timed.status == 4 else f"exit status {timed.status}",
                     f"{capped.peak_mb:.0f}" if capped.status == 5 else f"not reached ({capped.peak_mb:.0f}, exit status {capped.status})"))
    print(table(rows))


if __name__ == "__main__":
    main()
