"""Where the rules of unified-planning differ from those of PDDL."""

from fractions import Fraction
from itertools import pairwise

import pytest
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.environment import Environment
from unified_planning.model import Event, Process
from unified_planning.plans import TimeTriggeredPlan
from workshop import END, ROOM, START, Workshop, accepted_plan, judge, names_in, solve, warnings_in

from skua.up import SkuaEngine


@pytest.fixture
def shop():
    return Workshop()


@pytest.mark.parametrize("timing", [START, END])
def test_jobs_that_set_the_same_fact_do_not_do_so_together(shop, timing):
    dusty = shop.fact("dusty")
    for name in ("saw", "sand", "drill"):
        shop.job(name, 4).add_effect(timing, dusty, True)
    shop.add_timed_effect(up.GlobalStartTiming(4), dusty, True)
    assert max(start for start, _, _ in accepted_plan(shop).timed_actions) < Fraction(1, 100)


def test_a_duration_is_exact_when_it_reads_what_has_changed(shop):
    level = shop.number("level", Fraction(1, 7))
    shop.job("pour", 1).add_increase_effect(END, level, 104729)
    shop.job("drain", level / 1299709).add_condition(START, up.GE(level, 1))
    assert accepted_plan(shop).timed_actions[-1][2] == (104729 + Fraction(1, 7)) / 1299709


def test_a_duration_stays_inside_open_bounds(shop):
    shop.job("dry", 1).set_open_duration_interval(2, Fraction(20001, 10000))
    assert 2 < accepted_plan(shop).timed_actions[0][2] < Fraction(20001, 10000)


def test_both_ends_of_a_job_without_duration_read_the_state_before_it(shop):
    sealed, stamp = shop.fact("sealed", True), shop.job("stamp", 0)
    stamp.add_effect(START, sealed, False)
    stamp.add_condition(END, sealed)
    assert accepted_plan(shop).timed_actions[0][2] == 0


def test_a_job_may_be_shorter_than_the_usual_epsilon(shop):
    shop.job("flash", Fraction(1, 5000))
    assert names_in(accepted_plan(shop)) == ["flash"]


@pytest.mark.parametrize("may_overlap", [False, True])
def test_a_job_overlaps_itself_only_if_the_problem_allows(shop, may_overlap):
    shop.self_overlapping, pots = may_overlap, shop.number("pots")
    fire = shop.job("fire", 6)
    fire.add_increase_effect(END, pots, 1)
    shop.add_goal(up.GE(pots, 2))
    shop.add_quality_metric(up.MinimizeMakespan())
    (first, _, _), (second, _, _) = accepted_plan(shop).timed_actions
    assert (second < first + 6) == may_overlap
    assert ("overlaps itself" in warnings_in(judge(shop, (0, fire, 6), (1, fire, 6)))) != may_overlap


def test_all_instants_are_the_epsilon_of_the_problem_apart(shop):
    shop.epsilon = Fraction(1, 4)
    for place in range(5):
        shop.job(f"job {place}", 2 + Fraction(place, 10))
    shop.add_timed_effect(up.GlobalStartTiming(Fraction(43, 20)), shop.fact("bell"), True)
    instants = {0, Fraction(43, 20)}.union(*((start, start + duration) for start, _, duration in accepted_plan(shop).timed_actions))
    assert min(later - earlier for earlier, later in pairwise(sorted(instants))) >= shop.epsilon


def test_no_duration_is_near_enough(shop):
    shop.epsilon, bake = 1, shop.job("bake", 3)
    assert [bool(judge(shop, (0, bake, duration))) for duration in ("3", "3.5", "3.0000001")] == [True, False, False]


def test_the_validator_allows_interference_at_one_instant(shop):
    lit = shop.fact("lit", True)
    read, switch_off = shop.job("read", 1), shop.job("switch off", 1)
    read.add_condition(START, lit)
    switch_off.add_effect(START, lit, False)
    assert judge(shop, (0, switch_off, 1), (0, read, 1))
    assert judge(shop, (0, switch_off, 1), ("1e-12", read, 1)).inapplicable_action.action == read


def test_an_invariant_outlasts_the_last_action(shop):
    raining, covered = shop.fact("raining"), shop.fact("covered")
    paint = shop.job("paint", 1)
    shop.deed("cover").add_effect(covered, True)
    shop.add_timed_effect(up.GlobalStartTiming(30), raining, True)
    shop.add_state_invariant(up.Implies(raining, covered))
    assert "cover" in names_in(accepted_plan(shop))
    assert not judge(shop, (0, paint, 1))


def test_the_goal_is_reached_again_after_a_timed_effect_undoes_it(shop):
    shop.job("sweep", 1)
    shop.add_timed_effect(up.GlobalStartTiming(40), shop.fluent("sweep done"), False)
    start, _, duration = accepted_plan(shop).timed_actions[-1]
    assert start + duration > 40


def test_a_late_timed_effect_that_decides_nothing_is_not_waited_for(shop):
    shop.job("sweep", 1).add_condition(START, is_open := shop.fact("open", True))
    shop.add_timed_effect(up.GlobalStartTiming(500), is_open, False)
    assert names_in(accepted_plan(shop, horizon=10)) == ["sweep"]


