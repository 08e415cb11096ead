#!/usr/bin/env python3
"""The whole process of `skua plan` on the first problem of each Iceblox level, with typed and untyped coordinates."""

import argparse
import re
import statistics
import tempfile
from pathlib import Path

from common import SKUA, succeed, table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--skua", default=SKUA)
    arguments = parser.parse_args()
    rows = [("Level", "Typed, ms", "Untyped, ms")]
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "domain.pddl"), Path(folder, "problem.pddl")

        def milliseconds():
            return f"{1000 * statistics.median(succeed([arguments.skua, 'plan', *files, '--first']).seconds for _ in range(9)):.1f}"

        for level in sorted(arguments.folder.glob("*.txt")):
            succeed([arguments.skua, "iceblox", "pddl", level, "-o", folder])
            typed = milliseconds()
            for file in files:
                file.write_text(re.sub(r" - (column|row|flame)\b|\(:types[^)]*\)", "", file.read_text()))
            rows.append((level.stem, typed, milliseconds()))
    print(table(rows))


if __name__ == "__main__":
    main()
