#!/usr/bin/env python3
"""What Python costs: `solve` on a small task, and the birds environment, each beside the same work in C++. The two take turns."""

import argparse
import random
import statistics
import time
from pathlib import Path

import gymnasium
from common import SKUA, succeed, table

import skua
import skua.gym

ROUNDS = 10
CALLS = 50
SHOTS = 8


def native_seconds(program: Path, *words: object) -> list[float]:
    return [float(line) for line in succeed([program, *words]).output.split()]


def time_solving(program: Path) -> list[object]:
    files = skua.DOMAINS / "kettle/domain.pddl", skua.DOMAINS / "kettle/problem.pddl"
    task = skua.Task.from_files(*files)
    native: list[float] = []
    python: list[float] = []
    for _ in range(ROUNDS):
        native += native_seconds(program, "solve", *files, CALLS)
        for _ in range(CALLS):
            start = time.perf_counter()
            skua.solve(task, first=True, threads=1)
            python.append(time.perf_counter() - start)
    native_ms, python_ms = 1000 * statistics.median(native), 1000 * statistics.median(python)
    return ["`solve` on the kettle, median ms", f"{native_ms:.3f}", f"{python_ms:.3f}", f"{python_ms - native_ms:+.3f} ms"]


def time_shots(program: Path, levels: list[Path], observation: str) -> list[object]:
    angles = random.Random(0)
    native = python = 0.0
    for level in levels:
        degrees = [angles.randrange(-10, 80) for _ in range(SHOTS)]
        native += sum(native_seconds(program, "shoot", level, *degrees))
        env = gymnasium.make("skua/AngryBirds-v0", levels=level, observation=observation, disable_env_checker=True)
        env.reset(seed=0)
        start = time.perf_counter()
        for angle in degrees:
            if env.step(angle + 90)[2]:
                env.reset()
        python += time.perf_counter() - start
    shots = len(levels) * SHOTS
    return [f"Shots a second, observing {observation}", f"{shots / native:.1f}", f"{shots / python:.1f}", f"{native / python:.0%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of levels")
    parser.add_argument("--every", type=int, default=1, help="take one level in so many")
    parser.add_argument("--native", type=Path, default=SKUA.parent / "benchmarks" / "native_speed")
    arguments = parser.parse_args()
    levels = skua.birds.find_levels(arguments.folder)[:: arguments.every]
    shots = [time_shots(arguments.native, levels, observation) for observation in ("objects", "channels", "pixels")]
    print(table([["", "C++", "Python", "Python beside C++"], time_solving(arguments.native), *shots]))


if __name__ == "__main__":
    main()
