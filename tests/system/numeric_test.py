"""Tasks with numbers and no time, on which best-first search alone drowns among amounts."""

import subprocess
import sys

from common import ROOT, SKUA, TaskTest

TASKS = ROOT / "benchmarks" / "tasks" / "numeric"
AT_ONCE = ("probe-size=0", "pursuit-delay=0", "roaming-delay=0")

# A pipeline pig carries five units of sealant, and uses one for each section that it travels.
PIG = """(:predicates (in ?s) (joined ?a ?b)) (:functions (tank) (cache ?s))
  (:action travel :parameters (?a ?b) :precondition (and (in ?a) (joined ?a ?b) (>= (tank) 1))
    :effect (and (not (in ?a)) (in ?b) (decrease (tank) 1)))
  (:action draw :parameters (?s) :precondition (and (in ?s) (>= (cache ?s) 1) (< (tank) 5))
    :effect (and (increase (tank) 1) (decrease (cache ?s) 1)))
  (:action leave :parameters (?s) :precondition (and (in ?s) (>= (tank) 1))
    :effect (and (decrease (tank) 1) (increase (cache ?s) 1)))"""

MOWER = """(:predicates (mown ?p)) (:functions (x) (y) (charge) (px ?p) (py ?p))
  (:action mow :parameters (?p) :precondition (and (= (x) (px ?p)) (= (y) (py ?p)) (>= (charge) 3)) :effect (and (mown ?p) (decrease (charge) 3)))
  (:action dock :precondition (and (= (x) 0) (= (y) 0)) :effect (assign (charge) 90))""" + "".join(
    f"(:action {change}-{axis} :precondition (>= (charge) 1) :effect (and ({change} ({axis}) 1) (decrease (charge) 1)))" for axis in "xy" for change in ("increase", "decrease")
)

# Skimming is the short way to a batch of dye, but a second time spoils the vat for good.
DYE = """(:functions (leaves) (paste) (dye) (cloth) (scum))
  (:action pick :effect (increase (leaves) 1))
  (:action skim :effect (and (increase (dye) 1) (increase (scum) 1)))
  (:action pound :precondition (>= (leaves) 3) :effect (and (decrease (leaves) 3) (increase (paste) 1)))
  (:action steep :precondition (>= (paste) 2) :effect (and (decrease (paste) 2) (increase (dye) 1)))
  (:action dip :precondition (and (>= (dye) 1) (>= (leaves) 1) (<= (scum) 1)) :effect (and (decrease (dye) 1) (decrease (leaves) 1) (increase (cloth) 1)))"""
NO_DYE = "(:init (= (leaves) 0) (= (paste) 0) (= (dye) 0) (= (cloth) 0) (= (scum) 0))"


def pipeline(sections):
    places = [f"s{i}" for i in range(sections + 1)]
    joints = "".join(f"(joined {a} {b}) (joined {b} {a}) (= (cache {b}) 0)" for a, b in zip(places, places[1:], strict=False))
    return f"(:objects {' '.join(places)}) (:init (in s0) (= (tank) 0) (= (cache s0) 2000) {joints}) (:goal (in {places[-1]}))"


class NumericTest(TaskTest):
    def plan(self, files, *settings, threads=1, status=0):
        words = [word for setting in settings for word in ("--set", setting)]
        return self.answer("plan", *files, "--first", "--threads", threads, "--timeout", 60, *words, status=status)

    def assert_soon(self, answer, expansions):
        """Best-first search expands states beside the other methods, so its count shows how long they took."""
        self.assertLess(answer["expanded"], expansions)

    def test_stocks_are_kept_for_the_steps_that_they_were_got_for(self):
        files = [TASKS / "foundry" / "domain.pddl", TASKS / "foundry" / "p2.pddl"]
        answer = self.plan(files, "roaming-share=0")
        self.assert_soon(answer, 20_000)
        self.assertEqual(self.plan(files, "roaming-share=0", threads=2)["plan"], answer["plan"])

    def test_a_battery_is_charged_before_it_is_too_late(self):
        spots = [(x, y) for x in (-19, -8, 7, 18) for y in (-20, -6, 9, 17)]
        names = [f"p{i}" for i in range(len(spots))]
        values = "".join(f"(= (px {name}) {x}) (= (py {name}) {y})" for name, (x, y) in zip(names, spots, strict=True))
        goals = "".join(f"(mown {name})" for name in names)
        files = self.task(MOWER, f"(:objects {' '.join(names)}) (:init (= (x) 0) (= (y) 0) (= (charge) 90) {values}) (:goal (and {goals}))")
        self.assert_soon(self.plan(files, *AT_ONCE, "roaming-share=0"), 3000)

    def test_a_short_cut_into_a_dead_end_is_given_up(self):
        self.assert_soon(self.plan(self.task(DYE, f"{NO_DYE} (:goal (>= (cloth) 150))"), *AT_ONCE, "roaming-share=0"), 1000)

    def test_a_craft_with_momentum_comes_to_rest_on_its_pads(self):
        self.assert_soon(self.plan([TASKS / "hovercraft" / "domain.pddl", TASKS / "hovercraft" / "p2.pddl"], "pursuit-share=0"), 200_000)

    def test_supplies_are_ferried_in_cycles_and_the_needless_ones_dropped(self):
        answer = self.plan(self.task(PIG, pipeline(11)), "pursuit-share=0")
        self.assert_soon(answer, 400_000)
        self.assertLess(len(answer["plan"]), 3000)

    def test_an_easy_task_keeps_its_plan(self):
        files = self.task(PIG, pipeline(6))
        self.assertEqual(self.plan(files)["plan"], self.plan(files, "pursuit-share=0", "roaming-share=0")["plan"])

    def test_a_task_with_no_plan_is_still_proved_so(self):
        files = self.task(PIG, pipeline(9).replace("2000", "12"))
        self.assertEqual(self.plan(files, *AT_ONCE, status=1)["status"], "unsolvable")

    def test_a_constraint_and_a_fluent_with_no_value_are_heeded(self):
        domain = DYE + "(:action scour :effect (assign (scum) 0))"
        files = self.task(domain, NO_DYE.replace("(= (scum) 0)", "") + "(:goal (>= (cloth) 40)) (:constraints (always (<= (dye) 2)))")
        self.assertEqual(self.plan(files, *AT_ONCE)["rejected_plans"], 0)


class AblationTest(TaskTest):
    def ablate(self, *settings):
        suite = self.write("suite.tsv", "domain\tproblem\toptions\ndomain.pddl\tproblem.pddl\t\n")
        words = [sys.executable, "-B", ROOT / "benchmarks" / "ablation.py", suite, "--skua", SKUA, "--limit", "1", *(f"--setting={each}" for each in settings)]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    def test_each_setting_is_compared_with_the_first(self):
        self.task(DYE, f"{NO_DYE} (:goal (>= (cloth) 1))")
        said = self.ablate("default", "roaming-share=0,pursuit-share=0").stdout
        self.assertIn("| default | 1 of 1 | 0 / 0 | 1.00 | 1.00 |", said)
        self.assertIn("| roaming-share=0,pursuit-share=0 | 1 of 1 | 0 / 0 |", said)

    def test_a_search_without_end_is_stopped_and_counts_as_unsolved(self):
        self.task(DYE, f"{NO_DYE} (:goal (= (* (cloth) (paste)) 2.5))")
        self.assertIn("| default | 0 of 1 | 0 / 0 |", self.ablate("default").stdout)

    def test_an_unknown_parameter_is_refused(self):
        self.task(PIG, pipeline(2))
        self.assertIn("refuses", self.ablate("no-such-share=0").stderr)
