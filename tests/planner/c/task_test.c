#include <skua/skua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
  if (!(condition)) exit((fprintf(stderr, "line %d: %s\n", __LINE__, skua_last_error()), 1))

static const char* const domain_text =
    "(define (domain d) (:predicates (on)) (:functions (heat))"
    " (:action light :precondition (not (on)) :effect (on))"
    " (:process warm :precondition (on) :effect (increase (heat) (* #t 2))))";
static const char* const problem_text =
    "(define (problem p) (:domain d) (:init (= (heat) 0)) (:goal (>= (heat) 10)) (:metric minimize "
    "(total-time)))";

static double heat_to_go(void* calls, const skua_search_state* state) {
  double heat = 0;
  ++*(int*)calls;
  CHECK(skua_search_state_value(state, "(heat)", &heat) == SKUA_OK);
  return 10 - heat;
}

static void solve_and_validate(const skua_task* task) {
  int calls = 0;
  const skua_solve_options options = {.threads = 1, .heuristic = heat_to_go, .context = &calls};
  skua_result* result = NULL;
  skua_summary summary;
  skua_timed_step step;
  skua_verdict verdict;
  CHECK(skua_solve(task, &options, &result) == SKUA_OK && calls > 0);
  CHECK(skua_result_summary(result, &summary) == SKUA_OK && summary.status == SKUA_SOLVED);
  CHECK(skua_result_step(result, 0, &step) == SKUA_OK && strcmp(step.action, "(light)") == 0);
  CHECK(skua_validate(task, summary.text, NULL, &verdict) == SKUA_OK && verdict.valid &&
        verdict.metric == summary.metric);
  CHECK(skua_validate(task, "0: (light)", NULL, &verdict) == SKUA_OK && !verdict.valid &&
        strstr(verdict.reason, "goal"));
  skua_result_free(result);
}

static void simulate(const skua_task* task) {
  skua_simulator* first = NULL;
  skua_simulator* later = NULL;
  const char* const* names = NULL;
  size_t count = 0;
  int truth = 0;
  double heat = 0;
  CHECK(skua_simulator_new(task, NULL, &first) == SKUA_OK && skua_simulator_copy(first, &later) == SKUA_OK);
  CHECK(skua_simulator_list(later, SKUA_APPLICABLE, &names, &count) == SKUA_OK && count == 1);
  CHECK(skua_simulator_apply(later, names[0], NULL) == SKUA_OK && skua_simulator_wait(later, 6) == SKUA_OK);
  CHECK(skua_simulator_apply(later, "(light)", NULL) == SKUA_BAD_INPUT);
  CHECK(skua_simulator_value(later, "(heat)", &heat) == SKUA_OK && heat > 11.99 && heat < 12.01);
  CHECK(skua_simulator_status(later, NULL, &truth) == SKUA_OK && truth);
  CHECK(skua_simulator_holds(first, "(on)", &truth) == SKUA_OK && !truth);
  skua_simulator_free(first);
  skua_simulator_free(later);
}

static void solve_in_steps(const skua_task* task) {
  const skua_named_number brief = {"improvement", 0.01};
  const skua_named_number unknown = {"zeal", 1};
  const skua_named_number* parameters = NULL;
  skua_solver* solver = NULL;
  skua_result* result = NULL;
  skua_summary summary;
  size_t count = 0;
  int is_done = 0;
  CHECK(skua_parameters(&parameters, &count) == SKUA_OK && count > 0 &&
        strcmp(parameters[0].name, "batch-size") == 0);
  CHECK(skua_solver_new(task, NULL, &unknown, 1, &solver) == SKUA_BAD_INPUT);
  CHECK(skua_solver_new(task, NULL, &brief, 1, &solver) == SKUA_OK);
  CHECK(skua_solver_offer(solver, "0: (light)") == SKUA_BAD_INPUT);
  CHECK(skua_solver_offer(solver, "; Plan end: 9\n3: (light)") == SKUA_OK);
  while (!is_done) CHECK(skua_solver_advance(solver, 10000, &is_done) == SKUA_OK);
  CHECK(skua_solver_result(solver, &result) == SKUA_OK && skua_result_summary(result, &summary) == SKUA_OK);
  CHECK(summary.status == SKUA_SOLVED && summary.metric < 5.01);
  skua_result_free(result);
  skua_solver_free(solver);
}

