/* skua's C interface, for Unity and other engines. It mirrors <skua/planner.h> and <skua/task.h>, where each
 * call is explained.
 *
 * No exception crosses it. A call that fails returns an error code, and skua_last_error() says why. Strings
 * are UTF-8. A handle may be used by one thread at a time, and each is freed by its own function, in any
 * order. */
#ifndef SKUA_SKUA_H
#define SKUA_SKUA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if !defined(_WIN32)
#define SKUA_API __attribute__((visibility("default")))
#elif defined(skua_c_EXPORTS)
#define SKUA_API __declspec(dllexport)
#else
#define SKUA_API __declspec(dllimport)
#endif

typedef struct skua_domain skua_domain;
typedef struct skua_world skua_world;
typedef struct skua_planning skua_planning;
typedef struct skua_plan skua_plan;
typedef struct skua_state skua_state;
typedef uint32_t skua_object;

typedef enum {
  SKUA_OK,
  SKUA_NULL_ARGUMENT,
  SKUA_BAD_INPUT,
  SKUA_OUT_OF_MEMORY,
  SKUA_INTERNAL_ERROR
} skua_code;
typedef enum {
  SKUA_SOLVED,
  SKUA_UNSOLVABLE,
  SKUA_EXHAUSTED,
  SKUA_TIMEOUT,
  SKUA_MEMORY,
  SKUA_CANCELLED
} skua_outcome;
typedef enum {
  SKUA_AUTOMATIC,
  SKUA_BREADTH_FIRST,
  SKUA_DEPTH_FIRST,
  SKUA_BEST_FIRST,
  SKUA_ASTAR
} skua_search;

typedef double (*skua_heuristic)(void* context, const skua_state* state);
/* Returns 0 where the function has no value. */
typedef int (*skua_external)(void* context, const skua_object* arguments, size_t count, double* value);

/* All zero, or a null pointer, gives the defaults. */
typedef struct {
  int32_t search; /* A skua_search. */
  int32_t optimal;
  double time_limit_s;
  uint64_t memory_limit_bytes;
  double time_step;
  skua_heuristic heuristic;
  void* context;
} skua_options;

/* The pointers last as long as the plan. */
typedef struct {
  const char* action;
  size_t count;
  const skua_object* arguments;
  void* const* game_objects;
  double time;
  double duration;
} skua_step;

typedef struct {
  const char* name;
  double value;
} skua_named_number;

/* Of the calling thread's last failed call. */
SKUA_API const char* skua_last_error(void);
/* Where in a file that call went wrong. The line is 0 if it is in no file. Any of the results may be null. */
SKUA_API void skua_last_error_place(const char** file, size_t* line, size_t* column);

SKUA_API skua_code skua_domain_from_text(const char* pddl, skua_domain** domain);
SKUA_API void skua_domain_free(skua_domain* domain);

SKUA_API skua_code skua_world_new(const skua_domain* domain, skua_world** world);
SKUA_API void skua_world_free(skua_world* world);
/* The tags are separated by commas. */
SKUA_API skua_code skua_world_add(skua_world* world, const char* name, const char* tags, void* game_object,
                                  skua_object* object);
SKUA_API skua_code skua_world_find(const skua_world* world, const char* name, skua_object* object);
SKUA_API skua_code skua_world_set(skua_world* world, const char* predicate, const skua_object* arguments,
                                  size_t count, int truth);
SKUA_API skua_code skua_world_clear(skua_world* world, const char* predicate);
SKUA_API skua_code skua_world_assign(skua_world* world, const char* function, const skua_object* arguments,
                                     size_t count, double value);
SKUA_API skua_code skua_world_may_change(skua_world* world, const char* name);
SKUA_API skua_code skua_world_define(skua_world* world, const char* function, skua_external compute,
                                     void* context);
SKUA_API skua_code skua_world_invalidate(skua_world* world, const char* function);
SKUA_API skua_code skua_world_goal(skua_world* world, const char* predicate, const skua_object* arguments,
                                   size_t count, int truth);
SKUA_API skua_code skua_world_goal_text(skua_world* world, const char* condition);
SKUA_API skua_code skua_world_wish(skua_world* world, const char* predicate, const skua_object* arguments,
                                   size_t count, double worth);
SKUA_API skua_code skua_world_clear_goals(skua_world* world);
SKUA_API skua_code skua_world_minimize(skua_world* world, const char* expression);

