#!/usr/bin/env python3
"""Gives every example problem of unified-planning to each engine, and has that library's own validator judge the plans."""

import argparse
import importlib
import multiprocessing
import os
import signal
import warnings
from collections import Counter
from multiprocessing.connection import Connection
from typing import Any

from common import table
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines import SequentialPlanValidator, TimeTriggeredPlanValidator
from unified_planning.shortcuts import OneshotPlanner, get_environment
from unified_planning.test.examples import get_example_problems

import skua.up  # noqa: F401  # Registers the engine.

OUTCOMES = ["accepted", "not judged", "right no", "rejected", "wrong no", "no answer", "unsupported"]
GRACE_S = 5


def outcome_of(engine: str, example: Any, timeout_s: float) -> str:
    problem = example.problem
    with OneshotPlanner(name=engine) as planner:
        if not planner.supports(problem.kind):
            return "unsupported"
        result = planner.solve(problem, timeout=timeout_s)
    if result.plan is None:
        if not example.solvable and result.status in (Status.UNSOLVABLE_PROVEN, Status.UNSOLVABLE_INCOMPLETELY):
            return "right no"
        return "wrong no" if result.status == Status.UNSOLVABLE_PROVEN else "no answer"
    for validator in (SequentialPlanValidator(), TimeTriggeredPlanValidator()):
        if validator.supports(problem.kind) and validator.supports_plan(result.plan.kind):
            return "accepted" if validator.validate(problem, result.plan) else "rejected"
    return "not judged"


def guarded_outcome(engine: str, example: Any, timeout_s: float) -> str:
    """In a process of its own, since an engine may crash or overrun."""

    def work(sender: Connection) -> None:
        os.setsid()
        sender.send(outcome_of(engine, example, timeout_s))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=work, args=(sender,))
    child.start()
    sender.close()
    try:
        return str(receiver.recv()) if receiver.poll(timeout_s + GRACE_S) else "no answer"
    except EOFError:
        return "no answer"
    finally:
        os.killpg(child.pid or 0, signal.SIGKILL)
        child.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="*", default=["skua"])
    parser.add_argument("--register", action="append", default=[], metavar="MODULE", help="a module whose register() adds an engine")
    parser.add_argument("--timeout", type=float, default=10)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    get_environment().credits_stream = None
    for module in arguments.register:
        importlib.import_module(module).register()
    examples = get_example_problems()
    rows: list[list[object]] = [[f"Of {len(examples)}", *OUTCOMES]]
    for engine in arguments.engines:
        outcomes = {name: guarded_outcome(engine, example, arguments.timeout) for name, example in examples.items()}
        print(engine, {name: outcome for name, outcome in outcomes.items() if outcome not in ("accepted", "unsupported")})
        counts = Counter(outcomes.values())
        rows.append([engine, *(counts[outcome] for outcome in OUTCOMES)])
    print(table(rows))


if __name__ == "__main__":
    main()
