"""--from with a plan that no longer holds."""

import re
import subprocess
import sys
import unittest
from collections import Counter

from common import ROOT, SKUA, TaskTest

CARTS = """(:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities :timed-initial-literals)
(:types cart spot crate)
(:predicates (at ?c - cart ?s - spot) (ready ?c - cart) (lane ?a ?b - spot) (socket ?s - spot)
             (lies ?k - crate ?s - spot) (carries ?c - cart ?k - crate) (wanted ?k - crate))
(:functions (charge ?c - cart) (lane-time))
(:durative-action roll :parameters (?c - cart ?a ?b - spot) :duration (= ?duration (lane-time))
  :condition (and (at start (at ?c ?a)) (at start (ready ?c)) (at start (lane ?a ?b)) (over all (>= (charge ?c) 0)))
  :effect (and (at start (not (at ?c ?a))) (at end (at ?c ?b)) (decrease (charge ?c) (* #t 1))))
(:durative-action plug :parameters (?c - cart ?s - spot) :duration (and (>= ?duration 1) (<= ?duration 50))
  :condition (and (at start (at ?c ?s)) (at start (socket ?s)) (at start (ready ?c)))
  :effect (and (at start (not (ready ?c))) (at end (ready ?c)) (increase (charge ?c) (* #t 2))))
(:durative-action lift :parameters (?c - cart ?k - crate ?s - spot) :duration (= ?duration 1)
  :condition (and (over all (at ?c ?s)) (at start (lies ?k ?s)))
  :effect (and (at start (not (lies ?k ?s))) (at end (carries ?c ?k))))
(:durative-action lower :parameters (?c - cart ?k - crate ?s - spot) :duration (= ?duration 1)
  :condition (and (over all (at ?c ?s)) (at start (carries ?c ?k)) (at end (wanted ?k)))
  :effect (and (at start (not (carries ?c ?k))) (at end (lies ?k ?s))))"""

YARD = """(:objects red blue - cart a b c d e - spot tea salt rice - crate)
(:init (at red a) (at blue d) (ready red) (ready blue) (socket b) (socket d) (= (charge red) 15) (= (charge blue) 10) (= (lane-time) 10)
       (lane a b) (lane b c) (lane a e) (lane e b) (lane d e) (lies tea a) (lies salt d) (lies rice b) (wanted tea) (wanted salt) (wanted rice))
(:goal (and (lies tea c) (lies salt e))) (:metric minimize (total-time))"""

ROUNDS = """0: (lift red tea a) [1]
1: (roll red a b) [10]
11.001: (plug red b) [3]
14.002: (roll red b c) [10]
24.002: (lower red tea c) [1]
5: (lift blue salt d) [1]
6: (roll blue d e) [10]
16: (lower blue salt e) [1]
"""

BLOCKS = """(:predicates (on ?a ?b) (down ?a) (top ?a) (held ?a) (free))
(:action take :parameters (?a) :precondition (and (down ?a) (top ?a) (free)) :effect (and (held ?a) (not (down ?a)) (not (top ?a)) (not (free))))
(:action put :parameters (?a) :precondition (held ?a) :effect (and (down ?a) (top ?a) (free) (not (held ?a))))
(:action stack :parameters (?a ?b) :precondition (and (held ?a) (top ?b)) :effect (and (on ?a ?b) (top ?a) (free) (not (held ?a)) (not (top ?b))))
(:action unstack :parameters (?a ?b) :precondition (and (on ?a ?b) (top ?a) (free))
  :effect (and (held ?a) (top ?b) (not (on ?a ?b)) (not (top ?a)) (not (free))))"""


def actions(steps):
    return sorted(step["action"] for step in steps)