static void simulate_a_plan(const skua_task* task) {
  const double until = 3;
  skua_simulator* simulator = NULL;
  double heat = 0;
  CHECK(skua_simulate(task, "1: (light)\n2: (light)", NULL, NULL, &simulator) == SKUA_BAD_INPUT);
  CHECK(skua_simulate(task, "1: (light)", &until, NULL, &simulator) == SKUA_OK);
  CHECK(skua_simulator_value(simulator, "(heat)", &heat) == SKUA_OK && heat > 3.99 && heat < 4.01);
  skua_simulator_free(simulator);
}

static void follow_a_policy(const skua_task* task) {
  const char* const lit = "(on)";
  const skua_named_number cold = {"(heat)", 0};
  skua_policy* policy = NULL;
  const char* choice = NULL;
  CHECK(skua_policy_from_task(task, NULL, NULL, 0, 60, &policy) == SKUA_OK);
  CHECK(skua_policy_look_up(policy, NULL, 0, &cold, 1, &choice, NULL) == SKUA_OK &&
        strcmp(choice, "(light)") == 0);
  CHECK(skua_policy_look_up(policy, &lit, 1, &cold, 1, &choice, NULL) == SKUA_OK);
  CHECK(choice == NULL || strcmp(choice, "(light)") != 0);
  CHECK(skua_policy_save(policy, "policy.txt") == SKUA_BAD_INPUT);
  skua_policy_free(policy);

  skua_simulator* start = NULL;
  skua_simulator* end = NULL;
  int is_reached = 0;
  CHECK(skua_simulator_new(task, NULL, &start) == SKUA_OK &&
        skua_simulator_apply(start, "(light)", NULL) == SKUA_OK);
  CHECK(skua_policy_from_state(start, NULL, 0, 60, &policy) == SKUA_OK);
  CHECK(skua_policy_run(policy, start, NULL, &end) == SKUA_OK);
  CHECK(skua_simulator_status(end, NULL, &is_reached) == SKUA_OK && is_reached);
  skua_simulator_free(end);
  skua_simulator_free(start);
  skua_policy_free(policy);
}

static void change_a_value(const skua_task* task) {
  size_t groundings[3] = {0};
  for (int heat = 0; heat < 3; ++heat) {
    const skua_named_number value = {"(heat)", heat};
    skua_task* copy = NULL;
    skua_result* result = NULL;
    CHECK(skua_task_with_values(task, &value, 1, &copy) == SKUA_OK &&
          skua_solve(copy, NULL, &result) == SKUA_OK);
    CHECK(skua_task_groundings(task, &groundings[heat]) == SKUA_OK);
    skua_result_free(result);
    skua_task_free(copy);
  }
  CHECK(groundings[0] > 0 && groundings[2] == groundings[0]);
}

static void count_violations(void) {
  const skua_solve_options options = {.aim = SKUA_OPTIMAL};
  const skua_named_number* violations = NULL;
  skua_task* task = NULL;
  skua_result* result = NULL;
  size_t count = 0;
  double bound = 0;
  CHECK(skua_task_from_text("(define (domain d) (:predicates (on)) (:action light :effect (on)))",
                            "(define (problem p) (:domain d) (:goal (and (on) (preference dark (not (on)))))"
                            " (:metric minimize (* 3 (is-violated dark))))",
                            0, &task) == SKUA_OK);
  CHECK(skua_solve(task, &options, &result) == SKUA_OK);
  CHECK(skua_result_violations(result, &violations, &count) == SKUA_OK && count == 1);
  CHECK(strcmp(violations[0].name, "dark") == 0 && violations[0].value == 1);
  CHECK(skua_result_bound(result, &bound) == SKUA_OK && bound == 3);
  skua_result_free(result);
  double gap = 1;
  CHECK(skua_solve_within(task, NULL, 0, &result) == SKUA_OK);
  CHECK(skua_result_gap(result, &gap) == SKUA_OK && gap == 0);
  skua_result_free(result);
  skua_task_free(task);
}

