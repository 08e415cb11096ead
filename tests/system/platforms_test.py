"""The archive that SKUA_ARCHIVE names, under Wine or qemu, against the native program. .ci/platforms runs this."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path, PureWindowsPath

from common import DEMO, ROOT, ProgramTest, rows
from lsp_client import Editor

ARCHIVE = Path(os.environ["SKUA_ARCHIVE"])
IS_WINDOWS = ARCHIVE.suffix == ".zip"
EMULATOR = ["wine"] if IS_WINDOWS else ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
KETTLE = [ROOT / "domains/kettle/domain.pddl", ROOT / "domains/kettle/problem.pddl"]
OWN_CASES = ROOT / "tests/planner/cases"
SHARED_CASES = ROOT.parent / "shared/pddl/cases"
PATIENT = ["--threads=1", "--timeout=600"]
# Breadth-first search never gets to the end of this, and stores states fast.
ENDLESS = """(define (domain d) (:functions (a) (b) (c)) (:action a :effect (increase (a) 1)) (:action b :effect (increase (b) (a)))
  (:action c :effect (increase (c) (b)))) (define (problem p) (:domain d) (:init (= (a) 0) (= (b) 0) (= (c) 0)) (:goal (> (a) 1000000)))"""


def spelt(path):
    """As a user of the platform would type it."""
    return str(PureWindowsPath("Z:", path)) if IS_WINDOWS else str(path)


class EditorThere(Editor):
    def uri(self, name):
        """As VS Code writes it."""
        return super().uri(name).replace("file://", "file:///z%3A") if IS_WINDOWS else super().uri(name)


class PlatformTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        home = tempfile.TemporaryDirectory(prefix="skua für 猫 ")
        cls.addClassCleanup(home.cleanup)
        shutil.unpack_archive(ARCHIVE, home.name)
        (cls.prefix,) = Path(home.name).iterdir()
        cls.program = cls.prefix / ("bin/skua.exe" if IS_WINDOWS else "bin/skua")

    def command_there(self, *arguments):
        return [*EMULATOR, str(self.program), *(spelt(word) if isinstance(word, Path) else str(word) for word in arguments)]

    def there(self, *arguments, status=0, **options):
        result = subprocess.run(self.command_there(*arguments), capture_output=True, timeout=900, check=False, **options)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr)
        return result

    def answer_there(self, *arguments, **options):
        return json.loads(self.there(*arguments, "--json", **options).stdout)

    def start_there(self, *arguments, **options):
        process = subprocess.Popen(self.command_there(*arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def assert_same_verdict(self, *arguments, is_metric_fixed):
        ours, theirs = self.there(*arguments, "--json", status=None), self.run_skua(*arguments, "--json")
        self.assertEqual(ours.returncode, theirs.returncode, ours.stderr)
        self.assertEqual(*(re.findall(r"\w+\.\w+:\d+:\d+: (?:error|warning)", each.stderr) for each in (ours, theirs)))
        ours, theirs = (json.loads(each.stdout or "{}") for each in (ours, theirs))
        self.assertEqual(*([each.get(key) for key in ("status", "valid")] for each in (ours, theirs)))
        if is_metric_fixed and theirs.get("metric") is not None:
            self.assertAlmostEqual(ours["metric"], theirs["metric"], delta=1e-6 * abs(theirs["metric"]))

    def compare_cases(self, folders):
        self.assertTrue(folders)
        for folder in folders:
            with self.subTest(folder.name):
                expected = json.loads((folder / "expect.json").read_text())
                files, flags = [folder / "domain.pddl", folder / "problem.pddl"], expected.get("flags", [])
                if expected["command"] == "plan":
                    self.assert_same_verdict(
                        "plan", *files, *PATIENT, f"--delta={expected.get('delta', 1)}", *flags, is_metric_fixed="--optimal" in flags
                    )
                for plan in filter(Path.exists, [folder / "plan.txt", folder / "reference.plan"]):
                    self.assert_same_verdict("validate", *files, plan, *{"--lenient"}.intersection(flags), is_metric_fixed=True)

    def test_the_shared_cases(self):
        if not SHARED_CASES.exists():
            self.skipTest("no ../shared")
        self.compare_cases(sorted(path.parent for path in SHARED_CASES.glob("*/expect.json")))

    def test_our_other_cases(self):
        self.compare_cases(sorted(path.parent for path in OWN_CASES.glob("*/expect.json") if not (SHARED_CASES / path.parent.name).exists()))

    def test_the_bundled_tasks_get_plans_that_are_valid_here_too(self):
        data = self.prefix / "share/skua"
        self.assertIn(spelt(data), self.there("--help").stdout)
        for line in (data / "domains/suite.tsv").read_text().splitlines()[1:]:
            with self.subTest(line):
                files = [data / "domains" / name for name in line.split()[:2]]
                self.there("plan", *files, "--first", "--threads=2", "--timeout=600", "-o", self.folder / "plan")
                self.skua("validate", *files, self.folder / "plan")

    def test_a_linear_program_sets_a_control_parameter(self):
        task = self.write(
            "task.pddl",
            """(define (domain d) (:functions (x) (y))
              (:action mix :parameters () :control (?a ?b - number) :precondition (and (>= ?a 0) (>= ?b 0) (<= ?a 100) (<= ?b 100))
               :effect (and (increase (x) (+ (* 3 ?a) ?b)) (increase (y) (+ ?a (* 7 ?b))))))
            (define (problem p) (:domain d) (:init (= (x) 0) (= (y) 0)) (:goal (and (= (x) 41.3) (= (y) 37.1))))""",
        )
        self.assertRegex(self.there("plan", task, "--first", *PATIENT).stdout, r"\(mix 12\.60* 3\.50*\)")

    def test_the_games_are_won(self):
        self.assertTrue(self.answer_there("birds", "play", DEMO / "watchtower.xml", "--replay", self.folder / "game.html")["won"])
        self.assertIn("watchtower.xml", (self.folder / "game.html").read_text())
        self.assertTrue(self.answer_there("iceblox", "play", self.write("level.txt", "P.C#..\n......\n"), "--headless")["won"])

    def test_files_with_any_name_are_read_and_written_whole(self):
        folder = self.folder / "bouilloire à thé 猫 🐦"
        folder.mkdir()
        files = [Path(shutil.copy(file, folder)) for file in KETTLE]
        plan = folder / "план.txt"
        plan.write_text("old")
        result = self.there("plan", *files, "--first", "-o", plan)
        self.assertNotIn("warning", result.stderr)
        self.assertEqual(plan.read_bytes(), result.stdout.encode())
        self.assertNotIn("\r", result.stdout)
        self.assertIn(f"{spelt(plan)} was not written", self.there("plan", *files, "--horizon=1", "-o", plan, status=None).stderr)
        self.assertEqual(sorted(folder.iterdir()), sorted([*files, plan]))
        self.there("plan", *files, "--first", "-o", "NUL" if IS_WINDOWS else "/dev/null", cwd=folder)
        self.assertIn("it is an input", self.there("plan", *files, "-o", folder / ("DOMAIN.pddl" if IS_WINDOWS else "domain.pddl"), status=2).stderr)
        self.assertIn("cannot write", self.there("plan", *files, "-o", folder, status=2).stderr)
        self.assertIn(f"{spelt(folder / 'ø')}:1:1: error: cannot open", self.there("check", folder / "ø", status=2).stderr)

    def test_the_limits_end_a_search(self):
        search = ["plan", self.write("task.pddl", ENDLESS), "--search=bfs", "--threads=1"]
        self.assertEqual(self.answer_there(*search, "--timeout=1", status=4)["status"], "timeout")
        self.assertEqual(self.answer_there(*search, "--memory=80", "--timeout=600", status=5)["status"], "memory")

    def test_the_deepest_nesting_fits_the_stack(self):
        task = f"(define (domain d) (:predicates (g)) (:action a :precondition {'(not ' * 491}(g){')' * 491} :effect (g)))"
        self.there("plan", self.write("task.pddl", task + "(define (problem p) (:domain d) (:init) (:goal (g)))"), *PATIENT)

    def test_ctrl_c_ends_a_search_with_an_answer(self):
        search = self.start_there("plan", self.write("task.pddl", ENDLESS), "--search=bfs", "--verbose", "--json", *PATIENT)
        search.stderr.readline()
        search.send_signal(signal.SIGINT)
        self.assertEqual((json.load(search.stdout)["status"], search.wait()), ("interrupted", 130))

    def test_the_language_server_finds_a_domain_on_the_disk(self):
        folder = self.folder / "thé"
        folder.mkdir()
        shutil.copy(KETTLE[0], folder)
        editor = EditorThere(folder, program=self.command_there("lsp"))
        self.addCleanup(editor.close)
        # A stream in text mode would drop the carriage return, and miscount.
        editor.send_bytes(b'{"jsonrpc": "2.0",\r\n"method": "$/nothing"}')
        problem = KETTLE[1].read_text().replace("(:init", "(:init (boi|led)")
        found = editor.ask("definition", "problem.pddl", problem)
        self.assertIn("th%C3%A9/domain.pddl", json.dumps(found))
        self.assertEqual(re.findall("file:///(z:/)?", json.dumps(found)), ["z:/" if IS_WINDOWS else ""])

    def test_a_server_and_a_client_talk(self):
        self.assertTrue(self.answer_there("example", "household", "--headless"))

    def test_the_c_library(self):
        for source in sorted((ROOT / "tests/planner/c").glob("*.c")):
            build = self.folder / source.stem
            self.write(
                "CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nfind_package(skua REQUIRED)\n"
                f'add_executable(game "{source}")\ntarget_link_libraries(game skua::c)\n',
            )
            toolchain = ROOT / "cmake/toolchains" / ("windows.cmake" if IS_WINDOWS else "arm.cmake")
            with tempfile.TemporaryDirectory() as plain:
                setup = ["cmake", "-S", self.folder, "-B", plain, "-G", "Ninja", "--toolchain", toolchain, f"-Dskua_DIR={self.prefix}/lib/cmake/skua"]
                subprocess.run(setup, check=True, stdout=subprocess.DEVNULL)
                subprocess.run(["cmake", "--build", plain], check=True, stdout=subprocess.DEVNULL)
                shutil.copytree(plain, build)
            if IS_WINDOWS:
                shutil.copy(self.prefix / "bin/skua.dll", build)
            subprocess.run([*EMULATOR, build / ("game.exe" if IS_WINDOWS else "game")], cwd=build, check=True, timeout=900)

    @unittest.skipUnless(IS_WINDOWS, "under qemu, a program cannot start itself again")
    def test_a_batch_runs_peers_and_resumes(self):
        suite = self.write("suite.tsv", f"domain\tproblem\toptions\n{spelt(KETTLE[0])}\t{spelt(KETTLE[1])}\t--first\n")
        out = self.folder / "résultats"
        twin = f"twin='{spelt(self.program)}' plan {{domain}} {{problem}} --first -o {{plan}}"
        batch = ["batch", "plan", suite, "--timeout=300", "--jobs=2", "--peer", twin, "--peer", "absent=skua-has-no-such-peer", "-o", out]
        self.there(*batch)
        outcomes = {"skua": ("solved", None), "twin": ("solved", None), "absent": ("error", "error: cannot start 'skua-has-no-such-peer'")}
        self.assertEqual({row["agent"]: (row["status"], row.get("error")) for row in rows(out)}, outcomes)
        with open(out / "results.jsonl", "a") as results:
            results.write('{"torn')
        self.assertIn("Resuming: 2 of 3", self.there(*batch).stderr)
        self.assertEqual(len(rows(out)), 3)
        self.skua("report", out)
        self.assertIn("needs skua for Linux", self.there(*batch, "--slurm", status=2).stderr)

    @unittest.skipUnless(IS_WINDOWS, "under qemu, a program cannot start itself again")
    def test_a_batch_keeps_its_folder_to_itself_and_ends_at_ctrl_c(self):
        self.write("task.pddl", ENDLESS)
        suite = self.write("suite.tsv", "domain\tproblem\toptions\ntask.pddl\ttask.pddl\t--search bfs\n")
        batch = ["batch", "plan", suite, "--timeout=300", "-o", self.folder / "out"]
        first = self.start_there(*batch)
        while first.poll() is None and not (self.folder / "out/results.jsonl").exists():
            time.sleep(0.05)
        self.assertIn("already writing", self.there(*batch, status=2).stderr)
        self.assertIn("another number of shards", self.there(*batch, "--shard=1/2", status=2).stderr)
        first.send_signal(signal.SIGINT)
        self.assertEqual(first.wait(), 130)

    @unittest.skipUnless(IS_WINDOWS, "it is about Windows")
    def test_only_the_systems_own_libraries_are_needed(self):
        system = Path(os.environ["WINEPREFIX"], "drive_c/windows/system32")
        for name in ("skua.exe", "skua.dll"):
            listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", self.prefix / "bin" / name], text=True)
            needed = re.findall(r"DLL Name: (\S+)", listing)
            self.assertIn("KERNEL32.dll", needed)
            self.assertEqual([each for each in needed if not (system / each.lower()).exists()], [])

    @unittest.skipIf(IS_WINDOWS, "it is about ARM")
    def test_a_window_is_refused_with_a_reason(self):
        self.assertIn("use --headless", self.there("iceblox", "play", status=2).stderr)

    @unittest.skipUnless(IS_WINDOWS, "the archive for ARM has no windows")
    def test_a_window_takes_keys(self):
        def xdotool(*arguments):
            subprocess.run(["xdotool", *arguments], check=True, capture_output=True, timeout=120)

        game = self.start_there("iceblox", "play", self.write("level.txt", "PC#..C\n......\n"), "--rules=applet", "--json")
        xdotool("search", "--sync", "--onlyvisible", "--name", "Iceblox", "sleep", "2")
        xdotool("search", "--sync", "--onlyvisible", "--name", "Iceblox", "windowfocus", "--sync", "key", "p")
        self.assertTrue(any("The plan got a coin" in line for line in game.stderr))
        xdotool("key", "Escape")
        self.assertGreater(json.load(game.stdout)["coins"], 0)
