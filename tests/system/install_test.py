"""Installs the build, and uses it as a stranger would: the program, the CMake package and the C library."""

import ctypes
import json
import shutil
from pathlib import Path

from client import ClientTest, block
from common import ROOT, SKUA

BUILD = Path(SKUA).parent


class InstallTest(ClientTest):
    def setUp(self):
        super().setUp()
        self.run_command("cmake", "--install", BUILD, "--prefix", self.home / "first")
        self.prefix = (self.home / "first").rename(self.home / "moved")

    def assert_plays_and_plans(self, prefix):
        skua, data = prefix / "bin/skua", prefix / "share/skua"
        self.assertIn(str(data), self.run_command(skua, "--help"))
        for words in (["birds", "play", data / "levels/demo/watchtower.xml"], ["iceblox", "play", "--headless"]):
            self.assertTrue(json.loads(self.run_command(skua, *words, "--json"))["won"])
        self.assertIn("Solution Found", self.run_command(skua, "plan", data / "domains/kettle/domain.pddl", data / "domains/kettle/problem.pddl"))

    def test_the_installed_program_plays_and_plans(self):
        self.assert_plays_and_plans(self.prefix)

    def test_so_does_the_program_in_each_package(self):
        if not shutil.which("dpkg-shlibdeps"):
            self.skipTest("dpkg-dev is not installed")
        self.run_command("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packages")
        self.run_command("dpkg-deb", "--extract", next(self.home.glob("packages/*.deb")), "deb")
        self.assert_plays_and_plans(self.home / "deb/usr")
        shutil.unpack_archive(next(self.home.glob("packages/*.tar.gz")), self.home / "tar")
        self.assert_plays_and_plans(next((self.home / "tar").iterdir()))

    def test_the_first_example_of_the_docs_builds_against_the_package(self):
        self.assert_example_builds(block("library.md", "cmake"), f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_so_does_the_example_with_pddl_files(self):
        (self.home / "main.cpp").write_text(block("library.md", "cpp", 1))
        (self.home / "CMakeLists.txt").write_text(block("library.md", "cmake"))
        self.run_command("cmake", "-S", ".", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_command("cmake", "--build", "out")
        kettle = self.prefix / "share/skua/domains/kettle"
        printed = self.run_command("out/game", kettle / "domain.pddl", kettle / "problem.pddl")
        self.assertRegex(printed, r"(?s)Solution Found.*\n1\n.* = ")

    def test_a_project_in_c_alone_finds_the_c_library(self):
        (self.home / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nfind_package(skua REQUIRED)\n"
            f'add_executable(game "{ROOT}/tests/planner/c/c_test.c")\ntarget_link_libraries(game skua::c)\n'
        )
        self.run_command("cmake", "-S", ".", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_command("cmake", "--build", "out")
        self.run_command("out/game")

    def test_python_plans_through_ctypes(self):
        skua = ctypes.CDLL(str(next(self.prefix.rglob("libskua.so"))))
        skua.skua_last_error.restype = ctypes.c_char_p
        domain, world, plan, steps = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_size_t()
        text = b"(define (domain d) (:functions (n)) (:action add :parameters () :effect (increase (n) 2)))"
        self.assertEqual(skua.skua_domain_from_text(text, ctypes.byref(domain)), 0)
        self.assertEqual(skua.skua_world_new(domain, ctypes.byref(world)), 0)
        self.assertEqual(skua.skua_world_goal_text(world, b"(>= (m) 7)"), 2)
        self.assertIn(b"'m'", skua.skua_last_error())
        self.assertEqual(skua.skua_world_assign(world, b"n", None, ctypes.c_size_t(0), ctypes.c_double(1)), 0)
        self.assertEqual(skua.skua_world_goal_text(world, b"(>= (n) 7)"), 0)
        self.assertEqual(skua.skua_world_plan(world, None, ctypes.byref(plan)), 0)
        self.assertEqual(skua.skua_plan_summary(plan, None, ctypes.byref(steps), None), 0)
        self.assertEqual(steps.value, 3)
        skua.skua_plan_free(plan)
        skua.skua_world_free(world)
        skua.skua_domain_free(domain)
