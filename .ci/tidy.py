#!/usr/bin/env python3
"""Runs clang-tidy on the units of a finished build that have a changed file, and through them on their headers.

Units that passed are not checked again until they, a file they include, their flags or the checks change.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from changed import changed_files, is_changed

ROOT = Path(__file__).resolve().parent.parent
CHECKS = ROOT / ".clang-tidy"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "skua-tidy"


def record_of(unit, build):
    words = shlex.split(unit["command"])
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps", words[words.index("-o") + 1]], text=True)
    inputs = [(build / line.strip()).resolve() for line in listing.splitlines()[1:] if line.strip()]
    if not inputs:
        sys.exit(f"{unit['file']} has not been built")
    digest = hashlib.sha256(unit["command"].replace(str(ROOT), "").encode())
    for path in [Path(__file__), CHECKS, *inputs]:
        digest.update(path.read_bytes())
    return PASSED / digest.hexdigest()


def is_clean(unit, build):
    record = record_of(unit, build)
    if record.exists():
        return True
    # From version 22 the checks skip system headers, which halves the time. Compiler warnings are the builds' job.
    result = subprocess.run(["clang-tidy-22", "--quiet", f"--config-file={CHECKS}", "-p", build, "--extra-arg=-w", unit["file"]],
                            capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    record.touch()
    return True


def has_changed_file(unit, changed):
    path = Path(unit["file"])
    sources = re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE) if path.parent.name == "Unity" else [path]
    folders = {each.parent for each in changed or () if each.suffix == ".h"}
    return any(is_changed(Path(source), changed) or Path(source).parent in folders for source in sources)


def main():
    build = Path(sys.argv[1]).resolve()
    units = [unit for unit in json.loads((build / "compile_commands.json").read_text()) if not unit["file"].endswith(".c") and "site-packages" not in unit["file"]]
    assert units, "the build has no units"
    changed = changed_files()
    units = [unit for unit in units if has_changed_file(unit, changed)]
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = sum(pool.map(lambda unit: is_clean(unit, build), units))
    print(f"clang-tidy: {clean} of {len(units)} units are clean")
    return 0 if clean == len(units) else 1


if __name__ == "__main__":
    sys.exit(main())
