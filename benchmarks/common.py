"""What the benchmark scripts share: timing a command, and reading a batch's results."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SKUA = Path(__file__).resolve().parent.parent / "build" / "skua"


@dataclass
class Run:
    status: int
    output: str
    seconds: float
    peak_mb: float
    cpu_seconds: float


def run(command):
    """Times the whole process."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(process.returncode, output.read().decode(errors="replace"), seconds, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def run_weighed(command, patience_s=120):
    """Through GNU time, since the peak memory of a child of this process starts at this process's own."""
    with tempfile.NamedTemporaryFile("r") as report:
        result = run(["time", "--quiet", "--format=%M", "--output", report.name, "timeout", "--signal=KILL", "--foreground", patience_s, *command])
        result.peak_mb = int(report.read()) / 1024
    return result


def succeed(command, runner=run):
    result = runner(command)
    if result.status != 0:
        sys.exit(f"exit status {result.status} from: {shlex.join(map(str, command))}")
    return result


def rows_of(folder):
    return [json.loads(line) for line in (Path(folder) / "results.jsonl").read_text().splitlines()]


def table(rows):
    """Rows as a Markdown table; the first is the header."""
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    lines.insert(1, "|" + "---|" * len(rows[0]))
    return "\n".join(lines) + "\n"
