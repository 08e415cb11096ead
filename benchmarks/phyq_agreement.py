#!/usr/bin/env python3
"""How far the naive agent's passing rate on each Phy-Q template in our simulator is from its published one in the real game."""

import argparse
import statistics
from pathlib import Path

from common import rows_of, table

# In per cent, from Phy-Q's published play data. Every other template has 0.
PUBLISHED = {
    "1_1_1": 83, "1_1_2": 92, "1_1_4": 75, "1_1_5": 71, "1_2_1": 88, "1_2_2": 90, "1_2_4": 80, "1_2_5": 84, "1_2_6": 3, "2_1_6": 2, "2_1_8": 2,
    "2_2_8": 24, "2_3_2": 4, "2_3_4": 2, "3_2_4": 2, "3_3_2": 1, "3_3_4": 2, "3_4_1": 3, "3_5_3": 2, "3_5_4": 3, "3_5_5": 4, "3_6_1": 7, "3_6_4": 6,
    "3_6_6": 12, "3_6_7": 15, "3_7_2": 2, "3_7_4": 2, "3_7_5": 4, "3_9_6": 13, "3_9_7": 1, "3_9_8": 11,
}
SHOWN_FROM = 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", help="the folder of `skua batch birds TASKS --agent naive --observe pixels --seeds 5`")
    games: dict[str, list[bool]] = {}
    for row in rows_of(parser.parse_args().results):
        if row["agent"] == "naive":
            games.setdefault("_".join(str(int(part)) for part in Path(row["level"]).stem.split("_")[:3]), []).append(row["won"])
    rates = {name: (100 * statistics.mean(wins), PUBLISHED.get(name, 0)) for name, wins in sorted(games.items())}
    print(table([["Template", "Ours", "Published"], *([name, round(ours), theirs] for name, (ours, theirs) in rates.items() if abs(ours - theirs) >= SHOWN_FROM)]))
    print(f"The mean absolute difference over {len(rates)} templates is {statistics.mean(abs(ours - theirs) for ours, theirs in rates.values()):.1f} points")


if __name__ == "__main__":
    main()
