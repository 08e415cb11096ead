#!/usr/bin/env python3
"""Usage: .ci/syntax.py BUILD

Checks the syntax of the changed files of the unity units in a configured build, one file at a time. In a unit, a file can
lean on the includes and private names of the files before it, and then breaks when one of those moves.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from changed import changed_files, is_changed

LAUNCHER = ["ccache"] if shutil.which("ccache") else []


class Compilation(NamedTuple):
    command: list[str]
    directory: Path


def separate_compilations(build: Path) -> Iterator[Compilation]:
    """The first file of a unit and the files that are in no unit are left out, since nothing comes before them."""
    changed = changed_files()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        if unit.parent.name != "Unity":
            continue
        words = shlex.split(entry["command"])
        compiler_and_flags = words[: words.index("-o")]
        for source in re.findall(r'^#include "(.*)"', unit.read_text(), re.MULTILINE)[1:]:
            if not is_changed(Path(source), changed):
                continue
            # Given a list of the includes, ccache need not preprocess the file a second time.
            listing = f"{unit}.{Path(source).name}.d"
            yield Compilation([*LAUNCHER, *compiler_and_flags, "-fsyntax-only", "-MD", "-MF", listing, "-c", source], Path(entry["directory"]))


def compiles(compilation: Compilation) -> bool:
    result = subprocess.run(compilation.command, cwd=compilation.directory, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(compiles, separate_compilations(Path(sys.argv[1]))))
    print(f"syntax: {sum(outcomes)} of {len(outcomes)} files compile alone")
    return 0 if all(outcomes) and (outcomes or changed_files() is not None) else 1


if __name__ == "__main__":
    sys.exit(main())
