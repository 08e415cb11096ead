"""`--duration`, the ends under `--jitter` and `--slack`, and the orderings in JSON, from outside."""

import itertools

from common import ROOT, TaskTest

LIFT = [ROOT / "domains/lift/domain.pddl", ROOT / "domains/lift/problem.pddl"]
LOCK = [ROOT / "domains/lock/domain.pddl", ROOT / "domains/lock/problem.pddl"]
VAN = """(:predicates (home) (depot) (away) (free) (open)) (:functions (battery))
  (:durative-action out :duration (= ?duration 10)
    :condition (and (at start (home)) (over all (>= (battery) 0)))
    :effect (and (at start (not (home))) (at end (depot)) (decrease (battery) (* #t 1))))
  (:durative-action charge :duration (and (>= ?duration 1) (<= ?duration 50))
    :condition (and (at start (depot)) (over all (<= (battery) 40)))
    :effect (and (at start (not (depot))) (at end (free)) (increase (battery) (* #t 1))))
  (:durative-action on :duration (= ?duration 20)
    :condition (and (at start (free)) (over all (>= (battery) 0)) (at end (open)))
    :effect (and (at start (not (free))) (at end (away)) (decrease (battery) (* #t 1))))"""
TRIP = "(:init (home) (open) (= (battery) 15) (at {} (not (open)))) (:goal (away)) (:metric minimize (total-time))"
CELLAR = """(:types match fuse) (:predicates (new ?m - match) (lit) (dark) (hand) (mended ?f - fuse))
  (:durative-action strike :parameters (?m - match) :duration (= ?duration 10) :condition (at start (and (new ?m) (dark)))
    :effect (and (at start (and (not (new ?m)) (not (dark)) (lit))) (at end (and (dark) (not (lit))))))
  (:durative-action mend :parameters (?f - fuse) :duration (= ?duration 4) :condition (and (at start (hand)) (over all (lit)))
    :effect (and (at start (not (hand))) (at end (and (hand) (mended ?f)))))"""
FUSES = "(:objects m n - match f g - fuse) (:init (new m) (new n) (dark) (hand)) (:goal (and (mended f) (mended g))) (:metric minimize (total-time))"


