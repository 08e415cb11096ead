#!/usr/bin/env python3
"""Sets the times of a `skua batch plan` beside the best of those that a peers.tsv records for each task."""

import argparse
import csv
import statistics

from common import rows_of


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", help="with the columns problem, planner, outcome and wall_s")
    parser.add_argument("results", help="the batch's folder")
    arguments = parser.parse_args()
    best = {}
    with open(arguments.peers, newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["outcome"] == "solved":
                best[row["problem"]] = min(best.get(row["problem"], (1e9, "")), (float(row["wall_s"]), row["planner"]))
    ours = {row["problem"]: row["seconds"] for row in rows_of(arguments.results) if row["agent"] == "skua" and row["status"] == "solved"}
    behind = [problem for problem in best if ours.get(problem, 1e9) >= best[problem][0]]
    for problem in behind:
        print(f"{problem}: {best[problem][1]} took {best[problem][0]} s, skua {ours.get(problem, 'found no plan')}")
    ratio = statistics.geometric_mean(max(best[problem][0], 1e-3) / ours[problem] for problem in best if problem in ours)
    print(f"Faster than the best peer on {len(best) - len(behind)} of the {len(best)} tasks that any solves; {ratio:.1f} times as fast (geometric mean).")


if __name__ == "__main__":
    main()
