"""Forces as formulas, and finding the terms that a model lacks: in any domain, and in a bird's flight."""

import json
import math
import random
import re

from common import DEMO, ROOT, TaskTest, level_text, rows

FALLING = """(:requirements :typing :fluents :time) (:types body) (:predicates (falling ?b - body) (never))
  (:functions (height ?b - body) (speed ?b - body) (gravity)) ; Down is positive for the speed.
  (:action drop :parameters (?b - body) :effect (falling ?b))
  (:process fall :parameters (?b - body) :precondition (falling ?b)
    :effect (and (decrease (height ?b) (* #t (speed ?b))) (increase (speed ?b) (* #t (gravity)))))"""
BODIES = "(:objects a b - body) (:init (= (gravity) 9.8) (= (height a) 500) (= (height b) 400) (= (speed a) 0) (= (speed b) 0)) (:goal (never))"
TANKS = """(:requirements :typing :fluents :time) (:types tank) (:predicates (open ?t - tank) (never))
  (:functions (level ?t - tank) (inflow ?t - tank))
  (:action open :parameters (?t - tank) :effect (open ?t))
  (:action shut :parameters (?t - tank) :effect (not (open ?t)))
  (:process fill :parameters (?t - tank) :precondition (open ?t) :effect (increase (level ?t) (* #t (inflow ?t))))"""
FARM = "(:objects t1 t2 - tank) (:init (= (level t1) 4) (= (level t2) 9) (= (inflow t1) 2) (= (inflow t2) 1.5)) (:goal (never))"
PIG = "<Platform x='4' y='-2.5' scaleX='3'/><Pig type='BasicSmall' x='4' y='-1.95'/>"


def course(rates, state, end, every):
    """By the midpoint rule, in steps of a hundredth of `every`."""
    step = every / 100
    for count in range(round(end / step) + 1):
        time = count * step
        if count % 100 == 0:
            yield time, state
        half = [value + step / 2 * rate for value, rate in zip(state, rates(time + step / 2, *state), strict=True)]
        state = [value + step * rate for value, rate in zip(state, rates(time + step / 2, *half), strict=True)]


class MissingTermTest(TaskTest):
    def record(self, domain, problem, plan, names, states, noise):
        chance = random.Random(1)
        lines = [",".join([f"{time:.3f}", *(f"{value + chance.gauss(0, noise):.4f}" for value in state[:len(names)])]) for time, state in states]
        return [*self.task(domain, problem), self.write("done.plan", plan), self.write("log.csv", "\n".join([",".join(["time", *names]), *lines]))]

    def tanks(self, leak):
        def rates(time, first, second):
            return 2 * (5 < time < 25) - leak(time, first), 1.5 * (15 < time < 40)

        return self.record(TANKS, FARM, "5: (open t1)\n15: (open t2)\n25: (shut t1)\n40: (shut t2)", ["(level t1)", "(level t2)"], course(rates, [4, 9], 60, 0.5), 0.05)

    def coefficient(self, found, pattern):
        self.assertEqual((found["explained"], found["learnt"]["explained"], len(found["learnt"]["terms"])), (False, True, 1), found["learnt"])
        self.assertRegex(found["learnt"]["terms"][0], pattern)
        return float(re.search(pattern, found["learnt"]["terms"][0])[1])

    def test_drag_is_found_from_heights_alone(self):
        def rates(time, _a, _b, first, second):
            return -first, -second, 9.8 - 0.008 * first**2, (9.8 - 0.008 * second**2) * (time > 2)

        files = self.record(FALLING, BODIES, "0: (drop a)\n2: (drop b)", ["(height a)", "(height b)"], course(rates, [500, 400, 0, 0], 10, 0.1), 0.1)
        found = self.answer("fit", *files)
        self.assertAlmostEqual(self.coefficient(found, r"^d\(speed \?b\)/dt \+= (\S+) \* \(speed \?b\) \* abs\(\(speed \?b\)\) for each"), -0.008, delta=1e-4)
        self.assertEqual(found["learnt"]["changed"], {})
        self.assertAlmostEqual(found["learnt"]["sensors"]["(height a)"]["misfit"], 0.1, delta=0.03)

    def test_a_leak_in_one_tank_is_found_and_written_as_a_domain(self):
        files = self.tanks(lambda _time, level: 0.1 * math.sqrt(level))
        found = self.answer("fit", *files, "--learnt", self.folder / "out")
        self.assertAlmostEqual(self.coefficient(found, r"\+= (\S+) \* sqrt\(\(level \?t\)\) where \(= \?t t1\)"), -0.1, delta=0.002)
        again = self.answer("fit", self.folder / "out/domain.pddl", self.folder / "out/problem.pddl", *files[2:])
        self.assertEqual((again["explained"], again["changed"], again["learnt"]), (True, {}, None))
        self.assertIsNone(self.answer("fit", *files, "--constants-only")["learnt"])
        self.assertIn("it is an input", self.skua("fit", *files, "--learnt", self.folder, status=2).stderr)

    def test_what_no_state_accounts_for_is_called_unexplained(self):
        found = self.answer("fit", *self.tanks(lambda time, _level: 0.6 * math.sin(time / 2)))
        self.assertFalse(found["explained"] or (found["learnt"] or {}).get("explained"))