static void choose_an_amount_from_a_state(void) {
  const skua_solve_options options = {.search = SKUA_BREADTH_FIRST, .threads = 1};
  skua_task* task = NULL;
  skua_simulator* state = NULL;
  skua_result* result = NULL;
  const skua_named_number* controls = NULL;
  size_t count = 0;
  CHECK(skua_task_from_text("(define (domain d) (:functions (x))"
                            " (:action add :control (?by - number) :effect (increase (x) ?by)))",
                            "(define (problem p) (:domain d) (:init (= (x) 0)) (:goal (= (x) 10)))", 0,
                            &task) == SKUA_OK);
  CHECK(skua_simulator_new(task, NULL, &state) == SKUA_OK);
  CHECK(skua_simulator_apply(state, "(add 2.25)", NULL) == SKUA_OK);
  CHECK(skua_solve_from(state, &options, &result) == SKUA_OK);
  CHECK(skua_result_controls(result, 0, &controls, &count) == SKUA_OK && count == 1);
  CHECK(strcmp(controls[0].name, "by") == 0 && controls[0].value == 7.75);
  CHECK(skua_result_controls(result, 1, &controls, &count) == SKUA_BAD_INPUT);
  skua_result_free(result);
  skua_simulator_free(state);
  skua_task_free(task);
}

static void run_an_executive(void) {
  const skua_named_number longest = {"bake", 1.5};
  const skua_execute_options options = {.longest = &longest, .longest_count = 1, .threads = 1};
  skua_task* task = NULL;
  skua_executive* executive = NULL;
  skua_due due;
  CHECK(skua_task_from_text(
            "(define (domain d) (:predicates (raw ?l) (baked ?l))"
            " (:durative-action bake :parameters (?l) :duration (= ?duration 10)"
            "  :condition (at start (raw ?l)) :effect (at end (baked ?l))))",
            "(define (problem p) (:domain d) (:objects rye) (:init (raw rye)) (:goal (baked rye)))", 0,
            &task) == SKUA_OK);
  CHECK(skua_executive_new(task, NULL, &options, &executive) == SKUA_OK);
  CHECK(skua_executive_due(executive, 0, &due) == SKUA_OK && due.start_count == 1);
  CHECK(strcmp(due.start[0].action, "(bake rye)") == 0 && due.start[0].duration == 15);
  CHECK(skua_executive_started(executive, 0, "(bake rye)") == SKUA_OK);
  CHECK(skua_executive_ended(executive, 12, "(bake oat)") == SKUA_BAD_INPUT);
  CHECK(skua_executive_ended(executive, 12, "(bake rye)") == SKUA_OK);
  CHECK(skua_executive_due(executive, 12, &due) == SKUA_OK && due.status == SKUA_DONE);
  CHECK(skua_executive_add_object(executive, "oat", "object") == SKUA_OK);
  CHECK(skua_executive_set_goal(executive, "(baked oat)", 1) == SKUA_OK);
  CHECK(skua_executive_due(executive, 13, &due) == SKUA_OK && due.status == SKUA_GAVE_UP);
  CHECK(due.given_up_count == 1 && strcmp(due.given_up[0], "(baked oat)") == 0);
  CHECK(skua_executive_observe_fact(executive, 14, "(raw oat)", 1) == SKUA_OK);
  CHECK(skua_executive_due(executive, 14, &due) == SKUA_OK && due.status == SKUA_UNDER_WAY);
  CHECK(skua_executive_due(executive, due.next_time, &due) == SKUA_OK && due.start_count == 1);
  skua_executive_free(executive);
  skua_task_free(task);
}

int main(void) {
  skua_task* task = NULL;
  size_t line = 0;
  CHECK(skua_task_from_text(domain_text, "(define (problem p)\n(:goal (off)))", 0, &task) == SKUA_BAD_INPUT);
  skua_last_error_place(NULL, &line, NULL);
  CHECK(line == 2);
  CHECK(skua_task_from_text(domain_text, problem_text, 0, &task) == SKUA_OK);
  solve_and_validate(task);
  simulate(task);
  solve_in_steps(task);
  simulate_a_plan(task);
  follow_a_policy(task);
  change_a_value(task);
  count_violations();
  choose_an_amount_from_a_state();
  run_an_executive();
  skua_task_free(task);
  return 0;
}
