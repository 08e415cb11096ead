#!/usr/bin/env python3
"""Times `skua policy` on ever taller shafts for the bundled lift, with the writing of the JSON file."""

import argparse
import json
import tempfile
from pathlib import Path

from common import SKUA, run_weighed, succeed, table

DOMAIN = Path(__file__).resolve().parent.parent / "domains" / "lift" / "domain.pddl"
PROBLEM = """(define (problem tall) (:domain lift)
  (:init (= (height) 0) (= (speed) 0) (= (pull) 0) (= (top) {top}) (= (top-speed) 50.5) (= (floor-height) {floor}))
  (:goal (and (parked) (not (crashed)))) (:metric minimize (total-time)))"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    rows: list[list[object]] = [["States", "Covered", "Seconds", "Peak MB", "File MB"]]
    with tempfile.TemporaryDirectory() as folder:
        problem, policy = Path(folder) / "problem.pddl", Path(folder) / "policy.json"
        for top in (4000, 35000):
            problem.write_text(PROBLEM.format(top=top, floor=top // 2))
            result = succeed([arguments.skua, "policy", DOMAIN, problem, "-o", policy, "--json"], run_weighed)
            counts = json.loads(result.output)
            rows.append([f"{counts['states']:,}", f"{counts['covered']:,}", f"{result.seconds:.1f}", round(result.peak_mb), policy.stat().st_size >> 20])
    print(table(rows))


if __name__ == "__main__":
    main()
