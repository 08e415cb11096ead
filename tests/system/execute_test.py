"""Carries out plans in simulated worlds, and as the world itself over standard input and output."""

import json
import re
import signal
import subprocess
import unittest

from common import ROOT, TaskTest, command, without_times

TROLLEYS = ROOT / "domains" / "trolleys"
MODEL = [TROLLEYS / "domain.pddl", TROLLEYS / "problem.pddl"]
FLEET = ROOT.parent / "shared" / "pddl" / "fleet"

OVEN = """(:requirements :typing :durative-actions :fluents :duration-inequalities :timed-initial-literals)
  (:types loaf) (:predicates (raw ?l - loaf) (baked ?l - loaf) (sold ?l - loaf) (free) (open))
  (:functions (gas) (burn))
  (:durative-action bake :parameters (?l - loaf) :duration (= ?duration 10)
    :condition (and (at start (raw ?l)) (at start (free)) (over all (>= (gas) 0)))
    :effect (and (at start (not (free))) (at start (not (raw ?l))) (at end (free)) (at end (baked ?l)) (decrease (gas) (* #t (burn)))))
  (:durative-action refill :parameters () :duration (and (>= ?duration 1) (<= ?duration 50))
    :condition (and (at start (free)) (over all (<= (gas) 30)))
    :effect (and (at start (not (free))) (at end (free)) (increase (gas) (* #t 2))))
  (:action sell :parameters (?l - loaf) :precondition (and (baked ?l) (open)) :effect (sold ?l))"""
LOAVES = """(:objects rye spelt - loaf) (:init (raw rye) (raw spelt) (free) (open) (= (gas) 21) (= (burn) 1) (at 100 (not (open))))
  (:goal (forall (?l - loaf) (sold ?l))) (:metric minimize (total-time))"""
BAKING = "0: (bake rye) [10]\n10.001: (bake spelt) [10]\n10.001: (sell rye)\n20.002: (sell spelt)\n"


def actions(steps):
    return [step["action"] for step in steps]


