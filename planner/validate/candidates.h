#pragma once

#include <span>
#include <unordered_map>

#include "planner/pddl/universe.h"
#include "support/hash.h"

namespace skua::validation {

/// The objects worth trying for one parameter, once those before it are bound. If an atom restricts it,
/// they are looked up, so that a graph costs its edges and not the square of its nodes.
class Candidates {
 public:
  /// `conjuncts` mention this parameter but no later one. An atom among them holds only if it is in `facts`.
  Candidates(std::span<const pddl::Atom> facts, const std::vector<pddl::ObjectId>& of_type,
             std::uint32_t parameter, const std::vector<const pddl::Condition*>& conjuncts);

  /// In declaration order.
  std::span<const pddl::ObjectId> given(const pddl::Binding& binding) const;

 private:
  /// The arguments at the places that the parameter does not take.
  pddl::Binding other_arguments(const pddl::Atom& atom, const pddl::Binding& binding) const;

  const std::vector<pddl::ObjectId>* of_type_;
  pddl::Term parameter_;
  const pddl::Atom* pattern_ = nullptr;
  std::unordered_map<pddl::Binding, std::vector<pddl::ObjectId>, RangeHash> by_others_;
};

}  // namespace skua::validation
