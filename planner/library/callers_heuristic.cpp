#include "planner/library/callers_heuristic.h"

#include <algorithm>
#include <map>

#include "support/hash.h"
#include "support/text.h"

namespace skua::library {
namespace {

class CallersHeuristic final : public heuristics::Heuristic, State {
 public:
  CallersHeuristic(const pddl::Task& task, const ground::Task& ground,
                   const std::function<double(const State&)>& estimate)
      : task_(task), ground_(ground), estimate_(estimate) {}

  double estimate(dynamics::StateView state) override {
    state_ = state;
    return estimate_(*this);
  }

 private:
  struct Known {
    std::string name;
    pddl::Binding arguments;
    std::optional<ground::FactId> fact;
    std::optional<ground::FluentId> fluent;
    double constant;
  };

  bool holds(std::string_view predicate, Objects arguments) const override {
    const Known& known = look_up(predicate, arguments);
    return known.fact ? state_->holds(*known.fact) : known.constant == 1;
  }
  double value(std::string_view function, Objects arguments) const override {
    const Known& known = look_up(function, arguments);
    return known.fluent ? state_->value(*known.fluent) : known.constant;
  }

  const Known& look_up(std::string_view name, Objects arguments) const {
    std::size_t hash = std::hash<std::string_view>()(name);
    for (const Object& object : arguments) hash = mix_hash(hash, object.id);
    const auto same = [](pddl::ObjectId id, const Object& object) { return index(id) == object.id; };
    for (auto [entry, end] = known_.equal_range(hash); entry != end; ++entry) {
      if (entry->second.name == name && std::ranges::equal(entry->second.arguments, arguments, same))
        return entry->second;
    }
    pddl::Binding binding;
    std::vector<pddl::Term> terms;
    for (const Object& object : arguments)
      terms.push_back(pddl::Term::of(binding.emplace_back(pddl::ObjectId{object.id})));
    const std::string lower = lower_case(name);
    const pddl::Domain& domain = task_.domain;
    if (std::ranges::count(domain.predicates, lower, &pddl::Signature::name) +
            std::ranges::count(domain.functions, lower, &pddl::Signature::name) ==
        0)
      throw Error("the heuristic asks about '" + lower + "', which the domain does not declare");
    Known known{std::string(name), binding, ground_.find_fact(lower, binding),
                ground_.find_fluent(lower, binding), pddl::kUndefined};
    for (const pddl::Atom& atom : task_.problem.facts) {
      if (atom.arguments == terms && domain.predicates[atom.symbol].name == lower) known.constant = 1;
    }
    for (const auto& [fluent, number] : task_.problem.values) {
      if (fluent.arguments == terms && domain.functions[fluent.symbol].name == lower) known.constant = number;
    }
    return known_.emplace(hash, std::move(known))->second;
  }

  const pddl::Task& task_;
  const ground::Task& ground_;
  const std::function<double(const State&)>& estimate_;
  std::optional<dynamics::StateView> state_;
  mutable std::multimap<std::size_t, Known> known_;
};

}  // namespace

std::unique_ptr<heuristics::Heuristic> make_callers_heuristic(
    const pddl::Task& task, const ground::Task& ground, const std::function<double(const State&)>& estimate) {
  return std::make_unique<CallersHeuristic>(task, ground, estimate);
}

}  // namespace skua::library
