#!/usr/bin/env python3
"""Runs clang-tidy on every source file, and through them on every header.

Most of its time goes on library headers, so a target's files are checked several at a time, as one. If that fails,
perhaps only because two of them use the same private name, they are split up. Files that passed are not checked
again until they, a header they include, their flags or the checks change.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-16"
FILES_AT_A_TIME = 20
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "skua-tidy"


def flags_and_object(entry):
    words = shlex.split(entry["command"])
    return words[1:words.index("-o")], words[words.index("-o") + 1]


def record_of(entry, build):
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps", flags_and_object(entry)[1]], text=True)
    inputs = [(build / line.strip()).resolve() for line in listing.splitlines()[1:] if line.strip()]
    if not inputs:
        sys.exit(f"{entry['file']} has not been built")
    digest = hashlib.sha256(entry["command"].replace(str(ROOT), "").encode())
    for path in [Path(__file__), ROOT / ".clang-tidy", *inputs]:
        digest.update(path.read_bytes())
    return PASSED / digest.hexdigest()


def tidy(entries):
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as source:
        source.write("".join(f'#include "{entry["file"]}"\n' for entry in entries))
        source.flush()
        return subprocess.run([TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", source.name, "--", *flags_and_object(entries[0])[0],
                               "-Wno-unknown-warning-option", *(["-w"] if len(entries) > 1 else [])], capture_output=True, text=True, check=False)


def count_faulty(entries):
    result = tidy(entries)
    if result.returncode == 0:
        for entry in entries:
            entry["record"].touch()
        return 0
    if len(entries) > 1:
        print(f"Splitting {len(entries)} files, after {next(iter(re.findall('.*error: .*', result.stdout)), 'a failure')}", flush=True)
        return count_faulty(entries[:len(entries) // 2]) + count_faulty(entries[len(entries) // 2:])
    print(result.stdout or result.stderr, flush=True)
    return 1


def group(entries):
    """Keeps apart the files that declare the same name, or that would see two games' names at once."""
    groups = []
    for entry in entries:
        text = Path(entry["file"]).read_text()
        names = set(re.findall(r"^(?!namespace|TEST_CASE|using namespace|static_assert)\w[^=({\n]*? (\w+)(?: =| ?[({]| :| final)", text, re.MULTILINE))
        kind = (flags_and_object(entry)[0], "CATCH_CONFIG" in text, "using namespace skua::iceblox" in text, "using namespace skua;" in text and bool(re.search("skua/planner.h|examples/", text)))
        home = next((each for each in groups if each[0] == kind and not each[1] & names and len(each[2]) < FILES_AT_A_TIME), None)
        if home is None:
            groups.append(home := (kind, set(), []))
        home[1].update(names)
        home[2].append(entry)
    return sorted((each[2] for each in groups), key=len, reverse=True)


def main():
    build = Path(sys.argv[1]).resolve()
    entries = [entry | {"record": record_of(entry, build)} for entry in json.loads((build / "compile_commands.json").read_text())
               if build not in Path(entry["file"]).parents and entry["file"].endswith(".cpp")]
    PASSED.mkdir(parents=True, exist_ok=True)
    groups = group(entry for entry in entries if not entry["record"].exists())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faulty = sum(pool.map(count_faulty, groups))
    print(f"clang-tidy: {len(entries) - faulty} of {len(entries)} files are clean")
    return 1 if faulty or not entries else 0


if __name__ == "__main__":
    sys.exit(main())
