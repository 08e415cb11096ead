#!/usr/bin/env python3
"""Seconds of play for each second of one core, with the naive agent shooting. Start-up and reading are counted."""

import argparse
import json
import statistics
from pathlib import Path

from common import SKUA, succeed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()
    runs = [succeed([arguments.skua, "birds", "play", level, "--agent", "naive", "--json"]) for level in sorted(arguments.folder.glob("*.xml"))]
    played = [json.loads(each.output)["game_seconds"] for each in runs]
    ratios = [seconds / each.seconds for seconds, each in zip(played, runs)]
    print(f"{sum(played) / sum(each.seconds for each in runs):.0f} times real time over {len(runs)} levels "
          f"(median level {statistics.median(ratios):.0f}, slowest {min(ratios):.0f})")


if __name__ == "__main__":
    main()
