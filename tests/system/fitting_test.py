"""skua fit, on logs that are worked out here by other means than its replay."""

import math
import random
from xml.etree import ElementTree

from common import ROOT, TaskTest

FLEET = ROOT.parent / "shared" / "pddl" / "fleet"
KETTLE = [ROOT / "domains" / "kettle" / name for name in ("domain.pddl", "problem.pddl", "done.plan", "log.csv")]

CARTS = """(:requirements :typing :fluents :durative-actions) (:types cart spot box)
  (:predicates (never) (lifted ?b - box))
  (:functions (charge ?c - cart) (use ?c - cart) (pace ?c - cart) (length ?s - spot) (floor))
  (:action lift :parameters (?b - box) :effect (lifted ?b))
  (:durative-action roll :parameters (?c - cart ?s - spot) :duration (= ?duration (/ (length ?s) (pace ?c)))
    :condition (and (at start (never)) (over all (> (charge ?c) (floor)))) :effect (decrease (charge ?c) (* #t (use ?c))))"""
LENGTHS = {"s1": 8, "s2": 12, "s3": 15, "s4": 10}
YARD = f"""(:objects a b - cart {" ".join(LENGTHS)} - spot)
  (:init (= (charge a) 90) (= (charge b) 80) (= (floor) 85) ; Never mind the floor.
    (= (USE a) 0.40) (= (use b) 0.4) (= (pace a) 1) (= (pace b) 1) {" ".join(f"(= (length {spot}) {size})" for spot, size in LENGTHS.items())})
  (:goal (never))"""


def flowing(functions, rates, more=""):
    effects = " ".join(f"(increase ({name}) (* #t {rate}))" for name, rate in rates.items())
    return f"(:requirements :fluents :time :negative-preconditions) (:predicates (on)) (:functions {functions}) (:process go :effect (and {effects})) {more}"


def values(**given):
    return "(:init " + " ".join(f"(= ({name}) {value})" for name, value in given.items()) + ") (:goal (on))"


