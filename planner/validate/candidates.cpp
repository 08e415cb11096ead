#include "planner/validate/candidates.h"

#include <algorithm>

#include "support/ranges.h"

namespace skua::validation {

Candidates::Candidates(std::span<const pddl::Atom> facts, const std::vector<pddl::ObjectId>& of_type,
                       std::uint32_t parameter, const std::vector<const pddl::Condition*>& conjuncts)
    : of_type_(&of_type), parameter_{pddl::Term::Kind::variable, parameter} {
  for (const pddl::Condition* conjunct : conjuncts) {
    const std::size_t arity = pattern_ != nullptr ? pattern_->arguments.size() : 1;
    if (conjunct->kind == pddl::Condition::Kind::atom && conjunct->atom.arguments.size() > arity)
      pattern_ = &conjunct->atom;
  }
  if (pattern_ == nullptr) return;
  const auto place = std::ranges::find(pattern_->arguments, parameter_) - pattern_->arguments.begin();
  for (const pddl::Atom& fact : facts) {
    if (fact.symbol != pattern_->symbol) continue;
    const pddl::ObjectId object = fact.arguments.begin()[place].resolve({});
    if (std::ranges::binary_search(of_type, object)) by_others_[other_arguments(fact, {})].push_back(object);
  }
  for (auto& entry : by_others_) sort_unique(entry.second);
}

pddl::Binding Candidates::other_arguments(const pddl::Atom& atom, const pddl::Binding& binding) const {
  pddl::Binding others;
  for (std::size_t place = 0; place < atom.arguments.size(); ++place) {
    if (pattern_->arguments[place] != parameter_) others.push_back(atom.arguments[place].resolve(binding));
  }
  return others;
}

std::span<const pddl::ObjectId> Candidates::given(const pddl::Binding& binding) const {
  if (pattern_ == nullptr) return *of_type_;
  const auto found = by_others_.find(other_arguments(*pattern_, binding));
  return found != by_others_.end() ? found->second : std::span<const pddl::ObjectId>();
}

}  // namespace skua::validation