class SimulatedTest(TaskTest):
    def test_an_undisturbed_run_is_the_plan(self):
        for name in ("trolleys", "ferries", "kettle", "lander", "lift", "lock", "water-tower"):
            with self.subTest(name):
                files = [ROOT / "domains" / name / file for file in ("domain.pddl", "problem.pddl")]
                planned = self.answer("plan", *files, "--first", "-o", self.folder / "plan")
                run = self.answer("execute", *files, self.folder / "plan", "-o", self.folder / "done")
                self.assertEqual([run[key] for key in ("retimings", "repairs", "replans", "failures", "fitted")], [0, 0, 0, [], {}])
                self.assertCountEqual(actions(run["plan"]), actions(planned["plan"]))
                self.assertAlmostEqual(run["metric"] or 0, planned["metric"] or 0, places=2)
                self.skua("validate", *files, self.folder / "done")

    def test_it_finds_the_constant_and_serves_every_meal(self):
        arguments = ["execute", *MODEL, "--world", TROLLEYS / "truth.pddl", "--news", TROLLEYS / "news.jsonl", "--overrun", 0.3, "--noise", 0.3,
                     "--observe-every", 0.5]
        run = self.answer(*arguments, "--replay", self.folder / "run.html", "--log", self.folder / "run.csv")
        self.assertEqual((run["goal_reached"], run["failures"], list(run["fitted"])), (True, [], ["(power amber)"]))
        self.assertAlmostEqual(run["fitted"]["(power amber)"]["value"], 1.9, delta=0.1)
        self.assertEqual(sum(action.startswith("(serve") for action in actions(run["plan"])), 5)
        self.assertTrue(1.2 <= run["durations"]["roll"][1] <= 1.45)
        page = (self.folder / "run.html").read_text()
        self.assertEqual(page.count("class='bar happened'"), len(run["plan"]))
        self.assertEqual(page.count("<tr id="), len(run["notices"]))
        self.assertTrue((self.folder / "run.csv").read_text().startswith("time,(energy amber),(energy birch)\n0,"))
        self.assertEqual(without_times(self.answer(*arguments, "--threads", 1)), without_times(run))

    def test_a_given_range_is_planned_for_from_the_start(self):
        files = self.task(OVEN, LOAVES.replace("(gas) 21", "(gas) 10.1"))
        plan = self.write("plan", "0: (bake rye) [10]\n10.001: (refill) [5]\n10.001: (sell rye)\n15.002: (bake spelt) [10]\n25.003: (sell spelt)\n")
        self.assertIn("(bake rye)", self.answer("execute", *files, plan, "--overrun", 0.5, status=None)["failures"][0])
        for seed in range(5):
            self.assertEqual(self.answer("execute", *files, plan, "--overrun", 0.5, "--duration", "bake=1:1.5", "--seed", seed)["failures"], [])

    def test_an_envelope_outlasts_the_step_that_overruns_in_it(self):
        booths = ROOT / "benchmarks" / "tasks" / "running" / "booths"
        problem = self.write("problem.pddl", re.sub(r"\(:goal .*", "(:goal (and (wet door) (wet sill)))", (booths / "p1.pddl").read_text()))
        plan = self.write("plan", "0: (vent north) [15.002]\n0: (spray north sill) [3]\n3.001: (spray north door) [12]\n")
        for seed in range(3):
            run = self.answer("execute", booths / "domain.pddl", problem, plan, "--overrun", 0.3, "--seed", seed)
            self.assertEqual((run["failures"], len(run["plan"])), ([], 3))

    def test_it_keeps_clear_of_an_event_that_spoils_the_goal(self):
        files = self.task("""(:predicates (on) (sound)) (:functions (heat))
            (:action light :precondition (not (on)) :effect (on)) (:action douse :precondition (on) :effect (not (on)))
            (:process warm :precondition (on) :effect (increase (heat) (* #t 1)))
            (:event boil-over :precondition (and (sound) (>= (heat) 20)) :effect (not (sound)))""",
                          "(:init (sound) (= (heat) 0)) (:goal (and (sound) (not (on)) (>= (heat) 10)))")
        run = self.answer("execute", *files, self.write("plan", "0: (light)\n19.99: (douse)\n"), "--noise", 0.3)
        self.assertLess(run["plan"][-1]["time"], 18.6)

    def test_a_light_is_not_counted_on_to_overrun(self):
        files = self.task("""(:predicates (fresh ?m) (lit) (hand) (mended ?f))
            (:durative-action strike :parameters (?m) :duration (= ?duration 10) :condition (and (at start (fresh ?m)) (at start (not (lit))))
              :effect (and (at start (not (fresh ?m))) (at start (lit)) (at end (not (lit)))))
            (:durative-action mend :parameters (?f) :duration (= ?duration 4.5) :condition (and (at start (hand)) (over all (lit)))
              :effect (and (at start (not (hand))) (at end (hand)) (at end (mended ?f))))""",
                          "(:objects a b) (:init (fresh a) (fresh b) (hand)) (:goal (and (mended a) (mended b))) (:metric minimize (total-time))")
        run = self.answer("execute", *files, "--overrun", 0.5, "--duration", "*=1:1.5")
        self.assertEqual((run["failures"], len(run["plan"])), ([], 4))

    def test_a_goal_is_given_up_and_taken_up_again(self):
        files = self.task(OVEN, LOAVES)
        truth = self.write("truth.pddl", files[1].read_text().replace("(raw spelt)", "(at 50 (raw spelt))"))
        run = self.answer("execute", *files, "--world", truth)
        told = [(each["time"], each["kind"], each["text"][:12]) for each in run["notices"] if each["kind"].endswith("_up")]
        self.assertEqual(told, [(0, "gave_up", "(sold spelt)"), (50, "took_up", "(sold spelt)")])
        truth.write_text(files[1].read_text().replace("(raw spelt)", ""))
        run = self.answer("execute", *files, "--world", truth, status=1)
        self.assertEqual((run["given_up"], actions(run["plan"])), (["(sold spelt)"], ["(bake rye)", "(sell rye)"]))

    def test_the_files_of_a_run_with_a_failure_are_a_true_record(self):
        files = self.task(OVEN, LOAVES)
        truth = self.write("truth.pddl", files[1].read_text().replace("(gas) 21", "(gas) 21) (at 4 (= (gas) -1)) (at 4.5 (= (gas) 17)"))
        record = [self.folder / "done.plan", self.folder / "log.csv"]
        self.skua("execute", *files, self.write("plan", BAKING), "--world", truth, "-o", record[0], "--log", record[1], status=None)
        self.assertIn("; Unfinished: 0.000: (bake rye) [4.000]", record[0].read_text())
        found = self.answer("fit", files[0], truth, *record)
        self.assertEqual((found["changed"], found["initial_values"], found["explained"]), ({}, {}, True))

    def test_a_task_without_time(self):
        files = self.task("(:predicates (at ?p) (road ?a ?b)) (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))"
                          " :effect (and (not (at ?a)) (at ?b)))",
                          "(:objects a b c d) (:init (at a) (road a b) (road b d) (road b c) (road c d)) (:goal (at d))")
        truth = self.write("truth.pddl", files[1].read_text().replace("(road b d)", ""))
        self.assertEqual(actions(self.answer("execute", *files, "--world", truth)["plan"]), ["(go a b)", "(go b c)", "(go c d)"])

    def test_steps_that_achieve_nothing_are_given_up(self):
        files = self.task("(:functions (x) (k)) (:action add :effect (increase (x) (k)))", "(:init (= (x) 0) (= (k) 1)) (:goal (>= (x) 1))")
        truth = self.write("truth.pddl", files[1].read_text().replace("(k) 1", "(k) 0"))
        self.assertEqual(self.answer("execute", *files, "--world", truth, status=1)["given_up"], ["(>= (x) 1)"])

    def test_a_last_wait_is_as_long_as_the_world_needs(self):
        files = self.task("(:predicates (on)) (:functions (x) (k)) (:process rise :precondition (on) :effect (increase (x) (* #t (k))))",
                          "(:init (on) (= (x) 0) (= (k) 1)) (:goal (>= (x) 20))")
        for rate, every, end in [(2, 1, 10), (0.8, 100, 25)]:
            truth = self.write("truth.pddl", files[1].read_text().replace("(k) 1", f"(k) {rate}"))
            run = self.answer("execute", *files, "--world", truth, "--observe-every", every)
            self.assertAlmostEqual(run["end_time"], end, delta=0.1)

    def test_a_broken_constraint_is_a_missed_goal(self):
        files = self.task(OVEN, LOAVES + "(:constraints (within 12 (baked rye)))")
        truth = self.write("truth.pddl", files[1].read_text().replace("(free)", "(at 5 (free))"))
        self.assertTrue(self.answer("execute", *files)["goal_reached"])
        self.assertIn("constraint", self.answer("execute", *files, "--world", truth, status=1)["failures"][0])

    def test_bad_news_is_refused_before_the_run(self):
        news = self.write("news", '{"time": 1}\n\n{"time": 2, "goals": ["(served toast)"]}\n')
        self.assertRegex(self.skua("execute", *MODEL, "--news", news, status=2).stderr, r"news:3:1: error: .*toast")
        self.assertIn("continuous time", self.skua("execute", *MODEL, "--discrete", status=2).stderr)

    @unittest.skipUnless(FLEET.exists(), "no ../shared")
    def test_the_fleet_delivers_everything(self):
        problem = (FLEET / "small.pddl").read_text()
        truth = self.write("truth.pddl", problem.replace("(drain r1) 0.4", "(drain r1) 0.5"))
        for seed in range(3):
            run = self.answer("execute", FLEET / "domain.pddl", FLEET / "small.pddl", FLEET / "small.plan", "--world", truth,
                              "--overrun", 0.3, "--noise", 0.3, "--seed", seed)
            self.assertEqual((run["failures"], list(run["fitted"])), ([], ["(drain r1)"]))


