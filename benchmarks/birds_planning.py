#!/usr/bin/env python3
"""Wall time of skua and of ENHSP on hydra's single-shot problem, for each level with 50 blocks or more."""

import argparse
import shlex
import statistics
import tempfile
from pathlib import Path

from common import SKUA, run, succeed, table

LEAST_BLOCKS = 50
PEER_TIMEOUT_S = 30


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--enhsp", required=True, help="the command that starts ENHSP, without its arguments")
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()
    rows, ratios = [("Level", "Blocks", "skua s", "ENHSP s", "Ratio")], []
    with tempfile.TemporaryDirectory() as folder:
        domain, problem = Path(folder, "domain.pddl"), Path(folder, "problem.pddl")
        for level in sorted(arguments.folder.glob("*.xml")):
            if (blocks := level.read_bytes().count(b"<Block")) < LEAST_BLOCKS:
                continue
            succeed([arguments.skua, "birds", "pddl", level, "--agent", "hydra", "-o", folder])
            ours = statistics.median(succeed([arguments.skua, "plan", domain, problem, "--first"]).seconds for _ in range(5))
            # The same decisions, half a degree apart, with the flight at the game's step.
            theirs = run(["timeout", PEER_TIMEOUT_S, *shlex.split(arguments.enhsp), "-o", domain, "-f", problem, "-dp", "1", "-de", "0.02", "-gro", "naive"])
            ratios.append(theirs.seconds / ours)
            rows.append((level.stem, blocks, f"{ours:.3f}", f"{theirs.seconds:.2f}" + ("" if "Problem Solved" in theirs.output else " (no plan)"), f"{ratios[-1]:.0f}"))
    print(table(rows))
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.0f}")


if __name__ == "__main__":
    main()
