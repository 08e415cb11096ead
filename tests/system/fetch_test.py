"""Builds the library from a git URL, inside another project."""

import re
import shutil

from client import ClientTest, block
from common import ROOT


class FetchTest(ClientTest):
    def test_the_first_example_of_the_docs_builds_from_a_git_url(self):
        copy = self.home / "repository"
        for name in ("support", "planner", "cmake"):
            shutil.copytree(ROOT / name, copy / name)
        shutil.copy(ROOT / "CMakeLists.txt", copy)
        for words in (["init"], ["add", "."], ["commit", "-m", "Copy"], ["branch", "-M", "main"]):
            self.run_command("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid", *words)
        fetch = f"include(FetchContent)\nFetchContent_Declare(skua GIT_REPOSITORY {copy.as_uri()} GIT_TAG main)\nFetchContent_MakeAvailable(skua)"
        self.assert_example_builds(re.sub(r"find_package\(skua.*", fetch, block("library.md", "cmake")))
