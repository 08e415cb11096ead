#!/usr/bin/env python3
"""Measures how well the skua agent learns strength, friction, bounce and mass from a few hard levels.

For each draw, the four factors are from 0.5 to 2 and gravity's is from 0.8 to 1.25. The agent plays new levels with noisy outlines, and keeps its memory.
"""

import argparse
import json
import math
import random
import statistics
import subprocess
import tempfile
from pathlib import Path

LARGEST = {"gravity": 1.25, "strength": 2, "friction": 2, "bounce": 2, "mass": 2}


def listed(factors: dict[str, float]) -> str:
    return ",".join(f"{name}={factors[name]:.2f}" for name in LARGEST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=20)
    parser.add_argument("--levels", type=int, default=3, help="for each draw")
    parser.add_argument("--rehearsals", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skua", default=str(Path(__file__).parent.parent / "build" / "skua"))
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    errors: list[list[dict[str, float]]] = [[] for _ in range(arguments.levels)]
    for _ in range(arguments.draws):
        truth = {name: round(largest ** chance.uniform(-1, 1), 2) for name, largest in LARGEST.items()}
        with tempfile.TemporaryDirectory() as folder:
            generate = ["generate", "-n", str(arguments.levels), "--difficulty", "hard", "--seed", str(chance.randrange(10**6)), "-o", folder]
            subprocess.run([arguments.skua, "birds", *generate], check=True, capture_output=True)
            memory: list[str] = []
            for level, own in zip(sorted(Path(folder).glob("*.xml")), errors, strict=True):
                play = ["play", str(level), "--perturb", listed(truth), "--observe", "noisy", "--rehearsals", str(arguments.rehearsals), "--threads", "1", "--json"]
                game = json.loads(subprocess.run([arguments.skua, "birds", *play, *memory], check=True, capture_output=True, text=True).stdout)
                memory = ["--recall", game["memory"]]
                own.append({name: abs(math.log(game["beliefs"][name] / factor)) for name, factor in truth.items()})
        print(f"{listed(truth)} was taken as {listed(game['beliefs'])}", flush=True)
    print("The median of |log(belief / truth)|, in skua's simulator:")
    for count, own in enumerate(errors, 1):
        print(f"  after level {count}:", ", ".join(f"{name} {statistics.median(each[name] for each in own):.3f}" for name in LARGEST))


if __name__ == "__main__":
    main()
