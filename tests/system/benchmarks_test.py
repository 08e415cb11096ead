"""The benchmark tasks' reference plans, and the script that compares planners."""

import csv
import json
import shlex
import subprocess
import sys

from common import ROOT, SKUA, TaskTest

BENCHMARKS = ROOT / "benchmarks"


class ReferencePlansTest(TaskTest):
    def check(self, name, count):
        folder = BENCHMARKS / "tasks" / name
        rows = list(csv.DictReader((folder / "suite.tsv").read_text().splitlines(), delimiter="\t"))
        self.assertEqual(len(rows), count)
        for row in rows:
            with self.subTest(row["problem"]):
                problem = folder / row["problem"]
                verdict = self.answer("validate", folder / row["domain"], problem, problem.with_name(f"best-{problem.stem}.plan"), "--strict")
                self.assertAlmostEqual(verdict["metric"], float(row["best_known"]), delta=0.001)

    def test_the_continuous_plans_are_valid_at_the_best_known_cost(self):
        self.check("continuous", 42)

    def test_the_control_plans_are_valid_at_the_best_known_cost(self):
        self.check("control", 18)


class ClosingTest(TaskTest):
    def test_the_last_plan_and_bound_of_each_solver_are_listed(self):
        self.task("(:predicates (done)) (:functions (cost)) (:action buy :effect (and (done) (increase (cost) 4)))", "(:init (= (cost) 0)) (:goal (done)) (:metric minimize (cost))")
        suite = self.write("suite.tsv", "domain\tproblem\toptions\ndomain.pddl\tproblem.pddl\t\n")
        peer = "peer=sh -c '(echo metric 9; echo metric 7, bound 2) >&2'"
        words = [sys.executable, "-B", BENCHMARKS / "closing.py", suite, "--skua", SKUA, "--peer", peer]
        said = subprocess.run(words, capture_output=True, text=True, check=True).stdout
        self.assertIn("| skua | 4 | 4 |", said)
        self.assertIn("| peer | 7 | 2 |", said)


class PeersTest(TaskTest):
    def compare(self, metric, best_known, *options):
        """The cells of each planner's row. Buying costs 4, and splurging 10."""
        actions = [f"(:action {name} :effect (and (done) (increase (cost) {cost})))" for name, cost in (("buy", 4), ("splurge", 10))]
        self.task(f"(:predicates (done)) (:functions (cost)) {' '.join(actions)}", f"(:init (= (cost) 0)) (:goal (done)) (:metric {metric})")
        suite = self.write("suite.tsv", f"domain\tproblem\toptions\tbest_known\ndomain.pddl\tproblem.pddl\t\t{best_known}\n")
        words = [sys.executable, "-B", BENCHMARKS / "peers.py", suite, "--skua", SKUA, *options]
        lines = subprocess.run(words, capture_output=True, text=True, check=True).stdout.splitlines()
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("| ")]
        return {row[0]: dict(zip(rows[0], row, strict=True)) for row in rows[1:]}

    def peer(self, name, plan):
        return ["--peer", f"{name}=cp {shlex.quote(str(self.write(name, plan)))} {{plan}}"]

    def test_only_a_valid_plan_scores_and_has_a_time(self):
        peers = [*self.peer("dear", "0: (splurge)"), *self.peer("wrong", "0: (steal)"), "--peer", "silent=true"]
        rows = self.compare("minimize (cost)", 5, "--aim", "default", *peers)
        found = {name: (row["Solved"], row["Invalid plans"], row["Mean score"], bool(row["First plan: median s"])) for name, row in rows.items()}
        expected = {"skua (default)": ("1", "0", "1.000", True), "dear": ("1", "0", "0.500", True), "wrong": ("0", "1", "0.000", False), "silent": ("0", "0", "0.000", False)}
        self.assertEqual(found, expected)

    def test_the_score_follows_the_sense_and_sign_of_the_metric(self):
        for metric, best_known, score in [
            ("maximize (cost)", 16, "0.250"),
            ("maximize (cost)", 2, "1.000"),
            ("maximize (- 0 (cost))", -2, "0.500"),
            ("minimize (- (cost) 4)", 0, "1.000"),
            ("minimize (cost)", -1, "0.000"),
            ("minimize (cost)", "", ""),
        ]:
            with self.subTest(metric=metric, best_known=best_known):
                self.assertEqual(self.compare(metric, best_known, "--only", "peer", *self.peer("peer", "0: (buy)"))["peer"]["Mean score"], score)

    def test_a_log_without_times_to_the_first_plan_is_read(self):
        key = ["peer", *(str((self.folder / name).resolve()) for name in ("domain.pddl", "problem.pddl"))]
        log = self.write("log.jsonl", json.dumps([key, {"seconds": 1, "verdict": "solved", "cost": 8}]) + "\n")
        row = self.compare("minimize (cost)", 4, "--only", "peer", "--peer", "peer=true", "--log", log)["peer"]
        self.assertEqual((row["Mean score"], row["First plan: median s"]), ("0.500", ""))


class OptimalTest(TaskTest):
    def compare(self, plan: str) -> subprocess.CompletedProcess[str]:
        """With a peer that gives this plan. Buying costs 4, and splurging 10."""
        actions = [f"(:action {name} :effect (and (done) (increase (cost) {cost})))" for name, cost in (("buy", 4), ("splurge", 10))]
        self.task(f"(:predicates (done)) (:functions (cost)) {' '.join(actions)}", "(:init (= (cost) 0)) (:goal (done)) (:metric minimize (cost))")
        suite = self.write("suite.tsv", "domain\tproblem\ndomain.pddl\tproblem.pddl\n")
        peer = f"peer=cp {shlex.quote(str(self.write('plan', plan)))} {{plan}}"
        return subprocess.run([sys.executable, "-B", BENCHMARKS / "optimal.py", suite, "--skua", SKUA, "--peer", peer], capture_output=True, text=True, check=False)

    def test_planners_that_agree_pass(self) -> None:
        result = self.compare("(buy)")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("| skua | 1 | 0 |\n| peer | 1 | 0 |", result.stdout)

    def test_another_cost_or_an_invalid_plan_fails(self) -> None:
        for plan, line in (("(splurge)", "the costs differ: 1"), ("(steal)", "| peer | 0 | 1 |")):
            with self.subTest(plan):
                result = self.compare(plan)
                self.assertEqual(result.returncode, 1)
                self.assertIn(line, result.stdout)
