"""What the tests of the built program share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKUA = os.environ.get("SKUA", ROOT / "build" / "skua")
DEMO = ROOT / "levels" / "demo"


def command(*arguments):
    return [str(word) for word in (SKUA, *arguments)]


def fault(name):
    return [Path(__file__).parent / "faults" / name / file for file in ("domain.pddl", "problem.pddl")]


def level_text(birds, objects):
    tags = "".join(f"<Bird type='Bird{bird}'/>" for bird in birds)
    return f"<Level width='2'><Birds>{tags}</Birds><Slingshot x='-8' y='-2.5'/><GameObjects>{objects}</GameObjects></Level>"


def without_times(value):
    if isinstance(value, dict):
        return {key: without_times(item) for key, item in value.items() if "seconds" not in key}
    return [without_times(item) for item in value] if isinstance(value, list) else value


def rows(*folders):
    return [json.loads(line) for folder in folders for line in (folder / "results.jsonl").read_text().splitlines()]


def comparable_rows(*folders):
    return sorted(json.dumps(without_times(row)) for row in rows(*folders))


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="skua 'test' $HOME %j ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def run_skua(self, *arguments, **options):
        return subprocess.run(command(*arguments), capture_output=True, text=True, timeout=300, check=False, **options)

    def skua(self, *arguments, status=0, **options):
        result = self.run_skua(*arguments, **options)
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start(self, *arguments):
        process = subprocess.Popen(command(*arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def levels(self, count):
        self.skua("birds", "generate", "-n", count, "--size", "small", "-o", self.folder / "levels")
        return self.folder / "levels"


class TaskTest(ProgramTest):
    def answer(self, *arguments, **options):
        return json.loads(self.skua(*arguments, "--json", **options).stdout)

    def task(self, domain, problem):
        return [self.write("domain.pddl", f"(define (domain d) {domain})"), self.write("problem.pddl", f"(define (problem p) (:domain d) {problem})")]
