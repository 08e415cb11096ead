#!/usr/bin/env python3
"""A batch with one job and with two, and its peak memory with 1,000 levels and with 10,000."""

import argparse
import statistics
import tempfile
from pathlib import Path

from common import SKUA, succeed

TINY_LEVEL = """<Level width="2"><Birds><Bird type="BirdRed"/></Birds><Slingshot x="-8" y="-2.5"/>
<GameObjects><Pig type="BasicSmall" x="0" y="-3.28"/></GameObjects></Level>"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels")
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()

    def batch(levels, *flags):
        with tempfile.TemporaryDirectory() as results:
            return succeed([arguments.skua, "batch", "birds", levels, "--agent", "naive", "--replays", "none", "-o", results, *flags])

    times = [[batch(arguments.levels, "--jobs", jobs).seconds for jobs in (1, 2)] for _ in range(3)]
    one, two = map(statistics.median, zip(*times))
    print(f"One job {one:.1f} s, two jobs {two:.1f} s: {one / two:.2f} times as fast")
    for count in (1_000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(count):
                Path(folder, f"{number}.xml").write_text(TINY_LEVEL)
            print(f"{count:,} levels: {batch(folder).peak_mb:.1f} MB at the peak")


if __name__ == "__main__":
    main()
