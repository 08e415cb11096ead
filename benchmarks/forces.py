#!/usr/bin/env python3
"""Plays novelty trials under forces that the agent was not told of, and counts the winnable tasks that it passes.

The forces are formulas drawn at random, on the templates in a folder's novelty_level_0. With --formulas 0 they are the folder's own
novelty_level_1, with the flags in its file `flags`. `skua birds trial --winnable` says which tasks count.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Callable
from pathlib import Path

# Each with about its middle and half of its range in a flight.
VARIABLES = {"x": (-5, 7), "y": (1, 4), "vx": (7, 3), "vy": (0, 7), "t": (1.2, 1.2)}


def draw_term(chance: random.Random) -> dict[str, str]:
    """Of about the size of 1. The learner has no short form for the soft step, the soft peak or the swirl."""

    def unit(names: str = "x y vx vy t") -> str:
        name = chance.choice(names.split())
        middle, half = VARIABLES[name]
        return f"(({name} - ({middle + chance.uniform(-0.4, 0.4) * half:.2f})) / {half})"

    def wave() -> str:
        return f"sin({chance.uniform(2, 5):.2f} * {unit('x y t')} + {chance.uniform(0, 6):.2f})"

    scalars: list[Callable[[], str]] = [
        unit,
        wave,
        lambda: f"{unit()} * {unit()}",
        lambda: f"({unit('x y t')} > 0)",
        lambda: f"2 * (abs({unit('x y t')}) < 0.3)",
        lambda: f"2 * exp(-4 * {unit('x')}^2 - {unit('y')}^2)",
        lambda: f"tanh(3 * {unit()})",
        lambda: f"2 / (1 + 9 * {unit('x y t')}^2)",
        lambda: f"2 * {wave()} * {wave()}",
    ]
    vectors = [
        {"ax": "-abs({0}) * vx / 20", "ay": "-abs({0}) * vy / 20"},
        {"ax": "-abs({0}) * vx * sqrt(vx^2 + vy^2) / 180", "ay": "-abs({0}) * vy * sqrt(vx^2 + vy^2) / 180"},
        {"ax": "-({0}) * vy / 10", "ay": "({0}) * vx / 10"},
        {"ax": "({0}) * 3 * (1 - y) / (4 + (x + 5)^2 + (y - 1)^2)", "ay": "({0}) * 3 * (x + 5) / (4 + (x + 5)^2 + (y - 1)^2)"},
    ]
    size = f"{chance.choice((-1, 1)) * chance.uniform(1, 2.5):.2f}"
    place = chance.randrange(len(scalars) + len(vectors))
    if place < len(scalars):
        return {chance.choice(("ax", "ay")): f"{size} * {scalars[place]()}"}
    return {part: formula.format(size) for part, formula in vectors[place - len(scalars)].items()}


def draw_force(chance: random.Random) -> dict[str, str]:
    terms = [draw_term(chance) for _ in range(chance.choice((1, 2)))]
    return {part: formula for part in ("ax", "ay") if (formula := " + ".join(term[part] for term in terms if part in term))}


def play_trial(skua: str, templates: list[Path], flags: list[str], seed: int) -> list[bool | None]:
    """For each novel task, whether it was passed, or None if it cannot be."""
    command = [skua, "birds", "trial", *map(str, templates), "--rules", "novphy", "--tasks", "12", "--rehearsals", "8", "--observe", "noisy", "--threads", "1",
               "--seed", str(seed), "--winnable", "--json", *flags]
    trial = json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
    passes = [task["won"] if task["winnable"] else None for task in trial["tasks"] if task["novel"]]
    alarm = "false alarm" if trial["false_alarm"] else "detected" if trial["detected"] else "not detected"
    print(f"  {templates[0].name}, seed {seed}: {''.join('.' if each is None else 'W' if each else 'l' for each in passes)} {alarm}", flush=True)
    return passes


def share(passes: list[bool | None]) -> str:
    won, winnable = passes.count(True), len(passes) - passes.count(None)
    return f"{won} of {winnable} ({100 * won / max(1, winnable):.0f}%)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--formulas", type=int, default=10)
    parser.add_argument("--trials", type=int, default=1, help="for each force and template")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skua", default=str(Path(__file__).parent.parent / "build" / "skua"))
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    trials = []
    for force in [draw_force(chance) for _ in range(arguments.formulas)] or [{}]:
        print("; ".join(f"{part} = {formula}" for part, formula in force.items()) or arguments.folder, flush=True)
        flags = [f"--force={part}={formula}" for part, formula in force.items()] or (arguments.folder / "flags").read_text().split()
        for normal in sorted((arguments.folder / "novelty_level_0").glob("*.xml")):
            templates = [normal] if force else [normal, arguments.folder / "novelty_level_1" / normal.name]
            trials += [play_trial(arguments.skua, templates, flags, chance.randrange(10**6)) for _ in range(arguments.trials)]
    print("Winnable novel tasks passed, in skua's simulator:", share([each for trial in trials for each in trial]))
    for first, last in ((1, 1), (2, 4), (5, 8), (9, 12)):
        print(f"  tasks {first} to {last}:", share([each for trial in trials for each in trial[first - 1:last]]))


if __name__ == "__main__":
    main()
