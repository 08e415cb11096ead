"""Search without grounding, against brute force on small random tasks, and on tasks too large to ground."""

import itertools
import os
import random
import subprocess
import sys

from common import ROOT, TaskTest

OBJECTS = ("a", "b", "c")
ARITIES = {"flag": 0, "p": 1, "q": 1, "r": 2, "kind": 1, "link": 2, "near": 1}
CHANGING = ("flag", "p", "q", "r")
NEVER_GROUND = ("--first", "--threads", 1, "--set", "large-task=0", "--set", "pieces-share=0", "--set", "ungrounded-lead=1e15")
SEEDS = range(60 * int(os.environ.get("SKUA_TEST_EFFORT", "1")))
NEAR = ("or", ("p", "?v0"), ("exists", "?v1", ("and", ("link", "?v0", "?v1"), ("near", "?v1"))))


def text(formula):
    if not isinstance(formula, tuple):
        return str(formula)
    if formula[0] in ("exists", "forall"):
        return f"({formula[0]} ({formula[1]}) {text(formula[2])})"
    return f"({' '.join(map(text, formula))})"


def bound(atom, binding):
    return tuple(binding.get(word, word) for word in atom)


def holds(formula, facts, count, binding):
    head, *parts = formula
    if head in ("and", "or"):
        return (all if head == "and" else any)(holds(part, facts, count, binding) for part in parts)
    if head in ("forall", "exists"):
        return (all if head == "forall" else any)(holds(parts[1], facts, count, binding | {parts[0]: each}) for each in OBJECTS)
    if head == "not":
        return not holds(parts[0], facts, count, binding)
    if parts[:1] == [("n",)]:
        return {"<": count < parts[1], ">=": count >= parts[1], "=": count == parts[1]}[head]
    return len(set(bound(parts, binding))) == 1 if head == "=" else bound(formula, binding) in facts


def changes(effect, facts, count, binding):
    head, *parts = effect
    if head == "and":
        return [change for part in parts for change in changes(part, facts, count, binding)]
    if head == "forall":
        return [change for each in OBJECTS for change in changes(parts[1], facts, count, binding | {parts[0]: each})]
    if head == "when":
        return changes(parts[1], facts, count, binding) if holds(parts[0], facts, count, binding) else []
    if head in ("increase", "decrease"):
        return [(head, parts[1])]
    return [("remove", bound(parts[0], binding)) if head == "not" else ("add", bound(effect, binding))]


def with_derived(facts):
    for _ in OBJECTS:
        facts = facts | {("near", each) for each in OBJECTS if holds(NEAR, facts, 0, {"?v0": each})}
    return facts


class RandomTask:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.actions = [self.action() for _ in range(self.random.randint(2, 4))]
        self.start = frozenset((name, *objects) for name, arity in ARITIES.items() for objects in itertools.product(OBJECTS, repeat=arity)
                               if name != "near" and self.random.random() < (0.6 if name not in CHANGING else 0.4))

    def atom(self, names, scope):
        name = self.random.choice(list(names))
        return (name, *self.random.choices([*scope, *scope, *scope, *OBJECTS[:1 if scope else 3]], k=ARITIES[name]))

    def condition(self, scope, depth=2):
        kind = self.random.choice(["atom"] * 4 + ["same", "number"] + (["not", "not", "or", "and", "exists", "forall"] if depth else []))
        if kind in ("exists", "forall"):
            return (kind, f"?v{len(scope)}", self.condition([*scope, f"?v{len(scope)}"], depth - 1))
        if kind in ("not", "or", "and"):
            return (kind, *(self.condition(scope, depth - 1) for _ in range(1 if kind == "not" else 2)))
        if kind == "number":
            return (self.random.choice(["<", ">=", "="]), ("n",), self.random.randint(0, 2))
        if kind == "same" and len(scope) > 1:
            same = ("=", *self.random.sample(scope, 2))
            return self.random.choice([same, ("not", same)])
        return self.atom(ARITIES, scope)

    def effect(self, scope, depth=2):
        kind = self.random.choice(["add", "add", "not", "not"] + (["when", "forall"] if depth else []))
        if kind == "forall":
            return (kind, f"?v{len(scope)}", self.effect([*scope, f"?v{len(scope)}"], depth - 1))
        if kind == "when":
            return (kind, self.condition(scope, 1), self.effect(scope, 0))
        return self.atom(CHANGING, scope) if kind == "add" else ("not", self.atom(CHANGING, scope))

    def action(self):
        scope = [f"?v{number}" for number in range(self.random.randint(1, 3))]
        guard, step = self.random.choice([((), ()), ((("<", ("n",), 2),), (("increase", ("n",), 1),)), (((">=", ("n",), 1),), (("decrease", ("n",), 1),))])
        return (scope, ("and", *guard, *(self.condition(scope) for _ in range(self.random.randint(1, 3)))),
                ("and", *step, *(self.effect(scope) for _ in range(self.random.randint(1, 3)))))

    def successors(self, facts, count):
        seen = with_derived(facts)
        for scope, precondition, effect in self.actions:
            for objects in itertools.product(OBJECTS, repeat=len(scope)):
                binding = dict(zip(scope, objects, strict=True))
                if holds(precondition, seen, count, binding):
                    made = changes(effect, seen, count, binding)
                    add, remove, up, down = ({what for how, what in made if how == kind} for kind in ("add", "remove", "increase", "decrease"))
                    yield facts - remove | add, count + sum(up) - sum(down)

    def states(self, most=100):
        """All that can be reached, or None if there are too many."""
        found = [(self.start, 0)]
        for state in found:
            found += set(self.successors(*state)) - set(found)
            if len(found) > most:
                return None
        return found

    def files(self, goal):
        predicates = " ".join(text((name, *(f"?x{number}" for number in range(arity)))) for name, arity in ARITIES.items())
        actions = " ".join(f"(:action act{number} :parameters ({' '.join(scope)}) :precondition {text(precondition)} :effect {text(effect)})"
                           for number, (scope, precondition, effect) in enumerate(self.actions))
        return (f"(:constants {' '.join(OBJECTS)}) (:predicates {predicates}) (:functions (n)) (:derived (near ?v0) {text(NEAR)}) {actions}",
                f"(:init (= (n) 0) {' '.join(map(text, sorted(self.start)))}) (:goal {text(goal)})")