SKUA_API skua_code skua_world_plan(skua_world* world, const skua_options* options, skua_plan** plan);
/* In the background; or, if `in_slices` is not 0, only during skua_planning_advance. */
SKUA_API skua_code skua_world_start(skua_world* world, const skua_options* options, int in_slices,
                                    skua_planning** planning);
SKUA_API skua_code skua_planning_advance(skua_planning* planning, double slice_s, int* is_done);
SKUA_API skua_code skua_planning_cancel(skua_planning* planning);
SKUA_API skua_code skua_planning_get(skua_planning* planning, skua_plan** plan);
SKUA_API void skua_planning_free(skua_planning* planning);

/* Any of the three results may be null. `worth` is that of the wishes met. */
SKUA_API skua_code skua_plan_summary(const skua_plan* plan, skua_outcome* outcome, size_t* steps,
                                     double* worth);
/* The metric is not a number if there is none. */
SKUA_API skua_code skua_plan_figures(const skua_plan* plan, double* metric, double* end_time);
/* Wishes are numbered from 0, in the order in which they were made. */
SKUA_API skua_code skua_plan_wishes_met(const skua_plan* plan, const size_t** numbers, size_t* count);
SKUA_API skua_code skua_plan_step(const skua_plan* plan, size_t place, skua_step* step);
/* The values of a step's control parameters, in the order declared. The list lasts as long as the plan. */
SKUA_API skua_code skua_plan_controls(const skua_plan* plan, size_t place, const skua_named_number** controls,
                                      size_t* count);
SKUA_API void skua_plan_free(skua_plan* plan);

/* For a heuristic. */
SKUA_API skua_code skua_state_holds(const skua_state* state, const char* predicate,
                                    const skua_object* arguments, size_t count, int* truth);
SKUA_API skua_code skua_state_value(const skua_state* state, const char* function,
                                    const skua_object* arguments, size_t count, double* value);

/* Tasks from PDDL. Facts, fluents and actions are written as there, such as "(on a b)". */

typedef struct skua_task skua_task;
typedef struct skua_result skua_result;
typedef struct skua_solver skua_solver;
typedef struct skua_simulator skua_simulator;
typedef struct skua_policy skua_policy;
typedef struct skua_search_state skua_search_state;

enum { SKUA_STRICT = 1, SKUA_LENIENT = 2 };
typedef enum { SKUA_GOOD, SKUA_FIRST, SKUA_ANYTIME, SKUA_OPTIMAL } skua_aim;
typedef enum { SKUA_FACTS, SKUA_FLUENTS, SKUA_APPLICABLE, SKUA_RUNNING } skua_listing;

/* All zero, or a null pointer, gives the defaults. */
typedef struct {
  int32_t discrete;
  double delta;
  double epsilon;
} skua_time_options;

/* The same. */
typedef struct {
  int32_t search; /* A skua_search. */
  int32_t aim;    /* A skua_aim. */
  const char* heuristic_name;
  skua_time_options time;
  double horizon;
  int32_t refinements; /* Negative for none. */
  uint32_t threads;
  double time_limit_s;
  uint64_t memory_limit_bytes;
  double (*heuristic)(void* context, const skua_search_state* state);
  /* Gets each better plan, which lasts until it returns. It returns 0 to end the search. */
  int (*on_plan)(void* context, const skua_result* result);
  void* context;
} skua_solve_options;

/* The pointers last as long as the result. */
typedef struct {
  skua_outcome status;
  int32_t is_optimal;
  size_t steps;
  double metric; /* Not a number if there is none. */
  double end_time;
  size_t expanded;
  const char* text; /* The plan as `skua plan` prints it, or empty. */
} skua_summary;

/* The same. */
typedef struct {
  double time;
  const char* action;
  double duration; /* Not a number for an instantaneous action. */
} skua_timed_step;

typedef struct {
  int32_t valid;
  double time;
  double metric;      /* Not a number if there is none. */
  const char* reason; /* It lasts until the thread's next skua_validate. */
} skua_verdict;

/* The flags are 0, or SKUA_STRICT and SKUA_LENIENT added up. */
SKUA_API skua_code skua_task_from_files(const char* domain, const char* problem, int flags, skua_task** task);
SKUA_API skua_code skua_task_from_text(const char* domain, const char* problem, int flags, skua_task** task);
SKUA_API skua_code skua_task_from_world(skua_world* world, skua_task** task);
/* A copy with other initial values for `count` fluents. Copies that change the same functions share a
 * grounding. */
SKUA_API skua_code skua_task_with_values(const skua_task* task, const skua_named_number* values, size_t count,
                                         skua_task** copy);