class DurationsTest(TaskTest):
    def plan_that_holds(self, task, *flags, trials=()):
        plan = self.folder / "plan"
        answer = self.answer("plan", *task, "--threads", 1, "-o", plan, *flags)
        self.assertEqual(self.answer("validate", *task, plan, "--seed", 7, *(trials or flags))["survival"], 1)
        return answer["plan"]

    def test_the_battery_lasts_for_the_slowest_trip(self):
        task = self.task(VAN, TRIP.format(100))
        usual = self.folder / "usual"
        self.skua("plan", *task, "-o", usual)
        self.assertLess(self.answer("validate", *task, usual, "--duration", "*=1:1.3")["survival"], 0.05)
        steps = self.plan_that_holds(task, "--duration", "*=1:1.3")
        self.assertEqual([steps[0]["duration"], steps[2]["duration"]], [10, 20])
        self.assertAlmostEqual(steps[1]["duration"], 13 + 26 - 15, places=2)
        # Another model, with the durations written into it, agrees at each corner.
        for out, on in itertools.product([10, 13], [20, 26]):
            corner = self.task(VAN.replace("?duration 10", f"?duration {out}").replace("?duration 20", f"?duration {on}"), TRIP.format(100))
            text = "".join(f"{step['time']}: {step['action']} [{duration}]\n" for step, duration in zip(steps, [out, steps[1]["duration"], on], strict=True))
            self.skua("validate", *corner, self.write("corner", text))

    def test_a_deadline_that_the_slowest_trip_misses_leaves_no_plan(self):
        task = self.task(VAN, TRIP.format(50))
        self.skua("plan", *task)
        self.assertIn(self.skua("plan", *task, "--duration", "*=1:1.3", "--timeout", 2, status=None).returncode, (1, 3, 4))

    def test_an_action_that_others_need_is_planned_at_its_shortest(self):
        steps = self.plan_that_holds(self.task(CELLAR, FUSES), "--duration", "strike=0.7:1.1")
        self.assertEqual(sum(step["action"].startswith("(strike") for step in steps), 2)

    def test_a_duration_that_reads_the_state_follows_the_trial(self):
        domain = VAN.replace("(and (>= ?duration 1) (<= ?duration 50))", "(= ?duration (- 30 (battery)))")
        steps = self.plan_that_holds(self.task(domain, TRIP.format(100)), "--duration", "out=1:1.4")
        self.assertEqual(steps[1]["duration"], 25)
        self.assertGreater(steps[2]["time"], 14 + 29)

    def test_ends_move_under_jitter_and_slack(self):
        task = self.task(VAN, TRIP.format(100))
        plan = self.write("spaced", "1: (out) [10]\n12: (charge) [15]\n28: (on) [20]\n")
        self.assertLess(self.answer("validate", *task, plan, "--jitter", 0.1)["survival"], 0.7)
        self.assertEqual(self.answer("validate", *task, plan, "--jitter", 0.1, "--duration", "*=1:1")["survival"], 1)
        self.plan_that_holds(task, "--slack", 0.1, trials=["--jitter", 0.1])
        self.plan_that_holds(task, "--slack", 0.1, "--duration", "on=0.9:1.1", trials=["--jitter", 0.1, "--duration", "on=0.9:1.1"])

    def test_a_plan_that_needs_exact_durations_is_given_with_a_warning(self):
        task = self.task("(:functions (x)) (:durative-action dose :duration (= ?duration 2) :effect (increase (x) (* #t 1)))", "(:init (= (x) 0)) (:goal (= (x) 2))")
        self.assertIn("exactly its time", self.skua("plan", *task, "--slack", 0.1, "--refinements", 0).stderr)
        self.assertEqual(self.skua("plan", *task, "--slack", 0.1, "--duration", "dose=1:1").stderr, "")

    def test_the_lift_has_slack(self):
        plan = self.folder / "plan"
        # At 0.048 the errors of the four steps can just fit the floor, if all are placed well. At 0.05 they cannot.
        for slack, least_share in [(0.048, 1), (0.05, 0.997)]:
            warning = self.skua("plan", *LIFT, "--slack", slack, "--threads", 1, "-o", plan).stderr
            self.assertEqual("90% of the slack" in warning, least_share < 1)
            self.assertGreaterEqual(self.answer("validate", *LIFT, plan, "--jitter", slack, "--trials", 2000, "--seed", 7)["survival"], least_share)

    def test_a_range_that_cannot_be_used_is_refused(self):
        for flag, cause in [("enter=1.3", "ACTION=LEAST:MOST"), ("enter=2:1", "least <= most"), ("enter=0:1", "0 < least"), ("entre=1:2", "'enter'"),
                            ("fill=1:2", "the plan chooses")]:
            with self.subTest(flag):
                self.assertIn(cause, self.skua("plan", *LOCK, "--duration", flag, status=2).stderr)


class OrderingsTest(TaskTest):
    def test_waits_are_reduced_and_windows_meet_the_deadline(self):
        answer = self.answer("plan", *self.task(VAN, TRIP.format(100)))
        self.assertEqual([step["waits_for"] for step in answer["plan"]], [[], *([{"step": i, "point": "end", "gap": 0.001}] for i in (0, 1))])
        self.assertEqual(answer["plan"][0]["window"]["earliest"], 0)
        self.assertAlmostEqual(answer["plan"][2]["window"]["latest"], 79.999)
        self.assertEqual(answer["orderings"]["end"]["waits_for"], [{"step": 2, "point": "end", "gap": 0}])

    def test_an_end_waits_for_what_needs_the_action_to_run(self):
        plan = self.write("plan", "0: (strike m) [10]\n1: (mend f) [4]\n5.5: (mend g) [4]\n")
        steps = self.answer("validate", *self.task(CELLAR, FUSES), plan, "--orderings")["plan"]
        self.assertEqual([step["waits_for"] for step in steps], [[], [{"step": 0, "point": "start", "gap": 0}], [{"step": 1, "point": "end", "gap": 0.001}]])
        self.assertEqual(steps[0]["end_waits_for"], [{"step": 2, "point": "end", "gap": 0}])

    def test_a_long_chain_has_one_wait_for_each_step(self):
        task = self.task("(:functions (n)) (:action count :precondition (>= (n) 0) :effect (increase (n) 1))", "(:init (= (n) 0)) (:goal (>= (n) 3000))")
        steps = self.answer("validate", *task, self.write("plan", "(count)\n" * 3000), "--orderings")["plan"]
        self.assertEqual([[wait["step"] for wait in step["waits_for"]] for step in steps], [[], *([i] for i in range(2999))])

    def test_the_discrete_model_keeps_every_time(self):
        steps = self.answer("plan", *LIFT, "--discrete", "--first")["plan"]
        self.assertEqual([step["window"] for step in steps], [{"earliest": step["time"], "latest": step["time"]} for step in steps])
