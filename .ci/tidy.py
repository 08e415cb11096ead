#!/usr/bin/env python3
"""Runs clang-tidy on every source file, and through them on every header.

A file that passed is not checked again until it, a header it includes, its flags or the checks change.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-16"
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "skua-tidy"


def fingerprint(entry, build):
    target = shlex.split(entry["command"])
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps", target[target.index("-o") + 1]], text=True)
    inputs = [(build / line.strip()).resolve() for line in listing.splitlines()[1:] if line.strip()]
    if not inputs:
        sys.exit(f"{entry['file']} has not been built")
    digest = hashlib.sha256(entry["command"].replace(str(ROOT), "").encode())
    for path in [Path(__file__), *sorted(ROOT.glob("*/.clang-tidy")), ROOT / ".clang-tidy", *inputs]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def check(entry, build):
    record = PASSED / fingerprint(entry, build)
    if record.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", "-p", build, "--extra-arg=-Wno-unknown-warning-option", entry["file"]],
                            capture_output=True, text=True, check=False)
    if result.returncode == 0:
        record.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main():
    build = Path(sys.argv[1]).resolve()
    entries = [entry for entry in json.loads((build / "compile_commands.json").read_text()) if build not in Path(entry["file"]).parents]
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda entry: check(entry, build), entries))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
