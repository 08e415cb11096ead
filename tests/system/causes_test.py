"""What `plan` and `check` name as the cause when there is no plan. The expected causes are model-labelled."""

import json

from common import TaskTest, fault

ROBOT = """(:predicates (at ?p) (road ?a ?b) (stored ?p) (held) (licensed) (flooded ?p)) (:functions (battery) (full) (length ?a ?b))
  (:action move :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b) {}) :effect (and (not (at ?a)) (at ?b) {}))
  (:action pick :parameters (?p) :precondition (and (at ?p) (stored ?p)) :effect (and (not (stored ?p)) (held))) {}"""
ROADS = "(road home hall) (road hall home) (road hall shelf) (road shelf hall)"
SHOP = """(:predicates (open) (packed) (delivered) (free) (done ?j))
  (:durative-action pack :duration (= ?duration 7) :condition (and) :effect (at end (packed)))
  (:durative-action drive :duration (= ?duration 5) :condition (and (at start (packed)) {}) :effect (at end (delivered)))
  (:durative-action work :parameters (?j) :duration (= ?duration 6) :condition (and (at start (free)) (over all (open)))
    :effect (and (at start (not (free))) (at end (free)) (at end (done ?j))))"""
TANK = """(:predicates (on) (power) (done)) (:functions (level))
  (:action start :precondition (not (on)) :effect (on)) (:action stop :precondition (on) :effect (not (on)))
  (:process fill :precondition (and (on) {}) :effect (increase (level) (* #t 2)))
  (:action use :precondition (and (not (on)) (>= (level) 80)) :effect (done))"""
CHAIN = " ".join(f"(road p{i} p{i + 1}) (road p{i + 1} p{i})" for i in range(299))


def errand(init, rest="", objects="home hall shelf"):
    return f"(:objects {objects}) (:init (at home) (stored shelf) {init}) (:goal (held)) {rest}"


# The domain, the problem, and what the cause must say.
SIBLINGS = {
    "a missing fact": (ROBOT.format("(licensed)", "", ""), errand(ROADS), "needs (licensed); nothing"),
    "an island": (ROBOT.format("", "", ""), errand("(road hall shelf) (road shelf hall)"), "needs (road home "),
    "a key behind its door": (ROBOT.format("(licensed)", "", "(:action apply :precondition (at shelf) :effect (licensed))").replace("(:pred", "(:constants shelf) (:pred"),
                              errand(ROADS, objects="home hall"), "circle"),
    "a battery that runs out": (ROBOT.format("(>= (battery) 10)", "(decrease (battery) 10)", ""), errand(ROADS + "(= (battery) 15)"), "nothing can raise (battery)"),
    "a ticket for one ride": (ROBOT.format("(licensed)", "(not (licensed))", ""), errand(ROADS + "(licensed)"), "needs (licensed); nothing"),
    "a small charger": (ROBOT.format("(>= (battery) 10)", "(decrease (battery) 10)", "(:action charge :effect (assign (battery) (full)))"),
                        errand(ROADS + "(= (battery) 5) (= (full) 8)"), "raise (battery), but only to 8"),
    "a charger that stops": (ROBOT.format("(>= (battery) 10)", "(decrease (battery) 10)", "(:action charge :precondition (< (battery) 6) :effect (increase (battery) 2))"),
                             errand(ROADS + "(= (battery) 0)"), "only while (< (battery) 6)"),
    "a missing value": (ROBOT.format("", "(decrease (battery) (length ?a ?b))", ""), errand(ROADS + "(= (battery) 9) (= (length home hall) 1)"), "a value for (length hall shelf)"),
    "a forbidden place": (ROBOT.format("", "", ""), errand(ROADS, "(:constraints (always (not (at hall))))"), "constraint that (not (at hall))"),
    "a long way": (ROBOT.format("(>= (battery) 10)", "(decrease (battery) 10)", ""),
                   errand(CHAIN + "(road home p0) (road p299 shelf) (= (battery) 5)", objects="home shelf " + " ".join(f"p{i}" for i in range(300))), "(battery)"),
    "too few steps": (ROBOT.format("", "", ""), errand(ROADS, "(:constraints (within 2 (held)))"), "(within 2 (held))"),
    "a shop that closes": (SHOP.format("(at end (open))"), "(:init (open) (at 10 (not (open)))) (:goal (delivered))", "(open), which a timed effect makes false at the deadline 10"),
    "a window too short": (SHOP.format("(over all (open))"), "(:init (at 20 (open)) (at 23 (not (open)))) (:goal (delivered))", "deadline 23"),
    "a deadline": (SHOP.format(""), "(:init) (:goal (delivered)) (:constraints (within 11 (delivered)))", "(within 11 (delivered)) is missed: (delivered) cannot hold before 12"),
    "one machine for two jobs": (SHOP.format(""), "(:objects a b) (:init (free) (open) (at 10 (not (open)))) (:goal (and (done a) (done b)))", "deadline 10"),
    "two jobs with a deadline": (SHOP.format(""), "(:objects a b) (:init (free) (open)) (:goal (and (done a) (done b))) (:constraints (within 10 (and (done a) (done b))))", "(within 10"),
    "a slow pump": (TANK.format(""), "(:init (= (level) 0)) (:goal (done)) (:constraints (within 30 (done)))", "cannot hold before 40"),
    "a power cut": (TANK.format("(power)"), "(:init (power) (at 30 (not (power))) (= (level) 0)) (:goal (done))", "deadline 30"),
    "a float valve": (TANK.format("(< (level) 60)"), "(:init (= (level) 0)) (:goal (done))", "only while (< (level) 60)"),
    "a low rim": (TANK.format(""), "(:init (= (level) 0)) (:goal (done)) (:constraints (always (<= (level) 70)))", "(<= (level) 70)"),
    "a clock": (TANK.format("").replace("(level))", "(level) (clock))", 1).replace("(>= (level) 80)", "(>= (level) 80) (<= (clock) 30)") + "(:process tick :effect (increase (clock) (* #t 1)))",
                "(:init (= (level) 0) (= (clock) 0)) (:goal (done))", "(<= (clock) 30), which turns false at the deadline 30"),
    "a flow that dies away": (TANK.format("").replace("(* #t 2)", "(* #t (- 70 (level)))"), "(:init (= (level) 0)) (:goal (done))", "cannot get to 80"),
    "a flight too long": ("""(:predicates (there)) (:functions (fuel)) (:durative-action fly :duration (= ?duration 10)
        :condition (over all (>= (fuel) 0)) :effect (and (at end (there)) (decrease (fuel) (* #t 2))))""", "(:init (= (fuel) 15)) (:goal (there))", "nothing can raise (fuel)"),
}


