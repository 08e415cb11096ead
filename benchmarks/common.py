"""What the benchmark scripts share: running a command under limits, and reading suites."""

import csv
import os
import shlex
import signal
import subprocess
import tempfile
import threading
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
    timed_out: bool


def run(command, timeout=None):
    """Runs a command to its end, or kills it and its children at the timeout. Times the whole process."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL, stdout=output,
                                   stderr=subprocess.DEVNULL, start_new_session=True)
        timer = threading.Timer(timeout or 1e6, os.killpg, (process.pid, signal.SIGKILL))
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        except KeyboardInterrupt:
            os.killpg(process.pid, signal.SIGKILL)
            raise
        finally:
            timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(process.returncode, output.read().decode(errors="replace"), seconds, usage.ru_maxrss / 1024,
                   timeout is not None and seconds >= timeout)


def fill(template, **fields):
    """Splits a command template into words, then fills each, so that a path with spaces stays one word."""
    return [word.format(**fields) for word in shlex.split(template)]


@dataclass
class Task:
    name: str
    domain: Path
    problem: Path
    options: list

    @property
    def family(self):
        return Path(self.name).parent.name

    @property
    def delta(self):
        return self.options[self.options.index("--delta") + 1] if "--delta" in self.options else "1"


def read_suite(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return [Task(row["problem"], path.parent / row["domain"], path.parent / row["problem"],
                     shlex.split(row.get("options") or "")) for row in csv.DictReader(file, delimiter="\t")]


def write_atomically(path, text):
    draft = path.with_name(path.name + ".tmp")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def table(rows):
    """Rows as a Markdown table; the first is the header."""
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    lines.insert(1, "|" + "---|" * len(rows[0]))
    return "\n".join(lines) + "\n"