class ForceTest(TaskTest):
    def level(self, objects=PIG, birds=("Red",), name="level.xml"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return self.write(name, level_text(birds, objects))

    def wins(self, level, angle, *flags):
        return self.answer("birds", "shoot", level, "--shot", angle, *flags)["won"]

    def test_a_force_is_the_same_by_flag_and_in_a_level(self):
        # A bird's gravity is 0.48 times 9.81, so each of these adds half to it.
        heavy = self.level(PIG + "<Force ay='y &#60; 100 && t < 99 ? -2.3544 : 0'/>", name="heavy.xml")
        angle = self.answer("birds", "play", self.level(), "--perturb", "gravity=1.5", "--believe", "gravity=1.5", "--rehearsals", 0)["shots"][0]["angle"]
        self.assertFalse(self.wins(self.level(), angle))
        self.assertTrue(self.wins(heavy, angle))
        self.assertTrue(self.wins(self.level(), angle, "--force", "ay=-2", "--force", "ay = max(-0.3544, -pi)"))
        self.assertTrue(self.wins(self.level(), angle, "--perturb", "red.gravity=1.5"))
        self.assertFalse(self.wins(self.level(), angle, "--perturb", "blue.gravity=1.5"))

    def test_one_material_can_be_changed(self):
        level = self.level(PIG + "<Block type='RectFat' material='wood' x='-4' y='-3.07' rotation='90'/>")
        scores = [self.answer("birds", "shoot", level, "--shot", -12, "--perturb", f"{material}.strength=0.1")["score"] for material in ("wood", "stone")]
        self.assertEqual(scores[1], self.answer("birds", "shoot", level, "--shot", -12)["score"])
        self.assertNotEqual(scores[0], scores[1])

    def test_a_platform_follows_its_path_and_carries_its_load(self):
        def pig_at(path):
            level = self.level(f"<Platform x='4' y='-2.5' scaleX='3' {path}/><Pig type='BasicSmall' x='4' y='-1.96'/>")
            self.skua("birds", "pddl", level, "--agent", "skua", "--rules", "anu", "-o", self.folder / "task")
            problem = (self.folder / "task/problem.pddl").read_text()
            return [float(re.search(rf"\(= \({axis} pig-\d+\) (\S+)\)", problem)[1]) for axis in ("cx", "cy")]

        still, moved = pig_at(""), pig_at("dx='1 - cos(min(t, pi))' dy='min(t, 2) / 4'")
        self.assertAlmostEqual(moved[0] - still[0], 2, delta=0.1)
        self.assertAlmostEqual(moved[1] - still[1], 0.5, delta=0.05)

    def test_a_bad_formula_gets_the_cause(self):
        for force, cause in (("ax=2*z", "'z' is unknown"), ("az=1", "ax"), ("ax=0,5", "stray comma"), ("ax=x=1", "=="), ("ax=(1", "parenthesis"), ("ax=", "empty"), ("drag", "ax=FORMULA")):
            with self.subTest(force):
                self.assertIn(cause, self.skua("birds", "shoot", self.level(), "--force", force, status=2).stderr)
        for objects, cause in (("<Force ax='2*z'/>", "'z' is unknown"), ("<Platform x='0' y='0' dx='x'/>", "it may use t"), ("<TNT x='0' y='0' dx='t'/>", "only a <Platform>"),
                               ("<TNT x='0' y='0' ax='1'/>", "a <Force> has ax and ay"), ("<Platform x='0' y='0' vx='1'/>", "moves by dx and dy")):
            with self.subTest(objects):
                self.assertRegex(self.skua("birds", "shoot", self.level(PIG + objects), status=2).stderr, rf"level.xml:1:\d+: error: .*{cause}")
        self.assertFalse(self.wins(self.level(), 80, "--force", "ax=sqrt(-1) + 1/0", "--force", "ay=1e300 * vx"))

    def test_drag_is_learnt_and_its_domain_wins_at_once(self):
        drag = ("--force", "ax=-0.2*vx", "--force", "ay=-0.2*vy", "--rehearsals", 2)
        first = self.answer("birds", "play", self.level(), *drag, "--learnt", self.folder / "out")
        self.assertFalse(first["won"])
        self.assertRegex(first["shots"][0]["mismatch"], r"A guess that fits 1 flight .*: ax \+= -0.2 \* vx and ay \+= -0.2 \* vy\.")
        for flags in (("--domain", self.folder / "out/domain.pddl"), ("--recall", first["memory"])):
            again = self.answer("birds", "play", self.level(), *drag, *flags)
            self.assertEqual((again["won"], again["shots"][0]["origin"]), (True, "planned"))
            self.assertNotIn("flew up to", again["shots"][0].get("mismatch", ""))
        self.assertIn("skua or sampler", self.skua("birds", "play", self.level(), "--agent", "naive", "--learnt", self.folder / "out", status=2).stderr)

    def test_learnt_constants_are_in_the_domain_too(self):
        flags = ("--perturb", "gravity=1.3", "--rehearsals", 0)
        self.assertFalse(self.answer("birds", "play", self.level(), *flags, "--learnt", self.folder / "out")["won"])
        again = self.answer("birds", "play", self.level(), *flags, "--domain", self.folder / "out/domain.pddl")
        self.assertEqual((again["won"], round(again["beliefs"]["gravity"], 2)), (True, 1.3))
        self.skua("birds", "play", self.level(), "--domain", self.folder / "out/domain.pddl", "--learnt", self.folder / "out", status=2)

    def test_a_force_with_no_short_law_is_called_unexplained(self):
        game = self.answer("birds", "play", self.level(), "--force", "ay=4*sin(9*t*t*t)", "--force", "ax=3*sin(x*x/3)", "--rehearsals", 0)
        self.assertIn("unexplained", game["shots"][0]["mismatch"])

    def test_tasks_that_fall_down_are_left_out_of_a_trial(self):
        for name, novel in (("a", "<Pig type='BasicSmall' x='2' y='5'/>"), ("b", PIG + "<Force ax='-1'/>")):
            self.level(name=f"set/novelty_level_0/{name}.xml")
            self.level(novel, name=f"set/novelty_level_1/{name}.xml")
        tables = self.answer("batch", "novelty", self.folder / "set", "--tasks", 2, "--rehearsals", 0, "--replays", "none", "-o", self.folder / "out")["tables"]
        self.assertEqual(tables["Detection and adaptation"][1][1:3], ["1 (1 left out)", "100%"])
        self.assertEqual(tables["Won with no shot"][1:], [[str(self.folder / "set/novelty_level_1/a.xml"), "2", "2"]])
        self.assertEqual(sorted(row["won_unplayed"] for row in rows(self.folder / "out")), [False, True])
        self.assertEqual(json.loads((self.folder / "out/novelty.json").read_text())["skua"]["won_unplayed"], 1)

    def test_a_strong_and_brief_wind_is_learnt(self):
        level = self.level(PIG + "<Novelty type='Fan' x='1' y='0'/>")
        words = self.answer("birds", "play", level, "--rehearsals", 0, "--observe", "noisy")["shots"][0]["mismatch"]
        found = re.search(r"A guess that fits 1 flight .*: ax \+= ([\d.]+) where .*any wheel", words)
        self.assertIsNotNone(found, words)
        self.assertTrue(50 < float(found[1]) <= 200, words)

    def test_a_force_that_acts_only_after_the_impact_is_noticed(self):
        # The bird comes off a wall, and only then moves to the left.
        level = self.level("<Platform x='-2' y='2' scaleY='17'/><Platform x='-1' y='2'/><Pig type='BasicSmall' x='-1' y='2.55'/>")
        for force, alarm in (("ax=0", False), ("ax=vx<0 ? -4 : 0", True)):
            shot = self.answer("birds", "play", level, "--agent", "sampler", "--rehearsals", 0, "--observe", "noisy", "--rules", "anu", "--force", force)["shots"][0]
            self.assertEqual(shot["chance_of_change"] > 0.5, alarm, shot)
        push = re.search(r"a bird_red that touched nothing had an unexplained acceleration of \((\S+), (\S+)\)", shot["mismatch"])
        self.assertLess(math.dist((float(push[1]), float(push[2])), (-4, 0)), 0.5)

    def test_halved_strength_is_detected_with_no_false_alarm(self):
        trial = self.answer("birds", "trial", DEMO / "watchtower.xml", "--perturb", "strength=0.5", "--tasks", 12, "--rehearsals", 8, "--observe", "noisy", "--seed", 11)
        self.assertEqual((trial["detected"], trial["false_alarm"]), (True, False))

    def test_the_factors_of_contacts_are_found_in_a_few_levels(self):
        truth = {"gravity": 0.9, "strength": 1.6, "friction": 0.6, "bounce": 1.5, "mass": 1.6}
        self.skua("birds", "generate", "-n", 4, "--seed", 31, "--difficulty", "hard", "-o", self.folder / "levels")
        flags = ("--perturb", ",".join(f"{name}={factor}" for name, factor in truth.items()), "--observe", "noisy", "--rehearsals", 0, "--replays", "none", "--jobs", 1)
        self.skua("batch", "birds", self.folder / "levels", *flags, "-o", self.folder / "out")
        beliefs = rows(self.folder / "out")[-1]["beliefs"]
        for name, error in {"strength": 0.25, "friction": 0.25, "bounce": 0.1, "mass": 0.12}.items():
            self.assertLess(abs(math.log(beliefs[name] / truth[name])), error, beliefs)

    def test_a_memory_of_the_second_format_keeps_its_factors(self):
        stored = (ROOT / "tests/system/format-2/memory.json").read_text()
        beliefs = self.answer("birds", "play", self.level("<Pig type='BasicSmall' x='2' y='9'/>"), "--recall", stored)["beliefs"]
        for name, mean in zip(("strength", "friction", "bounce", "mass"), json.loads(stored)["contacts"]["means"], strict=False):
            self.assertAlmostEqual(beliefs[name], math.exp(mean), 3)