def test_a_timed_effect_may_read_and_increase_what_actions_change(shop):
    stock, ordered = shop.number("stock", 1), shop.fact("ordered")
    shop.deed("order").add_effect(ordered, True)
    shop.add_increase_effect(up.GlobalStartTiming(3), stock, 5, ordered)
    build = shop.job("build", 2)
    build.add_condition(START, up.GE(stock, 6))
    build.add_decrease_effect(START, stock, 6)
    assert names_in(accepted_plan(shop)) == ["order", "build"]


@pytest.mark.parametrize("falsehood", [lambda fact: up.And(fact, False), lambda _: up.LT(2, 1), lambda fact: up.Iff(fact, up.Not(fact))])
def test_a_boolean_takes_the_value_of_its_expression(shop, falsehood):
    wet, warm = shop.fact("wet", True), shop.fact("warm")
    wipe = shop.deed("wipe")
    wipe.add_effect(wet, falsehood(warm))
    wipe.add_effect(warm, falsehood(wet))
    shop.add_goal(up.And(up.Not(wet), up.LE(0, 1)))
    assert names_in(accepted_plan(shop)) == ["wipe"]
    shop.add_goal(warm)
    assert solve(shop).status == Status.UNSOLVABLE_PROVEN


def test_object_fluents_work_in_jobs_invariants_and_metrics(shop):
    hall, shed, yard = shop.rooms("hall", "shed", "yard")
    place, rent = shop.add_fluent("place", ROOM, default_initial_value=hall), shop.number("rent", 5, room=ROOM)
    shop.set_initial_value(rent(shed), 1)
    shop.set_initial_value(rent(yard), 2)
    move = shop.deed("move", to=ROOM)
    move.add_effect(place, move.to)
    shop.add_state_invariant(up.Not(up.Equals(place, shed)))
    shop.add_quality_metric(up.MinimizeExpressionOnFinalState(rent(place)))
    assert accepted_plan(shop, optimal=True).actions[-1].actual_parameters[0].object() == yard
    shop.job("tidy", rent(place)).add_condition(up.ClosedTimeInterval(START, END), up.Equals(place, yard))
    assert accepted_plan(shop).timed_actions[-1][2] == 2


def test_an_undefined_number_stays_undefined(shop):
    tally = shop.number("tally", None)
    count = shop.deed("count")
    count.add_increase_effect(tally, 1)
    shop.add_goal(up.GT(tally, 0))
    assert solve(shop).status == Status.UNSOLVABLE_PROVEN
    assert "tally has no value" in judge(shop, count).log_messages[0].message


def test_no_condition_reads_an_undefined_number(shop):
    weight, signed, sent = shop.number("weight", None), shop.fact("signed", True), shop.fact("sent")
    shop.deed("weigh").add_effect(weight, 3)
    send = shop.deed("send")
    send.add_precondition(up.Or(signed, up.LE(weight, 1)))
    send.add_effect(sent, True)
    send.add_effect(signed, False)
    shop.add_goal(sent)
    assert names_in(accepted_plan(shop)) == ["weigh", "send"]


def test_like_effects_all_count(shop):
    coins, earn = shop.number("coins"), shop.deed("earn")
    for _ in range(2):
        earn.add_increase_effect(coins, 1)
    shop.add_goal(up.Equals(coins, 2))
    assert names_in(accepted_plan(shop)) == ["earn"]


def test_a_quantified_assignment_applies_once_its_values_agree(shop):
    _, shed = shop.rooms("hall", "shed")
    warmth, shown, room = shop.number("warmth", 1, room=ROOM), shop.number("shown"), up.Variable("each", ROOM)
    shop.set_initial_value(warmth(shed), 0)
    shop.deed("heat").add_effect(warmth(shed), 1)
    shop.deed("measure").add_effect(shown, warmth(room), forall=[room])
    shop.add_goal(up.Equals(shown, 1))
    assert names_in(accepted_plan(shop)) == ["heat", "measure"]


def test_floats_are_the_fractions_that_they_stand_for(shop):
    height = shop.number("height")
    shop.deed("stack").add_increase_effect(height, 0.3)
    shop.add_goal(up.GE(height, 0.9))
    assert len(accepted_plan(shop).actions) == 4
    shop.clear_goals()
    shop.add_goal(up.And(up.GT(height, 0.8), up.LT(height, 0.9)))
    assert judge(shop, *shop.actions * 3)
    assert solve(shop).status != Status.UNSOLVABLE_PROVEN


def test_costs_are_read_before_the_start_and_count_without_effects(shop):
    price, buy, idle = shop.number("price", Fraction(2, 3)), shop.job("buy", 1), shop.deed("idle")
    buy.add_increase_effect(START, price, 50)
    shop.add_quality_metric(metric := up.MinimizeActionCosts({buy: price()}, default=4))
    assert judge(shop, (0, buy, 1), (5, idle, None)).metric_evaluations == {metric: 4 + Fraction(2, 3)}


