#!/usr/bin/env python3
"""The default search on one thread and on two."""

import argparse
import json
import statistics
import sys

from common import SKUA, succeed, table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="+", metavar="DOMAIN,PROBLEM")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()
    rows = [("Problem", "1 thread, s", "2 threads, s", "Ratio")]
    for task in arguments.problems:
        runs = [[succeed([arguments.skua, "plan", *task.split(","), "--first", "--threads", threads, "--json"]) for threads in (1, 2)] for _ in range(arguments.repeats)]
        if len({json.dumps(json.loads(each.output)["plan"]) for pair in runs for each in pair}) > 1:
            sys.exit(f"the plans for {task} differ")
        one, two = (statistics.median(each.seconds for each in column) for column in zip(*runs))
        rows.append((task.split(",")[1], f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}"))
    print(table(rows))


if __name__ == "__main__":
    main()
