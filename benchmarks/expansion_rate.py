#!/usr/bin/env python3
"""Search on one thread beside peers: states expanded and evaluated in a second of CPU time, and bytes for each stored state.

Each planner runs a greedy search on a relaxed plan until it is interrupted, so give it tasks that take longer than that.
"""

import argparse
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from common import SKUA, table


@dataclass
class Counts:
    expanded: int
    evaluated: int
    bytes_per_state: float | None


def cpu_seconds_of(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def run_for(command: list[str], seconds: float, waits_for_report: bool) -> tuple[str, float]:
    """What it has printed on both streams, and its CPU time. One that says nothing when interrupted runs on until its next report of progress."""
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        is_interrupted = False
        reports = 0
        while True:
            pid, status, usage = os.wait4(process.pid, os.WNOHANG)
            if pid != 0:
                break
            known, reports = reports, os.pread(output.fileno(), 1 << 20, 0).count(b"Expanded Nodes")
            if not is_interrupted and cpu_seconds_of(process.pid) >= seconds and (reports > known or not waits_for_report):
                os.kill(process.pid, signal.SIGINT)
                is_interrupted = True
            time.sleep(0.02)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return output.read().decode(errors="replace"), usage.ru_utime + usage.ru_stime


def last_figure(pattern: str, output: str) -> str:
    """Earlier ones are progress."""
    figures: list[str] = re.findall(pattern, output)
    if not figures:
        sys.exit("the planner printed no statistics:\n" + output[-2000:])
    return figures[-1]


def skua_counts(output: str) -> Counts:
    result = json.loads(last_figure(r'\{"status".*', output))
    return Counts(result["expanded"], result["stored"], result["peak_state_bytes"] / result["stored"])


def kairos_counts(output: str) -> Counts:
    expanded, evaluated, size = (last_figure(r"([\d.]+) " + label, output) for label in ("expanded,", "evaluated,", "bytes per state"))
    return Counts(int(expanded), int(evaluated), float(size))


def enhsp_counts(output: str) -> Counts:
    return Counts(int(last_figure(r"Expanded Nodes:\s*(\d+)", output)), int(last_figure(r"(?:States Evaluated|Evaluated States):\s*(\d+)", output)), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="DOMAIN PROBLEM")
    parser.add_argument("--enhsp", help="the command that starts ENHSP, without its arguments")
    parser.add_argument("--kairos", help="the same for Kairos")
    parser.add_argument("--skua", default=str(SKUA))
    parser.add_argument("--seconds", type=float, default=3, help="the CPU time of each run; Java gets three times that, to warm up")
    parser.add_argument("--blind", action="store_true", help="search with no heuristic, in steps of 1; Kairos has no such search")
    arguments = parser.parse_args()
    if len(arguments.files) % 2 != 0 or (arguments.blind and arguments.kairos):
        parser.error("give a problem for each domain, and not both --blind and --kairos")

    search = ["--discrete", "--delta", "1", "--search", "bfs"] if arguments.blind else ["--search", "gbfs", "--heuristic", "hmrp"]
    rows = [("Task", "Planner", "Expanded a second", "Evaluated a second", "Bytes a state")]
    for domain, problem in zip(arguments.files[::2], arguments.files[1::2], strict=True):
        planners = [("skua", [arguments.skua, "plan", domain, problem, *search, "--threads", "1", "--json"], 1, skua_counts)]
        if arguments.kairos:
            planners.append(("Kairos", [*shlex.split(arguments.kairos), domain, problem, "--search", "ff", "--threads", "1", "--no-anytime",
                                        "--timeout", "3600", "-v"], 1, kairos_counts))
        if arguments.enhsp:
            planners.append(("ENHSP", [*shlex.split(arguments.enhsp), "-o", domain, "-f", problem, "-planner",
                                       "opt-blind" if arguments.blind else "sat-hmrp"], 3, enhsp_counts))
        for name, command, factor, read in planners:
            output, seconds = run_for(command, factor * arguments.seconds, waits_for_report=name == "ENHSP")
            counts = read(output)
            rows.append((f"{Path(problem).parent.name} {Path(problem).stem}", name, f"{counts.expanded / seconds:,.0f}", f"{counts.evaluated / seconds:,.0f}",
                         "" if counts.bytes_per_state is None else f"{counts.bytes_per_state:.0f}"))
    print(table(rows))


if __name__ == "__main__":
    main()