class RepairTest(TaskTest):
    def repair(self, task, old, *flags):
        """The answer, once its plan has been validated and its changes counted again."""
        new = self.folder / "new.plan"
        answer = self.answer("plan", *task, "--from", self.write("old.plan", old), "-o", new, *flags)
        self.skua("validate", *task, new)
        before, after = Counter(re.findall(r"\(.*\)", old)), Counter(actions(answer["plan"]))
        self.assertEqual(actions(answer["repair"]["dropped"]), sorted((before - after).elements()))
        self.assertEqual(actions(answer["repair"]["added"]), sorted((after - before).elements()))
        self.assertEqual(answer["changes"], (before - after).total() + (after - before).total())
        return answer

    def yard(self, *replacements):
        problem = YARD
        for old, new in replacements:
            self.assertIn(old, problem)
            problem = problem.replace(old, new)
        return self.task(CARTS, problem)

    def assert_blue_is_untouched(self, answer):
        self.assertEqual([step["time"] for step in answer["plan"] if "blue" in step["action"]], [5, 6, 16])

    def test_a_valid_plan_is_kept_or_improved(self):
        answer = self.repair(self.yard(), ROUNDS, "--first")
        self.assertEqual((answer["changes"], answer["repair"]["means"], answer["repair"]["shifted"]), (0, "kept", []))
        self.assertLess(self.repair(self.yard(), ROUNDS, "--set", "improvement=0.05")["metric"], answer["metric"])

    def test_a_lower_battery_lengthens_the_charge(self):
        answer = self.repair(self.yard(("red) 15", "red) 11")), ROUNDS)
        self.assertEqual((answer["changes"], answer["repair"]["means"]), (0, "retimed"))
        plug, *later = answer["repair"]["shifted"]
        self.assertEqual(plug["before"]["duration"], 3)
        self.assertAlmostEqual(plug["after"]["duration"], 4.5, delta=0.05)
        self.assertEqual([shift["after"]["action"] for shift in later], ["(roll red b c)", "(lower red tea c)"])

    def test_fixed_durations_are_read_from_the_model(self):
        answer = self.repair(self.yard(("(lane-time) 10", "(lane-time) 8")), ROUNDS)
        self.assertEqual(answer["changes"], 0)
        self.assertEqual({step["duration"] for step in answer["plan"] if "roll" in step["action"]}, {8})
        self.assert_blue_is_untouched(answer)

    def test_steps_come_sooner_for_a_deadline(self):
        answer = self.repair(self.yard(("(wanted salt)", "(wanted salt) (at 13 (not (wanted salt)))")), ROUNDS)
        self.assertEqual(answer["repair"]["means"], "retimed")

    def test_a_charge_is_added(self):
        answer = self.repair(self.yard(("blue) 10", "blue) 4")), ROUNDS)
        self.assertEqual((answer["changes"], actions(answer["repair"]["added"])), (1, ["(plug blue d)"]))

    def test_a_closed_lane_is_gone_round(self):
        answer = self.repair(self.yard(("(lane a b)", ""), ("red) 15", "red) 25")), ROUNDS)
        self.assertEqual(actions(answer["repair"]["dropped"]), ["(roll red a b)"])
        self.assertEqual(actions(answer["repair"]["added"]), ["(roll red a e)", "(roll red e b)"])
        self.assert_blue_is_untouched(answer)

    def test_a_new_goal_rides_on_the_old_steps(self):
        answer = self.repair(self.yard(("(lies tea c)", "(lies tea c) (lies rice c)")), ROUNDS)
        self.assertEqual((answer["changes"], actions(answer["repair"]["added"])), (2, ["(lift red rice b)", "(lower red rice c)"]))

    def test_a_repaired_plan_is_improved_only_if_that_is_asked_for(self):
        task = self.yard(("(lane a b)", "(lane a b) (lane a c)"), ("red) 15", "red) 11"))
        self.assertEqual(self.repair(task, ROUNDS)["changes"], 0)
        self.assertLess(self.repair(task, ROUNDS, "--gap", "0.5", "--timeout", "20")["metric"], 20)

    def test_steps_with_names_that_are_gone_are_dropped_with_a_warning(self):
        old = ROUNDS + "30: (roll green a b) [10]\n41: (roll green b c) [10]\n52: (honk red)\n"
        answer = self.repair(self.yard(), old)
        self.assertEqual((answer["changes"], answer["repair"]["means"]), (3, "repaired"))
        self.assert_blue_is_untouched(answer)
        result = self.skua("plan", *self.yard(), "--from", self.folder / "old.plan")
        self.assertRegex(result.stderr, r"warning: .* \(roll green a b\) and 1 more step: .*'green'")
        self.assertRegex(result.stderr, r"warning: .* \(honk red\): the domain has no action 'honk'")
        self.assertIn("; Changes: 3 (repaired: 3 dropped, 0 added)\n; Dropped (roll green a b) at 30\n", result.stdout)

    def test_a_file_that_is_no_plan_is_still_refused(self):
        self.assertIn("old.plan:1:", self.skua("plan", *self.yard(), "--from", self.write("old.plan", "0: (roll red a b"), status=2).stderr)

    def test_without_any_plan_the_status_says_so(self):
        answer = self.answer("plan", *self.yard(("(lane b c)", "")), "--from", self.write("old.plan", ROUNDS), status=1)
        self.assertEqual((answer["status"], answer["changes"], answer["repair"]), ("unsolvable", None, None))

    def test_a_puzzle_without_time(self):
        problem = "(:objects a b c d e) (:init (free) (down a) (down b) (down c) (down d) (on e b) (top a) (top e) (top c) (top d)) (:goal (and (on a b) (on b c) (on c d)))"
        answer = self.repair(self.task(BLOCKS, problem), "(take c)\n(stack c d)\n(take b)\n(stack b c)\n(take a)\n(stack a b)\n")
        self.assertEqual((answer["changes"], actions(answer["repair"]["added"])), (2, ["(put e)", "(unstack e b)"]))

    def test_numbers_without_time(self):
        domain = """(:functions (coins) (loaves))
        (:action work :effect (increase (coins) 3))
        (:action buy :precondition (>= (coins) 5) :effect (and (decrease (coins) 5) (increase (loaves) 1)))"""
        task = self.task(domain, "(:init (= (coins) 1) (= (loaves) 0)) (:goal (>= (loaves) 2))")
        answer = self.repair(task, "(buy)\n(work)\n(work)\n(buy)\n")
        self.assertEqual((answer["changes"], actions(answer["repair"]["added"])), (1, ["(work)"]))

    def test_a_step_waits_for_a_process(self):
        kettle = [ROOT / "domains/kettle" / name for name in ("domain.pddl", "problem.pddl")]
        answer = self.repair(kettle, "0: (fill)\n1: (switch-on)\n100: (pour)\n")
        self.assertEqual((answer["repair"]["means"], [shift["after"]["action"] for shift in answer["repair"]["shifted"]]), ("retimed", ["(pour)"]))

    def test_a_control_value_is_set_anew(self):
        domain = """(:predicates (sealed)) (:functions (level))
        (:action pour :parameters () :control (?litres - number) :precondition (and (not (sealed)) (>= ?litres 0) (<= ?litres 9))
          :effect (and (sealed) (increase (level) ?litres)))"""
        task = self.task(domain, "(:init (= (level) 1.25)) (:goal (and (>= (level) 7) (<= (level) 7.1)))")
        answer = self.answer("plan", *task, "--from", self.write("old.plan", "(pour 4)"))
        self.assertEqual((answer["changes"], answer["repair"]["means"]), (0, "retimed"))
        self.assertAlmostEqual(answer["repair"]["shifted"][0]["after"]["controls"]["litres"], 5.8, delta=0.051)

    def test_the_benchmark_disturbs_a_task_and_repairs_it(self):
        words = [sys.executable, "-B", ROOT / "benchmarks/repair.py", "--task", *self.yard(("(lane d e)", "(lane d e) (lane b a) (lane e d)")), "--skua", SKUA, "--limit", "20"]
        said = subprocess.run(words, capture_output=True, text=True, check=True).stdout
        self.assertRegex(said, r"problem, new goal \| \d+ \| \d+ \|")
        self.assertRegex(said, r"valid plan in ([1-9]) of \1 cases")


if __name__ == "__main__":
    unittest.main()
