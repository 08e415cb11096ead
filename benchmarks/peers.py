#!/usr/bin/env python3
"""Runs skua and other planners on each task of a suite in turn, validates every plan, and compares them."""

import argparse
import contextlib
import csv
import json
import os
import shlex
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from common import SKUA, table


@dataclass
class Attempt:
    seconds: float
    verdict: str  # "solved", "invalid" or "no plan"
    metric: float | None = None


def run_for(words: list[str], folder: Path, timeout_s: float) -> float:
    """Returns the seconds that the whole process took. At the limit it is killed with all its children."""
    with (folder / "stdout.txt").open("wb") as output:
        start = time.perf_counter()
        process = subprocess.Popen(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL, start_new_session=True)

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        timer = threading.Timer(timeout_s, kill)
        timer.start()
        process.wait()
        seconds = time.perf_counter() - start
        timer.cancel()
    return seconds


def attempt(command: str, domain: Path, problem: Path, skua: Path, timeout_s: float) -> Attempt:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        words = [word.format(domain=domain, problem=problem, plan=folder / "plan") for word in shlex.split(command)]
        seconds = run_for(words, folder, timeout_s)
        # Some planners add a number or a suffix to the name that they are given.
        plans = sorted(folder.glob("plan*" if "{plan}" in command else "stdout.txt"))
        if not plans or "(" not in plans[-1].read_text(errors="replace"):
            return Attempt(seconds, "no plan")
        # Peers round their times and separate their steps in their own ways, so any of these epsilons will do.
        for epsilon in ("0.001", "0.0001", "0.01", "0.00001"):
            check: list[str | Path] = [skua, "validate", domain, problem, plans[-1], "--epsilon", epsilon, "--json"]
            verdict = json.loads(subprocess.run(check, capture_output=True, text=True, check=False).stdout or "{}")
            if verdict.get("valid"):
                return Attempt(seconds, "solved", verdict["metric"])
        return Attempt(seconds, "invalid")


def summary(name: str, own: list[Attempt], theirs: list[Attempt]) -> tuple[object, ...]:
    counts = [sum(each.verdict == verdict for each in theirs) for verdict in ("solved", "invalid")]
    both = [(a, b) for a, b in zip(own, theirs, strict=True) if a.verdict == b.verdict == "solved"]
    ratios = [a.metric / b.metric for a, b in both if a.metric and b.metric and min(a.metric, b.metric) > 0]
    if own is theirs or not ratios:
        return (name, *counts, "", "", "")
    return (name, *counts, len(both), f"{geometric_mean(b.seconds / a.seconds for a, b in both):.2f}", f"{geometric_mean(ratios):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND", help="with {domain} and {problem}, and {plan} unless it prints its plan")
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    skua, folder = arguments.skua.resolve(), arguments.suite.resolve().parent
    # skua gets a limit of its own, so that it prints the plan that it has before it is killed.
    own = f"{shlex.quote(str(skua))} plan {{domain}} {{problem}} --threads 1 --timeout {0.95 * arguments.timeout}"
    commands: dict[str, str] = {"skua": own} | dict(peer.split("=", 1) for peer in arguments.peer)
    attempts: dict[str, list[Attempt]] = {name: [] for name in commands}
    with arguments.suite.open(newline="", encoding="utf-8-sig") as file:
        for task in csv.DictReader(file, delimiter="\t"):
            for name, command in commands.items():
                result = attempt(command, folder / task["domain"], folder / task["problem"], skua, arguments.timeout)
                attempts[name].append(result)
                print(task["problem"], name, result.verdict, f"{result.seconds:.3f}", result.metric, sep="\t", flush=True)
    header = ("Planner", "Solved", "Invalid plans", "Both solve", "skua: times as fast", "skua's metric over theirs")
    print(table([header, *(summary(name, attempts["skua"], theirs) for name, theirs in attempts.items())]))


if __name__ == "__main__":
    main()
