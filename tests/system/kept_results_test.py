"""No signal, closed pipe or flag loses a result, and no old file passes for a new one."""

import json
import os
import signal
import subprocess
import time

from common import DEMO, ROOT, ProgramTest, command, rows

KETTLE = [ROOT / "domains/kettle/domain.pddl", ROOT / "domains/kettle/problem.pddl"]
# It has a plan at once, and the search for a better one never ends.
ENDLESS = """(define (domain d) (:functions (x) (y)) (:action a :effect (increase (x) 1)) (:action b :effect (increase (y) 1)))
(define (problem p) (:domain d) (:init (= (x) 0) (= (y) 0)) (:goal (= (x) 2)) (:metric maximize (- 0 (* (y) (y)))))"""
# Two cheap steps, or one that costs more.
ROUTES = """(define (domain d) (:predicates (half) (there) (never)) (:functions (cost))
  (:action walk :effect (and (half) (increase (cost) 1))) (:action arrive :precondition (half) :effect (and (there) (increase (cost) 1)))
  (:action fly :effect (and (there) (increase (cost) 9))))
(define (problem p) (:domain d) (:init (= (cost) 0)) (:goal ({})) (:metric minimize (cost)))""".format


class SignalsTest(ProgramTest):
    def start_search(self, *launcher):
        words = command("plan", self.write("task", ENDLESS), "--anytime", "--json", "--threads", 1, "--timeout", 30)
        process = subprocess.Popen([*launcher, *words], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.kill)
        self.assertIn("After", process.stderr.readline())
        return process

    def test_a_signal_keeps_the_plan_that_was_found(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            process = self.start_search()
            process.send_signal(number)
            result = json.loads(process.communicate()[0])
            self.assertEqual((process.returncode, result["status"], len(result["plan"]), result["interrupted"]), (0, "solved", 2, True))

    def test_a_hangup_under_nohup_changes_nothing(self):
        process = self.start_search("nohup")
        process.send_signal(signal.SIGHUP)
        self.assertRaises(subprocess.TimeoutExpired, process.wait, 0.6)
        process.terminate()
        process.communicate()

    def start_batch(self):
        self.write("routes", ROUTES("there"))
        self.write("endless", ENDLESS)
        suite = self.write("suite.tsv", "domain\tproblem\toptions\nroutes\troutes\t\nendless\tendless\t--anytime -o " + f'"{self.folder}/best"\t\n')
        process = self.start("batch", "plan", suite, "--jobs", 1, "--timeout", 30, "-o", self.folder / "out")
        while not (self.folder / "best").exists() and process.poll() is None:
            time.sleep(0.01)
        return process

    def test_a_terminated_batch_keeps_its_finished_runs(self):
        process = self.start_batch()
        process.terminate()
        self.assertIn("the same command resumes", process.communicate()[1])
        self.assertEqual([row["problem"] for row in rows(self.folder / "out")], ["routes"])

    def test_a_run_that_a_signal_cut_short_is_no_result_of_its_batch(self):
        process = self.start_batch()
        (child,) = subprocess.check_output(["pgrep", "--parent", str(process.pid)]).split()
        os.kill(int(child), signal.SIGTERM)
        process.wait()
        row = rows(self.folder / "out")[1]
        self.assertEqual((row["status"], row["transient"]), ("error", True))


class FilesTest(ProgramTest):
    def test_a_closed_pipe_costs_no_file(self):
        plan, one, two = self.folder / "plan", self.folder / "one.json", self.folder / "two"
        self.skua("plan", *KETTLE, "-o", plan)
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        for words in (["plan", *KETTLE, "-o", one, "--plot", two], ["plan", *KETTLE, "--json", "-o", one, "--trace", two],
                      ["plan", self.write("task", ENDLESS), "--anytime", "-o", one, "--plot", two],
                      ["validate", *KETTLE, plan, "--trace", one, "--plot", two], ["simulate", *KETTLE, plan, "-o", one, "--save-problem", two],
                      ["policy", self.write("routes", ROUTES("there")), "-o", one], ["birds", "play", DEMO / "watchtower.xml", "--agent", "naive", "--replay", one]):
            with self.subTest(words):
                result = subprocess.run(command(*words), stdout=writing, stderr=subprocess.PIPE, text=True, timeout=60, check=False)
                self.assertEqual((result.returncode, result.stderr.count("cannot write the output: Broken pipe")), (2, 1))
                for path in {one, two} & set(words):
                    self.assertGreater(len(path.read_text()), 0)
                    path.unlink()

    def test_an_older_file_is_kept_and_named(self):
        none, old = self.write("none", ROUTES("never")), self.write("old.json", "old")
        os.mkfifo(self.folder / "silent")
        for status, *words in [(1, "plan", none, "-o"), (1, "policy", none, "-o"), (2, "plan", self.write("broken", "("), "--plot"),
                               (4, "validate", *KETTLE, self.folder / "silent", "--timeout", 0.1, "--trace")]:
            with self.subTest(words):
                self.assertIn(f"warning: {old} was not written", self.skua(*words, old, status=status).stderr)
                self.assertEqual(old.read_text(), "old")
        self.assertEqual(self.skua("plan", *KETTLE, "-o", old).stderr, "")


class HorizonTest(ProgramTest):
    def test_without_time_the_horizon_bounds_the_steps(self):
        task = self.write("task", ROUTES("there"))
        for flags in ([], ["--optimal"], ["--anytime"]):
            for horizon, cost in ((1, 9), (1.9, 9), (2, 2)):
                with self.subTest(flags=flags, horizon=horizon):
                    self.assertEqual(json.loads(self.skua("plan", task, "--horizon", horizon, "--json", *flags).stdout)["metric"], cost)
        several = json.loads(self.skua("plan", task, "--horizon", 1, "--plans", 3, "--json").stdout)
        self.assertEqual((several["metric"], several["alternatives"], several["optimal"]), (9, [], False))
        self.assertIn("horizon", self.skua("plan", task, "--horizon", 0.5, status=3).stderr)


class SuiteTest(ProgramTest):
    def batch(self, header, row, *flags, out="out"):
        self.write("t", ROUTES("there"))
        return self.skua("batch", "plan", self.write("suite.tsv", f"{header}\n{row}\n"), "-o", self.folder / out, *flags)

    def test_a_column_is_read_or_named(self):
        for number, heading in enumerate(("Best Known", "best-known", '"BestKnown"')):
            result = self.batch(f"Domain\tProblem\t{heading}\toptoins", "t\tt\t2\t--first\tstray", out=str(number))
            self.assertEqual(rows(self.folder / str(number))[0]["best_known"], 2)
            self.assertIn("the column 'optoins' is not read; did you mean 'options'?", result.stderr)
            self.assertIn("this cell is in no named column", result.stderr)

    def test_the_memory_of_a_run_does_not_depend_on_the_jobs_and_all_fit_together(self):
        self.batch("domain\tproblem", "t\tt", "--jobs", 1, out="one")
        many = self.batch("domain\tproblem", "t\tt", "--jobs", 4096, out="many")
        (limit,) = {row["memory_limit_mb"] for row in rows(self.folder / "one", self.folder / "many")}
        at_a_time = int(many.stderr.split()[1])
        self.assertLess(at_a_time * limit * 2**20, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE"))
        self.assertIn("Doing 1 run at a time", self.batch("domain\tproblem\toptions", "t\tt\t--memory=900000000", "--jobs", 2).stderr)
