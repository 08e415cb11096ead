#!/usr/bin/env python3
"""Solves a job shop of the optimisation suite with CP-SAT (pip install ortools), on the usual model of intervals that do not overlap.

It reports each better plan and bound as closing.py reads them. The model has no separation between two operations."""

import argparse
import re
import sys
from collections import defaultdict
from pathlib import Path

from ortools.sat.python import cp_model


def model_of(problem: str) -> cp_model.CpModel:
    work = {(job, step): int(amount) for job, step, amount in re.findall(r"\(= \(work (\S+) (\S+)\) (\d+)\)", problem)}
    if not work:
        sys.exit("this is no job shop: it has no (work JOB STEP)")
    following = dict(re.findall(r"\(next (\S+) ([^\s)]+)\)", problem))
    model, horizon = cp_model.CpModel(), sum(work.values())
    makespan = model.new_int_var(0, horizon, "makespan")
    starts = {operation: model.new_int_var(0, horizon, " ".join(operation)) for operation in work}
    machines = defaultdict(list)
    for job, step, machine in re.findall(r"\(needs (\S+) (\S+) ([^\s)]+)\)", problem):
        machines[machine].append(model.new_fixed_size_interval_var(starts[job, step], work[job, step], ""))
        model.add(starts[job, step] + work[job, step] <= starts.get((job, following[step]), makespan))
    for operations in machines.values():
        model.add_no_overlap(operations)
    model.minimize(makespan)
    return model


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", type=Path)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    say("Begin")
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = arguments.workers
    solver.best_bound_callback = lambda bound: say(f"bound {bound}")
    listener = cp_model.CpSolverSolutionCallback()
    listener.on_solution_callback = lambda: say(f"metric {listener.objective_value}")
    solver.solve(model_of(arguments.problem.read_text()), listener)
    say(f"metric {solver.objective_value}, bound {solver.best_objective_bound}")


if __name__ == "__main__":
    main()