class ProtocolTest(TaskTest):
    def talk(self, *lines, flags=(), problem=LOAVES, plan=BAKING):
        typed = "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)
        result = self.skua("execute", *self.task(OVEN, problem), self.write("plan", plan), "--stdio", *flags, input=typed, status=None)
        answers = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual(len(answers), len(lines) + 1, result.stderr)
        return answers

    def test_steps_wait_for_an_overrun(self):
        first, again, running, late, ended, due = self.talk(
            {}, {"started": ["(bake rye)"]}, {"time": 10.2}, {"time": 10.3, "ended": ["(BAKE Rye)"]}, {"time": 10.301},
            problem=LOAVES.replace("(gas) 21", "(gas) 30"))
        self.assertEqual(actions(first["start"]), ["(bake rye)"])
        self.assertEqual(again, first)
        self.assertEqual((running["start"], running["next_time"]), ([], 10.001))
        self.assertEqual((late["start"], ended["start"], ended["next_time"]), ([], [], 10.301))
        self.assertCountEqual(actions(due["start"]), ["(bake spelt)", "(sell rye)"])

    def test_good_news_changes_nothing_and_bad_news_little(self):
        *_, good, bad = self.talk({"started": ["(bake rye)"]}, {"time": 4, "values": {"(gas)": 19}}, {"time": 5, "values": {"(gas)": 8}})
        self.assertEqual(good["notices"], [])
        self.assertEqual([(each["kind"], each["dropped"], each["added"]) for each in bad["notices"]], [("repaired", [], ["(refill)"])])

    def test_a_running_step_is_stopped_sooner(self):
        *_, told, due = self.talk({"started": ["(refill)"]}, {"time": 2, "values": {"(gas)": 28}}, {"time": 3},
                                  problem=LOAVES.replace("(gas) 21", "(gas) 1"),
                                  plan="0: (refill) [10]\n10.001: (bake rye) [10]\n20.002: (bake spelt) [10]\n31: (sell rye)\n31: (sell spelt)\n")
        self.assertTrue(told["stop"] or told["next_time"] <= 3)
        self.assertEqual(actions(due["stop"]), ["(refill)"])

    def test_a_failure_is_taken_back_before_its_retry(self):
        *_, retried, _, _, undone = self.talk(
            {"started": ["(bake rye)"]}, {"time": 0.2, "failed": ["(bake rye)"], "started": ["(bake rye)"]}, {"time": 10.2, "ended": ["(bake rye)"]},
            {"time": 10.201, "started": ["(sell rye)"]}, {"time": 10.201, "failed": ["(sell rye)"]})
        self.assertEqual((retried["start"], retried["next_time"]), ([], 10.201))
        self.assertIn("(sell rye)", actions(undone["start"]))

    def test_one_wild_reading_is_passed_over_and_two_are_not(self):
        *_, wild, _, once, again = self.talk({"started": ["(bake rye)"]}, *({"time": time, "values": {"(gas)": gas}} for time, gas in
                                                                       [(1, 10), (2, 19), (3, 9), (4, 8)]), flags=["--noise", 0.1])
        self.assertEqual((wild["notices"], (once["notices"] + again["notices"])[-1]["added"]), ([], ["(refill)"]))

    def test_a_goal_for_all_objects_outlives_a_cancelled_instance(self):
        *_, last = self.talk({"cancelled_goals": ["(sold spelt)"]}, {"objects": {"oat": "loaf"}})
        self.assertEqual(last["given_up"], ["(sold oat)"])

    def test_time_goes_on_when_no_plan_can_keep_a_constraint(self):
        *_, last = self.talk({"started": ["(bake rye)"]}, {"time": 1, "values": {"(gas)": 2}}, {}, {}, flags=["--effort", 0.05],
                             problem=LOAVES + "(:constraints (always (>= (gas) 0.5)))")
        self.assertEqual((last["given_up"], last["next_time"]), (["(sold rye)", "(sold spelt)"], None))

    def test_no_fact_is_refused(self):
        answers = self.talk({"time": 5, "ended": ["(sell rye)"], "values": {"(gas)": -4}}, {"time": 1, "started": ["(bake spelt)", "(bake rye)"]},
                            {"time": 7, "ended": ["(bake spelt)", "(bake rye)", "(refill)"], "facts": {"(sold spelt)": True}})
        self.assertEqual([each.get("time") for each in answers], [0, 5, 5, 7])
        self.assertEqual(answers[-1]["status"], "done")

    def test_a_malformed_line_loses_nothing(self):
        bad = ["{", "[]", "é\0", '{"time": "5"}', '{"tme": 5}', '{"time": -1}', '{"time": 1e999}', '{"started": "(bake rye)"}', "[" * 5000,
               {"time": 50, "started": ["(bake rye)"], "ended": ["(bake oat)"]}, {"objects": {"oat": "loaf"}, "values": {"(gs)": 1}},
               {"facts": {"(raw oat)": True}}, {"objects": {"a b": "loaf"}}, {"objects": {"oat": "bun"}}, {"goals": ["(sold"]},
               {"timed": [[1, "(increase (gas) 1)"]]}, {"values": {"(gas)": None}}, " " * (17 << 20)]
        first, *errors, last = self.talk(*bad, {})
        self.assertEqual([each.get("line") for each in errors], list(range(1, len(bad) + 1)))
        self.assertIn("did you mean 'time'", errors[4]["error"])
        self.assertEqual(last, first)

    def test_new_objects_goals_and_timed_facts(self):
        *_, ordered, closing, reprieved, cancelled = self.talk(
            {"started": ["(bake rye)"]}, {"time": 1, "objects": {"oat": "loaf"}, "facts": {"(raw oat)": True}}, {"timed": [[15, "(not (open))"]]},
            {"cancelled_timed": [[15, "(not (open))"]]}, {"cancelled_goals": ["(sold oat)"]})
        self.assertCountEqual(ordered["notices"][0]["added"], ["(refill)", "(bake oat)", "(sell oat)"])
        self.assertEqual((closing["given_up"], reprieved["given_up"]), (["(sold oat)", "(sold spelt)"], []))
        self.assertIn("(bake oat)", cancelled["notices"][0]["dropped"])

    def test_a_changed_plan_begins_after_the_lead(self):
        *_, told = self.talk({"started": ["(bake rye)"]}, {"time": 9, "values": {"(gas)": 3}}, flags=["--lead", 4])
        self.assertEqual(told["next_time"], 13)

    def test_a_step_that_keeps_failing_is_put_off_and_then_avoided(self):
        failures = [{"time": time, "failed": ["(bake rye)"]} for time in (0, 1, 2, 7, 24)]
        *_, last = answers = self.talk(*failures)
        self.assertNotIn("(bake rye)", actions(answers[2]["start"]))
        self.assertEqual(last["given_up"], ["(sold rye)"])

    def test_an_interrupted_run_writes_its_files(self):
        arguments = command("execute", *self.task(OVEN, LOAVES), self.write("plan", BAKING), "--stdio", "--log", self.folder / "log.csv")
        with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            print(json.dumps({"values": {"(gas)": 20.5}}), file=process.stdin, flush=True)
            self.assertEqual([json.loads(process.stdout.readline())["status"] for _ in range(2)], ["running"] * 2)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 130)
        self.assertEqual((self.folder / "log.csv").read_text(), "time,(gas)\n0,20.5\n")
