#!/usr/bin/env python3
"""Plans the laundry under tariffs of several sizes, as a table and as timed fluents, and prints a Markdown table."""

import argparse
import json
import math
import random
import resource
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LAUNDRY = ROOT / "domains" / "laundry"


def tariff(rows: int, hours_apart: float) -> list[tuple[float, float]]:
    noise = random.Random(rows)
    return [(row * hours_apart, round(20 + 10 * math.sin(row * hours_apart * math.tau / 24) + noise.uniform(-5, 5), 2))
            for row in range(rows)]


def plan(skua: str, *arguments: object) -> str:
    """The metric, the bound and the processor's seconds, as cells."""
    data = ["--data", LAUNDRY / "loads.csv", "--data", LAUNDRY / "machines.csv", "--data", f"hours={LAUNDRY / 'hours.csv'}"]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    printed = subprocess.run([str(word) for word in (skua, "plan", *arguments, *data, "--threads", 1, "--json")],
                             capture_output=True, text=True, check=True).stdout
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    result = json.loads(printed)
    bound = "none" if result["bound"] is None else f"{result['bound']:.1f}"
    return f"{result['metric']:.1f} | {bound} | {seconds:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skua", default=str(ROOT / "build" / "skua"))
    skua = parser.parse_args().skua
    domain, problem = LAUNDRY / "domain.pddl", LAUNDRY / "problem.pddl"
    print("| Rows | Hours for the last loads | Given as | Metric | Bound | CPU seconds |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        table, timed_domain, timed_problem = (Path(scratch, name) for name in ("prices.csv", "domain.pddl", "problem.pddl"))
        timed_domain.write_text(domain.read_text().replace("(price ?t - number)", "(price)").replace("(price (clock))", "(price)"))
        for rows, hours_apart, due in ((96, 0.25, 24), (8760, 1, 24), (8760, 1, 8760)):
            points = tariff(rows, hours_apart)
            table.write_text("hour,price\n" + "".join(f"{hour},{price}\n" for hour, price in points))
            timed = "".join(f" (at {hour} (= (price) {price}))" for hour, price in points[1:])
            timed_problem.write_text(problem.read_text().replace("(:init", f"(:init (= (price) {points[0][1]}){timed}"))
            for form, files in (("Timed fluents", (timed_domain, timed_problem)),
                                ("Steps", (domain, problem, "--table", f"price={table}")),
                                ("Lines", (domain, problem, "--table", f"price={table}:linear"))):
                print(f"| {rows:,} | {due:,} | {form} | {plan(skua, *files, '--default', f'due={due}')} |", flush=True)


if __name__ == "__main__":
    main()
