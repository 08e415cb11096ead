#!/usr/bin/env python3
"""The three example games, headless, over many seeds."""

import argparse
import json
import shutil
from statistics import mean, median

from common import SKUA, succeed, table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()

    def games(*words, seeds=arguments.seeds):
        return [json.loads(succeed([arguments.skua, "example", *words, "--headless", "--json", "--seed", seed]).output) for seed in range(seeds)]

    rounds = games("shooter", "--characters", 1000, seeds=1)[0]["round_seconds"]
    print(f"shooter: the median replan takes {1e6 * median(game['median_replan_seconds'] for game in games('shooter')):.0f} microseconds. "
          f"1,000 characters take {rounds[0]:.2f} s for their first plans and {rounds[1]:.2f} s to replan.\n")

    rooms = games("household")
    print(table([("household", "Things", "Steps")] +
                [(name, *(f"{mean(room[name][key] for room in rooms):.2f}" for key in ("things", "steps"))) for name in rooms[0]]))

    settings = {"skua": (), "skua, no pre-emption": ("--no-pre-emption",)} | ({"clingo": ("--planner", "asp")} if shutil.which("clingo") else {})
    duels = {name: games("arena", *flags) for name, flags in settings.items()}
    print(table([("arena", "Won", "Lost", "Median plan, ms")] +
                [(name, sum(duel["won"] for duel in each), sum(duel["lost"] for duel in each), f"{1000 * median(duel['median_plan_seconds'] for duel in each):.1f}")
                 for name, each in duels.items()]))


if __name__ == "__main__":
    main()
