#!/usr/bin/env python3
"""Plots the best plan and the bound against processor time, for skua's --anytime and for any peers (pip install matplotlib).

A peer writes lines with `metric NUMBER`, `bound NUMBER` or both to standard error. A line `Begin` restarts its clock, which
leaves out the time that it takes to load. A peer's figures are taken on trust."""

import argparse
import os
import re
import shlex
import subprocess
import threading
from dataclasses import dataclass, field
from pathlib import Path

from attempts import POLL_S, Task, read_suite
from common import SKUA, table

EARLIEST_S = 0.01
Curve = list[tuple[float, float]]


@dataclass
class Course:
    """Each value with the processor seconds at which it was reported."""

    curves: dict[str, Curve] = field(default_factory=lambda: {"metric": [], "bound": []})
    seconds: float = 0


def processor_seconds(process: "subprocess.Popen[str]") -> float:
    """Of all its threads. The file is there until the process is waited for."""
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def follow(command: str, task: Task, limit_s: float) -> Course:
    words = [word.format(domain=task.domain, problem=task.problem) for word in shlex.split(command)]
    course, begun_s = Course(), 0.0
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:

        def listen() -> None:
            nonlocal begun_s
            for line in process.stderr or ():
                if line.strip() == "Begin":
                    begun_s = processor_seconds(process)
                for name, value in re.findall(r"\b(metric|bound) (-?[\d.]+(?:e[+-]?\d+)?)", line):
                    course.curves[name].append((max(EARLIEST_S, processor_seconds(process) - begun_s), float(value)))

        listener = threading.Thread(target=listen)
        listener.start()
        while listener.is_alive() and processor_seconds(process) - begun_s < limit_s:
            listener.join(POLL_S)
        course.seconds = processor_seconds(process) - begun_s
        if listener.is_alive():
            process.terminate()
        listener.join()
    return course


def name_of(task: Task) -> str:
    return f"{task.problem.parent.name}/{task.problem.stem}"


def plot(courses: dict[Task, dict[str, Course]], limit_s: float, output: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(3.4 * len(courses), 3.6), layout="constrained")
    for axes, (task, runs) in zip(figure.subplots(1, len(courses), squeeze=False)[0], courses.items(), strict=True):
        for place, (name, course) in enumerate(runs.items()):
            for kind, label, style in (("metric", "plan", "-"), ("bound", "bound", "--")):
                if curve := course.curves[kind]:
                    times, values = zip(*curve, (max(limit_s, curve[-1][0]), curve[-1][1]), strict=True)
                    axes.step(times, values, style, where="post", color=f"C{place}", zorder=len(runs) + 2 - place, label=f"{name}: {label}")
        if best := task.best_known:
            axes.axhline(best, color="grey", linewidth=0.8, linestyle=":", label="Best known")
            axes.set_ylim(best - 0.25 * abs(best), best + 0.25 * abs(best))
        axes.set(title=name_of(task), xscale="log", xlim=(EARLIEST_S, limit_s), xlabel="Processor seconds")
        axes.xaxis.set_major_formatter("{x:g}")
    figure.axes[0].set_ylabel("Metric")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "skua"}):
        figure.savefig(output, metadata={"Date": None})


def last_of(curve: Curve) -> str:
    return f"{curve[-1][1]:g}" if curve else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--only", default="", metavar="TEXT", help="take the tasks with this in their folder's or file's name")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND", help="with {domain} and {problem}")
    parser.add_argument("--timeout", type=float, default=10, help="in processor seconds")
    parser.add_argument("--skua", type=Path, default=SKUA)
    parser.add_argument("-o", "--output", type=Path, help="the plot, as .svg or .png")
    arguments = parser.parse_args()
    peers = dict(peer.split("=", 1) for peer in arguments.peer)
    courses: dict[Task, dict[str, Course]] = {}
    rows = [("Problem", "Solver", "Plan", "Bound", "Seconds")]
    for task in (each for each in read_suite(arguments.suite) if arguments.only in name_of(each)):
        own = shlex.join([str(arguments.skua), "plan", "{domain}", "{problem}", *task.options, "--anytime", "--threads", "1"])
        courses[task] = {name: follow(command, task, arguments.timeout) for name, command in ({"skua": own} | peers).items()}
        rows += [(name_of(task), name, last_of(run.curves["metric"]), last_of(run.curves["bound"]), f"{run.seconds:.1f}") for name, run in courses[task].items()]
    if not courses:
        parser.error("no task is chosen")
    print(table(rows))
    if arguments.output:
        plot(courses, arguments.timeout, arguments.output)


if __name__ == "__main__":
    main()
