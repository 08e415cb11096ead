#!/usr/bin/env python3
"""Whether the naive agent wins the Phy-Q templates in our simulator that it wins in the real game."""

import argparse
import statistics
from pathlib import Path

from common import rows_of

# From Phy-Q's published play data. The naive agent passes under 10% of the tasks of every other template.
OVER_70_PERCENT = {"1_1_1_1", "1_1_2_1", "1_1_4_1", "1_1_5_1", "1_2_1_1", "1_2_2_1", "1_2_4_1", "1_2_5_1"}
IN_BETWEEN = {"2_2_8_1", "3_6_6_1", "3_6_7_1", "3_9_6_1", "3_9_8_1"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", help="the folder of `skua batch birds TEMPLATES --agent naive --seeds 10`")
    wins = {}
    for row in rows_of(parser.parse_args().results):
        if row["agent"] == "naive" and Path(row["level"]).stem not in IN_BETWEEN:
            wins.setdefault(Path(row["level"]).stem, []).append(row["won"])
    others = sorted(name for name, games in wins.items() if (statistics.mean(games) > 0.5) != (name in OVER_70_PERCENT))
    print(f"By the majority of its seeds it agrees on {len(wins) - len(others)} of {len(wins)} templates. The others: {' '.join(others)}")


if __name__ == "__main__":
    main()
