#include "planner/library/callers_heuristic.h"

#include <algorithm>
#include <map>

#include "planner/library/task_data.h"
#include "planner/lower/formulas.h"
#include "planner/lower/lower.h"
#include "planner/pddl/writer.h"
#include "support/hash.h"
#include "support/text.h"

namespace skua::library {
namespace {

/// Where to read a fact or a fluent: in the state, or in the initial state if the grounder has left it out.
class Variable {
 public:
  Variable(const pddl::Task& task, const ground::Task& ground, const Call& call)
      : fact_(ground.find_fact(call.name, call.arguments)),
        fluent_(ground.find_fluent(call.name, call.arguments)) {
    const pddl::Domain& domain = task.domain;
    if (std::ranges::count(domain.predicates, call.name, &pddl::Signature::name) +
            std::ranges::count(domain.functions, call.name, &pddl::Signature::name) ==
        0)
      throw Error("the heuristic asks about '" + call.name + "', which the domain does not declare");
    std::vector<pddl::Term> terms;
    for (const pddl::ObjectId object : call.arguments) terms.push_back(pddl::Term::of(object));
    for (const pddl::Atom& atom : task.problem.facts) {
      if (atom.arguments == terms && domain.predicates[atom.symbol].name == call.name) constant_ = 1;
    }
    for (const auto& [fluent, number] : task.problem.values) {
      if (fluent.arguments == terms && domain.functions[fluent.symbol].name == call.name) constant_ = number;
    }
  }

  bool holds(dynamics::StateView state) const { return fact_ ? state.holds(*fact_) : constant_ == 1; }
  double value(dynamics::StateView state) const { return fluent_ ? state.value(*fluent_) : constant_; }

 private:
  std::optional<ground::FactId> fact_;
  std::optional<ground::FluentId> fluent_;
  double constant_ = pddl::kUndefined;
};

class CallersHeuristic final : public heuristics::Evaluator, SearchState {
 public:
  CallersHeuristic(const Task& task, const pddl::Task& planned, const ground::Task& ground,
                   const Heuristic& heuristic)
      : task_(task), planned_(planned), ground_(ground), heuristic_(heuristic) {}

  double estimate(const heuristics::Node& node) override {
    state_ = node.state;
    return heuristic_.estimate(*this);
  }

  void prefer(std::vector<heuristics::Candidate>& moves) override {
    if (!heuristic_.prefers) return;
    for (heuristics::Candidate& candidate : moves) {
      const std::optional<ground::ActionId> id = dynamics::action_of(candidate.move);
      if (!id || ground_.actions[*id].role == ground::Operator::Role::end ||
          lower::is_added(ground_.actions[*id].name))
        continue;
      candidate.is_preferred |= heuristic_.prefers(*this, text_of(ground_.actions[*id]));
    }
  }

 private:
  struct Known {
    Call call;
    Variable variable;
  };

  std::string text_of(const ground::Operator& action) {
    // Only the lowered task has names for the samples.
    if (!lowered_ && planned_.has_controls()) lowered_.emplace(planned_);
    return pddl::write_call(lowered_ ? lowered_->task : planned_, action.name, action.arguments);
  }

  bool holds(std::string_view predicate, Objects arguments) const override {
    return look_up(predicate, arguments).holds(*state_);
  }
  double value(std::string_view function, Objects arguments) const override {
    return look_up(function, arguments).value(*state_);
  }
  bool holds(std::string_view fact) const override { return read(fact, atom_of).holds(*state_); }
  double value(std::string_view fluent) const override { return read(fluent, fluent_of).value(*state_); }

  template <class Check>
  const Variable& read(std::string_view text, const Check& check) const {
    if (const auto found = known_.find(text); found != known_.end()) return found->second;
    const Call call = read_call(task_, text);
    check(task_.data().task, call);
    return known_.emplace(text, Variable(task_.data().task, ground_, call)).first->second;
  }

  const Variable& look_up(std::string_view name, Objects arguments) const {
    std::size_t hash = std::hash<std::string_view>()(name);
    for (const Object& object : arguments) hash = mix_hash(hash, object.id);
    const auto same = [](pddl::ObjectId id, const Object& object) { return index(id) == object.id; };
    for (auto [entry, end] = by_objects_.equal_range(hash); entry != end; ++entry) {
      const auto& [call, variable] = entry->second;
      if (call.name == name && std::ranges::equal(call.arguments, arguments, same)) return variable;
    }
    Call call{std::string(name), {}};
    for (const Object& object : arguments) call.arguments.push_back(pddl::ObjectId{object.id});
    const Variable variable(task_.data().task, ground_, {lower_case(name), call.arguments});
    return by_objects_.emplace(hash, Known{std::move(call), variable})->second.variable;
  }

  const Task& task_;
  const pddl::Task& planned_;
  const ground::Task& ground_;
  const Heuristic& heuristic_;
  std::optional<dynamics::StateView> state_;
  mutable std::map<std::string, Variable, std::less<>> known_;
  mutable std::multimap<std::size_t, Known> by_objects_;
  std::optional<lower::Lowered> lowered_;
};

}  // namespace

heuristics::EvaluatorSpec callers_heuristic(const Task& task, const pddl::Task& planned,
                                            const Heuristic& heuristic) {
  const auto make = [&](const heuristics::Context& context) {
    return std::make_unique<CallersHeuristic>(task, planned, context.ground, heuristic);
  };
  return {.name = heuristic.name.empty() ? "the caller's" : heuristic.name,
          .make = make,
          .proves_dead_ends = false};
}

}  // namespace skua::library
