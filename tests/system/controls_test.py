"""Control parameters, from outside."""

import csv
import unittest

from common import ROOT, TaskTest

SHARED = ROOT.parent / "shared/pddl/control"
BANK = """(:types bank) (:functions (cash) (limit ?b - bank))
  (:action withdraw :parameters (?b - bank) :control (?sum - number) :precondition (and (> ?sum 0) (<= ?sum (limit ?b)))
    :effect (increase (cash) ?sum))"""
BANKS = "(:objects near far - bank) (:init (= (cash) 2) (= (limit near) 20) (= (limit far) 45))"
TANK = """(:predicates (idle) (sealed)) (:functions (level) (wear))
  (:durative-action pump :control(?rate ?boost - number) :duration (and (>= ?duration ?boost) (<= ?duration 4))
    :condition (and (at start (idle)) (at start (<= (abs ?rate) 5)) (at end (>= ?boost 1)) (over all (<= (level) (* 20 ?boost))))
    :effect (and (at start (not (idle))) (at end (idle)) (increase (level) (* #t ?rate)) (at end (increase (wear) ?boost))))
  (:action seal :precondition (and (idle) (>= (level) 20)) :effect (sealed))"""
EMPTY_TANK = "(:init (idle) (= (level) 0) (= (wear) 0)) (:goal (sealed))"
# No sample is a root of 2.
ROOT_OF_TWO = """(:predicates (found) (told)) (:action tell :precondition (found) :effect (told))
  (:action guess :control (?x - number) :precondition (< (abs (- (* ?x ?x) 2)) 0.001) :effect (found))"""
BRIEFLY = ["--timeout", 20, "--threads", 1, "--set", "improvement=0.05"]


class ReadingTest(TaskTest):
    def test_mistakes_in_a_domain_are_named(self):
        for operator, message in {
            "(:action a :control (?x - number) :effect (p ?x))": "'?x' is a control parameter, so a number, but an object is needed",
            "(:action a :control (?x - number) :effect (assign ?x 1))": "which no effect can change",
            "(:action a :control (?sum - number) :effect (assign (f) ?sun))": "undeclared control parameter '?sun'; did you mean '?sum'",
            "(:event a :control (?x - number))": "only an action has control parameters",
            "(:process a :control (?x - number))": "only an action has control parameters",
            "(:action a :control (?x - object))": "must have the type number",
            "(:action a :control (?x ?x - number))": "'?x' is declared twice",
            "(:action a :control (x))": "expected a control parameter such as ?x",
            "(:action a :control (?x) :parameters (?x))": "both a parameter and a control parameter",
            "(:action a :control (?x) :vars (?x))": "both a parameter and a control parameter",
            "(:action a :control (?x) :precondition (forall (?x) (> ?x 1)))": "'?x' stands for an object",
            "(:action a :control (?x)) (:action b :effect (assign (f) ?x))": "'?x' stands for an object",
            "(:action a :parameters (?x - number))": "goes in an action's :control",
            "(:input (cash))": "DPEX's dialect",
            "(:control-variable vx :bounds (>= ?value -2))": "Scotty's dialect",
            "(:durative-action a :control-variables (and (vx -2 2)))": "Scotty's dialect",
        }.items():
            with self.subTest(operator):
                domain, _ = self.task("(:predicates (p ?o)) (:functions (f))" + operator, "")
                self.assertIn(message, self.skua("check", domain, status=2).stderr)

    def test_values_are_read_from_a_step_or_from_the_lines_after_it(self):
        task = self.task(TANK, "(:init (idle) (= (level) 0) (= (wear) 0)) (:goal (and)) (:metric minimize (+ (level) (* 100 (wear))))")
        for plan in ["0: (pump -2.5 3) [4]", "0: pump -25e-1 +3 [4]", "Found plan:\n0: (PUMP -2.5 3.0) [4]\nTotal time: 0.1",
                     "0.000: (pump) [4.000]\n; Control parameter: ?boost = 3.000\n; Control parameter: ?rate = -2.500\n; Makespan: 4"]:
            with self.subTest(plan):
                self.assertAlmostEqual(self.answer("validate", *task, self.write("plan", plan))["metric"], 290)

    def test_mistakes_in_a_plan_are_named(self):
        task = self.task(TANK, EMPTY_TANK)
        for plan, message in {
            "0: (pump 1) [4]": "takes 0 objects and then a number for each of ?rate, ?boost, but has 1 argument here",
            "0: (pump 1 2 3) [4]": "but has 3 arguments here",
            "0: (pump 1 high) [4]": "expected a number for ?boost, not 'high'",
            "0: (pump 1 nan) [4]": "expected a number for ?boost",
            "0: (pump) [4]\n; Control parameter: ?rate = 1": "has no value for ?boost",
            "0: (pump 1 2) [4]\n; Control parameter: ?rate = 1": "already has a value for ?rate",
            "0: (seal)\n; Control parameter: ?rate = 1": "'seal' has no control parameter '?rate'",
        }.items():
            with self.subTest(plan):
                self.assertIn(message, self.skua("validate", *task, self.write("plan", plan), status=2).stderr)

    @unittest.skipUnless(SHARED.exists(), "no ../shared")
    def test_the_public_tasks_are_read(self):
        tasks = list(csv.DictReader((SHARED / "suite.tsv").read_text().splitlines(), delimiter="\t"))
        self.assertEqual(len(tasks), 31)
        for task in tasks:
            self.assertNotIn("can never", self.skua("check", SHARED / task["domain"], SHARED / task["problem"]).stderr)


