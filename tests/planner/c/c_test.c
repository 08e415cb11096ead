#include <skua/skua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
  if (!(condition)) exit((fprintf(stderr, "line %d: %s\n", __LINE__, skua_last_error()), 1))

static const char* const domain_text =
    "(define (domain d) (:types room) (:predicates (at ?r - room)) (:functions (length ?a ?b - room) "
    "(total-cost))"
    " (:action go :parameters (?a ?b - room) :precondition (at ?a)"
    "  :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (length ?a ?b)))))";

/* Only neighbours are joined. */
static int length(void* calls, const skua_object* rooms, size_t count, double* value) {
  ++*(int*)calls;
  *value = 1;
  return count == 2 && rooms[1] == rooms[0] + 1;
}

int main(void) {
  skua_domain* domain = NULL;
  skua_world* world = NULL;
  skua_planning* planning = NULL;
  skua_plan* plan = NULL;
  const char* names[] = {"hall", "study", "attic"};
  skua_object rooms[3];
  skua_outcome outcome = SKUA_TIMEOUT;
  skua_step step;
  size_t steps = 0;
  const size_t* wishes = NULL;
  double metric = 0;
  double end_time = 0;
  int calls = 0;
  int is_done = 0;

  CHECK(skua_domain_from_text("(define (domain", &domain) == SKUA_BAD_INPUT &&
        strstr(skua_last_error(), ":1:"));
  CHECK(skua_domain_from_text(NULL, &domain) == SKUA_NULL_ARGUMENT);
  CHECK(skua_domain_from_text(domain_text, &domain) == SKUA_OK && skua_world_new(domain, &world) == SKUA_OK);
  skua_domain_free(domain);
  for (int i = 0; i < 3; ++i)
    CHECK(skua_world_add(world, names[i], "room, cosy", &names[i], &rooms[i]) == SKUA_OK);
  CHECK(skua_world_set(world, "at", rooms, 2, 1) == SKUA_BAD_INPUT);
  CHECK(skua_world_set(world, "at", rooms, 1, 1) == SKUA_OK &&
        skua_world_goal(world, "at", rooms + 2, 1, 1) == SKUA_OK);
  CHECK(skua_world_define(world, "length", length, &calls) == SKUA_OK);
  for (int i = 1; i < 3; ++i) CHECK(skua_world_wish(world, "at", rooms + i, 1, 1) == SKUA_OK);
  CHECK(skua_world_minimize(world, "(total-cost)") == SKUA_OK);

  CHECK(skua_world_start(world, NULL, 1, &planning) == SKUA_OK);
  skua_world_free(world);
  while (!is_done) CHECK(skua_planning_advance(planning, 0.001, &is_done) == SKUA_OK);
  CHECK(skua_planning_get(planning, &plan) == SKUA_OK);
  skua_planning_free(planning);

  CHECK(skua_plan_summary(plan, &outcome, &steps, NULL) == SKUA_OK && outcome == SKUA_SOLVED && steps == 2 &&
        calls == 9);
  CHECK(skua_plan_step(plan, 1, &step) == SKUA_OK && strcmp(step.action, "go") == 0 &&
        step.game_objects[1] == &names[2]);
  CHECK(skua_plan_figures(plan, &metric, &end_time) == SKUA_OK && metric == 2 && end_time == 2);
  CHECK(skua_plan_wishes_met(plan, &wishes, &steps) == SKUA_OK && steps == 1 && wishes[0] == 1);
  CHECK(skua_plan_step(plan, 2, &step) == SKUA_BAD_INPUT);
  skua_plan_free(plan);
  return 0;
}
