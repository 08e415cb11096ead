"""`simulate`, `policy`, `--jitter` and `--slack`, from outside."""

import csv
import ctypes
import json
import os
import pty
import random
import subprocess
from pathlib import Path

from common import ROOT, TaskTest, command, fault

LIFT = [ROOT / "domains/lift/domain.pddl", ROOT / "domains/lift/problem.pddl"]
KETTLE = [ROOT / "domains/kettle/domain.pddl", ROOT / "domains/kettle/problem.pddl"]
TOWER = [ROOT / "domains/water-tower/domain.pddl", ROOT / "domains/water-tower/problem.pddl"]
DRIVE = """(:predicates (open) (ready) (delivered)) (:action load :effect (ready))
  (:durative-action drive :duration (= ?duration 5) :condition (and (at start (ready)) {}) :effect (at end (delivered)))"""
SWITCHES = """(:predicates (p) (q) (r ?x) (late)) (:action set-p :precondition (preference calm (not (q))) :effect (p)) (:action clear-p :effect (not (p)))
  (:action set-q :effect (q)) (:action clear-q :effect (not (q))) (:action mark :parameters (?x) :effect (r ?x))"""


class PolicyTest(TaskTest):
    def policy(self, name="policy.json"):
        self.skua("policy", *LIFT, "-o", self.folder / name)
        return self.folder / name

    def problem(self, height, speed, pull=0):
        return self.write("start.pddl", LIFT[1].read_text().replace("(height) 0) (= (speed) 0) (= (pull) 0", f"(height) {height}) (= (speed) {speed}) (= (pull) {pull}"))

    def test_the_c_file_compiles_alone_and_agrees_with_the_json_and_the_csv(self):
        table = json.loads(self.policy().read_text())
        library = self.folder / "policy.so"
        flags = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-nostdinc", "-nostdlib", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, self.policy("policy.c"), "-o", library], check=True)
        lookup = ctypes.CDLL(str(library)).skua_policy_lookup
        facts, spacings = len(table["facts"]), [fluent["spacing"] for fluent in table["fluents"]]

        def in_c(truths, values):
            return lookup(bytes(truths), (ctypes.c_double * len(values))(*values))

        def by_scanning(truths, values):
            offsets = [([(a - b) / s for a, b, s in zip(row[facts:-2], values, spacings, strict=True)], row) for row in table["rows"] if row[:facts] == truths]
            near = [(sum(x * x for x in offset), row[-2]) for offset, row in offsets if max(map(abs, offset)) < 1]
            return min(near)[1] if near else -1

        self.assertEqual([in_c(row[:facts], row[facts:-2]) for row in table["rows"]], [row[-2] for row in table["rows"]])
        chance = random.Random(0)
        states = [(row[:facts], [value + chance.uniform(-1.5, 1.5) for value in row[facts:-2]]) for row in chance.sample(table["rows"], 200)]
        expected = [by_scanning(*state) for state in states]
        self.assertEqual([in_c(*state) for state in states], expected)
        self.assertIn(-1, expected)
        with self.policy("policy.csv").open() as file:
            self.assertEqual([row["action"] for row in csv.DictReader(file)], [table["choices"][row[-2]] for row in table["rows"]])

    def test_it_reaches_the_goal_from_100_random_covered_states_at_the_cost_that_it_gives(self):
        policy = self.policy()
        table = json.loads(policy.read_text())
        names = [fluent["name"].strip("()") for fluent in table["fluents"]]
        for row in random.Random(0).sample([row for row in table["rows"] if row[:2] == [0, 0]], 100):
            with self.subTest(row):
                state = self.answer("simulate", LIFT[0], self.problem(**dict(zip(names, row[2:-2], strict=True))), "--policy", policy)
                self.assertTrue(state["goal_reached"])
                self.assertAlmostEqual(state["time"], row[-1], delta=0.01)

    def test_it_runs_between_grid_points_and_says_when_it_has_left_its_region(self):
        policy = self.policy()
        self.assertTrue(self.answer("simulate", LIFT[0], self.problem(7.3, 1.02), "--policy", policy)["goal_reached"])
        self.assertEqual(self.answer("simulate", *LIFT, "--policy", policy, "--until", 2.5)["time"], 2.5)
        self.assertIn("left the region", self.skua("simulate", LIFT[0], self.problem(39, 3), "--policy", policy, status=1).stdout)
        self.assertNotIn("constants", self.skua("simulate", LIFT[0], self.problem(39, 3), "--policy", policy, status=1).stdout)
        other_floor = self.folder / "other.pddl"
        other_floor.write_text(Path(LIFT[1]).read_text().replace("(floor-height) 24", "(floor-height) 10"))
        self.assertIn("constants, timed facts or goal are not those of 'eighth-floor'", self.skua("simulate", LIFT[0], other_floor, "--policy", policy, status=1).stdout)
        self.assertIn("for the domain 'lift'", self.skua("simulate", *KETTLE, "--policy", policy, status=2).stderr)

    def test_the_threads_do_not_change_it(self):
        self.skua("policy", *LIFT, "--delta", 0.25, "--threads", 1, "-o", self.folder / "one.json")
        self.skua("policy", *LIFT, "--delta", 0.25, "--threads", 3, "-o", self.folder / "three.json")
        self.assertEqual((self.folder / "one.json").read_text(), (self.folder / "three.json").read_text())

    def test_version_1_opens_and_other_files_are_refused_with_the_cause(self):
        stored = Path(__file__).parent / "format-1" / "policy.json"
        problem = self.write("near.pddl", LIFT[1].read_text().replace("24", "2").replace("40", "3"))
        self.assertTrue(self.answer("simulate", LIFT[0], problem, "--policy", stored)["goal_reached"])
        table = json.loads(stored.read_text())
        reordered = json.dumps({**table, "rows": table["rows"][::-1]}, sort_keys=True, indent=2)
        self.assertTrue(self.answer("simulate", LIFT[0], problem, "--policy", self.write("sorted.json", reordered))["goal_reached"])
        for change, cause in [({"version": 2}, "version 2"), ({"rows": [[0]]}, "row 1"), ({"facts": 3}, "'facts'"), ({"format": "x"}, "not a policy"),
                              ({"rows": [[0, 0, 0, 0, 0, 99, 0]]}, "choice")]:
            self.assertIn(cause, self.skua("simulate", *LIFT, "--policy", self.write("bad.json", json.dumps(table | change)), status=2).stderr)

    def test_a_fluent_of_the_policy_that_the_task_lacks_is_named(self):
        self.skua("policy", *LIFT, "-o", self.folder / "lift.json")
        renamed = self.write("renamed.json", (self.folder / "lift.json").read_text().replace('"(pull)"', '"(thrust)"'))
        self.assertIn("'(thrust)', which has no value", self.skua("simulate", *LIFT, "--policy", renamed, status=1).stdout)

    def test_a_space_that_is_too_large_says_what_to_coarsen(self):
        output = self.folder / "policy.json"
        advice = self.skua("policy", *KETTLE, "-o", output, "--memory", 100, status=5).stderr
        self.assertFalse(output.exists())
        self.skua("policy", *KETTLE, "-o", output, "--memory", 100, "--resolution", advice.partition("--resolution ")[2].split()[0])
        self.assertTrue(self.answer("simulate", *KETTLE, "--policy", output)["goal_reached"])

    def followed(self, files, *flags):
        self.skua("policy", *files, "-o", self.folder / "policy.json", "--timeout", 20, *flags)
        return self.answer("simulate", *files, "--policy", self.folder / "policy.json", *flags)

    def test_an_end_does_not_fall_on_a_timed_fact_that_it_needs(self):
        state = self.followed(self.task(DRIVE.format("(at end (open))"), "(:init (ready) (at 8 (open)) (at 12 (not (open)))) (:goal (delivered))"))
        self.assertEqual((state["goal_reached"], state["time"]), (True, 9))

    def test_a_way_that_epsilon_spoils_is_replaced_or_refused(self):
        problem = "(:init (open) (at 5 (not (open))) {}) (:goal (delivered))"
        state = self.followed(self.task(DRIVE.format("(over all (open))"), problem.format("(at 10 (open))")))
        self.assertTrue(state["goal_reached"])
        self.assertGreaterEqual(state["time"], 15)
        files = self.task(DRIVE.format("(over all (open))"), problem.format(""))
        self.assertIn("fail with the true dynamics", self.skua("policy", *files, "-o", self.folder / "none.json", status=3).stderr)
        self.assertFalse((self.folder / "none.json").exists())

    def test_it_stops_exploring_at_dead_ends(self):
        self.assertTrue(self.followed(fault("endless-tank"))["goal_reached"])
        overshoots = self.task("(:functions (x)) (:action add :effect (increase (x) 1))", "(:init (= (x) 1)) (:goal (<= (x) 0))")
        self.assertIn("unsolvable", self.skua("policy", *overshoots, "-o", self.folder / "none.json", "--timeout", 20, status=1).stderr)

    def test_it_takes_over_from_a_plan_with_what_the_constraints_have_seen(self):
        files = self.task("""(:predicates (open) (out)) (:constraints (at-most-once (open))) (:action unlock :precondition (not (open)) :effect (open))
          (:action lock :precondition (open) :effect (not (open))) (:action leave :precondition (open) :effect (out))""", "(:goal (and (out) (not (open))))")
        plan, policy = self.write("so-far.plan", "1: (unlock)\n2: (lock)"), self.folder / "policy.json"
        self.assertIn("unsolvable from that state", self.skua("policy", *files, "--from", plan, "-o", policy, status=1).stderr)
        self.skua("policy", *files, "--from", plan, "--at", 1, "-o", policy)
        state = self.answer("simulate", *files, plan, "--at", 1, "--policy", policy)
        self.assertEqual([step["action"] for step in state["plan"]], ["(unlock)", "(leave)", "(lock)"])
        self.assertIn("left the region", self.skua("simulate", *files, plan, "--policy", policy, status=1).stdout)
        self.assertIn("fails at 1", self.skua("policy", *files, "--from", self.write("bad.plan", "1: (leave)"), "-o", policy, status=2).stderr)

    def test_it_takes_over_a_running_action_and_the_timed_facts_to_come(self):
        files = self.task(DRIVE.format("(over all (open))"), "(:init (open) (at 9 (not (open)))) (:goal (delivered))")
        policy = self.folder / "policy.json"
        self.skua("policy", *files, "-o", policy)
        started = self.write("started.plan", "1: (load)\n3: (drive) [5]")
        state = self.answer("simulate", *files, started, "--at", 4, "--policy", policy)
        self.assertEqual((state["goal_reached"], state["time"], len(state["plan"])), (True, 8, 2))
        self.assertIn("has passed", self.skua("simulate", *files, started, "--at", 4, "--until", 3, "--policy", policy, status=2).stderr)
        self.skua("policy", *files, "--from", self.write("idle.plan", "1: (load)"), "--at", 5, "-o", policy, status=3)

    def test_it_takes_over_after_a_value_that_is_none_of_its_own(self):
        domain = """(:functions (cash)) (:action draw :control (?sum - number) :precondition (and (>= ?sum 1) (<= ?sum 4) (<= (cash) 20)) :effect (increase (cash) ?sum))"""
        plan, policy = self.write("odd.plan", "1: (draw 1.2345)"), self.folder / "policy.json"
        files = self.task(domain, "(:init (= (cash) 0)) (:goal (>= (cash) 5))")
        self.skua("policy", *files, "--from", plan, "-o", policy)
        state = self.answer("simulate", *files, plan, "--policy", policy)
        self.assertEqual((state["goal_reached"], len(state["plan"]), state["plan"][0]["controls"]), (True, 2, {"sum": 1.2345}))
        files = self.task(domain, "(:init (= (cash) 0)) (:goal (>= (cash) 5)) (:constraints (sometime (>= (cash) 2)))")
        self.assertIn("cannot take over", self.skua("policy", *files, "--from", plan, "-o", policy, status=2).stderr)

    def test_it_is_not_run_under_another_model_of_time(self):
        self.assertIn("without --discrete", self.skua("simulate", *LIFT, "--policy", self.policy(), "--discrete", status=2).stderr)


