#pragma once

// The skua agent's domain with what it has learnt, as text, and back. All that is added is called learnt-...

#include <memory>
#include <string>

#include "physics/birds/rules.h"
#include "planner/pddl/model.h"

namespace skua::birds {

struct Repairs {
  std::string processes{};  ///< Of forces.
  Perturbation factors{};
  std::string remark{};  ///< How well the forces are known.
};

/// `own` is a user's copy of the domain, or null.
std::string write_learnt_domain(const pddl::Task* own, const Repairs& repairs);

/// The domain without its repairs, and those. Throws InputError.
std::pair<std::shared_ptr<const pddl::Task>, Repairs> read_learnt_domain(
    const std::shared_ptr<const pddl::Task>& domain);

/// Whether an operator of this name is a learnt force.
bool is_law(std::string_view name);
/// The constant by which processes refer to objects of this type.
std::string look_of(const ObjectType& type);
bool names_look(std::string_view processes, const ObjectType& type);

}  // namespace skua::birds