class FitTest(TaskTest):
    def log(self, names, rows, noise=0.0, seed=1):
        chance = random.Random(seed)
        lines = [",".join([str(time), *(f"{value + chance.gauss(0, noise):.6f}" for value in row)]) for time, *row in rows]
        return self.write("log.csv", "\n".join([",".join(["time", *names]), *lines]))

    def carts(self, use=0.4, stretch=lambda cart, leg: 1.0, start=90, leak=0.0, noise=0.3, seed=1):
        """Each cart rolls along the spots twice."""
        legs = []
        for cart in "ab":
            time = 0.0
            for leg, spot in enumerate(2 * list(LENGTHS)):
                legs.append((time, cart, spot, round(LENGTHS[spot] * stretch(cart, leg), 3)))
                time = round(time + legs[-1][3] + 6, 3)

        def rolled(cart, now):
            return sum(min(max(now - time, 0), duration) for time, who, _, duration in legs if who == cart)

        plan = self.write("plan", "".join(f"{time}: (roll {cart} {spot}) [{duration}]\n" for time, cart, spot, duration in legs))
        rows = [(t, start - use * rolled("a", t), 80 - 0.4 * rolled("b", t) - leak * max(0, t - 60)) for t in range(150)]
        return [*self.task(CARTS, YARD), plan, self.log(["(charge a)", "(charge b)"], rows, noise, seed)]

    def wait(self, domain, problem, log, *flags, plan=""):
        return self.answer("fit", *self.task(domain, problem), self.write("plan", plan or "; Plan end: 1\n"), log, *flags)

    def assert_changed(self, found, expected, within=0.02):
        self.assertTrue(found["explained"], found)
        self.assertEqual(set(found["changed"]), set(expected))
        for name, value in expected.items():
            self.assertAlmostEqual(found["changed"][name]["value"], value, delta=within * abs(value))

    def test_the_fleet_has_one_thirsty_robot_on_time_and_delayed(self):
        if not FLEET.exists():
            self.skipTest("no ../shared")
        for plan, log in (("small.plan", "readings.csv"), ("delayed-actions.txt", "delayed-readings.csv")):
            found = self.answer("fit", FLEET / "domain.pddl", FLEET / "small.pddl", FLEET / plan, FLEET / log)
            self.assert_changed(found, {"(drain r1)": 0.5})
            self.assertEqual((found["unidentifiable"], found["initial_values"]), ([], {}))

    def test_a_rate_is_found_though_the_plan_is_invalid(self):
        found = self.answer("fit", *self.carts(use=0.47))
        self.assert_changed(found, {"(use a)": 0.47})
        estimate = found["changed"]["(use a)"]
        self.assertEqual(estimate["was"], 0.4)
        self.assertLess(abs(estimate["value"] - 0.47), 3 * estimate["error"])
        self.assertLess(estimate["error"], 0.001)
        self.assertAlmostEqual(found["sensors"]["(charge a)"]["noise"], 0.3, delta=0.05)
        self.assertEqual(found["unexercised"], ["(floor)"])

    def test_an_exact_log_gives_the_exact_value(self):
        self.assert_changed(self.answer("fit", *self.carts(use=0.41, noise=0)), {"(use a)": 0.41}, within=1e-6)
        self.assert_changed(self.answer("fit", *self.carts(noise=0)), {})

    def test_delays_that_scatter_are_no_change(self):
        for seed in range(10):
            chance = random.Random(seed)
            slow = "ab" if seed % 2 else "a"
            found = self.answer("fit", *self.carts(stretch=lambda cart, leg, c=chance, s=slow: c.uniform(1, 1.3) if cart in s else 1, seed=seed))
            self.assert_changed(found, {})
            self.assertLess(found["overruns"]["roll"]["most"], 0.31)
        self.assert_changed(self.answer("fit", *self.carts(stretch=lambda cart, leg: 1.5 if (cart, leg) == ("a", 2) else 1)), {})

    def test_delays_that_agree_are_a_change(self):
        self.assert_changed(self.answer("fit", *self.carts(stretch=lambda cart, leg: 1.25 if cart == "b" else 1)), {"(pace b)": 0.8})
        self.assert_changed(self.answer("fit", *self.carts(stretch=lambda cart, leg: 1.25)), {"(pace a)": 0.8, "(pace b)": 0.8})
        self.assert_changed(self.answer("fit", *self.carts(stretch=lambda cart, leg: 1.2 if leg % 4 == 2 else 1)), {"(length s3)": 18})

    def test_a_wrong_start_is_not_blamed_on_a_constant(self):
        found = self.answer("fit", *self.carts(start=87))
        self.assert_changed(found, {})
        self.assertAlmostEqual(found["initial_values"]["(charge a)"]["value"], 87, delta=0.1)

    def test_a_leak_is_unexplained_and_hides_no_other_change(self):
        found = self.answer("fit", *self.carts(use=0.5, leak=0.2))
        self.assertFalse(found["explained"])
        self.assertEqual(list(found["changed"]), ["(use a)"])
        self.assertIsNone(found["sensors"]["(charge a)"]["departs_at"])
        self.assertAlmostEqual(found["sensors"]["(charge b)"]["departs_at"], 60, delta=8)

    def test_only_the_free_functions_change(self):
        self.assertFalse(self.answer("fit", *self.carts(use=0.5), "--free", "pace")["explained"])
        self.assertIn("did you mean 'pace'", self.skua("fit", *self.carts(), "--free", "pase", status=2).stderr)

    def test_gaps_outliers_and_a_stuck_sensor_do_no_harm(self):
        files = self.carts(use=0.5)
        rows = [line.split(",") for line in files[3].read_text().splitlines()]
        for i, row in enumerate(rows[1:]):
            row[1] = "" if i % 3 == 0 else "9999" if i % 17 == 0 else row[1]
            row[2] = "0" if 40 <= i < 55 else "NA" if i % 7 == 0 else row[2]
        files[3].write_text("\n".join(map(",".join, rows)))
        self.assert_changed(self.answer("fit", *files), {"(use a)": 0.5}, within=0.005)

    def test_a_filtered_sensor_is_noise_and_a_jump_is_not(self):
        domain, problem = flowing("(x) (r)", {"x": "(r)"}), values(x=1, r=0.5)
        chance, noise = random.Random(1), [0.0]
        for _ in range(199):
            noise.append(noise[-1] / 2 + chance.gauss(0, 0.3))
        self.assert_changed(self.wait(domain, problem, self.log(["(x)"], [(t, 1 + t / 2 + noise[t]) for t in range(200)])), {})
        found = self.wait(domain, problem, self.log(["(x)"], [(t, 1 + t / 2 - 5 * (t > 50)) for t in range(100)], 0.3))
        self.assertEqual((found["explained"], found["changed"]), (False, {}))
        self.assertAlmostEqual(found["sensors"]["(x)"]["departs_at"], 51, delta=4)

    def test_readings_in_whole_numbers_raise_no_alarm(self):
        domain, problem = flowing("(x) (r)", {"x": "(r)"}), values(x=10.4, r=0.031)
        self.assert_changed(self.wait(domain, problem, self.log(["(x)"], [(t, round(10.4 + 0.031 * t)) for t in range(300)])), {})
        self.assert_changed(self.wait(domain, problem, self.log(["(x)"], [(t, 10.4) for t in range(300)])), {"(r)": 0})

    def test_force_and_mass_cannot_be_told_apart(self):
        domain = flowing("(x) (v) (force) (mass)", {"x": "(v)", "v": "(/ (force) (mass))"})
        for acceleration, count in ((2.6, 1), (2, 0)):
            log = self.log(["(x)"], [(t / 10, acceleration * t * t / 200) for t in range(60)], 0.1)
            found = self.wait(domain, values(x=0, v=0, force=10, mass=5), log)
            self.assertEqual((len(found["changed"]), [sorted(each) for each in found["unidentifiable"]]), (count, [["(force)", "(mass)"]]))

    def test_a_threshold_that_the_model_never_reaches(self):
        domain = flowing("(x) (r) (top)", {"x": "(r)"}, "(:event tip :precondition (>= (x) (top)) :effect (assign (x) 0))")
        log = self.log(["(x)"], [(t, t % 73.5) for t in range(95)], 0.3)
        self.assert_changed(self.wait(domain, values(x=0, r=1, top=100), log), {"(top)": 73.5})

    def test_a_swing_that_has_lost_many_beats_seen_only_by_its_place(self):
        domain = flowing("(x) (v) (k) (c)", {"x": "(v)", "v": "(- 0 (+ (* (k) (x)) (* (c) (v))))"})
        pace = math.sqrt(5.5 - 0.02**2)
        log = self.log(["(x)"], [(t / 4, math.exp(-0.005 * t) * (math.cos(pace * t / 4) + 0.02 / pace * math.sin(pace * t / 4))) for t in range(160)], 0.03)
        self.assert_changed(self.wait(domain, values(x=1, v=0, k=4, c=0.04), log), {"(k)": 5.5}, within=0.002)

    def test_a_balanced_pole_is_followed_piece_by_piece(self):
        """Replayed without its controller, the pole falls: any error grows by e to the 36th."""
        domain = flowing("(x) (v) (u) (lean) (push)", {"x": "(v)", "v": "(+ (* (lean) (x)) (* (u) (push)))"},
                         "(:action left :effect (assign (u) -1)) (:action right :effect (assign (u) 1))")
        for lean in (9, 7):
            x, v, rows, plan, root = 0.05, 0.0, [], "", math.sqrt(lean)
            for step in range(120):
                u = -1 if 2 * x + v + 0.4 * math.sin(step / 6) > 0 else 1
                rows.append((step / 10, x))
                plan += f"{step / 10}: ({'left' if u < 0 else 'right'})\n"
                rest, cosh, sinh = -3 * u / lean, math.cosh(root / 10), math.sinh(root / 10)
                x, v = rest + (x - rest) * cosh + v / root * sinh, (x - rest) * root * sinh + v * cosh
            found = self.wait(domain, values(x=0.05, v=0, u=0, lean=7, push=3), self.log(["(x)"], rows, 0.002), plan=plan)
            self.assert_changed(found, {"(lean)": 9} if lean == 9 else {})

    def test_a_task_without_time_is_read_by_step(self):
        domain = "(:requirements :fluents) (:predicates (on)) (:functions (fuel) (thirst)) (:action go :effect (decrease (fuel) (thirst)))"
        log = self.log(["(fuel)"], [(step, 100 - 9 * step) for step in range(4)])
        self.assert_changed(self.wait(domain, values(fuel=100, thirst=8), log, plan=3 * "(go)\n"), {"(thirst)": 9}, within=1e-6)

    def test_discrete_steps_are_not_split_by_readings(self):
        domain = flowing("(x) (k)", {"x": "(* (k) (x))"})
        log = self.log(["(x)"], [(t / 2, 1.3 ** (t // 2) * (1.15 if t % 2 else 1)) for t in range(20)])
        self.assert_changed(self.wait(domain, values(x=1, k=0.2), log, "--discrete"), {"(k)": 0.3}, within=1e-4)

    def test_a_trace_is_a_log(self):
        world = self.write("world.pddl", KETTLE[1].read_text().replace("0.002", "0.003"))
        plan, trace = self.write("plan", "0: (fill)\n1: (switch-on)\n; Plan end: 130\n"), self.folder / "trace.csv"
        self.skua("simulate", KETTLE[0], world, plan, "--trace", trace)
        self.assert_changed(self.answer("fit", *KETTLE[:2], plan, trace, "--strict"), {"(loss-rate)": 0.003}, within=1e-4)

    def test_the_mended_problem_is_the_users_own_text_and_is_drawn(self):
        files, mended, plot = self.carts(use=0.5, start=87, noise=0), self.folder / "mended.pddl", self.folder / "fit.svg"
        printed = self.skua("fit", *files, "-o", mended, "--plot", plot).stdout
        self.assertIn("(use a) is 0.5 +/- ", printed)
        self.assertEqual(mended.read_text(), files[1].read_text().replace("0.40", "0.5").replace("(charge a) 90", "(charge a) 87"))
        self.assertIn("No constant has changed", self.skua("fit", files[0], mended, *files[2:]).stdout)
        lines = [(path.get("class"), path.get("d")) for path in ElementTree.parse(plot).findall("{*}path") if "L" in path.get("d")]
        self.assertEqual([style for style, _ in lines], 2 * ["mended", "given"])
        self.assertNotEqual(lines[0][1], lines[1][1])
        self.assertEqual(lines[2][1], lines[3][1])

    def test_a_new_object_is_taken_in_unless_it_needs_numbers(self):
        files = self.carts()
        plan = files[2].read_text()
        files[2].write_text(plan + "3: (lift parcel)\n")
        self.assertIn("plan:17:10: warning: the problem has no 'parcel', so it is taken as a new box", self.skua("fit", *files).stderr)
        self.skua("fit", *files, "--strict", status=2)
        files[2].write_text(plan + "3: (roll c s1) [8]\n")
        self.assertIn("error: undeclared object 'c'", self.skua("fit", *files, status=2).stderr)

    def test_logs_as_people_save_them(self):
        clean = KETTLE[3].read_text()
        rows = clean.splitlines()[1:]
        expected = self.answer("fit", *KETTLE)
        self.assert_changed(expected, {"(heating-rate)": 0.75})
        for text in (
            "\ufeff" + clean.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
            "\n".join(["Time (s),Temperature [C],notes", *reversed(rows)]),
            "\n".join(["t,temperature (C)", *rows, "3,#DIV/0!", "4,inf"]),
            "\n".join(["time,fluent,value", *(row.replace(",", ",(temperature),") for row in rows)]),
        ):
            self.assertEqual(self.answer("fit", *KETTLE[:3], self.write("log.csv", text)), expected)

    def test_a_bad_log_is_refused_with_its_place(self):
        for text, message in (
            ("when,(temperature)\n0,12", "1:1: error: a log needs a heading with a column 'time'"),
            ("time,(temprature)\n0,12", "1:6: error: the domain has no function 'temprature'; did you mean 'temperature'?"),
            ("time,(temperature pot)\n0,12", "1:6: error: 'temperature' takes 0 arguments, not 1"),
            ("time,(temperature),temperature\n0,12,12", "1:20: error: there is already a column"),
            ("time,(temperature)\n0,12\n1,warm", "3:3: error: "),
            ("time,(temperature)\n12:00:05,12", "2:1: error: expected the time since the plan began"),
            ("time,(temperature)\n-1,12", "2:1: error: a time must be from 0"),
            ("time,(temperature)\n", "the log has no readings"),
        ):
            self.assertIn(message, self.skua("fit", *KETTLE[:3], self.write("log.csv", text), status=2).stderr)

    def test_too_little_effort_is_admitted(self):
        found = self.answer("fit", *KETTLE, "--effort", 0.001, "--discrete", "--delta", 0.001)
        self.assertEqual((found["cut_short"], found["explained"]), (True, False))
