"""The width searches, on tasks with dead ends and plateaus, with and without time."""

import itertools

from common import TaskTest

WIDTH_ALONE = {"width-delay": 0, "width-share": 1000, "guided-width-share": 0, "probe-size": 0, "lookahead-share": 0, "stepping-share": 0,
               "split-share": 0, "timeline-side-share": 0, "structure-share": 0, "pieces-side-share": 0}
GUIDED = {"width-share": 0, "guided-width-share": 1000}


def action(name, parameters, needs, removes, adds, duration=None):
    removes = [f"(not {atom})" for atom in removes]
    if duration is None:
        return f"(:action {name} :parameters ({parameters}) :precondition (and {' '.join(needs)}) :effect (and {' '.join(removes + adds)}))"

    def at(point, parts):
        return " ".join(f"(at {point} {part})" for part in parts)

    return (f"(:durative-action {name} :parameters ({parameters}) :duration {duration} :condition (and {at('start', needs)})"
            f" :effect (and {at('start', removes)} {at('end', adds)}))")


def cell(x, y):
    return f"c{x}-{y}"


def grid(width, height):
    cells = list(itertools.product(range(width), range(height)))
    pairs = [(a, b) for a in cells for b in cells if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    return cells, pairs


def sowing(size, duration=None, more_actions="", more_init="", more_goals=""):
    """A sown bed cannot be trodden on, and is sown from the north or the south, so most orders shut a bed off."""
    cells, pairs = grid(size, size + 1)
    domain = ("(:predicates (at ?c) (bare ?c) (sown ?c) (beside ?a ?b) (in-reach ?a ?b) (rested) (tea)) (:functions (cups))"
              + action("step", "?a ?b", ["(at ?a)", "(beside ?a ?b)", "(bare ?b)"], ["(at ?a)", "(bare ?b)"], ["(at ?b)", "(bare ?a)"], duration)
              + action("sow", "?a ?b", ["(at ?a)", "(in-reach ?a ?b)", "(bare ?b)"], ["(bare ?b)"], ["(sown ?b)"], duration) + more_actions)
    init = [f"({'at' if c == (0, 0) else 'bare'} {cell(*c)})" for c in cells]
    init += [f"(beside {cell(*a)} {cell(*b)})" for a, b in pairs] + [f"(in-reach {cell(*a)} {cell(*b)})" for a, b in pairs if a[0] == b[0]]
    goals = " ".join(f"(sown {cell(x, y)})" for x, y in cells if y > 0)
    return domain, f"(:objects {' '.join(cell(*c) for c in cells)}) (:init {' '.join(init)} {more_init}) (:goal (and {goals} {more_goals}))"


class WidthTest(TaskTest):
    def flags(self, settings):
        return ["--first", *itertools.chain(*(("--set", f"{name}={value}") for name, value in settings.items()))]

    def solve(self, task, settings, *more):
        answer = self.answer("plan", *self.task(*task), *self.flags(settings), *more)
        self.assertEqual((answer["status"], answer["rejected_plans"]), ("solved", 0))
        return answer

    def test_dead_ends_that_the_relaxation_misses_are_no_obstacle(self):
        for duration, style in itertools.product((None, "(= ?duration 2)"), ({}, GUIDED)):
            with self.subTest(duration=duration, style=style):
                self.assertLess(self.solve(sowing(7, duration), WIDTH_ALONE | style)["expanded"], 20_000)

    def test_mutexes_spare_states(self):
        pruned, unpruned = (self.solve(sowing(4), WIDTH_ALONE | {"width-mutexes": on})["expanded"] for on in (1, 0))
        self.assertLess(2 * pruned, unpruned)

    def test_they_join_without_being_asked_and_give_one_plan_on_any_number_of_threads(self):
        one, two = (self.solve(sowing(7), {}, "--threads", threads)["plan"] for threads in (1, 2))
        self.assertEqual(one, two)

    def test_a_plan_that_has_no_schedule_is_not_the_last_word(self):
        # A nap is the short way to be rested, but its bounds contradict each other until the tea is drunk, and after.
        more = (action("nap", "", [], [], ["(rested)"], "(and (>= ?duration 5) (<= ?duration (cups)))")
                + action("brew", "", ["(< (cups) 2)"], [], ["(tea)", "(increase (cups) 1)"], "(= ?duration 1)")
                + action("drink", "", ["(tea)"], ["(tea)"], ["(rested)"], "(= ?duration 1)"))
        plan = self.solve(sowing(6, "(= ?duration 1)", more, "(= (cups) 1)", "(rested)"), WIDTH_ALONE)["plan"]
        self.assertIn("drink", str(plan))
        self.assertNotIn("nap", str(plan))

    def test_they_end_where_there_is_no_plan(self):
        task = sowing(2, "(= ?duration 1)", more_goals=f"(sown {cell(0, 0)}) (sown {cell(1, 0)})")
        answer = self.answer("plan", *self.task(*task), *self.flags(WIDTH_ALONE | {"guided-width-share": 1000, "grid-actions": 0}), status=None)
        self.assertIn(answer["status"], ("unsolvable", "exhausted"))

    def test_an_invariant_of_an_action_with_many_bindings_may_come_with_a_start(self):
        things = [f"t{i}" for i in range(40)]
        links = " ".join(f"(link {a} {b})" for a, b in itertools.pairwise(things))
        for own_effect in ("(at start (lit ?c))", ""):
            with self.subTest(own_effect=own_effect):
                domain = ("(:predicates (at ?a) (link ?a ?b) (lit ?c) (lamp ?c))"
                          "(:durative-action cross :parameters (?a ?b ?c) :duration (= ?duration 1)"
                          " :condition (and (at start (at ?a)) (at start (link ?a ?b)) (over all (lit ?c)))"
                          f" :effect (and {own_effect} (at start (not (at ?a))) (at end (at ?b))))"
                          + action("light", "?c", ["(lamp ?c)"], [], ["(lit ?c)"], "(= ?duration 1)"))
                problem = f"(:objects {' '.join(things)}) (:init (at t0) {links} {'' if own_effect else '(lamp t7)'}) (:goal (at t3))"
                self.assertEqual(len(self.solve((domain, problem), {})["plan"]), 3 if own_effect else 4)
