"""Tables, facts and values from CSV."""

import json
import math
import random

from common import ProgramTest

STEPS = "x,y\n2,10\n4,30\n8,5\n"
TICK = "(:process tick :parameters () :precondition (and) :effect (increase (clock) (* #t 1)))"
# An action that could set the clock makes it an argument like any other.
NO_CLOCK = TICK + "(:action reset :parameters () :precondition (< (clock) -1000) :effect (assign (clock) 0))"
RUN = """(:durative-action run :parameters () :duration {duration} :condition (and {condition})
           :effect (and (at end (done)) {effect}))"""


def run(duration="(<= ?duration 100)", condition="", effect=""):
    return RUN.format(duration=duration, condition=condition, effect=effect)


class TableTest(ProgramTest):
    def task(self, operators, *, table=STEPS, mode="", init="(= (clock) 0)", goal="(done)", metric="(cost)"):
        domain = f"""(define (domain d) (:predicates (done)) (:functions (f ?x - number) (clock) (cost) (level))
                       {operators})"""
        problem = f"(define (problem p) (:domain d) (:init (= (cost) 0) {init}) (:goal {goal}) (:metric minimize {metric}))"
        return [self.write("d.pddl", domain), self.write("p.pddl", problem), "--table", f"f={self.write('f.csv', table)}{mode}"]

    def verdict(self, task, plan, *flags):
        return json.loads(self.skua("validate", *task, self.write("plan", plan), "--json", *flags, status=None).stdout)

    def cost(self, task, plan):
        verdict = self.verdict(task, plan)
        self.assertTrue(verdict["valid"], verdict)
        return verdict["metric"]

    def plan(self, task, *flags):
        return json.loads(self.skua("plan", *task, "--json", "--threads", 1, "--timeout", 60, *flags).stdout)

    def test_a_rate_is_integrated_across_breakpoints_and_beyond_the_ends(self):
        paying = run(effect="(increase (cost) (* #t (f (clock))))")
        for clock in (TICK, NO_CLOCK):
            for mode, cost in (("", 3 * 10 + 4 * 30 + 2 * 5), (":linear", 10 + 2 * 20 + 4 * 17.5 + 2 * 5)):
                with self.subTest(clock=clock, mode=mode):
                    self.assertAlmostEqual(self.cost(self.task(clock + paying, mode=mode), "1: (run) [9]"), cost, 5)

    def test_an_action_on_a_breakpoint_reads_the_value_that_begins_there(self):
        action = run("(= ?duration (f (clock)))", "(at start (>= (f (clock)) 30))", "(at start (increase (cost) (f (clock))))")
        for clock in (TICK, NO_CLOCK):
            with self.subTest(clock=clock):
                task = self.task(clock + action)
                self.assertEqual(self.cost(task, "4: (run) [30]"), 30)
                self.assertEqual(self.cost(task, "7.9995: (run) [30]"), 30)
                self.assertFalse(self.verdict(task, "3.9995: (run) [30]")["valid"])
                self.assertIn("(>= (f (clock)) 30)", self.verdict(task, "8: (run) [5]")["reason"])
                self.assertEqual(self.plan(self.task(clock + action, metric="(total-time)"))["metric"], 34)

    def test_a_plan_that_must_act_on_a_breakpoint_is_found(self):
        action = run("(= ?duration 1)", "(at start (>= (f (clock)) 30)) (at end (<= (clock) 5))")
        self.assertEqual([step["time"] for step in self.plan(self.task(TICK + action))["plan"]], [4])

    def test_an_invariant_fails_at_a_breakpoint_and_not_before(self):
        for clock in (TICK, NO_CLOCK):
            for mode, longest in (("", 4), (":linear", 3)):
                with self.subTest(clock=clock, mode=mode):
                    task = self.task(clock + run(condition="(over all (not (> (f (clock)) 20)))"), mode=mode)
                    self.assertTrue(self.verdict(task, f"0: (run) [{longest}]")["valid"])
                    self.assertIn("(not (> (f (clock)) 20))", self.verdict(task, "0: (run) [9]")["reason"])

    def test_a_clock_may_start_late_be_scaled_and_stop(self):
        paying = run(effect="(increase (cost) (* #t (f (+ 1 (/ (clock) 10)))))")
        self.assertAlmostEqual(self.cost(self.task(TICK + paying, init="(= (clock) 20)"), "0: (run) [60]"), 100 + 1200 + 50)
        stopping = TICK.replace("(and)", "(< (clock) 50)")
        self.assertAlmostEqual(self.cost(self.task(stopping + paying, init="(= (clock) 20)"), "0: (run) [60]"), 100 + 1500)

    def test_a_rate_may_depend_on_what_it_changes(self):
        filling = run(effect="(increase (level) (* #t (f (level))))")
        for mode, time in (("", 4 / 10 + 4 / 30 + 2 / 5), (":linear", 0.2 + math.log(3) / 10 + math.log(6) / 6.25 + 0.4)):
            with self.subTest(mode):
                task = self.task(filling, mode=mode, init="(= (level) 0)", goal="(>= (level) 10)", metric="(total-time)")
                self.assertAlmostEqual(self.plan(task)["metric"], time, delta=0.002)

    def test_a_falling_argument_rests_on_a_breakpoint_that_draws_it_from_both_sides(self):
        task = self.task(run(effect="(increase (level) (* #t (f (level))))"), table="x,y\n0,1\n3,-2\n6,-1\n",
                         init="(= (level) 8)", metric="(level)")
        self.assertAlmostEqual(self.cost(task, "0: (run) [3]"), 4, 5)
        self.assertAlmostEqual(self.cost(task, "0: (run) [20]"), 3, 5)

    def test_the_metric_durations_and_controls_are_arguments_too(self):
        for mode, costs in (("", (10, 10, 30, 30, 5)), (":linear", (10, 20, 30, 17.5, 5))):
            for duration, cost in zip((1, 3, 4, 6, 50), costs, strict=True):
                with self.subTest(mode=mode, duration=duration):
                    task = self.task(run(effect="(at end (increase (cost) (f ?duration)))"), mode=mode,
                                     metric="(+ (cost) (f (total-time)))")
                    self.assertEqual(self.cost(task, f"0: (run) [{duration}]"), 2 * cost)
        buy = "(:action buy :parameters () :control (?n - number) :precondition (and (>= ?n 3) (<= ?n 9)) " \
              ":effect (and (done) (increase (cost) (f ?n))))"
        self.assertEqual(self.plan(self.task(buy))["metric"], 5)

    def test_tables_nest_and_an_argument_without_a_value_blocks(self):
        action = "(:action go :parameters () :effect (and (done) (assign (cost) (f (f (level))))))"
        self.assertEqual(self.cost(self.task(action, init="(= (level) 9)"), "(go)"), 30)
        self.assertEqual(self.cost(self.task(action, init="(= (level) 9)", mode=":linear"), "(go)"), 23.75)
        self.assertIn("has no value", self.verdict(self.task(action), "(go)")["reason"])

    def test_each_object_may_have_its_own_points(self):
        problem = """(define (problem p) (:domain d) (:objects a b c - road) (:init (= (clock) 0))
                       (:goal (and)) (:metric minimize (total-time)))"""
        table = self.write("t.csv", "road,hour,time\na,0,1\nb,0,2\na,8,3\nb,10,7\n")
        for clock in (TICK, NO_CLOCK):
            domain = f"""(define (domain d) (:types road) (:functions (travel ?r - road ?t - number) (clock)) {clock}
              (:durative-action go :parameters (?r - road) :duration (= ?duration (travel ?r (clock))) :effect (and)))"""
            for mode, plan in (("", "8: (go a) [3]\n9: (go b) [2]"), (":linear", "4: (go a) [2]\n9: (go b) [6.5]")):
                with self.subTest(clock=clock, mode=mode):
                    task = [self.write("d.pddl", domain), self.write("p.pddl", problem), "--table", f"travel={table}{mode}"]
                    self.assertTrue(self.verdict(task, plan)["valid"])
                    self.assertFalse(self.verdict(task, "0: (go c) [9]")["valid"])
                    self.assertTrue(self.verdict(task, "0: (go c) [9]", "--default", "travel=9")["valid"])

    def test_a_tariff_gives_the_plan_and_the_bound_of_timed_effects(self):
        prices = random.Random(1).choices(range(5, 60), k=24)
        table = "t,p\n" + "".join(f"{hour},{price}\n" for hour, price in enumerate(prices))
        action = run("(= ?duration 3)", "(at end (<= (clock) 24))", "(increase (cost) (* #t (f (clock))))")
        best = min(sum(prices[hour:hour + 3]) for hour in range(22))
        with_table = self.plan(self.task(TICK + action, table=table))
        timed = "(= (clock) 0) (= (level) 0)" + "".join(f"(at {hour} (= (level) {price}))" for hour, price in enumerate(prices))
        twin = self.plan(self.task(TICK + action.replace("(f (clock))", "(level)"), init=timed))
        self.assertAlmostEqual(with_table["metric"], best, 2)
        self.assertAlmostEqual(with_table["metric"], twin["metric"], 2)
        self.assertAlmostEqual(with_table["bound"], twin["bound"], 2)

    def test_no_bound_passes_a_valid_plan(self):
        uses = ("(increase (cost) (* #t (f (clock))))", "(at start (increase (cost) (f (clock))))", "(at end (increase (cost) (f (clock))))")
        table = "x,y\n0,9\n2,7\n3,2\n3.5,8\n6,4\n8,20\n"
        bounds = []
        for use in uses:
            for mode in ("", ":linear"):
                with self.subTest(use=use, mode=mode):
                    task = self.task(TICK + run("(= ?duration 1)", "(at end (<= (clock) 9))", use), table=table, mode=mode)
                    plans = [self.write(f"{quarter}.plan", f"{quarter / 4}: (run) [1]") for quarter in range(33)]
                    least = min(each["metric"] for each in json.loads(self.skua("validate", *task, *plans, "--json").stdout)["plans"])
                    bounds.append(self.plan(task)["bound"])
                    self.assertLessEqual(bounds[-1] or 0, least + 1e-6)
        self.assertTrue(all(bounds))

    def test_a_saved_state_goes_on_with_the_same_table_and_shows_no_helper(self):
        paying = run(effect="(increase (cost) (* #t (f (clock))))")
        for mode, cost in (("", 10 + 3 * 30 + 5 + 5), (":linear", 10 + 3 * 14.375 + 5 + 5)):
            with self.subTest(mode):
                task = self.task(TICK + paying, mode=mode, metric="(+ (cost) (f (clock)))")
                saved, trace = self.folder / "saved.pddl", self.folder / "trace.csv"
                shown = self.skua("simulate", *task, self.write("plan", "0: (run) [1]"), "--until", 5, "--save-problem", saved,
                                  "--trace", trace).stdout
                self.assertNotIn("(f ", shown + trace.read_text())
                self.assertEqual(saved.read_text().count("(f "), 1)
                self.assertAlmostEqual(self.cost([task[0], saved, *task[2:]], "0: (run) [4]"), cost)

    def test_the_column_with_the_name_of_the_function_has_its_values(self):
        for table in ("F (cents),x\n10,2\n30,4\n", "x;other;f\n4;1;30\n2;1;10\n", "2,10\n4,30\n"):
            self.assertEqual(self.cost(self.task(run(), table=table, metric="(f (total-time))"), "0: (run) [3]"), 10)

    def test_a_year_of_hours_has_a_plan_and_a_bound(self):
        table = "t,p\n" + "".join(f"{hour},{10 + abs(hour % 24 - 12)}\n" for hour in range(8760))
        result = self.plan(self.task(TICK + run("(= ?duration 3)", effect="(increase (cost) (* #t (f (clock))))"), table=table))
        self.assertAlmostEqual(result["metric"], 32, 2)
        self.assertAlmostEqual(result["bound"], 31, delta=1.1)

    def test_the_executive_pays_what_the_table_says(self):
        action = run("(= ?duration 3)", "(at start (>= (clock) 3)) (at end (<= (clock) 6.5))", "(increase (cost) (* #t (f (clock))))")
        for mode, cost in (("", 70), (":linear", 72.5)):
            done = json.loads(self.skua("execute", *self.task(TICK + action, mode=mode), self.write("plan", "3: (run) [3]"), "--json").stdout)
            self.assertAlmostEqual(done["metric"], cost, 4)

    def test_mistakes_are_named(self):
        for table, message in (("x,y\n", "no points"), ("x,y\n1,2\n1,3\n", "f.csv:3:1: error: an earlier row gives 1 another value"),
                               ("x,y\n06:30,2\n", "time of day"), ("x,y,z\n1,2,3\n", "head the column of its values 'f'"),
                               ("x,y\n1,cheap\n", "f.csv:2:3: error: 'cheap' is not a number")):
            self.assertIn(message, self.skua("plan", *self.task(run(), table=table), status=2).stderr)
        task = self.task(run())
        self.assertIn("the table 'f' has no data", self.skua("plan", *task[:2], status=2).stderr)
        self.assertEqual(self.skua("check", *task[:2], "--editor").stdout, "")
        self.assertIn("it is an input", self.skua("plan", *task, "--trace", self.folder / "f.csv", status=2).stderr)
        self.assertIn("no argument of the type number", self.skua("plan", *task, "--table", "cost" + task[3][1:], status=2).stderr)
        self.assertIn("is a table", self.skua("plan", *self.task(run(effect="(at end (assign (f 1) 2))")), status=2).stderr)


