"""Plans as people save them: a planner's whole output, what unified-planning prints, and Markdown."""

import json

from common import ProgramTest

TASK = """(define (domain d) (:predicates (warm) (popped)) (:functions (heat))
  (:action search :parameters (?x ?y)) (:action rest) (:action light :effect (warm))
  (:durative-action bake :parameters (?x) :duration (<= ?duration 9))
  (:process glow :precondition (and (warm) (not (popped))) :effect (increase (heat) #t))
  (:event pop :precondition (and (not (popped)) (>= (heat) 3)) :effect (popped)))
(define (problem p) (:domain d) (:objects pan hob) (:init (= (heat) 0)) (:goal {}))"""
STEPS = "0.500: (search pan hob)  [0.001]\n1.000: (bake pan)  [2.500]\n4.000: (rest)\n"
WORSE = "0.000: (bake hob)  [9.000]\n"
READ = [(0.5, "(search pan hob)", 0), (1, "(bake pan)", 2.5), (4, "(rest)", 0)]


class SavedPlansTest(ProgramTest):
    def files(self, plan, goal="(and)"):
        return self.write("task", TASK.format(goal)), self.write("plan", plan)

    def steps(self, plan):
        return [(step["time"], step["action"], step["duration"]) for step in json.loads(self.skua("simulate", self.folder / "task", *self.files(plan), "--json").stdout)["plan"]]

    def test_the_last_plan_of_a_whole_output_is_read(self):
        optic = "b (2.000 | 1.000)b (1.000 | 3.000)(G)\n; Plan found with metric 9.000\n; Time 0.02\n{}\n * All goal deadlines now no later than 9.000\n\n".format
        tfd = "Found new plan:\n{}Rescheduled Plan:\n{}Solution with original makespan 4 found.\nPlan length: 3 step(s).\nSearch time: 0.1 seconds\n".format
        for name, text in {
            "POPF": f"Number of literals: 4\n\x1b[01;34mNo analytic limits found, good\x1b[00m\nb (1.000 | 3.000);;;; Solution Found\n; Cost: 4\n{STEPS}",
            "OPTIC": f"(heat) has a finite lower bound: [0.000,inf]\n- Duration of (bake pan) varies\n{optic(WORSE)}{optic(STEPS)}(G)\nTerminated\n",
            "TFD": f"Parsing... [0.010s CPU]\n{tfd(WORSE, WORSE)}{tfd(WORSE, STEPS)}",
            "ENHSP": f"Domain parsed\nProblem Solved\n{STEPS}Plan-Length:3\nMetric (Search):6.0\n",
            "ENHSP, anytime": f"Problem Solved\n\nFound Plan:\n{WORSE}\nPlan-Length:1\nProblem Solved\n\nFound Plan:\n{STEPS}\nProblem unsolvable\n",
            "a heading after its plan": f"Grounding..\n{STEPS}Problem Solved\n",
            "coloured steps": "".join(f"\x1b[1;32m{line}\x1b[0m\n" for line in STEPS.splitlines()),
            "print": "Tamer returned:\nplan: TimeTriggeredPlan:\n    0.5: search(pan, hob)\n    1.0: bake(pan) [2.5]\n    4.0: rest\nDone, in 3 s\n",
            "repr": "TimeTriggeredPlan([(Fraction(1, 2), search(pan, hob), None), (Fraction(1, 1), bake(pan), Fraction(5, 2)), (Fraction(4, 1), rest, None)])",
            "Markdown": f"Run it:\n```sh\npopf d p\n```\n```pddl\n{TASK}\n```\nThe plan, at last:\n```\n{STEPS}```\n1: it (rest)s in the end.\n",
        }.items():
            with self.subTest(name):
                self.assertEqual(self.steps(text), READ)

    def test_a_sequential_plan_of_unified_planning_is_read(self):
        for text in ("SequentialPlan:\n    search(pan, hob)\n    rest\n", "search(pan, hob)\nrest", "SequentialPlan([search(pan, hob), rest])"):
            self.assertEqual(self.steps(text), [(1, "(search pan hob)", 0), (2, "(rest)", 0)])
        self.assertEqual(self.steps("status: SOLVED\nplan: SequentialPlan:\n"), [])

    def test_events_and_processes_are_no_steps_but_say_how_long_the_plan_goes_on(self):
        for text in ("0: (light)\n0: (glow)\n3.0: (pop)\n", "0.0: (light )\n(0.00000,3.00000)------>waiting\n"):
            self.assertEqual(json.loads(self.skua("validate", *self.files(text, "(popped)"), "--json").stdout)["end_time"], 3)
        self.assertIn("Plan invalid", self.skua("validate", *self.files("0: (rest)\n3.0: (pop)\n", "(popped)"), status=1).stdout)

    def test_no_step_is_left_out_in_silence(self):
        for text, line in [
            (f"Problem Solved\n{STEPS}5.000 (rest)\nPlan-Length:4\n", 5),
            (f";;;; Solution Found\n{STEPS}\nS.000: (rest)\n", 6),
            (f"Found new plan:\n{STEPS}5.000: (rset)\n", 5),
            (f"Found new plan:\n{STEPS}Warning: low on memory\n5.000: (rest)\n", 5),
            ("SequentialPlan:\n    rest\n    rset\n", 3),
            ("SequentialPlan:\nrest\nsaerch(pan, hob)\n", 3),
            (f"```\n{STEPS}```\n5.000: (rest)\n", 6),
            (f"```\n{STEPS}```\nor\n```\n{WORSE}```\n", 8),
            (f"Found Plan:\n{STEPS}5.0", 5),
            ("Found Plan:\n0.0 (rset)\n1.0: (rest)\n", 2),
            ("0: (pop pan)\n", 1),
        ]:
            with self.subTest(text):
                self.assertRegex(self.skua("validate", *self.files(text), status=2).stderr, rf"plan:{line}:\d+: error")

    def test_the_output_of_a_planner_that_failed_is_no_plan(self):
        output = "Number of literals: 4\nInitial heuristic = 2.000\nb (1.000 | 3.000)\n;; Problem unsolvable!\n"
        self.assertIn("there is no plan in this file", self.skua("validate", *self.files(output), status=2).stderr)
