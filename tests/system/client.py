"""A stranger's project that uses the library."""

import os
import re
import shutil
import subprocess

from common import ROOT, ProgramTest


def block(page, language, place=0):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[place]


class ClientTest(ProgramTest):
    def setUp(self):
        super().setUp()
        # Make cannot cope with the signs in the usual scratch folder's name.
        self.home = self.folder.with_name(f"skua-install-{os.getpid()}")
        self.home.mkdir()
        self.addCleanup(shutil.rmtree, self.home)

    def run_command(self, *words):
        result = subprocess.run([str(word) for word in words], capture_output=True, text=True, cwd=self.home, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def assert_example_builds(self, project, *flags):
        source = block("library.md", "cpp")
        self.assertLess(source.count("\n"), 30)
        (self.home / "main.cpp").write_text(source)
        (self.home / "CMakeLists.txt").write_text(project)
        self.run_command("cmake", "-S", ".", "-B", "out", "-G", "Ninja", *flags)
        self.run_command("cmake", "--build", "out")
        self.assertEqual(self.run_command("out/game"), block("library.md", "text"))
        self.assertNotRegex((self.home / "out/build.ninja").read_text(), "(?i)box2d|sdl")
