#!/usr/bin/env python3
"""Plays every level in a folder once with each agent, in skua's simulator."""

import argparse
import json
import statistics
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import SKUA, run, table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--agents", default="hydra,naive")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()
    levels = sorted(arguments.folder.glob("*.xml"))
    if not levels:
        sys.exit(f"no level files in {arguments.folder}")

    rows = [("Agent", "Won", "Crashed", "Mean score", "Median s a shot", "Longest s", "Shots by stage")]
    for agent in arguments.agents.split(","):
        commands = [[arguments.skua, "birds", "play", level, "--agent", agent, "--seed", arguments.seed, "--json"] for level in levels]
        with ThreadPoolExecutor(arguments.jobs) as pool:
            games = [json.loads(each.output) for each in pool.map(run, commands) if each.status == 0]
        shots = [shot for game in games for shot in game["shots"]]
        seconds = [shot["seconds"] for shot in shots] or [0]
        stages = Counter(shot["stage"] for shot in shots if "stage" in shot)
        rows.append((agent, f"{sum(game['won'] for game in games)} of {len(levels)}", len(levels) - len(games),
                     f"{sum(game['score'] for game in games) / len(levels):,.0f}", f"{statistics.median(seconds):.3f}",
                     f"{max(seconds):.3f}", ", ".join(f"{stage} {count}" for stage, count in stages.most_common())))
    print(table(rows))


if __name__ == "__main__":
    main()
