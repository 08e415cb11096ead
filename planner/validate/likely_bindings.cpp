#include "planner/validate/likely_bindings.h"

#include <algorithm>

#include "planner/pddl/traversal.h"

namespace skua::validation {
namespace {

constexpr double kFewBindings = 200;
constexpr std::size_t kMostBindings = 2000;
constexpr std::size_t kMostBindingTries = 100'000;

class BindingSearch {
 public:
  BindingSearch(World& world, const std::vector<std::vector<pddl::ObjectId>>& choices)
      : world_(world), choices_(choices), due_after_(choices.size() + 1) {
    for (const std::vector<pddl::ObjectId>& some : choices) binding_.push_back(some.front());
    nearest_ = binding_;
  }

  void require(const pddl::Condition& conjunct) {
    const std::vector<std::uint32_t> used = pddl::parameters_in(conjunct, choices_.size());
    due_after_[used.empty() ? 0 : std::ranges::max(used) + 1].push_back(&conjunct.atom);
  }

  LikelyBindings run() && {
    extend(0, 0);
    if (found_.bindings.empty()) found_.bindings.push_back(nearest_);
    return std::move(found_);
  }

 private:
  bool holds(pddl::Atom atom) const {
    for (pddl::Term& term : atom.arguments) term = pddl::Term::of(term.resolve(binding_));
    const std::optional<FactSlot> fact = world_.find(atom);
    return fact && world_.initial_facts[*fact];
  }

  void extend(std::size_t bound, std::size_t met) {
    for (const pddl::Atom* atom : due_after_[bound]) {
      if (!holds(*atom)) return;
      if (++met > most_met_) nearest_ = binding_;
      most_met_ = std::max(most_met_, met);
    }
    if (bound == choices_.size()) return found_.bindings.push_back(binding_);
    for (const pddl::ObjectId object : choices_[bound]) {
      found_.is_complete &= ++found_.tries < kMostBindingTries && found_.bindings.size() < kMostBindings;
      if (!found_.is_complete) return;
      binding_[bound] = object;
      extend(bound + 1, met);
    }
  }

  World& world_;
  const std::vector<std::vector<pddl::ObjectId>>& choices_;
  std::vector<std::vector<const pddl::Atom*>> due_after_;  ///< By the number of parameters that are bound.
  pddl::Binding binding_;
  pddl::Binding nearest_;
  std::size_t most_met_ = 0;
  LikelyBindings found_;
};

}  // namespace

LikelyBindings likely_bindings(World& world, const std::vector<std::vector<pddl::ObjectId>>& choices,
                               const std::vector<const pddl::Condition*>& conjuncts) {
  double count = 1;
  for (const std::vector<pddl::ObjectId>& some : choices) count *= static_cast<double>(some.size());
  if (count == 0) return {};
  BindingSearch search(world, choices);
  for (const pddl::Condition* conjunct : conjuncts) {
    if (count > kFewBindings && conjunct->kind == pddl::Condition::Kind::atom &&
        world.usage().is_static(*conjunct))
      search.require(*conjunct);
  }
  return std::move(search).run();
}

}  // namespace skua::validation