SKUA_API skua_code skua_task_groundings(const skua_task* task, size_t* groundings);
/* All the warnings as one text, which lasts as long as the task. */
SKUA_API skua_code skua_task_warnings(const skua_task* task, const char** text);
SKUA_API void skua_task_free(skua_task* task);

SKUA_API skua_code skua_solve(const skua_task* task, const skua_solve_options* options, skua_result** result);
/* The same, but it goes on until the plan is proved to be within `gap` of the best (0.01 for 1%), and no
 * longer. */
SKUA_API skua_code skua_solve_within(const skua_task* task, const skua_solve_options* options, double gap,
                                     skua_result** result);
SKUA_API skua_code skua_result_summary(const skua_result* result, skua_summary* summary);
SKUA_API skua_code skua_result_step(const skua_result* result, size_t place, skua_timed_step* step);
/* The values of a step's control parameters, which its text ends with too. The list lasts as long as the
 * result. */
SKUA_API skua_code skua_result_controls(const skua_result* result, size_t place,
                                        const skua_named_number** controls, size_t* count);
/* No valid plan has a better metric. Not a number if no bound is known. */
SKUA_API skua_code skua_result_bound(const skua_result* result, double* bound);
/* The difference between the metric and the bound, as a share of the metric. Not a number if there is none.
 */
SKUA_API skua_code skua_result_gap(const skua_result* result, double* gap);
/* What makes the task unsolvable, or an empty text. It lasts as long as the result. */
SKUA_API skua_code skua_result_reason(const skua_result* result, const char** reason);
/* The preferences that the plan violates, in order of name. The list lasts as long as the result. */
SKUA_API skua_code skua_result_violations(const skua_result* result, const skua_named_number** violations,
                                          size_t* count);
SKUA_API void skua_result_free(skua_result* result);

/* skua_solve, a little at a time. `set` has `count` new values for parameters, and may be null if that is 0.
 */
SKUA_API skua_code skua_solver_new(const skua_task* task, const skua_solve_options* options,
                                   const skua_named_number* set, size_t count, skua_solver** solver);
/* 100,000,000 units of work take about a second. */
SKUA_API skua_code skua_solver_advance(skua_solver* solver, uint64_t work, int* is_done);
/* Gives it a plan, as text, to improve. It fails if the plan is invalid. */
SKUA_API skua_code skua_solver_offer(skua_solver* solver, const char* plan);
/* As things stand. */
SKUA_API skua_code skua_solver_result(const skua_solver* solver, skua_result** result);
SKUA_API void skua_solver_free(skua_solver* solver);
/* The parameters of the solver, with their defaults. The list lasts for ever. */
SKUA_API skua_code skua_parameters(const skua_named_number** parameters, size_t* count);

/* For a heuristic. */
SKUA_API skua_code skua_search_state_holds(const skua_search_state* state, const char* fact, int* truth);
SKUA_API skua_code skua_search_state_value(const skua_search_state* state, const char* fluent, double* value);

SKUA_API skua_code skua_validate(const skua_task* task, const char* plan, const skua_time_options* time,
                                 skua_verdict* verdict);

SKUA_API skua_code skua_simulator_new(const skua_task* task, const skua_time_options* time,
                                      skua_simulator** simulator);
SKUA_API skua_code skua_simulator_copy(const skua_simulator* simulator, skua_simulator** copy);
SKUA_API void skua_simulator_free(skua_simulator* simulator);
/* Either result may be null. */
SKUA_API skua_code skua_simulator_status(const skua_simulator* simulator, double* time, int* goal_reached);
/* `what` is a skua_listing. The names last until the next listing from the same simulator. */
SKUA_API skua_code skua_simulator_list(skua_simulator* simulator, int what, const char* const** names,
                                       size_t* count);
SKUA_API skua_code skua_simulator_holds(const skua_simulator* simulator, const char* fact, int* truth);
SKUA_API skua_code skua_simulator_value(const skua_simulator* simulator, const char* fluent, double* value);
/* The duration is null unless the domain leaves a choice. */
SKUA_API skua_code skua_simulator_apply(skua_simulator* simulator, const char* action,
                                        const double* duration);
SKUA_API skua_code skua_simulator_wait(skua_simulator* simulator, double duration);
/* Carries out a plan, given as text, up to a time or, if `until` is null, to its end. It fails if a step
 * does. */
SKUA_API skua_code skua_simulate(const skua_task* task, const char* plan, const double* until,
                                 const skua_time_options* time, skua_simulator** simulator);