def small_tasks():
    for seed in SEEDS:
        task = RandomTask(seed)
        states = task.states()
        if states and len(states) > 1:
            yield seed, task, states


class OracleTest(TaskTest):
    def test_it_meets_the_same_states_and_reaches_the_same_goals_as_brute_force(self):
        # No relaxation sees that this never holds, so the search must go through every state.
        never = ("not", ("exists", "?v0", ("or", ("near", "?v0"), ("not", ("near", "?v0")))))
        verdicts = []
        for seed, task, states in small_tasks():
            with self.subTest(seed=seed):
                answer = self.answer("plan", *self.task(*task.files(never)), *NEVER_GROUND, "--set", "lifted-share=0", status=None)
                self.assertEqual((answer["status"], answer["expanded"]), ("unsolvable", len(states)))
                goals = (("and", *(task.condition([]) for _ in range(2))) for _ in range(100))
                for number, goal in enumerate(itertools.islice((each for each in goals if not holds(each, with_derived(task.start), 0, {})), 4)):
                    verdicts.append(any(holds(goal, with_derived(facts), count, {}) for facts, count in states))
                    answer = self.answer("plan", *self.task(*task.files(goal)), *NEVER_GROUND, "--set", "lifted-width-share=0",
                                         "--set", f"lifted-atoms={1 if number % 2 else 1000}", status=None)
                    self.assertEqual((answer["status"], answer["rejected_plans"]), ("solved" if verdicts[-1] else "unsolvable", 0), text(goal))
        self.assertGreater(min(verdicts.count(True), verdicts.count(False)), 10)