class ValidatingTest(TaskTest):
    def test_a_value_binds_the_conditions_and_the_duration(self):
        task = self.task(TANK, EMPTY_TANK)
        self.skua("validate", *task, self.write("plan", "0: (pump 5 1) [4]\n5: (seal)"))
        for step, reason in {"(pump -6 1) [4]": "(<= (abs -6) 5)", "(pump 5 0.5) [1]": "(>= 0.5 1)", "(pump 5 3) [2]": "out of bounds",
                             "(pump 5 0.5) [4]": "(<= (level) (* 20 0.5))", "(pump 1 1) [4]": "(seal)"}.items():
            with self.subTest(step):
                self.assertIn(reason, self.answer("validate", *task, self.write("plan", f"0: {step}\n5: (seal)"), status=1)["reason"])

    def test_the_trace_has_a_control_while_its_action_runs(self):
        plan, trace, plot = self.write("plan", "1: (pump 5 1) [2]\n4: (pump 2.5 2) [4]\n9: (seal)"), self.folder / "t.csv", self.folder / "p.svg"
        self.skua("validate", *self.task(TANK, EMPTY_TANK), plan, "--trace", trace, "--plot", plot)
        rows = [row for row in csv.DictReader(trace.read_text().splitlines()) if row["kind"]]
        self.assertEqual([row["?rate of (pump)"] for row in rows], ["5", "", "2.5", "", ""])
        self.assertIn("(pump 2.5 2)", plot.read_text())
        self.assertIn("?rate of (pump)", plot.read_text())


class PlanningTest(TaskTest):
    def test_a_plan_has_its_values_and_reads_back(self):
        task = self.task(BANK, BANKS + "(:goal (= (cash) 39.5))")
        steps = self.answer("plan", *task, *BRIEFLY, "--search", "bfs", "-o", self.folder / "plan")["plan"]
        self.assertEqual([(step["action"], step["controls"]) for step in steps], [("(withdraw far 37.5)", {"sum": 37.5})])
        self.skua("validate", *task, self.folder / "plan")

    def test_a_rate_is_chosen(self):
        task = self.task(TANK, EMPTY_TANK)
        for flags in [[], ["--slack", 0.2], ["--discrete"]]:
            with self.subTest(flags):
                self.assertEqual(list(self.answer("plan", *task, *BRIEFLY, *flags)["plan"][0]["controls"]), ["rate", "boost"])

    def test_a_sample_is_no_object_of_the_task(self):
        task = self.task("""(:predicates (real ?o) (done)) (:functions (at) (n) - number (spot) - object)
          (:action go :control (?x - number) :vars (?o) :precondition (and (real ?o) (forall (?p) (real ?p)) (preference far (> ?x 3)) (<= ?x 4))
            :effect (and (assign (at) ?x) (assign (spot) ?o) (forall (?p) (increase (n) 1))))""",
                         "(:objects a) (:init (real a) (= (n) 0)) (:goal (and (= (n) 1) (= (spot) a))) (:metric minimize (is-violated far))")
        answer = self.answer("plan", *task, *BRIEFLY)
        self.assertEqual(answer["metric"], 0)
        self.assertGreater(answer["plan"][0]["controls"]["x"], 3)

    def test_nothing_is_proved_from_samples(self):
        task = self.task(ROOT_OF_TWO, "(:goal (told))")
        answer = self.answer("plan", *task, *BRIEFLY, "--search", "bfs", status=3)
        self.assertIn("only some values of the control parameters were tried", answer["unproved_since"])
        self.assertEqual(self.skua("check", *task).stderr, "")
        self.skua("policy", *task, "-o", self.folder / "policy.json", status=3)
        task = self.task("(:functions (y)) (:action set :control (?x) :precondition (<= (* ?x ?x) 2) :effect (assign (y) ?x))",
                         "(:init (= (y) 0)) (:goal (and)) (:metric maximize (y))")
        answer = self.answer("plan", *task, "--timeout", 20, "--threads", 1, "--optimal", status=None)
        self.assertFalse(answer["optimal"] or answer["optimal_at_step"])
        self.assertIsNone(answer["bound"])

    def test_a_plan_to_start_from_keeps_values_that_are_no_samples(self):
        task = self.task(ROOT_OF_TWO, "(:goal (told)) (:metric minimize (total-time))")
        steps = self.answer("plan", *task, *BRIEFLY, "--from", self.write("plan", "(guess -1.41421356237)\n(tell)"))["plan"]
        self.assertEqual([step["action"] for step in steps], ["(guess -1.41421356237)", "(tell)"])

    def test_a_policy_chooses_values(self):
        task, policy = self.task(BANK + "(:constraints (always (<= (cash) 60)))", BANKS + "(:goal (= (cash) 39.5))"), self.folder / "policy.json"
        self.skua("policy", *task, "-o", policy)
        self.assertEqual([step["controls"] for step in self.answer("simulate", *task, "--policy", policy)["plan"]], [{"sum": 37.5}])

    def test_the_prompt_takes_any_value(self):
        plan = self.folder / "plan"
        self.skua("simulate", *self.task(ROOT_OF_TWO, "(:goal (told))"), "--interactive", "-o", plan, input="do guess 1.4142\ndo (tell)\n")
        self.assertEqual(plan.read_text(), "(guess 1.4142)\n(tell)\n")
