"""The files that the slow checks need to look at."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def changed_files() -> set[Path] | None:
    """Those that differ from the commit in .ci/checked, which passed every check. None stands for all files."""
    if os.environ.get("SKUA_CHECK_ALL"):
        return None
    names: list[str] = []
    checked = (ROOT / ".ci/checked").read_text().strip()
    for words in (["diff", "--name-only", "-z", checked], ["ls-files", "-z", "--others", "--exclude-standard"]):
        listing = subprocess.run(["git", "-C", ROOT, *words], capture_output=True, text=True, check=False)
        if listing.returncode != 0:  # A shallow clone lacks that commit.
            return None
        names += listing.stdout.split("\0")
    return None if ".clang-tidy" in names else {ROOT / name for name in names if name}


def is_changed(source: Path, changed: set[Path] | None) -> bool:
    """A source file counts if its own header has changed."""
    return changed is None or source in changed or source.with_suffix(".h") in changed