def objects(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def every(predicate, members):
    return " ".join(f"({predicate} {each})" for each in members)


class LargeTaskTest(TaskTest):
    def relay(self, goal="(done p0) (done p1)", metric=""):
        """Each job takes five free hands of the forty, so there are 200 million ground actions."""
        hands = " ".join(objects("?h", 5))
        return self.task(f"""(:types job hand) (:predicates (free ?h - hand) (done ?j - job) (lost)) (:functions (total-cost))
                             (:action rush :parameters (?j - job) :effect (and (done ?j) (increase (total-cost) 9)))
                             (:action share :parameters (?j - job {hands} - hand) :precondition (and {every('free', hands.split())})
                               :effect (and (done ?j) (not (free ?h0)) (increase (total-cost) 1)))""",
                         f"(:objects p0 p1 - job {' '.join(objects('h', 40))} - hand) (:init (= (total-cost) 0) {every('free', objects('h', 40))}) (:goal (and {goal})) {metric}")

    def test_a_task_past_the_limit_of_the_grounder_is_solved_and_improved(self):
        self.assertEqual(len(self.answer("plan", *self.relay())["plan"]), 2)
        answer = self.answer("plan", *self.relay(metric="(:metric minimize (total-cost))"), "--set", "improvement=0.2")
        self.assertEqual((answer["metric"], answer["optimal"]), (2, False))

    def test_a_goal_out_of_reach_is_named_by_plan_and_by_check(self):
        files = self.relay("(done p0) (lost)")
        answer = self.answer("plan", *files, status=None)
        self.assertEqual((answer["status"], answer["unreached_goals"]), ("unsolvable", ["(lost)"]))
        self.assertRegex(self.skua("check", *files).stderr, r"(?s)too large to ground.*nothing can make the goal \(lost\) true")

    def test_a_broken_plan_is_replaced(self):
        self.assertEqual(len(self.answer("plan", *self.relay(), "--from", self.write("old", "(rush p0)\n"))["plan"]), 2)

    def test_a_small_task_is_grounded_at_once_though_its_types_allow_many_actions(self):
        cells = objects("c", 60)
        files = self.task("(:predicates (at ?a) (line ?a ?b ?c)) (:action hop :parameters (?a ?b ?c) :precondition (and (at ?a) (line ?a ?b ?c)) :effect (at ?c))",
                          f"(:objects {' '.join(cells)}) (:init (at c0) {every('line', (' '.join(cells[first:first + 3]) for first in range(58)))}) (:goal (at c58))")
        self.assertNotIn("no grounding", self.skua("plan", *files, "--verbose").stderr)
        self.assertIn("no grounding", self.skua("plan", *files, "--verbose", "--set", "large-task=20").stderr)

    def test_durative_actions_are_scheduled_side_by_side(self):
        files = self.task("""(:predicates (hot ?o) (baked ?o)) (:functions (used))
                             (:durative-action heat :parameters (?o) :duration (= ?duration 3) :effect (and (at end (hot ?o)) (at end (increase (used) 1))))
                             (:durative-action bake :parameters (?o) :duration (= ?duration 5) :condition (over all (hot ?o)) :effect (at end (baked ?o)))""",
                          "(:objects a b c) (:init (= (used) 0)) (:goal (forall (?o) (baked ?o)))")
        self.assertAlmostEqual(self.answer("plan", *files, *NEVER_GROUND)["end_time"], 8)

    def test_actions_that_must_overlap_are_left_to_the_grounding(self):
        files = self.task("""(:predicates (lit) (mended))
                             (:durative-action burn :duration (= ?duration 3) :effect (and (at start (lit)) (at end (not (lit)))))
                             (:durative-action mend :duration (= ?duration 2) :condition (over all (lit)) :effect (at end (mended)))""", "(:goal (mended))")
        self.assertEqual(len(self.answer("plan", *files, *NEVER_GROUND)["plan"]), 2)

    def overlapping(self, hands):
        """Only while `hold` runs can `fix` give it what it needs at its end."""
        names = " ".join(objects("?h", 5))
        return self.task(f"""(:predicates (free ?h) (held) (fixed) (done))
                             (:durative-action hold :duration (= ?duration 3) :condition (at end (fixed)) :effect (and (at start (held)) (at end (done))))
                             (:durative-action fix :parameters ({names}) :duration (= ?duration 1)
                               :condition (at start (and (held) {every('free', names.split())})) :effect (and (at end (fixed)) (at start (not (free ?h0)))))
                             (:action idle :parameters ({names}) :precondition (and (done) {every('free', names.split())}) :effect (held))""",
                         f"(:objects {' '.join(objects('h', hands))}) (:init {every('free', objects('h', hands))}) (:goal (done))")

    def test_what_neither_search_can_do_is_refused_and_not_called_out_of_reach(self):
        self.assertIn("20000000", self.skua("plan", *self.overlapping(40), "--first", status=2).stderr.replace(",", ""))
        self.assertNotIn("nothing can make", self.skua("check", *self.overlapping(13)).stderr)

    def test_preferences_are_pursued(self):
        files = self.task("(:predicates (done) (nice)) (:action go :parameters (?a ?b) :effect (done)) (:action please :effect (nice))",
                          "(:objects a b c) (:goal (and (done) (preference p (nice)))) (:metric minimize (is-violated p))")
        self.assertEqual(self.answer("plan", *files, "--set", "large-task=1", "--set", "improvable-task=5")["metric"], 0)

    def test_the_plan_does_not_depend_on_the_threads(self):
        subprocess.run([sys.executable, ROOT / "benchmarks" / "large_tasks.py", self.folder], check=True)
        for kind in ("lunches", "lattice", "reactions"):
            one, two = (self.answer("plan", self.folder / f"{kind}.pddl", self.folder / f"{kind}-1.pddl", "--first", "--threads", count)["plan"] for count in (1, 2))
            self.assertEqual(one, two, kind)