class DurationTest(TaskTest):
    def test_a_duration_may_miss_by_its_rounding_whatever_the_epsilon(self):
        for exact, written, is_valid in [("1", 1.4, False), ("1", 1.002, False), ("(/ 10 3)", 3.333, True), ("(/ 20 3)", 6.666, True), ("(/ 20 3)", 6.667, True),
                                         ("(/ 10 3)", 3.33, False), ("(/ 1 300)", 0.0033, True), ("0.0002", 0.0009, False)]:
            files = self.task(f"(:predicates (g)) (:durative-action go :duration (= ?duration {exact}) :effect (at end (g)))", "(:goal (g))")
            for epsilon in (0.000001, 0.5):
                with self.subTest(exact=exact, written=written, epsilon=epsilon):
                    self.skua("validate", *files, self.write("plan", f"0: (go) [{written}]"), "--epsilon", epsilon, status=int(not is_valid))


class SavedProblemTest(TaskTest):
    def save(self, files, plan, until, *flags, status=0):
        return self.skua("simulate", *files, self.write("plan", plan), "--until", until, "--save-problem", self.folder / "saved.pddl", *flags, status=status)

    def test_what_a_file_cannot_hold_is_refused(self):
        self.assertIn("(first-leg) runs until 10", self.save(fault("saved-mid-action"), "0: (first-leg) [10]", 5, status=2).stderr)
        self.assertIn("condition at the end", self.save(self.task(DRIVE.format("(at end (open))"), "(:init (ready) (at 3 (open))) (:goal (delivered))"), "0: (drive) [5]", 1, status=2).stderr)
        self.assertIn("must wait for its end", self.save(self.task(DRIVE.format(""), "(:init (ready)) (:goal (not (delivered)))"), "0: (drive) [5]", 1, status=2).stderr)
        self.assertIn("multiple of 1", self.save(KETTLE, "0: (fill)", 1.5, "--discrete", status=2).stderr)
        self.assertIn("move it to the problem", self.save(self.task(SWITCHES + "(:constraints (sometime (p)))", "(:goal (q))"), "0: (set-p)", 1, status=2).stderr)
        self.assertFalse((self.folder / "saved.pddl").exists())

    def test_a_plain_running_action_keeps_its_invariant_and_its_share_of_the_time(self):
        files = self.task(DRIVE.format("(over all (open))") + "(:action shut :effect (not (open)))",
                          "(:init (ready) (open)) (:goal (and (delivered) (not (open)))) (:metric minimize (total-time))")
        self.save(files, "0: (drive) [5]", 2)
        saved = [files[0], self.folder / "saved.pddl"]
        self.skua("validate", *saved, self.write("rest", "; Plan end: 3\n1: (shut)"), status=1)
        self.assertEqual(self.answer("validate", *saved, self.write("rest", "4: (shut)"))["metric"], 6)
        self.assertAlmostEqual(self.answer("plan", *saved, "--timeout", 20)["metric"], 5, delta=1.1)

    def test_the_rest_of_a_plan_fares_on_the_saved_problem_as_the_whole_does_on_the_original(self):
        chance = random.Random(0)
        constraints = ["(sometime (p))", "(within 3 (p))", "(at-most-once (p))", "(sometime-after (p) (q))", "(sometime-before (p) (q))", "(always (not (q)))",
                       "(always-within 2 (p) (q))", "(hold-during 2 5 (p))", "(hold-after 4 (q))", "(forall (?x) (sometime (r ?x)))"]
        outcomes = set()
        for constraint in constraints * 12:
            wrapped = chance.choice([constraint, f"(preference nice {constraint})"])
            cost = "(is-violated nice)" if wrapped != constraint else "0"
            files = self.task(SWITCHES, f"(:objects a b) (:init (at 99 (late))) (:goal (and)) (:constraints {wrapped}) (:metric minimize (+ (total-time) (* 10 (is-violated calm)) (* 100 {cost})))")
            steps = [(time + 0.5, chance.choice(["set-p", "clear-p", "set-q", "clear-q", "mark a", "mark b"])) for time in range(7)]
            cut = chance.randrange(1, 7)

            def plan(start, steps=steps):
                return f"; Plan end: {7 - start}\n" + "".join(f"{time - start}: ({name})\n" for time, name in steps if time > start)

            with self.subTest(wrapped, steps=steps, cut=cut):
                whole = self.answer("validate", *files, self.write("whole", plan(0)), status=None)
                if self.save(files, plan(0), cut, status=None).returncode == 1:
                    self.assertFalse(whole["valid"])
                    continue
                rest = self.answer("validate", files[0], self.folder / "saved.pddl", self.write("rest", plan(cut)), status=None)
                self.assertEqual((rest["valid"], rest["metric"]), (whole["valid"], whole["metric"]))
                outcomes.add(whole["valid"])
        self.assertEqual(outcomes, {False, True})


