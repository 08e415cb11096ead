"""Logistics with continuous change, from outside."""

import csv
import unittest

from common import ROOT, TaskTest

SHARED = ROOT.parent / "shared/pddl"
FERRIES = [ROOT / "domains/ferries" / name for name in ("domain.pddl", "problem.pddl")]
# Work is counted and not timed, so the plans do not depend on this limit.
AMPLE = ["--timeout", 120, "--threads", 1]
ROVERS = """(:types rover place) (:predicates (at ?r - rover ?p - place) (dock ?p - place) (seen ?p - place) (wanted ?p - place)
    (plugged ?r - rover))
  (:functions (battery ?r - rover) (way ?a ?b - place))
  (:durative-action drive :parameters (?r - rover ?a ?b - place) :duration (= ?duration (way ?a ?b))
    :condition (and (at start (at ?r ?a)) (over all (>= (battery ?r) 0)))
    :effect (and (at start (not (at ?r ?a))) (at end (at ?r ?b)) (decrease (battery ?r) (* #t 2))))
  (:durative-action charge :parameters (?r - rover ?p - place) :duration (<= ?duration 100)
    :condition (and (at start (dock ?p)) (at start (not (plugged ?r))) (over all (at ?r ?p)) (over all (<= (battery ?r) 60)))
    :effect (and (at start (plugged ?r)) (at end (not (plugged ?r))) (increase (battery ?r) (* #t 3))))
  (:durative-action look :parameters (?r - rover ?p - place) :duration (= ?duration 1)
    :condition (and (over all (at ?r ?p)) (at end (wanted ?p))) :effect (at end (seen ?p)))"""


def star(sites, rovers, rest=""):
    """Each site lies 10 or more from the dock, and a battery lasts for one trip."""
    names = [f"s{i}" for i in range(sites)]
    ways = " ".join(f"(wanted {s}) (= (way home {s}) {10 + i % 4}) (= (way {s} home) {10 + i % 4})" for i, s in enumerate(names))
    fleet = [f"r{i}" for i in range(rovers)]
    starts = " ".join(f"(at {r} home) (= (battery {r}) 0)" for r in fleet)
    return f"""(:objects {" ".join(fleet)} - rover home {" ".join(names)} - place) (:init (dock home) {ways} {starts})
      (:goal (and {" ".join(f"(seen {s})" for s in names)})) {rest} (:metric minimize (total-time))"""


class TimelinesTest(TaskTest):
    def solved(self, *arguments):
        """The answer, after its plan has passed the validator as text."""
        text = self.skua("plan", *arguments, *AMPLE).stdout
        verdict = self.answer("validate", *arguments[:2], self.write("found.plan", text))
        self.assertTrue(verdict["valid"])
        return verdict["metric"], [line for line in text.splitlines() if not line.startswith(";")]

    def test_a_battery_is_charged_just_enough_and_on_no_grid(self):
        # The nearer site first: 31 of driving takes 62 of charge, and two looks take 2.
        metric, _ = self.solved(*self.task(ROVERS, star(2, 1)))
        self.assertAlmostEqual(metric, 31 + 62 / 3 + 2, delta=0.02)

    def test_a_fleet_shares_many_trips(self):
        metric, _ = self.solved(*self.task(ROVERS, star(40, 4)))
        # A mean round trip takes 23 of driving, 15.3 of charging and a look, and the last needs no way back.
        self.assertLess(metric, 10 * 39.4)

    def test_constraints_with_times_are_kept_without_a_grid(self):
        for constraint in ["(hold-during 0 70 (not (seen s0)))", "(hold-after 30 (not (at r0 s1)))",
                           "(always-within 45 (seen s2) (seen s3))"]:
            with self.subTest(constraint):
                metric, _ = self.solved(*self.task(ROVERS, star(12, 2, f"(:constraints {constraint})")))
                self.assertLess(metric, 6.5 * 39.4)

    def test_a_speed_is_set_to_its_optimum(self):
        # The cost is 100 v + 400 / v, which is least at v = 2.
        metric, steps = self.solved(*self.task(
            """(:predicates (here) (there)) (:functions (fuel))
            (:durative-action go :control (?v - number) :duration (= ?duration (/ 100 ?v))
              :condition (and (at start (here)) (at start (>= ?v 0.3)) (at start (<= ?v 7)))
              :effect (and (at start (not (here))) (at end (there)) (increase (fuel) (* #t (* ?v ?v)))))""",
            "(:init (here) (= (fuel) 0)) (:goal (there)) (:metric minimize (+ (fuel) (* 4 (total-time))))"))
        self.assertAlmostEqual(metric, 400, delta=0.05)
        self.assertEqual(len(steps), 1)

    def test_a_cost_too_large_for_a_linear_program_keeps_the_plan(self):
        metric, _ = self.solved(*self.task(
            """(:predicates (done)) (:functions (x) (t))
            (:process grow :precondition (not (done)) :effect (and (increase (x) (* #t (x))) (increase (t) (* #t 1))))
            (:action finish :precondition (>= (t) 60) :effect (done))""",
            "(:init (= (x) 1) (= (t) 0)) (:goal (done)) (:metric minimize (x))"))
        self.assertAlmostEqual(metric / 1.142007e26, 1, delta=0.01)

    def test_a_proof_that_is_cut_short_leaves_its_gap(self):
        shop = [ROOT / "benchmarks/tasks/optimisation/machining" / name for name in ("domain.pddl", "p1.pddl")]
        answer = self.answer("plan", *shop, "--optimal", "--timeout", 3, "--threads", 1, status=4)
        self.assertLessEqual(answer["bound"], 126)
        self.assertLess(answer["gap"], 0.2)
        self.assertIn("a gap of", answer["closest"]["explanation"])

    def test_the_plan_does_not_depend_on_the_threads(self):
        one, two = (self.answer("plan", *FERRIES, "--threads", threads)["plan"] for threads in (1, 2))
        self.assertEqual(one, two)

    @unittest.skipUnless(SHARED.exists(), "no ../shared")
    def test_the_shared_tasks_have_first_plans(self):
        tasks = [("growth/tanks.pddl", "growth/tanks-600.pddl")]
        tasks += [(f"fleet/domain{form}.pddl", "fleet/large.pddl") for form in ("", "-stepwise", "-metered")]
        for suite in ("mixed", "control"):
            with open(SHARED / suite / "suite.tsv", encoding="utf-8") as rows:
                tasks += [(f"{suite}/{row['domain']}", f"{suite}/{row['problem']}") for row in csv.DictReader(rows, delimiter="\t")]
        for domain, problem in tasks:
            with self.subTest(problem):
                self.assertEqual(self.answer("plan", SHARED / domain, SHARED / problem, "--first", *AMPLE)["status"], "solved")
