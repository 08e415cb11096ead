"""Shows on small trees that the checks of the project's structure pass what they should and fail what they should."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from common import ROOT


class CheckTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, text: str = "") -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def check(self, script: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        words = [sys.executable, str(ROOT / ".ci" / script), *arguments]
        environment = {**os.environ, "SKUA_CHECK_ALL": "1"}
        return subprocess.run(words, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)


class LayersTest(CheckTest):
    def setUp(self) -> None:
        super().setUp()
        parts = ("pddl", "ground", "schedule", "search", "validate", "solver", "include/skua")
        for folder in ("support", "physics", "agent", "cli", *(f"planner/{part}" for part in parts)):
            self.write(f"{folder}/a.h")

    def include(self, folder: str, header: str) -> subprocess.CompletedProcess[str]:
        self.write(f"{folder}/b.h", f"#pragma once\n#include {header}\n")
        return self.check("layers.py", f"{folder}/b.h")

    def test_an_include_of_a_lower_layer_passes(self) -> None:
        for folder, header in [
            ("agent/birds", '"support/a.h"'),
            ("planner/solver", '"planner/validate/a.h"'),
            ("planner/search", '"planner/schedule/a.h"'),
            ("planner/pddl", "<fmt/core.h>"),
            ("planner/include/skua", "<skua/a.h>"),
            ("planner/include/skua", "<stop_token>"),
            ("cli", "<skua/a.h>"),
        ]:
            with self.subTest(folder=folder, header=header):
                result = self.include(folder, header)
                self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_an_include_across_the_layers_fails_at_its_line(self) -> None:
        for folder, header in [
            ("support", '"planner/pddl/a.h"'),
            ("physics", '"planner/pddl/a.h"'),
            ("physics", "<skua/a.h>"),
            ("planner/solver", "<physics/a.h>"),
            ("planner/search", '"planner/validate/a.h"'),
            ("planner/search", '"../solver/a.h"'),
            ("planner/validate", '"planner/ground/a.h"'),
            ("planner/include/skua", '"support/a.h"'),
            ("planner/include/skua", "<fmt/core.h>"),
            ("planner/include/skua", "<unistd.h>"),
            ("agent", '"cli/a.h"'),
            ("tests", '"cli/a.h"'),
        ]:
            with self.subTest(folder=folder, header=header):
                result = self.include(folder, header)
                self.assertEqual(result.returncode, 1)
                self.assertIn(f"{folder}/b.h:2: error:", result.stdout)

    def test_a_folder_that_the_table_lacks_fails(self) -> None:
        result = self.include("planner/elsewhere", "<vector>")
        self.assertEqual(result.returncode, 1)
        self.assertIn("in no layer", result.stdout)


class SyntaxTest(CheckTest):
    def unit_of(self, *texts: str) -> subprocess.CompletedProcess[str]:
        sources = [self.write(f"file{number}.cpp", text) for number, text in enumerate(texts)]
        unit = self.write("build/Unity/unit.cxx", "".join(f'#include "{source}"\n' for source in sources))
        entry = {"directory": str(self.folder), "file": str(unit), "command": f"c++ -o unit.o -c {unit}"}
        self.write("build/compile_commands.json", json.dumps([entry]))
        return self.check("syntax.py", "build")

    def test_a_file_must_not_lean_on_its_neighbours_includes(self) -> None:
        include, use = "#include <cstddef>\n", "std::size_t size;\n"
        self.assertEqual(self.unit_of(include, include + use).returncode, 0)
        leaning = self.unit_of(include, use)
        self.assertEqual(leaning.returncode, 1)
        self.assertIn("file1.cpp:1:", leaning.stdout)

    def test_finding_no_file_is_no_pass(self) -> None:
        result = self.unit_of()
        self.assertEqual((result.returncode, result.stdout), (1, "syntax: 0 of 0 files compile alone\n"))
