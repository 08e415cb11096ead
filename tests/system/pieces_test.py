"""Goals taken a few at a time. Each task is sent that way by calling it large, whatever its size."""

import json
import re
import unittest

from common import TaskTest


def each(count, pattern):
    return " ".join(pattern(number) if callable(pattern) else pattern.format(number, number + 1) for number in range(count))


def couriers(letters, bikes, side=4, go_home=False):
    links = " ".join(f"(street h{a} h{b})" for a in range(side * side) for b in range(side * side)
                     if abs(a // side - b // side) + abs(a % side - b % side) == 1)
    home = each(bikes, lambda bike: f"(parked b{bike} h{bike * 3 % side ** 2})")
    return ("""(:types bike letter house) (:functions (load ?b - bike))
        (:predicates (street ?a ?b - house) (parked ?b - bike ?h - house) (waits ?l - letter ?h - house) (bagged ?l - letter ?b - bike))
        (:durative-action ride :parameters (?b - bike ?from ?to - house) :duration (= ?duration 4)
         :condition (at start (and (parked ?b ?from) (street ?from ?to))) :effect (and (at start (not (parked ?b ?from))) (at end (parked ?b ?to))))
        (:durative-action collect :parameters (?b - bike ?l - letter ?h - house) :duration (= ?duration 1)
         :condition (and (over all (parked ?b ?h)) (at start (and (waits ?l ?h) (< (load ?b) 4))))
         :effect (and (at start (and (not (waits ?l ?h)) (increase (load ?b) 1))) (at end (bagged ?l ?b))))
        (:durative-action deliver :parameters (?b - bike ?l - letter ?h - house) :duration (= ?duration 1)
         :condition (and (over all (parked ?b ?h)) (at start (bagged ?l ?b)))
         :effect (and (at start (not (bagged ?l ?b))) (at end (and (waits ?l ?h) (decrease (load ?b) 1)))))""",
            f"""(:objects {each(bikes, 'b{0}')} - bike {each(letters, 'l{0}')} - letter {each(side * side, 'h{0}')} - house)
        (:init {links} {home} {each(bikes, '(= (load b{0}) 0)')} {each(letters, lambda n: f'(waits l{n} h{n * n % 1009 % side ** 2})')})
        (:goal (and {home if go_home else ''} {each(letters, lambda n: f'(waits l{n} h{n ** 3 % 997 % side ** 2})')})) (:metric minimize (total-time))""")


def workshop(parts, machines):
    """Each part needs three processes in turn, and a machine can do only one of the five."""
    return ("""(:types part machine process stage) (:functions (minutes ?p - process))
        (:predicates (can ?m - machine ?p - process) (idle ?m - machine) (reached ?x - part ?s - stage) (next ?a ?b - stage)
                     (needs ?x - part ?s - stage ?p - process) (last ?s - stage))
        (:durative-action work :parameters (?x - part ?a ?b - stage ?p - process ?m - machine) :duration (= ?duration (minutes ?p))
         :condition (at start (and (reached ?x ?a) (next ?a ?b) (needs ?x ?a ?p) (can ?m ?p) (idle ?m)))
         :effect (and (at start (and (not (idle ?m)) (not (reached ?x ?a)))) (at end (and (idle ?m) (reached ?x ?b)))))""",
            f"""(:objects {each(parts, 'x{0}')} - part {each(machines, 'm{0}')} - machine {each(5, 'p{0}')} - process {each(4, 's{0}')} - stage)
        (:init {each(3, '(next s{0} s{1})')} {each(5, lambda n: f'(= (minutes p{n}) {8 + n})')} {each(machines, lambda n: f'(idle m{n}) (can m{n} p{n % 5})')}
               {each(parts, '(reached x{0} s0)')} {each(3 * parts, lambda n: f'(needs x{n // 3} s{n % 3} p{n * n % 101 % 5})')})
        (:goal (forall (?x - part) (reached ?x s3))) (:metric minimize (total-time))""")


def canteen(guests):
    """Each meal uses up a loaf and a plate."""
    return ("""(:types guest loaf plate) (:predicates (fresh ?l - loaf) (clean ?p - plate) (laid ?p - plate) (fed ?g - guest))
        (:action lay :parameters (?l - loaf ?p - plate) :precondition (and (fresh ?l) (clean ?p)) :effect (and (not (fresh ?l)) (not (clean ?p)) (laid ?p)))
        (:action feed :parameters (?g - guest ?p - plate) :precondition (laid ?p) :effect (and (not (laid ?p)) (fed ?g)))""",
            f"""(:objects {each(guests, 'g{0}')} - guest {each(guests, 'l{0}')} - loaf {each(guests, 'p{0}')} - plate)
        (:init {each(guests, '(fresh l{0}) (clean p{0})')}) (:goal (and {each(guests, '(fed g{0})')}))""")


def garden(beds):
    """No relaxed plan names the well, and each goal also reads the bed before it."""
    return ("""(:types bed can well) (:functions (wet ?b - bed) (water ?c - can))
        (:action fill :parameters (?c - can ?w - well) :precondition (< (water ?c) 1) :effect (assign (water ?c) 3))
        (:action pour :parameters (?c - can ?b - bed) :precondition (>= (water ?c) 1) :effect (and (decrease (water ?c) 1) (increase (wet ?b) 1)))""",
            f"""(:objects {each(beds, 'b{0}')} - bed c0 c1 - can w - well) (:init (= (water c0) 0) (= (water c1) 0) {each(beds, '(= (wet b{0}) 0)')})
        (:goal (and (= (wet b0) 2) {each(beds - 1, '(= (wet b{1}) (wet b{0}))')}))""")


def darkroom(prints, lamps):
    """A print is developed only while a lamp is on."""
    return ("""(:types print lamp) (:predicates (on ?l - lamp) (cool ?l - lamp) (vacant ?l - lamp) (exposed ?p - print) (developed ?p - print))
        (:durative-action shine :parameters (?l - lamp) :duration (= ?duration 10) :condition (at start (cool ?l))
         :effect (and (at start (and (not (cool ?l)) (on ?l))) (at end (and (not (on ?l)) (cool ?l)))))
        (:durative-action develop :parameters (?p - print ?l - lamp) :duration (= ?duration 4)
         :condition (and (at start (and (exposed ?p) (vacant ?l))) (over all (on ?l)))
         :effect (and (at start (and (not (exposed ?p)) (not (vacant ?l)))) (at end (and (vacant ?l) (developed ?p)))))""",
            f"""(:objects {each(prints, 'p{0}')} - print {each(lamps, 'l{0}')} - lamp) (:init {each(prints, '(exposed p{0})')} {each(lamps, '(cool l{0}) (vacant l{0})')})
        (:goal (and {each(prints, '(developed p{0})')})) (:metric minimize (total-time))""")


def corridor(rooms):
    """Nobody walks on paint, so the far end must come first, although the goal names it last."""
    return ("""(:types room) (:predicates (in ?r - room) (door ?a ?b - room) (painted ?r - room))
        (:action walk :parameters (?a ?b - room) :precondition (and (in ?a) (door ?a ?b) (not (painted ?b))) :effect (and (not (in ?a)) (in ?b)))
        (:action paint :parameters (?a ?b - room) :precondition (and (in ?a) (door ?a ?b)) :effect (painted ?b))""",
            f"""(:objects {each(rooms + 1, 'r{0}')} - room) (:init (in r0) {each(rooms, '(door r{0} r{1}) (door r{1} r{0})')})
        (:goal (and {each(rooms, '(painted r{1})')}))""")


def wards(beds):
    """A bed is out of use while it is cleaned, and a ward can spare only one."""
    return ("""(:types bed ward) (:functions (spare ?w - ward)) (:predicates (stands ?b - bed ?w - ward) (usable ?b - bed) (stripped ?b - bed) (clean ?b - bed))
        (:action strip :parameters (?b - bed ?w - ward) :precondition (and (stands ?b ?w) (usable ?b) (>= (spare ?w) 1))
         :effect (and (not (usable ?b)) (stripped ?b) (decrease (spare ?w) 1)))
        (:action wash :parameters (?b - bed) :precondition (stripped ?b) :effect (clean ?b))
        (:action make :parameters (?b - bed ?w - ward) :precondition (and (stands ?b ?w) (stripped ?b))
         :effect (and (not (stripped ?b)) (usable ?b) (increase (spare ?w) 1)))""",
            f"""(:objects {each(beds, 'b{0}')} - bed {each(20, 'w{0}')} - ward)
        (:init {each(20, '(= (spare w{0}) 1)')} {each(beds, lambda n: f'(usable b{n}) (stands b{n} w{n % 20})')})
        (:goal (and {each(beds, '(clean b{0}) (usable b{0})')}))""")


def switchboard(lines):
    """A reset reaches objects that no goal of the piece names."""
    return ("""(:types line) (:predicates (live ?l - line) (jammed ?l - line))
        (:action connect :parameters (?l - line) :precondition (not (jammed ?l)) :effect (live ?l))
        (:action reset :parameters (?l - line) :effect (and (not (jammed ?l)) (forall (?other - line) (not (live ?other)))))""",
            f"(:objects {each(lines, 'l{0}')} - line) (:init (jammed l{lines - 1})) (:goal (and {each(lines, '(live l{0})')}))")


class PiecesTest(TaskTest):
    def plan(self, task, *flags, **parameters):
        """The answer, and the numbers of goals and pieces of each pass that came to an end."""
        parameters = {"large_task": 0, "ungrounded_lead": 1e9, "lifted_share": 0, "lifted_width_share": 0} | parameters
        settings = [word for name, value in parameters.items() for word in ("--set", f"{name.replace('_', '-')}={value}")]
        result = self.skua("plan", *self.task(*task), "--json", "--verbose", *settings, *flags)
        self.assertNotIn("gives up", result.stderr)
        self.log = result.stderr
        passes = [(int(goals), int(pieces)) for goals, pieces in re.findall(r"(\d+) goals in (\d+) pieces", result.stderr)]
        return json.loads(result.stdout), passes

    def first(self, task, **parameters):
        answer, passes = self.plan(task, "--first", **parameters)
        self.assertEqual(len(passes), 1, self.log)
        self.assertNotIn("ground actions", self.log)
        return answer

    def assert_side_by_side(self, answer, agents, least_share):
        busy = sum(step["duration"] for step in answer["plan"])
        self.assertGreater(busy / (agents * answer["metric"]), least_share)

    def test_a_large_task_is_cut_with_no_setting_and_its_agents_work_side_by_side(self):
        result = self.skua("plan", *self.task(*couriers(200, 20)), "--first", "--json", "--verbose")
        self.assertIn("200 goals in", result.stderr)
        self.assertNotIn("ground actions", result.stderr)
        self.assert_side_by_side(json.loads(result.stdout), 20, 0.7)

    def test_the_search_grows_in_step_with_the_goals(self):
        few, many = (self.first(couriers(letters, 5))["expanded"] for letters in (100, 400))
        self.assertLess(many, 6 * few)

    def test_the_plan_does_not_depend_on_the_threads(self):
        one, two = (self.plan(couriers(40, 4), "--first", "--threads", threads)[0]["plan"] for threads in (1, 2))
        self.assertEqual(one, two)

    def test_further_passes_improve_the_plan(self):
        answer, passes = self.plan(couriers(40, 4), improvable_task=0)
        self.assertGreater(len(passes), 1)
        self.assertLess(answer["metric"], self.first(couriers(40, 4))["metric"])

    def test_the_goals_of_the_agents_come_last(self):
        plain, homing = (self.first(couriers(60, 3, go_home=go_home)) for go_home in (False, True))
        longest_way_home = 6
        self.assertLessEqual(len(homing["plan"]), len(plain["plan"]) * 1.1 + 3 * longest_way_home)

    def test_each_step_goes_to_a_machine_that_can_do_it_and_is_free(self):
        answer = self.first(workshop(100, 20))
        self.assertEqual(len(answer["plan"]), 300)
        self.assert_side_by_side(answer, 20, 0.5)

    def test_objects_that_are_used_up_are_replaced(self):
        self.assertEqual(len(self.first(canteen(60))["plan"]), 120)

    def test_numeric_goals_that_read_objects_outside_the_piece(self):
        pours = [step for step in self.first(garden(30))["plan"] if step["action"].startswith("(pour ")]
        self.assertEqual(len(pours), 60)

    def test_all_that_is_wanted_of_one_object_is_done_in_one_piece(self):
        self.assertEqual(len(self.first(wards(100))["plan"]), 300)
        self.assertIn("and 0 tries that failed", self.log)

    def test_steps_that_must_overlap_still_do(self):
        answer = self.first(darkroom(40, 4))
        self.assertLess(answer["metric"], 70)

    def test_a_dead_end_changes_the_order_of_the_goals(self):
        answer = self.first(corridor(4), piece_goals=1)
        self.assertEqual(self.log.count("a dead end"), 3)
        self.assertEqual(len([step for step in answer["plan"] if step["action"].startswith("(paint ")]), 4)

    def test_a_quantified_effect_cannot_undo_an_earlier_piece(self):
        self.assertEqual(self.first(switchboard(20))["status"], "solved")

    def test_a_failed_piece_proves_nothing(self):
        answer, passes = self.plan(corridor(5), "--first", piece_goals=1, piece_passes=1)
        self.assertEqual((answer["status"], passes), ("solved", []))


if __name__ == "__main__":
    unittest.main()