def test_an_action_without_a_cost_is_left_out_with_a_warning(shop):
    tidy = shop.fact("tidy")
    for name in ("hire", "scrub"):
        shop.deed(name).add_effect(tidy, True)
    shop.add_goal(tidy)
    shop.add_quality_metric(up.MinimizeActionCosts({shop.action("scrub"): 2}))
    result = solve(shop, optimal=True)
    assert (result.status, names_in(result.plan)) == (Status.SOLVED_SATISFICING, ["scrub"])
    assert "hire has no cost" in warnings_in(result)


@pytest.mark.parametrize("name", ["total-cost", "total-time", "instant", "and", "max", "Two Words", "3", "größe"])
def test_any_name_will_do(shop, name):
    count = shop.number(name)
    shop.deed("tick").add_increase_effect(count, 2)
    shop.add_goal(up.GE(count, 6))
    shop.add_quality_metric(up.MinimizeSequentialPlanLength())
    assert len(accepted_plan(shop, optimal=True).actions) == 3


def test_a_long_sum_is_no_deep_recursion(shop):
    count = shop.number("count")
    shop.deed("tick").add_increase_effect(count, 1)
    shop.add_goal(up.GE(sum([count()] * 600), 1200))
    assert len(solve(shop).plan.actions) == 2


@pytest.mark.parametrize(("constraint", "kept", "broken"), [
    (lambda a, _: up.Sometime(a), "aA", "b"),
    (lambda a, _: up.AtMostOnce(a), "abA", "aAa"),
    (up.SometimeBefore, "bBa", "ab"),
    (up.SometimeAfter, "aAbB", "abB"),
])
def test_trajectory_constraints_are_judged_and_planned_for(shop, constraint, kept, broken):
    for name in "ab":
        fact = shop.fact(f"{name} is on")
        shop.deed(name).add_effect(fact, True)
        shop.deed(name.upper()).add_effect(fact, False)
    shop.add_trajectory_constraint(constraint(*shop.fluents))
    assert judge(shop, *map(shop.action, kept))
    assert not judge(shop, *map(shop.action, broken))
    shop.add_goal(shop.fluents[0])
    assert SkuaEngine().validate(shop, solve(shop).plan)


def test_the_warnings_of_skua_are_logged_in_the_names_of_the_problem(shop):
    heat, warming = shop.number("Oven heat", None), Process("warming")
    warming.add_increase_continuous_effect(heat, 1)
    shop.add_process(warming)
    shop.deed("light").add_effect(heat, 20)
    shop.add_goal(up.GE(heat, 22))
    result = solve(shop)
    assert result.plan is not None
    assert "'Oven heat' may be changed before it has a value" in warnings_in(result)


def test_continuous_change_keeps_the_same_rules(shop):
    water, alarm, spill = shop.number("water"), shop.fact("alarm"), Event("spill")
    spill.add_precondition(up.And(up.GE(water, 7), up.Not(alarm)))
    spill.add_effect(alarm, True)
    shop.add_event(spill)
    pump = shop.job("pump", 2)
    pump.add_increase_continuous_effect(up.ClosedTimeInterval(START, END), water, 2)
    shop.add_goal(alarm)
    shop.add_quality_metric(metric := up.MinimizeActionCosts({pump: water + 1}))
    plan = solve(shop).plan
    verdict = SkuaEngine().validate(shop, plan)
    assert verdict.metric_evaluations == {metric: 6}
    assert not verdict.log_messages
    assert [judge(shop, (0, pump, duration)).inapplicable_action.action for duration in (0, 3)] == [pump, pump]


def test_what_is_unsupported_is_named_and_not_guessed_at(shop):
    glue = shop.job("glue", 4)
    glue.set_simulated_effect(START, up.SimulatedEffect([shop.fact("tacky")()], lambda *_: [up.TRUE()]))
    engine = SkuaEngine()
    engine.skip_checks = True
    result = engine.solve(shop)
    assert result.status == Status.UNSUPPORTED_PROBLEM
    assert "SIMULATED_EFFECTS" in result.log_messages[0].message
    assert engine.validate(shop, TimeTriggeredPlan([(Fraction(0), glue(), Fraction(4))])).status.name == "UNKNOWN"


def test_the_problem_is_left_as_it_was(shop):
    shop.rooms("hall", "shed")
    shop.job("heat", 1).add_increase_effect(END, shop.number("warmth", 0, up.IntType(0, 9), room=ROOM)(shop.object("shed")), 1)
    before = str(shop)
    accepted_plan(shop)
    assert (str(shop), shop.explicit_initial_values) == (before, {})


def test_a_problem_may_have_an_environment_of_its_own():
    environment = Environment()
    problem, step = up.Problem("apart", environment), up.InstantaneousAction("step", _env=environment)
    count = up.Fluent("count", environment.type_manager.IntType(0, 2), environment=environment)
    problem.add_fluent(count, default_initial_value=0)
    step.add_increase_effect(count, 1)
    problem.add_action(step)
    problem.add_goal(environment.expression_manager.GE(count, 2))
    assert names_in(solve(problem).plan) == ["step", "step"]
