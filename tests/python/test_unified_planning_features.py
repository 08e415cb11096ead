"""What unified-planning can say and PDDL cannot: numbers as parameters, times inside actions, timed goals, discrete time and schedules."""

from fractions import Fraction

import pytest
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.exceptions import UPUsageError
from unified_planning.model.scheduling import SchedulingProblem
from unified_planning.plans import Schedule, TimeTriggeredPlan
from unified_planning.test.examples import get_example_problems
from workshop import END, START, Workshop, accepted_plan, judge, names_in, solve, warnings_in

from skua.up import SkuaEngine

AT = up.GlobalStartTiming


@pytest.fixture
def shop():
    return Workshop()


def arguments_in(plan):
    instances = plan.actions if hasattr(plan, "actions") else [each for _, each, _ in plan.timed_actions]
    return [tuple(argument.constant_value() for argument in each.actual_parameters) for each in instances]


def test_an_argument_may_be_worked_out_and_the_plan_is_proved_best(shop):
    rung = up.IntType(-2, 9)
    on, climb = shop.fact("on", rung=rung), shop.deed("climb", rung=rung, leaps=up.BoolType())
    shop.set_initial_value(on(-2), True)
    climb.add_precondition(up.And(on(climb.rung), up.LE(climb.rung, 7)))
    climb.add_effect(on(climb.rung), False)
    climb.add_effect(on(climb.rung + 1), True, up.Not(climb.leaps))
    climb.add_effect(on(climb.rung + 2), True, climb.leaps)
    shop.add_goal(on(9))
    shop.add_quality_metric(up.MinimizeSequentialPlanLength())
    assert len(accepted_plan(shop, optimal=True).actions) == 6
    assert solve(shop, optimal=True).status == Status.SOLVED_OPTIMALLY


def test_an_argument_outside_its_type_does_no_harm_where_it_is_not_reached(shop):
    stage = up.IntType(0, 2)
    done, ready, work = shop.fact("done", stage=stage), shop.fact("ready", stage=stage), shop.deed("work", stage=stage)
    work.add_precondition(up.Or(up.Equals(work.stage, 0), up.And(done(work.stage - 1), ready(work.stage))))
    work.add_effect(done(work.stage), True)
    work.add_effect(ready(work.stage + 1), True, up.LT(work.stage, 2))
    shop.add_goal(done(2))
    assert arguments_in(solve(shop).plan) == [(0,), (1,), (2,)]


def test_too_many_arguments_are_refused_at_once(shop):
    shop.add_goal(shop.fact("lit", True, lamp=up.IntType(0, 10**12))(3))
    assert "more than 1,000,000 combinations" in solve(shop).log_messages[0].message


def test_an_argument_may_be_a_number_that_changes(shop):
    gears = up.IntType(1, 3)
    gear, hours = shop.number("gear", 1, gears), shop.number("hours", 9, gear=gears)
    shop.set_initial_value(hours(3), 2)
    shop.deed("shift").add_increase_effect(gear, 1)
    shop.job("drive", hours(gear))
    shop.add_quality_metric(up.MinimizeMakespan())
    assert accepted_plan(shop).timed_actions[-1][2] == 2


def test_a_real_parameter_is_exact_and_nothing_is_proved(shop):
    flour, pour = shop.number("flour"), shop.deed("pour", cups=up.RealType(0, 5))
    pour.add_precondition(up.Equals(flour, 0))
    pour.add_increase_effect(flour, 3 * pour.cups)
    shop.add_goal(up.Equals(flour, 7))
    shop.add_quality_metric(up.MinimizeSequentialPlanLength())
    assert arguments_in(accepted_plan(shop, first=True)) == [(Fraction(7, 3),)]
    assert solve(shop, optimal=True).status == Status.SOLVED_SATISFICING


