#!/usr/bin/env python3
"""Plots the share of levels that skua and sampler win against the rehearsals that each may make for a shot."""

import argparse
import statistics
from pathlib import Path

from common import SKUA, rows_of, succeed, table

BUDGETS = (0, 4, 12, 24)
COLOURS = {"skua": "#1f6fb2", "sampler": "#d9730d"}


def plot(rates: dict[str, list[float]]) -> str:
    def x(budget: float) -> float:
        return 60 + 440 * budget / BUDGETS[-1]

    def y(share: float) -> float:
        return 270 - 240 * share

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 320" font-family="sans-serif" font-size="13"><rect width="600" height="320" fill="#fff"/>',
             '<text x="60" y="18">levels won in skua\'s simulator</text><text x="280" y="312" text-anchor="middle">rehearsals for each shot</text>']
    parts += [f'<path stroke="#ddd" d="M60 {y(part / 4)}H500"/><text x="52" y="{y(part / 4) + 4}" text-anchor="end">{25 * part}%</text>' for part in range(5)]
    parts += [f'<text x="{x(budget):.0f}" y="290" text-anchor="middle">{budget}</text>' for budget in BUDGETS]
    for agent, shares in rates.items():
        points = [(round(x(budget)), round(y(share))) for budget, share in zip(BUDGETS, shares, strict=True)]
        parts.append(f'<g fill="{COLOURS[agent]}"><path fill="none" stroke="{COLOURS[agent]}" stroke-width="2" d="M{"L".join(f"{a} {b}" for a, b in points)}"/>')
        parts += [f'<circle cx="{a}" cy="{b}" r="3.5"/>' for a, b in points]
        parts.append(f'<text x="510" y="{points[-1][1] + 4}">{agent}</text></g>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="+")
    parser.add_argument("--perturb", default="gravity=1")
    parser.add_argument("--work", type=Path, required=True, help="for the batches, which resume")
    parser.add_argument("--plot", type=Path, required=True)
    parser.add_argument("--skua", type=Path, default=SKUA)
    arguments = parser.parse_args()
    rates: dict[str, list[float]] = {agent: [] for agent in COLOURS}
    for budget in BUDGETS:
        folder = arguments.work / str(budget)
        succeed([arguments.skua, "batch", "birds", *arguments.levels, "--agent", ",".join(COLOURS), "--observe", "noisy", "--perturb", arguments.perturb,
                 "--rehearsals", budget, "--replays", "none", "-o", folder])
        for agent, shares in rates.items():
            shares.append(statistics.mean(row["won"] for row in rows_of(folder) if row["agent"] == agent))
    arguments.plot.write_text(plot(rates))
    print(table([["Rehearsals", *BUDGETS], *([agent, *(f"{share:.0%}" for share in shares)] for agent, shares in rates.items())]))


if __name__ == "__main__":
    main()