class SimulateTest(TaskTest):
    def test_planning_goes_on_from_a_saved_state(self):
        plan, saved = self.folder / "plan", self.folder / "noon.pddl"
        whole = self.answer("plan", *TOWER, "-o", plan)
        state = self.answer("simulate", *TOWER, plan, "--until", 12, "--save-problem", saved)
        self.assertEqual((state["time"], state["goal_reached"]), (12, False))
        self.assertEqual(self.answer("simulate", TOWER[0], saved)["facts"], state["facts"])
        rest = "".join(f"{step['time'] - 12:.6f}: {step['action']}\n" for step in whole["plan"] if step["time"] > 12)
        self.assertAlmostEqual(self.answer("validate", TOWER[0], saved, self.write("rest", "; Plan end: 12\n" + rest))["metric"], whole["metric"], places=4)

    def test_an_action_that_leaves_an_invariant_false_is_not_applicable(self):
        domain = DRIVE.format("(over all (open))") + "(:action shut :effect (not (open)))"
        for flags in ([], ["--discrete"]):
            files = self.task(domain, "(:init (ready) (at 3 (open))) (:goal (delivered))")
            self.assertEqual(self.answer("simulate", *files, *flags)["applicable"], ["(load)", "(shut)"])
            self.assertIn("(drive)", self.answer("simulate", *files, "--until", 4, *flags)["applicable"])
            self.assertNotIn("(shut)", self.answer("simulate", *files, self.write("plan", "4: (drive) [5]"), "--until", 5, *flags)["applicable"])
        self.assertEqual(self.answer("simulate", *fault("van-over-site-limit"), "--until", 2)["applicable"], ["(charge v0)", "(charge v1)", "(charge v2)"])

    def test_a_terminal_gets_the_prompt(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen(command("simulate", *KETTLE), stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.folder) as process:
            os.close(theirs)
            os.write(ours, b"do 1\ndo (switch-on)\nwait 500\nundo\nwait 10\ndo pour\nsave now.pddl\nplan now.plan\nquit\n")
            self.assertEqual(process.wait(timeout=60), 0)
        self.assertIn("(switched-on)", (self.folder / "now.pddl").read_text())
        self.assertEqual((self.folder / "now.plan").read_text(), "; Plan end: 10.001\n0.000: (fill)\n0.001: (switch-on)\n")


class FailureTest(TaskTest):
    def test_the_cause_is_in_the_json_and_on_the_plot(self):
        plan = self.write("plan", "; Plan end: 24\n0: (start large)\n")
        verdict = self.answer("validate", *TOWER, plan, "--plot", self.folder / "plot.svg", status=1)
        self.assertEqual(verdict["cause"]["name"], "(overflow)")
        self.assertIn("cause: (overflow)", (self.folder / "plot.svg").read_text())
        self.assertIsNone(self.answer("validate", *KETTLE, self.write("plan", "0: (pour)"), status=1)["cause"])

    def test_a_limit_leaves_the_closest_plan(self):
        problem = self.write("problem.pddl", TOWER[1].read_text().replace("(= (demand) 140)", "(= (demand) 600)"))
        result = self.answer("plan", TOWER[0], problem, "--timeout", 2, status=4)
        self.assertTrue(result["closest"]["unreached_goals"])
        self.assertIn("(run-low)", [event["name"] for event in result["fatal_events"]])

    def test_a_plan_with_slack_survives_jitter(self):
        plan = self.folder / "plan"
        self.skua("plan", *KETTLE, "-o", plan)
        self.assertLess(self.answer("validate", *KETTLE, plan, "--jitter", 0.05)["survival"], 0.5)
        self.skua("plan", *KETTLE, "--slack", 0.05, "-o", plan)
        self.assertEqual(self.answer("validate", *KETTLE, plan, "--jitter", 0.05, "--trials", 500, "--seed", 3)["survival"], 1)
        self.assertIn("No plan with a slack of 1", self.skua("plan", *KETTLE, "--slack", 1, "--horizon", 252, "--refinements", 0, status=3).stderr)
