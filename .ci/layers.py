#!/usr/bin/env python3
"""Usage: .ci/layers.py FILE...

Fails if one of these C or C++ files, named from the repository's root, has an include that crosses the layers.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

PUBLIC = "planner/include"

# A layer is a folder. It may include itself, the layers listed for it, and whatever those may include.
LAYERS: dict[str, list[str]] = {
    "support": [],
    PUBLIC: [],
    "planner/pddl": ["support"],
    "planner/validate": ["planner/pddl"],
    "planner/trace": ["planner/validate"],
    "planner/fit": ["planner/trace"],
    "planner/lower": ["planner/pddl"],
    "planner/ground": ["planner/lower"],
    "planner/dynamics": ["planner/ground"],
    "planner/schedule": ["planner/ground"],
    "planner/heuristics": ["planner/dynamics"],
    "planner/search": ["planner/heuristics", "planner/schedule"],
    "planner/numeric": ["planner/heuristics"],
    "planner/improve": ["planner/search"],
    "planner/lp": ["support"],
    "planner/optimal": ["planner/search", "planner/lp"],
    "planner/width": ["planner/optimal"],
    "planner/timeline": ["planner/ground", "planner/lp"],
    "planner/structure": ["planner/timeline"],
    "planner/slots": ["planner/ground", "planner/lp"],
    "planner/lifted": ["planner/heuristics", "planner/schedule"],
    "planner/model": ["planner/search", "planner/timeline"],
    "planner/refute": ["planner/heuristics", "planner/timeline"],
    "planner/subsolvers": ["planner/refute", "planner/model", "planner/width", "planner/structure", "planner/slots", "planner/improve",
                           "planner/validate", "planner/lifted", "planner/numeric"],
    "planner/pieces": ["planner/lifted"],
    "planner/solver": ["planner/subsolvers", "planner/pieces"],
    "planner/slack": ["planner/solver"],
    "planner/repair": ["planner/solver"],
    "planner/policy": ["planner/search"],
    "planner/library": ["planner/fit", "planner/slack", "planner/repair", "planner/policy", "planner/trace", PUBLIC],
    "planner/execute": ["planner/library"],
    "planner/editor": ["planner/library"],
    "planner/c": ["planner/library"],
    "physics": ["support"],
    "agent": ["planner/library", "physics"],
    "cli": ["agent", "planner/editor"],
    "python": ["agent"],
    "web": ["agent", "planner/editor"],
    "benchmarks": ["agent"],
    "tests": ["agent", "planner/editor"],
}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
# The C++ library's headers have no folder and no suffix. The C interface needs a few of C's as well.
STANDARD_HEADER = re.compile(r"[a-z_]+|(assert|float|limits|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|string)\.h")


def layer_of(path: Path) -> str | None:
    return next((layer for layer in LAYERS if path.is_relative_to(layer)), None)


def visible_from(layer: str) -> set[str]:
    return {layer}.union(*(visible_from(lower) for lower in LAYERS[layer]))


def resolve(header: str, includer: Path) -> Path | None:
    """The file of ours that the compiler would find, or None if the header is another library's."""
    candidates = (Path(os.path.relpath(folder / header)) for folder in (includer.parent, Path(), Path(PUBLIC)))
    return next((path for path in candidates if path.is_file()), None)


def violations(path: Path) -> Iterator[str]:
    layer = layer_of(path)
    if layer is None:
        yield f"{path}:1: error: this file is in no layer; add its folder to the table in .ci/layers.py"
        return
    visible = visible_from(layer)
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        include = INCLUDE.match(line)
        if not include:
            continue
        header = resolve(include[1], path)
        if header and layer_of(header) not in visible:
            yield f"{path}:{number}: error: {layer} may not include {header}"
        elif not header and layer == PUBLIC and not STANDARD_HEADER.fullmatch(include[1]):
            yield f"{path}:{number}: error: a public header may not include {include[1]}, which is not standard"


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    found = [violation for name in sys.argv[1:] for violation in violations(Path(name))]
    for violation in found:
        print(violation)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
