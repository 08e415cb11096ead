#pragma once

// Learnt forces are processes of the PDDL+ domain, and nothing else. The planner plans with them, rehearsals
// evaluate them, and the agent's memory holds their text.

#include <memory>
#include <string>

#include "agent/birds/beliefs/theory.h"
#include "planner/pddl/problem_builder.h"

namespace skua::birds {

class Laws : public std::enable_shared_from_this<Laws> {
 public:
  /// `own` is a user's copy of the domain, or null. Throws InputError if the processes cannot be read.
  Laws(std::string processes, const pddl::Task* own);

  const std::string& processes() const { return processes_; }
  /// With the processes. Null if a user's copy lacks a name that they use.
  const pddl::Task* domain() const { return fits_domain_ ? &task_ : nullptr; }
  bool refers_to(const ObjectType& type) const;

  /// Gives a problem of that domain the site and the landmarks. `solid_of` may find none.
  void describe(const Influences& influences, pddl::ProblemBuilder& problem,
                const std::function<std::optional<pddl::ObjectId>(SceneId)>& solid_of) const;

  /// For a world: the processes about this landmark, or with none, all the others. The force of a landmark
  /// that can move must be given to that body.
  Force force_of(const std::optional<Landmark>& landmark, Point site, Reach reach, Frame frame) const;

 private:
  class Evaluation;

  std::string processes_;
  pddl::Task task_;
  bool fits_domain_ = true;
  std::vector<std::size_t> places_;  ///< For each function, among the values that a world can give.
};

}  // namespace skua::birds
