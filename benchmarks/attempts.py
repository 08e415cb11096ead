"""One planner's attempt at one task of a suite: running it, and validating the plans that it writes."""

import contextlib
import csv
import json
import os
import re
import shlex
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

POLL_S = 0.01
MOMENT = 0.000001


@dataclass(frozen=True)
class Task:
    domain: Path
    problem: Path
    options: tuple[str, ...]
    best_known: float | None

    @property
    def delta(self) -> str:
        return self.options[self.options.index("--delta") + 1] if "--delta" in self.options else "1"

    @property
    def is_maximised(self) -> bool:
        return re.search(rb"\(\s*:metric\s+maximize", self.problem.read_bytes(), re.IGNORECASE) is not None


@dataclass
class Attempt:
    seconds: float
    verdict: str  # "solved", "invalid" or "no plan"
    cost: float | None = None  # The metric or, without one, the time at which the plan ends.
    first_seconds: float | None = None  # Until its first valid plan was seen.


def read_suite(suite: Path, every: int = 1) -> list[Task]:
    folder = suite.resolve().parent
    with suite.open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[::every]
    return [
        Task(folder / row["domain"], folder / row["problem"], tuple(shlex.split(row.get("options") or "")), float(row["best_known"]) if row.get("best_known") else None)
        for row in rows
    ]


def own_command(skua: Path, timeout_s: float, flag: str) -> str:
    """skua gets a limit of its own, so that it ends with the plan that it has before it is killed."""
    return f"{shlex.quote(str(skua))} plan {{domain}} {{problem}} {{options}} {flag} --threads 1 --timeout {0.95 * timeout_s} -o {{plan}}"


def newest_plan(folder: Path, pattern: str) -> str:
    """Some planners add a number or a suffix to the name that they are given."""
    with contextlib.suppress(FileNotFoundError, ValueError):
        return max(folder.glob(pattern), key=lambda path: (path.stat().st_mtime_ns, len(path.name), path.name)).read_text(errors="replace")
    return ""


def run_planner(command: str, task: Task, timeout_s: float) -> tuple[float, list[tuple[float, str]]]:
    """The seconds that the whole process took, and each plan with the time at which it was seen."""
    with tempfile.TemporaryDirectory() as name, (Path(name) / "stdout.txt").open("wb") as output:
        folder, pattern = Path(name), "plan*" if "{plan}" in command else "stdout.txt"
        words: list[str] = []
        for word in shlex.split(command):
            words += task.options if word == "{options}" else [word.format(domain=task.domain, problem=task.problem, plan=folder / "plan", delta=task.delta)]
        start = time.perf_counter()
        process = subprocess.Popen(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.DEVNULL, start_new_session=True)

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        timer = threading.Timer(timeout_s, kill)
        timer.start()
        plans: list[tuple[float, str]] = []

        def look() -> None:
            if (text := newest_plan(folder, pattern)) and (not plans or text != plans[-1][1]):
                plans.append((time.perf_counter() - start, text))

        def watch() -> None:
            while not ended.wait(POLL_S):
                look()

        # Another thread polls, so that the time of a short run is not rounded up to a poll.
        ended = threading.Event()
        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        process.wait()
        seconds = time.perf_counter() - start
        timer.cancel()
        ended.set()
        watcher.join()
        look()
    return seconds, [(min(seen, seconds), text) for seen, text in plans]


def separated(plan: str) -> str:
    """Some planners mean the steps of one instant to happen in the order written, so each is put a moment after the last."""
    last = -1.0

    def later(stamp: re.Match[str]) -> str:
        nonlocal last
        last = max(float(stamp[1]), last + MOMENT)
        return f"{last:.9f}:"

    return re.sub(r"^\s*([0-9.]+)\s*:", later, plan, flags=re.MULTILINE)


def judge(plan: str, task: Task, skua: Path) -> float | None:
    """The plan's cost, if it is valid under the suite's options or under any other reading that a peer may have."""
    lenient = ["--lenient"] if "--lenient" in task.options else []
    # Peers round their times and separate their steps in their own ways, and some take Euler steps.
    readings = [(plan, list(task.options)), (separated(plan), [*lenient, "--epsilon", f"{MOMENT:f}"])]
    readings += [(plan, [*lenient, "--epsilon", epsilon]) for epsilon in ("0.001", "0.0001", "0.01", "0.00001")]
    readings += [(plan, [*lenient, "--discrete", "--delta", delta]) for delta in (task.delta, "0.1", "0.01")]
    for text, options in readings:
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(text)
            file.flush()
            check: list[str | Path] = [skua, "validate", task.domain, task.problem, file.name, *options, "--timeout", "10", "--json"]
            verdict = json.loads(subprocess.run(check, capture_output=True, text=True, check=False).stdout or "{}")
        if verdict.get("valid"):
            return float(verdict["end_time"] if verdict["metric"] is None else verdict["metric"])
    return None


def attempt(command: str, task: Task, skua: Path, timeout_s: float) -> Attempt:
    seconds, plans = run_planner(command, task, timeout_s)
    if not plans or ("{plan}" not in command and "(" not in plans[-1][1]):
        return Attempt(seconds, "no plan")
    cost = judge(plans[-1][1], task, skua)
    if cost is None:
        return Attempt(seconds, "invalid")
    first_seconds = next(seen for seen, text in plans if text == plans[-1][1] or ("(" in text and judge(text, task, skua) is not None))
    return Attempt(seconds, "solved", cost, first_seconds)
