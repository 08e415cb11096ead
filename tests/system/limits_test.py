"""Input past a limit, runs that reach one, and output that cannot be written."""

import json
import os
import resource
import signal
import subprocess

from common import DEMO, ROOT, ProgramTest, command, level_text

KETTLE = [ROOT / "domains/kettle/domain.pddl", ROOT / "domains/kettle/problem.pddl"]
TWENTY = " ".join(f"?v{number}" for number in range(20))
TEN_OBJECTS = "(:objects a b c d e f g h i j) (:init (thing a) (thing b) (thing c) (thing d) (thing e)) (:goal (g))"
BLOCK = "<Block type='RectFat' material='wood' x='1' y='1'/>"


def caps(file_bytes=resource.RLIM_INFINITY):
    def apply():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))
    return {"preexec_fn": apply, "env": os.environ | {"OMP_NUM_THREADS": "2", "MALLOC_ARENA_MAX": "2"}}


class LimitsTest(ProgramTest):
    def task(self, domain, problem):
        return [self.write("domain", f"(define (domain d) {domain})"), self.write("problem", f"(define (problem p) (:domain d) {problem})")]

    def assert_refused(self, limit, *arguments):
        self.assertRegex(self.skua(*arguments, status=2, **caps()).stderr, rf":\d+:\d+: error: .*limit of {limit}\b")

    def test_a_task_past_a_limit_is_refused(self):
        predicates = "(:predicates (g) (thing ?x))"
        things = " ".join(f"(thing ?v{number})" for number in range(20))
        for name, limit, operator in [
            ("nesting", 500, f"(:action a :precondition {'(and ' * 100_000}{')' * 100_000} :effect (g))"),
            ("parameters", 100, f"(:action a :parameters ({' '.join(f'?v{number}' for number in range(101))}) :effect (g))"),
            ("free parameters", 20_000_000, f"(:event a :parameters ({TWENTY}) :precondition (not (g)) :effect (g))"),
            ("loosely bound parameters", 20_000_000, f"(:event a :parameters ({TWENTY}) :precondition (and (not (g)) (not (= ?v0 ?v1))) :effect (g))"),
            ("a quantified condition", 100_000_000, f"(:action a :precondition (exists ({TWENTY}) (g)) :effect (g))"),
            ("a quantified effect", 100_000_000, f"(:action a :effect (forall (?a ?b ?c ?d ?e) (forall (?f ?g ?h ?i) (g))))"),
        ]:
            files = self.task(predicates + operator, TEN_OBJECTS)
            for words in (["plan", *files], ["check", *files], ["validate", *files, self.write("plan", "")]):
                with self.subTest(name, command=words[0]):
                    self.assert_refused(limit, *words)
        files = self.task(f"{predicates} (:action a :parameters ({TWENTY}) :precondition (and {things}) :effect (g))", TEN_OBJECTS)
        self.assertIn("\n(a ", self.skua("plan", *files, **caps()).stdout)
        self.assert_refused(20_000_000, "plan", *files, "--search", "bfs")

    def test_a_long_chain_of_facts_derived_from_a_flow_is_refused(self):
        rules = " ".join(f"(:derived (p{number + 1}) (p{number}))" for number in range(20_000))
        self.assert_refused(200, "plan", *self.task(f"(:predicates {' '.join(f'(p{number})' for number in range(20_001))}) (:functions (x))"
                                                    f"(:process rise :effect (increase (x) #t)) (:derived (p0) (> (x) 1)) {rules}", "(:init (= (x) 0)) (:goal (p20000))"))

    def test_nested_powers_do_not_explode(self):
        power = "(^ " * 200 + "(x)" + " 3)" * 200
        files = self.task(f"(:functions (x) (y)) (:action a :effect (and (assign (y) {power}) (increase (x) 1)))", "(:init (= (x) 1) (= (y) 0)) (:goal (= (y) 1))")
        self.assertTrue(self.skua("plan", *files, **caps()).stdout.endswith("\n(a)\n"))

    def test_a_file_past_the_limit_is_refused(self):
        with open(self.folder / "huge", "wb") as file:
            file.truncate(1 << 40)
        for path in (self.folder / "huge", "/dev/zero"):
            self.assert_refused("256 MB", "check", path)

    def test_a_level_or_a_scene_past_a_limit_is_refused(self):
        for limit, text in [(20_000, level_text(["Red"], BLOCK * 1_000_000)), (200, level_text(["Red"], BLOCK * 19_000)), (100, level_text(["Red"] * 101, ""))]:
            self.assert_refused(limit, "birds", "play", self.write("level.xml", text))
        self.skua("birds", "scene", DEMO / "watchtower.xml", "-o", self.folder / "scene.json")
        scene = json.loads((self.folder / "scene.json").read_text())[0]["features"]
        pig, bird = (next(item for item in scene if item["properties"]["label"].startswith(label)) for label in ("pig", "bird"))
        for limit, text in [(100, "[" * 100_000), (1000, json.dumps(dict.fromkeys(map(str, range(100_000))))), (20_000, json.dumps({"features": [{}] * 1_000_000})),
                            (200, json.dumps({"features": scene + [pig] * 300})), (100, json.dumps({"features": scene + [bird] * 101}))]:
            self.assert_refused(limit, "birds", "pddl", self.write("scene.json", text), "-o", self.folder)

    def test_the_time_limit_ends_a_read_from_a_silent_pipe(self):
        os.mkfifo(self.folder / "pipe")
        for words in (["plan", KETTLE[0]], ["validate", *KETTLE], ["check"]):
            result = self.skua(*words, self.folder / "pipe", "--timeout", 0.1, "--json", status=4)
            self.assertEqual(json.loads(result.stdout)["status"], "timeout")
            self.assertNotIn("0 states", result.stderr)

    def test_ctrl_c_ends_a_read_from_a_silent_pipe_with_an_answer(self):
        os.mkfifo(self.folder / "pipe")
        for words in (["plan", KETTLE[0]], ["validate", *KETTLE], ["check"]):
            with subprocess.Popen(command(*words, self.folder / "pipe", "--json"), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process, open(self.folder / "pipe", "w"):
                process.send_signal(signal.SIGINT)
                self.assertEqual((json.load(process.stdout)["status"], process.wait()), ("interrupted", 130))

    def test_the_memory_limit_ends_a_read_and_a_single_expansion(self):
        self.skua("check", "/dev/zero", "--memory", 50, status=5)
        files = self.task("(:functions (n ?a) (x)) (:action a :parameters (?a) :precondition (< (n ?a) 9) :effect (and (increase (n ?a) 1) (increase (x) 1)))",
                          f"(:objects {' '.join(f'o{number}' for number in range(20_000))}) (:init (= (x) 0)) (:goal (= (x) 7))")
        process = self.start("plan", *files, "--search", "bfs", "--memory", 150)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        self.assertEqual(process.returncode, 5)
        self.assertLess(usage.ru_maxrss / 1024, 1000, "the successors of the first state take 3 GB")

    def test_a_limit_that_is_passed_from_the_start_still_gets_an_answer(self):
        # The watchdog and the command race to answer, and the watchdog is first in about one run of a hundred.
        for _ in range(300):
            result = self.skua("plan", *KETTLE, "--memory", 1, "--json", status=5)
            self.assertEqual(json.loads(result.stdout)["status"], "memory")

    def test_an_anytime_run_that_reaches_its_limit_has_a_plan_and_its_plot(self):
        files = self.task("(:functions (x) (y)) (:action a :effect (increase (x) 1)) (:action b :effect (increase (y) 1))",
                          "(:init (= (x) 0) (= (y) 0)) (:goal (= (x) 2)) (:metric maximize (- 0 (* (y) (y))))")
        self.skua("plan", *files, "--anytime", "--memory", 40, "-o", self.folder / "plan", "--plot", self.folder / "plot.svg")
        self.assertTrue((self.folder / "plan").read_text().endswith("(a)\n(a)\n"))
        self.assertIn("(x)", (self.folder / "plot.svg").read_text())

    def test_a_closed_pipe_or_a_full_device_is_an_error(self):
        reading, writing = os.pipe()
        os.close(reading)
        level = DEMO / "watchtower.xml"
        with open(writing, "w") as closed, open("/dev/full", "w") as full:
            for words in (["--help"], ["--version"], ["plan", *KETTLE], ["check", *KETTLE], ["validate", *KETTLE, self.write("plan", "")], ["birds", "shoot", level],
                          ["birds", "play", level, "--agent", "naive"], ["iceblox", "play", "--headless"], ["example", "shooter", "--headless"],
                          ["batch", "iceblox", "--levels", 1, "-o", self.folder / "batch"], ["report", self.folder / "batch"]):
                for output, cause in ((closed, "Broken pipe"), (full, "No space left")):
                    with self.subTest(words[:2], cause=cause):
                        result = subprocess.run(command(*words), stdout=output, stderr=subprocess.PIPE, text=True, check=False)
                        self.assertEqual(result.returncode, 2)
                        self.assertIn("error: cannot write the output: " + cause, result.stderr)

    def test_a_full_disk_or_an_unwritable_path_leaves_no_half_written_file(self):
        level = DEMO / "watchtower.xml"
        self.skua("batch", "iceblox", "--levels", 1, "-o", self.folder / "batch")
        (self.folder / "out").mkdir()
        old, blocker = self.write("out/old", "old"), self.write("blocker", "")
        for words, is_folder in [(["plan", *KETTLE, flag], False) for flag in ("-o", "--trace", "--plot")] + [
                (["birds", "shoot", level, "--replay"], False), (["birds", "show", level, "-o"], False), (["birds", "scene", level, "-o"], False),
                (["iceblox", "generate", "-o"], False), (["report", self.folder / "batch", "-o"], False), (["birds", "pddl", level, "-o"], True),
                (["iceblox", "pddl", "-o"], True), (["birds", "generate", "-n", 1, "-o"], True)]:
            with self.subTest(words[:2], flag=words[-1]):
                self.assertRegex(self.skua(*words, old.parent if is_folder else old, status=2, **caps(file_bytes=20)).stderr, "error: cannot write .*/out/.*: File too large")
                self.assertRegex(self.skua(*words, blocker / "new", status=2).stderr, "error: cannot .*blocker/new.*: Not a directory")
                self.assertEqual([(path.name, path.read_text()) for path in old.parent.iterdir()], [("old", "old")])

    def test_a_bad_output_path_is_refused_before_any_work(self):
        os.mkfifo(self.folder / "silent")
        problem, level = self.write("problem", KETTLE[1].read_text()), self.write("level.xml", level_text(["Red"], BLOCK))
        (self.folder / "link").symlink_to(problem)
        for cause, words in [("No such file", ["plan", KETTLE[0], self.folder / "silent", "-o", self.folder / "missing/plan"]),
                             ("Is a directory", ["validate", *KETTLE, self.folder / "silent", "--plot", self.folder]),
                             ("an input", ["plan", KETTLE[0], problem, "-o", self.folder / "link"]), ("an input", ["birds", "show", level, "-o", level]),
                             ("two outputs", ["plan", *KETTLE, "--trace", self.folder / "out", "--plot", f"{self.folder}/./out"])]:
            with self.subTest(cause):
                self.assertRegex(self.skua(*words, status=2).stderr, "error: cannot write .*" + cause)
        self.assertEqual(problem.read_text(), KETTLE[1].read_text())

    def test_an_answer_is_shown_even_if_its_file_cannot_be_written(self):
        result = self.skua("plan", *KETTLE, "--anytime", "--json", "-o", "/dev/full", status=2)
        self.assertEqual(json.loads(result.stdout)["status"], "solved")
        self.assertIn("Plan invalid", self.skua("validate", *KETTLE, self.write("plan", ""), "--trace", "/dev/full", status=2).stdout)

    def test_standard_output_as_a_path_adds_to_the_file_that_the_shell_opened(self):
        log = self.write("log", "earlier\n")
        with open(log, "a") as output:
            subprocess.run(command("plan", *KETTLE, "--trace", "/dev/stdout"), stdout=output, check=True)
        self.assertRegex(log.read_text(), r"(?s)^earlier\n.*; Plan end.*\ntime,kind,")
