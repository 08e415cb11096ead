"""Takes the library from a git URL into another project. The install test builds the same example."""

import re
import shutil

from client import ClientTest, block
from common import ROOT


class FetchTest(ClientTest):
    def test_the_first_example_of_the_docs_is_configured_from_a_git_url(self):
        copy = self.home / "repository"
        for name in ("support", "planner", "cmake"):
            shutil.copytree(ROOT / name, copy / name)
        shutil.copy(ROOT / "CMakeLists.txt", copy)
        for words in (["init"], ["add", "."], ["commit", "-m", "Copy"], ["branch", "-M", "main"]):
            self.run_command("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid", *words)
        fetch = f"include(FetchContent)\nFetchContent_Declare(skua GIT_REPOSITORY {copy.as_uri()} GIT_TAG main)\nFetchContent_MakeAvailable(skua)"
        (self.home / "main.cpp").write_text(block("library.md", "cpp"))
        (self.home / "CMakeLists.txt").write_text(re.sub(r"find_package\(skua.*", fetch, block("library.md", "cmake")))
        self.run_command("cmake", "-S", ".", "-B", "out", "-G", "Ninja")
        # The example compiles against the fetched headers, and every part of the library would be linked.
        steps = self.run_command("ninja", "-C", "out", "-t", "commands", "game")
        self.run_command("sh", "-c", "cd out && " + next(line for line in steps.splitlines() if line.endswith("main.cpp")) + " -fsyntax-only -MF /dev/null")
        self.assertIn("libskua_solver.a", steps.splitlines()[-1])
        self.assertNotRegex(steps, "(?i)box2d|sdl")
