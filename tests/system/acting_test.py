"""`simulate`, `policy`, `--jitter` and `--slack`, from outside."""

import csv
import ctypes
import json
import os
import pty
import random
import subprocess
from pathlib import Path

from common import ROOT, ProgramTest, command

LIFT = [ROOT / "domains/lift/domain.pddl", ROOT / "domains/lift/problem.pddl"]
KETTLE = [ROOT / "domains/kettle/domain.pddl", ROOT / "domains/kettle/problem.pddl"]
TOWER = [ROOT / "domains/water-tower/domain.pddl", ROOT / "domains/water-tower/problem.pddl"]


class ActingTest(ProgramTest):
    def answer(self, *arguments, **options):
        return json.loads(self.skua(*arguments, "--json", **options).stdout)


class PolicyTest(ActingTest):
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


class SimulateTest(ActingTest):
    def test_planning_goes_on_from_a_saved_state(self):
        plan, saved = self.folder / "plan", self.folder / "noon.pddl"
        whole = self.answer("plan", *TOWER, "-o", plan)
        state = self.answer("simulate", *TOWER, plan, "--until", 12, "--save-problem", saved)
        self.assertEqual((state["time"], state["goal_reached"]), (12, False))
        self.assertEqual(self.answer("simulate", TOWER[0], saved)["facts"], state["facts"])
        rest = "".join(f"{step['time'] - 12:.6f}: {step['action']}\n" for step in whole["plan"] if step["time"] > 12)
        self.assertAlmostEqual(self.answer("validate", TOWER[0], saved, self.write("rest", "; Plan end: 12\n" + rest))["metric"], whole["metric"], places=4)

    def test_a_terminal_gets_the_prompt(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen(command("simulate", *KETTLE), stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.folder) as process:
            os.close(theirs)
            os.write(ours, b"do 1\ndo (switch-on)\nwait 500\nundo\nwait 10\ndo pour\nsave now.pddl\nplan now.plan\nquit\n")
            self.assertEqual(process.wait(timeout=60), 0)
        self.assertIn("(switched-on)", (self.folder / "now.pddl").read_text())
        self.assertEqual((self.folder / "now.plan").read_text(), "; Plan end: 10.001\n0.000: (fill)\n0.001: (switch-on)\n")


class FailureTest(ActingTest):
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