class CauseTest(TaskTest):
    def no_plan(self, files, *flags):
        result = self.skua("plan", *files, "--timeout", 2, "--threads", 1, "--json", *flags, status=None)
        self.assertIn(result.returncode, (1, 3, 4), result.stderr)
        return json.loads(result.stdout)["closest"]["explanation"], result.stderr

    def test_the_cause_is_the_hardest_condition_on_the_likeliest_binding(self):
        for name, named, unnamed in [("weak-battery", "(>= (battery) 10)", "(stored home)"), ("level-tends-to-50", "(>= (level t1) 80)", "tap"),
                                     ("van-over-site-limit", "(site-limit) = 12", "plugged"), ("too-few-welders", "(available welders) = 5", "waiting")]:
            with self.subTest(name):
                cause, said = self.no_plan(fault(name))
                self.assertIn(named, cause)
                self.assertNotIn(unnamed, cause)
                self.assertNotIn("--delta", said)

    def test_causes_of_other_kinds(self):
        for name, (domain, problem, named) in SIBLINGS.items():
            with self.subTest(name):
                cause, said = self.no_plan(self.task(domain, problem))
                self.assertIn(named, cause)
                self.assertNotIn("smaller --delta", said)

    def test_a_smaller_step_is_advised_where_it_finds_a_plan(self):
        files = self.task("""(:predicates (on) (used)) (:functions (x) (y))
            (:action start :precondition (not (used)) :effect (and (on) (used))) (:action stop :precondition (on) :effect (not (on)))
            (:action double :precondition (and (used) (not (on))) :effect (assign (y) (* 2 (x))))
            (:process fill :precondition (on) :effect (increase (x) (* #t 1)))""", "(:init (= (x) 0) (= (y) 0)) (:goal (= (y) 1))")
        self.assertIn("a smaller --delta", self.no_plan(files, "--horizon", 3, "--refinements", 0, "--search", "bfs")[1])
        self.skua("plan", *files, "--delta", 0.5, "--timeout", 20)

    def test_an_endless_event_is_named_before_the_time_runs_out(self):
        cause, said = self.no_plan(fault("endless-event"))
        self.assertIn("event (overflow t1) is still enabled", cause)
        self.assertIn("warning: event (overflow t1)", said.partition("No plan")[0])


class CheckTest(TaskTest):
    def test_it_says_why_an_operator_can_never_fire(self):
        for domain, problem, reason in [
            (ROBOT.format("(licensed)", "", ""), errand(ROADS), "'move' can never fire in this problem: even (move home hall) needs (licensed)"),
            (ROBOT.format("(licensed)", "", ""), errand(ROADS), "nothing can make the goal (held) true; (pick shelf) would make it true"),
            (ROBOT.format("(>= (full) 10)", "", ""), errand(ROADS + "(= (full) 8)"), "needs (>= (full) 10), where (full) = 8"),
            ("(:types van) (:predicates (g)) (:action go :parameters (?v - van) :effect (g))", "(:goal (g))", "no object has the type van"),
            ("""(:predicates (sign) (g)) (:durative-action close :duration (= ?duration 2) :condition (over all (sign))
                :effect (and (at start (not (sign))) (at end (g))))""", "(:init (sign)) (:goal (g))", "(close) needs (sign) over all, which its own start makes false"),
        ]:
            with self.subTest(reason):
                self.assertIn(reason, self.skua("check", *self.task(domain, problem)).stderr)