class SheetTest(ProgramTest):
    DOMAIN = """(define (domain d) (:types place vehicle - object van bike - vehicle)
      (:predicates (road ?a ?b - place) (at ?v - vehicle ?p - place) (fast ?v - vehicle))
      (:functions (distance ?a ?b - place) (range ?v - vehicle) (budget) - number (home ?v - vehicle) - place))"""

    def read(self, *sheets, objects="", init="", flags=(), status=0):
        files = [self.write("d.pddl", self.DOMAIN),
                 self.write("p.pddl", f"(define (problem p) (:domain d) (:objects {objects}) (:init {init}) (:goal (and)))")]
        for number, (form, text) in enumerate(sheets):
            files += ["--data", form.format(self.write(f"{number}.csv", text))]
        result = self.skua("simulate", *files[:2], self.write("plan", ""), *files[2:], *flags, "--save-problem", self.folder / "saved",
                           status=status)
        if status != 0:
            return result.stderr
        self.warnings = result.stderr
        start = (self.folder / "saved").read_text().partition("(:init")[2].partition("(:goal")[0].strip()[:-1]
        return {line.strip() for line in start.splitlines()}

    def test_a_function_of_two_objects_is_the_same_in_every_form(self):
        wanted = {"(= (distance a b) 1.5)", "(= (distance b a) 1.5)", "(= (distance a new-york) 2)", "(= (distance new-york a) 2)"}
        for sheet in (("distance={}", "from,to,km\na,b,1.5\nb,a,1.5\na,New York,2\nNew York,a,2\n"),
                      ("distance={}:symmetric", "a;b;1,5\na;new-york;2\n"),
                      ("distance={}", "km,a,b,New York\na,,1.5,2\nb,1.5\nNew York,2,-,\n"),
                      ("distance={}:symmetric", ",b,New York\na,1.5,2\n"),
                      ("{}:symmetric", "from,to,note,Distance (km)\na,b,slow,1.5\na,New York,,2\n")):
            with self.subTest(sheet):
                self.assertEqual(self.read(sheet), wanted)

    def test_facts_come_from_lists_and_matrices(self):
        for text in ("from,to\na,b\nb,c\n", "from,to,open\na,b,yes\nb,c,1\na,c,no\n", ",a,b,c\na,0,x,\nb,,,TRUE\n"):
            self.assertEqual(self.read(("road={}", text)), {"(road a b)", "(road b c)"})

    def test_one_sheet_gives_many_things_about_its_objects(self):
        self.assertEqual(self.read(("{}", "van,range,fast,at,home\nv1,80,yes,depot,yard\nv2,,no,,\n"), ("{}", "budget\n7\n")),
                         {"(= (range v1) 80)", "(fast v1)", "(at v1 depot)", "(= (home v1) yard)", "(= (budget) 7)"})

    def test_the_problem_comes_before_the_data_and_that_before_the_default(self):
        self.assertEqual(self.read(("range={}", "name,km\na,1\nb,2\n"), objects="a b c - van", init="(= (range a) 5)",
                                   flags=("--default", "range=9")),
                         {"(= (range a) 5)", "(= (range b) 2)", "(= (range c) 9)"})

    def test_a_new_object_among_listed_ones_draws_a_warning(self):
        self.read(("road={}", "from,to\ndepot,yrad\n"), objects="depot yard - place")
        self.assertRegex(self.warnings, "0.csv:2:7: warning: 'yrad' is not among .* did you mean 'yard'")

    def test_mistakes_are_named(self):
        for sheet, message in ((("range={}", "name,km\nv1,1\n"), "0.csv:2:1: error: 'v1' is not declared, and could be of several types"),
                               (("distance={}", "from,to,km\na,b,1\na,b,2\n"), "0.csv:3:5: error: an earlier cell gives (distance a b)"),
                               (("distance={}", "km,c,d\na,1,2\nb,3,4\n"), "leave its corner blank"),
                               (("at={}", "van,place\nv,v\n"), "'v' has the type van, but place is expected"),
                               (("road={}", "from,to\na,(b)\n"), "cannot name an object"),
                               (("fast={}", "van,is\nv,maybe\n"), "expected yes or no"),
                               (("raod={}", "from,to\na,b\n"), "did you mean 'road'"),
                               (("{}", "from,to\na,b\n"), "no heading names")):
            with self.subTest(sheet):
                self.assertIn(message, self.read(sheet, status=2))
