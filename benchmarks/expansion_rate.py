#!/usr/bin/env python3
"""Blind search on one thread: expansions per second beside a peer's, and bytes per stored state."""

import argparse
import json
import re
import shlex
import statistics
import sys

from common import SKUA, run, table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domain")
    parser.add_argument("problem")
    parser.add_argument("--enhsp", help="the command that starts ENHSP, without its arguments")
    parser.add_argument("--skua", default=SKUA)
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_args()

    ours, theirs = [], []
    for _ in range(arguments.repeats):  # In turns, so that a busy spell slows both.
        result = json.loads(run([arguments.skua, "plan", arguments.domain, arguments.problem, "--discrete", "--delta", "1",
                                 "--search", "bfs", "--threads", "1", "--json"]).output)
        ours.append((result["expanded"] / result["search_seconds"], result["expanded"]))
        if arguments.enhsp:
            output = run(shlex.split(arguments.enhsp) + ["-o", arguments.domain, "-f", arguments.problem, "-planner", "opt-blind"]).output
            figures = [re.findall(label + r":\s*(\d+)", output) for label in ("Expanded Nodes", r"Search Time \(msec\)")]
            if not all(figures):
                sys.exit("ENHSP printed no statistics:\n" + output)
            expanded, milliseconds = (int(figure[-1]) for figure in figures)  # Earlier ones are progress.
            theirs.append((1000 * expanded / milliseconds, expanded))

    runs = {"skua": ours, "ENHSP": theirs} if theirs else {"skua": ours}
    rates = {name: statistics.median(rate for rate, _ in each) for name, each in runs.items()}
    print(table([("Planner", "Expanded", "Expansions/s (median)")] +
                [(name, runs[name][0][1], f"{rate:,.0f}") for name, rate in rates.items()]))
    if theirs:
        print(f"Ratio: {rates['skua'] / rates['ENHSP']:.1f}")
    print(f"Bytes per stored state, at the peak: {result['peak_state_bytes'] / result['stored']:.1f}")


if __name__ == "__main__":
    main()