/* skua_solve and skua_solver_new, to plan on from a simulator's state. */
SKUA_API skua_code skua_solve_from(const skua_simulator* start, const skua_solve_options* options,
                                   skua_result** result);
SKUA_API skua_code skua_solver_from(const skua_simulator* start, const skua_solve_options* options,
                                    const skua_named_number* set, size_t count, skua_solver** solver);

/* `resolutions` has `count` steps to which functions are rounded, and may be null if that is 0. A time limit
 * of 0 is none. */
SKUA_API skua_code skua_policy_from_task(const skua_task* task, const skua_time_options* time,
                                         const skua_named_number* resolutions, size_t count,
                                         double time_limit_s, skua_policy** policy);
/* The same for the states that can be reached from a simulator's, under its rules of time. */
SKUA_API skua_code skua_policy_from_state(const skua_simulator* start, const skua_named_number* resolutions,
                                          size_t count, double time_limit_s, skua_policy** policy);
SKUA_API skua_code skua_policy_from_file(const char* path, skua_policy** policy);
/* As JSON, CSV or C, by the ending of the name. */
SKUA_API skua_code skua_policy_save(const skua_policy* policy, const char* path);
/* What to do in the state with these true facts and these values: an action, "end (action ...)", "wait" or
 * "goal". The choice is null if no known state is near, and lasts until the thread's next look-up. `cost` may
 * be null. */
SKUA_API skua_code skua_policy_look_up(const skua_policy* policy, const char* const* facts, size_t fact_count,
                                       const skua_named_number* values, size_t value_count,
                                       const char** choice, double* cost);
/* Follows it from a state to the goal or, unless `until` is null, up to that time, and gives the state there.
 * It fails if the policy is stuck on the way, or covers no state that is near. */
SKUA_API skua_code skua_policy_run(const skua_policy* policy, const skua_simulator* start,
                                   const double* until, skua_simulator** end);
SKUA_API void skua_policy_free(skua_policy* policy);

/* The executive of <skua/execute.h>, which docs/running.md explains. */
typedef struct skua_executive skua_executive;
typedef enum { SKUA_UNDER_WAY, SKUA_DONE, SKUA_GAVE_UP } skua_run_status;

/* All zero, or a null pointer, gives the defaults. */
typedef struct {
  skua_time_options time;
  const skua_named_number* longest; /* By action: how many times as long as in the model it may take. */
  size_t longest_count;
  double noise;
  double lead;
  double effort_s;
  double time_limit_s; /* For each call. */
  uint64_t seed;
  uint32_t threads;
} skua_execute_options;

/* The pointers last until the executive's next skua_executive_due. */
typedef struct {
  int32_t status;   /* A skua_run_status. */
  double next_time; /* Infinite if it only waits for reports. */
  const skua_timed_step* start;
  size_t start_count;
  const skua_timed_step* stop;
  size_t stop_count;
  const char* const* given_up;
  size_t given_up_count;
  size_t notices; /* How many there have been in all. */
} skua_due;

/* The plan is a text, or null for one of its own making. */
SKUA_API skua_code skua_executive_new(const skua_task* task, const char* plan,
                                      const skua_execute_options* options, skua_executive** executive);
SKUA_API void skua_executive_free(skua_executive* executive);
SKUA_API skua_code skua_executive_due(skua_executive* executive, double time, skua_due* due);
/* The text lasts until the next call that changes the executive. */
SKUA_API skua_code skua_executive_notice(const skua_executive* executive, size_t place, double* time,
                                         const char** kind, const char** text);
SKUA_API skua_code skua_executive_started(skua_executive* executive, double time, const char* action);
SKUA_API skua_code skua_executive_ended(skua_executive* executive, double time, const char* action);
SKUA_API skua_code skua_executive_failed(skua_executive* executive, double time, const char* action);
SKUA_API skua_code skua_executive_observe_fact(skua_executive* executive, double time, const char* fact,
                                               int truth);
SKUA_API skua_code skua_executive_observe_value(skua_executive* executive, double time, const char* fluent,
                                                double value);
SKUA_API skua_code skua_executive_add_object(skua_executive* executive, const char* name, const char* type);
/* These two add one or, given 0, cancel it. */
SKUA_API skua_code skua_executive_set_goal(skua_executive* executive, const char* condition, int is_wanted);
SKUA_API skua_code skua_executive_set_timed(skua_executive* executive, double time, const char* effect,
                                            int is_expected);

#ifdef __cplusplus
}
#endif

#endif