@pytest.mark.parametrize(("size", "least", "most"), [(1, 123456, 123456), (4, 9, 12)])
def test_a_whole_number_without_bounds_stays_whole(shop, size, least, most):
    nails, buy = shop.number("nails", 0, up.IntType()), shop.deed("buy", boxes=up.IntType())
    buy.add_precondition(up.Equals(nails, 0))
    buy.add_increase_effect(nails, size * buy.boxes)
    shop.add_goal(up.And(up.GE(nails, least), up.LE(nails, most)))
    assert arguments_in(accepted_plan(shop, first=True)) == [(most // size,)]


def test_no_plan_among_some_whole_numbers_is_no_proof(shop):
    seen, look = shop.fact("seen", page=up.IntType(0, 3)), shop.deed("look", page=up.IntType())
    look.add_effect(seen(look.page - 5000), True)
    shop.add_goal(seen(1))
    result = solve(shop)
    assert result.status == Status.UNSOLVABLE_INCOMPLETELY and "only some of the whole numbers" in warnings_in(result)


def test_a_real_parameter_lasts_through_the_middle_of_an_action(shop):
    paint, spray = shop.number("paint"), shop.job("spray", 4, litres=up.RealType(0, 9))
    spray.add_condition(START, up.Equals(paint, 0))
    spray.add_increase_effect(END - 1, paint, 2 * spray.litres)
    shop.add_goal(up.Equals(paint, 5))
    assert arguments_in(accepted_plan(shop, first=True)) == [(Fraction(5, 2),)]


def test_an_undefined_fact_is_not_read(shop):
    safe, opened = shop.fact("safe", None), shop.fact("opened")
    shop.deed("inspect").add_effect(safe, False)
    force = shop.deed("force")
    force.add_precondition(up.Not(safe))
    force.add_effect(opened, True)
    shop.add_goal(opened)
    assert names_in(solve(shop).plan) == ["inspect", "force"]
    assert "safe has no value" in judge(shop, force).log_messages[0].message


def test_a_job_fits_into_a_window_inside_another_or_does_not(shop):
    tacky, glue, press = shop.fact("tacky"), shop.job("glue", 10), shop.job("press", 3)
    glue.add_effect(START + 2, tacky, True)
    glue.add_effect(END - 5, tacky, False)
    press.add_condition(up.OpenTimeInterval(START, END), tacky)
    (first, _, _), (second, _, _) = accepted_plan(shop, first=True).timed_actions
    assert second == first + 2
    press.set_fixed_duration(4)
    assert SkuaEngine(threads=1).solve(shop, timeout=0.3).plan is None


def test_a_chain_does_not_wait_for_what_is_too_slow(shop):
    hot, soft, forge = shop.fact("hot"), shop.fact("soft"), shop.job("forge", 6)
    forge.add_effect(START + 1, hot, True)
    forge.add_effect(END, hot, False)
    forge.add_condition(START + 4, soft)
    for name, steps in ("soak", [5]), ("hammer", [1, 1]):
        ready = hot
        for place, duration in enumerate(steps):
            shop.add_action(action := up.DurativeAction(f"{name} {place}"))
            action.set_fixed_duration(duration)
            action.add_condition(START, ready)
            action.add_effect(END, ready := soft if place == len(steps) - 1 else shop.fact(f"{name} {place} done"), True)
    assert "hammer 1" in names_in(accepted_plan(shop, first=True))


@pytest.mark.parametrize("minutes", [2, 3, 4, 9])
def test_times_from_the_start_and_the_end_may_cross(shop, minutes):
    lit, flash = shop.fact("lit"), shop.job("flash", shop.number("minutes", minutes))
    flash.add_effect(START + 2, lit, True)
    flash.add_effect(END - 1, lit, False)
    shop.add_goal(lit if minutes <= 3 else up.Not(lit))
    assert names_in(accepted_plan(shop, first=True)) == ["flash"]


def test_an_action_whose_times_are_closer_than_epsilon_is_not_used(shop):
    shop.epsilon, lit = 1, shop.fact("lit")
    for name, duration in ("spark", Fraction(3, 2)), ("kindle", 6):
        shop.add_action(action := up.DurativeAction(name))
        action.set_fixed_duration(duration)
        action.add_effect(START + 1, lit, True)
    shop.add_goal(lit)
    assert names_in(accepted_plan(shop, first=True)) == ["kindle"]


def test_an_effect_may_come_after_the_end(shop):
    dry, sand = shop.fact("dry"), shop.job("sand", 1)
    shop.job("paint", 2).add_effect(END + 5, dry, True)
    sand.add_condition(START, dry)
    assert 7 < accepted_plan(shop, first=True).timed_actions[-1][0] < 8


@pytest.mark.parametrize(("interval", "duration", "is_solvable"), [
    (AT(5), 4, True), (AT(5), 5, False), (up.LeftOpenTimeInterval(AT(5), AT(7)), 5, True), (up.ClosedTimeInterval(AT(5), up.GlobalEndTiming()), 6, False)])
def test_a_timed_goal_sees_the_state_before_a_closed_start(shop, interval, duration, is_solvable):
    shop.job("bake", duration)
    shop.add_timed_goal(interval, shop.fluent("bake done"))
    if is_solvable:
        assert names_in(accepted_plan(shop, first=True)) == ["bake"]
    else:
        assert SkuaEngine(threads=1).solve(shop, timeout=1).status in (Status.UNSOLVABLE_INCOMPLETELY, Status.TIMEOUT)


def test_a_timed_goal_holds_a_job_back_until_its_end(shop):
    quiet = shop.fact("quiet", True)
    shop.job("drill", 2).add_effect(START, quiet, False)
    shop.add_timed_goal(up.ClosedTimeInterval(AT(0), AT(Fraction(22, 3))), quiet)
    assert Fraction(22, 3) <= accepted_plan(shop).timed_actions[0][0] < 7.4


def test_timed_goals_may_be_rewarded(shop):
    idle, jobs = shop.fact("idle", True), [shop.job(name, 3) for name in ("wash", "iron")]
    for job in jobs:
        job.add_condition(START, idle)
        job.add_effect(START, idle, False)
        job.add_effect(END, idle, True)
    early = up.ClosedTimeInterval(AT(4), AT(5))
    shop.add_quality_metric(metric := up.TemporalOversubscription({(early, shop.fluent("wash done")): 2, (early, shop.fluent("iron done")): 7}))
    assert SkuaEngine().validate(shop, solve(shop).plan).metric_evaluations == {metric: 7}


def test_discrete_time_has_whole_numbers(shop):
    shop.discrete_time, primed = True, shop.fact("primed")
    prime, paint = shop.job("prime", 3), shop.job("paint", 1)
    prime.add_effect(START + 1, primed, True)
    paint.set_open_duration_interval(2, 9)
    paint.add_condition(START, primed)
    assert [(start, duration) for start, _, duration in accepted_plan(shop, first=True).timed_actions] == [(0, 3), (2, 3)]
    assert not judge(shop, (0, prime, 3), ("2.5", paint, 3))


def test_continuous_change_goes_with_inner_times_and_timed_goals(shop):
    water, rinsed, pump = shop.number("water"), shop.fact("rinsed"), shop.job("pump", 1)
    pump.set_closed_duration_interval(4, 20)
    pump.add_increase_continuous_effect(up.ClosedTimeInterval(START + 1, END - 1), water, 2)
    pump.add_effect(START + 2, rinsed, True, up.GE(water, 1))
    pump.add_condition(END - 1, up.LE(water, 12))
    shop.add_timed_goal(AT(7), up.GE(water, 10))
    shop.add_goal(rinsed)
    assert SkuaEngine().validate(shop, solve(shop, first=True).plan)
    assert [bool(judge(shop, (start, pump, duration))) for start, duration in ((0, 7), (0, 6), (0, 9), (2, 7))] == [True, False, False, False]


def schedule_of(problem, **params):
    result = solve(problem, **params)
    assert result.status == Status.SOLVED_SATISFICING, result.log_messages
    verdict = SkuaEngine().validate(problem, result.plan)
    assert verdict and not verdict.log_messages
    return lambda variable: result.plan.get(variable).constant_value()


def test_the_job_shop_has_no_gaps_of_epsilon():
    """Its 197 units of work are shared by 3 operators, so 66 is the best."""
    problem = get_example_problems()["sched:jobshop-ft06-operators"].problem
    at = schedule_of(problem)
    assert max(at(each.end) for each in problem.activities) == 66


def test_activities_fit_exactly_between_outages_and_a_late_one_hides_nothing():
    problem = SchedulingProblem("kiln")
    kiln, loads = problem.add_resource("kiln", 1), [problem.add_activity(f"load {place}", hours) for place, hours in enumerate([4, 3, 2, 5])]
    for load in loads:
        load.uses(kiln)
    for start, end in (7, 9), (16, 18), (400, 410):
        problem.add_decrease_effect(start, kiln, 1)
        problem.add_increase_effect(end, kiln, 1)
    problem.add_quality_metric(up.MinimizeMakespan())
    at = schedule_of(problem)
    assert max(at(load.end) for load in loads) == 16


@pytest.mark.parametrize("longest_wait", [0, 2])
def test_jobs_that_cannot_wait_share_machines(longest_wait):
    problem = SchedulingProblem("foundry")
    machines, jobs = [problem.add_resource(f"machine {place}", 1) for place in range(3)], []
    for job in range(9):
        jobs.append(pair := [problem.add_activity(f"{name} {job}", 2 + (job + len(name)) % 4) for name in ("melt", "mould")])
        for place, activity in enumerate(pair):
            activity.uses(machines[(job + place) % 3])
        problem.add_constraint(up.And(up.LE(pair[0].end, pair[1].start), up.LE(pair[1].start, pair[0].end + longest_wait)))
    at = schedule_of(problem, first=True)
    assert all(0 <= at(mould.start) - at(melt.end) <= longest_wait for melt, mould in jobs)


def test_variables_are_shared_and_may_bound_times():
    problem = SchedulingProblem("shift")
    rest, is_late = problem.add_variable("rest", up.IntType(2, 6)), problem.add_variable("is late", up.BoolType())
    morning, evening = problem.add_activity("morning", 4), problem.add_activity("evening")
    evening.set_fixed_duration(2 * rest)
    problem.add_constraint(up.LE(up.Plus(morning.end, rest), evening.start))
    problem.add_constraint(up.Iff(is_late, up.GT(evening.end, 12)))
    problem.add_constraint(up.GE(rest, 3))
    at = schedule_of(problem, first=True)
    assert at(rest) >= 3 and at(is_late) and at(evening.end) - at(evening.start) == 2 * at(rest) and at(evening.start) >= at(morning.end) + at(rest)


def test_a_condition_may_span_two_activities_and_a_stock_may_be_delivered():
    problem = SchedulingProblem("site")
    dusty, bricks = problem.add_fluent("dusty", default_initial_value=False), problem.add_fluent("bricks", up.IntType(0, 9), default_initial_value=0)
    prime, coat, build = (problem.add_activity(name, 2) for name in ("prime", "coat", "build"))
    build.add_effect(build.start, dusty, True)
    build.add_decrease_effect(build.start, bricks, 5)
    problem.add_increase_effect(1, bricks, 6)
    problem.add_constraint(up.LE(prime.end, coat.start))
    problem.add_condition(up.ClosedTimeInterval(up.Timing(0, prime.start), up.Timing(0, coat.end)), up.Not(dusty))
    at = schedule_of(problem, first=True)
    assert at(build.start) >= at(coat.end)


def test_a_condition_sees_an_effect_one_tick_later_even_under_a_deadline():
    problem = SchedulingProblem("relay")
    runners, facts = [problem.add_activity(f"leg {place}", 2) for place in range(3)], [problem.add_fluent(f"baton {place}", default_initial_value=False) for place in range(3)]
    for place, runner in enumerate(runners):
        runner.add_effect(runner.end, facts[place], True)
        runner.add_condition(runner.start, facts[place - 1] if place else True)
    runners[-1].add_deadline(8)
    at = schedule_of(problem, first=True)
    assert [at(runner.start) for runner in runners] == [0, 3, 6]
    eager = Schedule(runners, {point: 2 * place + (point == runner.end) * 2 for place, runner in enumerate(runners) for point in (runner.start, runner.end)})
    assert "only if a condition sees the effects of its own instant" in warnings_in(SkuaEngine().validate(problem, eager))
    runners[-1].add_deadline(5)
    assert solve(problem).status == Status.UNSOLVABLE_INCOMPLETELY


def test_a_schedule_must_be_whole_and_what_cannot_be_read_is_named():
    problem = SchedulingProblem("odd")
    one, other = problem.add_activity("one", 1), problem.add_activity("other", 1)
    assert "end(other) no value" in SkuaEngine().validate(problem, Schedule([one, other], {one.start: 0, one.end: 1, other.start: 0})).log_messages[0].message
    with pytest.raises(UPUsageError, match="cannot take a TimeTriggeredPlan"):
        SkuaEngine().validate(problem, TimeTriggeredPlan([]))
    problem.add_constraint(up.LE(up.Plus(one.end, other.end), 9))
    result = solve(problem)
    assert result.status == Status.UNSUPPORTED_PROBLEM and "the difference of two" in result.log_messages[0].message
