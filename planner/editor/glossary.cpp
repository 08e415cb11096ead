#include "planner/editor/glossary.h"

#include "planner/pddl/arithmetic.h"
#include "planner/pddl/scope.h"
#include "support/strong_id.h"

namespace skua::editor {
namespace {

std::vector<Keyword> all_keywords() {
  using enum Slot;
  std::vector<Keyword> words{
      {"define", {file}, "Starts a domain or a problem."},
      {"domain", {title}, "Names a domain: the types, predicates, functions and operators."},
      {"problem", {title}, "Names a problem: the objects, the initial state and the goal."},
      {":requirements", {domain_section, problem_section}, "The parts of the language that the file uses."},
      {":types", {domain_section}, "The kinds of objects, as in: van truck - vehicle"},
      {":constants", {domain_section}, "Objects that every problem has."},
      {":predicates", {domain_section}, "What may be true or false."},
      {":functions", {domain_section}, "What has a value: a number, or an object."},
      {":action", {domain_section}, "A step that the plan may choose. It takes no time."},
      {":durative-action", {domain_section}, "A step that the plan may choose, with a start and an end."},
      {":event",
       {domain_section},
       "Happens by itself as soon as its precondition holds, and must make that false."},
      {":process",
       {domain_section},
       "Changes values continuously while its precondition holds. Rates add up."},
      {":derived", {domain_section}, "A rule: the predicate holds whenever the condition does."},
      {":constraint", {domain_section}, "A condition that must hold at every instant."},
      {":constraints", {domain_section, problem_section}, "Conditions on the whole course of a plan."},
      {":domain", {problem_section}, "The domain that this problem is for."},
      {":objects", {problem_section}, "The objects of this problem, as in: van1 van2 - van"},
      {":init",
       {problem_section},
       "The facts and values at time 0, and timed ones. All other facts are false."},
      {":goal", {problem_section}, "What must hold when the plan ends."},
      {":metric", {problem_section}, "What makes one plan better than another."},
      {":parameters", {operator_field, durative_field}, "The objects that it acts on, as in: (?v - van)"},
      {":control",
       {operator_field, durative_field},
       "Numbers that the plan chooses, as in: (?speed - number)"},
      {":precondition", {operator_field}, "What must hold for it to happen."},
      {":duration", {durative_field}, "How long it takes, as in: (= ?duration 5)"},
      {":condition", {durative_field}, "What must hold at start, over all and at end."},
      {":effect", {operator_field, durative_field}, "What it changes."},
      {"and", {condition, timed_condition, constraint, effect, timed_effect}, "All of these."},
      {"or", {condition}, "At least one of these."},
      {"not", {condition, effect}, "In a condition: this is false. In an effect: it becomes false."},
      {"imply", {condition}, "If the first holds, so does the second."},
      {"exists", {condition}, "For some object, as in: (exists (?v - van) (empty ?v))"},
      {"forall",
       {condition, timed_condition, constraint, effect, timed_effect},
       "For every object, as in: (forall (?v - van) (empty ?v))"},
      {"when", {effect, timed_effect}, "The effect happens only if the condition holds."},
      {"preference",
       {condition, timed_condition, constraint},
       "A condition that a plan may violate, at the price that the metric sets."},
      {"is-violated", {expression}, "How often the preferences of this name are violated."},
      {"at",
       {timed_condition, timed_effect, fact},
       "At the start or the end of an action; or in :init, at a time."},
      {"over", {timed_condition}, "(over all ...) holds between the start and the end of the action."},
      {"start", {endpoint}, "When the action starts."},
      {"end", {endpoint}, "When the action ends."},
      {"all", {endpoint}, "All the while between the start and the end."},
      {"=", {condition, fact}, "Equal numbers, or one object. In :init it gives a value."},
      {"assign", {effect}, "Sets a function to a value."},
      {"increase", {effect, timed_effect}, "Adds to a function. With (* #t RATE) it does so continuously."},
      {"decrease",
       {effect, timed_effect},
       "Takes from a function. With (* #t RATE) it does so continuously."},
      {"scale-up", {effect}, "Multiplies a function by a value."},
      {"scale-down", {effect}, "Divides a function by a value."},
      {"#t",
       {expression},
       "The passing of time in a rate: (increase (level) (* #t 2)) adds 2 in each unit of time."},
      {"?duration", {expression}, "How long this step takes."},
      {"total-time", {expression}, "When the plan ends."},
      {"minimize", {direction}, "Less is better."},
      {"maximize", {direction}, "More is better."},
      {"object", {type}, "The type of everything."},
      {"number", {}, "The type of a control parameter, or of the argument of a table."},
      {"either", {}, "Any of these types."},
      {"always", {constraint}, "It holds at every instant."},
      {"sometime", {constraint}, "It holds at some instant."},
      {"within", {constraint}, "It holds at some instant up to this time."},
      {"at-most-once", {constraint}, "It holds during one stretch of time at most."},
      {"sometime-after", {constraint}, "Whenever the first holds, the second does then or later."},
      {"sometime-before", {constraint}, "Whenever the first holds, the second has held before."},
      {"always-within", {constraint}, "Whenever the first holds, the second does within this long."},
      {"hold-during", {constraint}, "It holds between these two times."},
      {"hold-after", {constraint}, "It holds after this time."},
  };
  for (const std::string& word : pddl::known_requirements()) words.push_back({word, {requirement}, ""});
  for (const std::string_view word : {"<", "<=", ">=", ">"}) words.push_back({word, {condition}, ""});
  for (std::size_t i = 0; i <= index(pddl::Operation::atan); ++i) {
    const auto operation = static_cast<pddl::Operation>(i);
    if (operation != pddl::Operation::negate) words.push_back({pddl::name(operation), {expression}, ""});
  }
  return words;
}

}  // namespace

std::span<const Keyword> glossary() {
  static const std::vector<Keyword> kKeywords = all_keywords();
  return kKeywords;
}

const Keyword* keyword_named(std::string_view word) {
  const std::span<const Keyword> all = glossary();
  const auto found = std::ranges::find(all, word, &Keyword::word);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace skua::editor
