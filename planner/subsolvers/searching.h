#pragma once

#include "planner/subsolvers/subsolver.h"

namespace skua::solver {

/// A subsolver that runs one search from the initial state after another, and offers their plans.
class Searching : public Subsolver {
 public:
  using Subsolver::Subsolver;

  std::pair<const search::Search*, const model::Grounding*> latest_search() const final {
    return {search_.get(), source_};
  }

 protected:
  /// Calls `begin` or `finish`. `last` is how the search before has ended, if there was one.
  virtual void go_on_after(std::optional<search::Progress> last) = 0;
  /// A better form of a plan that a search has found, which may be invalid.
  virtual std::optional<pddl::Plan> variant_of(const pddl::Plan& /*plan*/) const { return std::nullopt; }

  void begin(const model::Grounding& source, search::Stage stage, double delta, model::Symmetries symmetries,
             search::Keys keys = search::Keys::rounded);
  /// How the latest search may have missed a plan.
  ground::Losses losses() const;

 private:
  void step() final;
  search::Next take(const pddl::Plan& plan, std::span<const search::Edge> path);

  const model::Grounding* source_ = nullptr;
  std::unique_ptr<search::Search> search_;
  std::size_t rejections_ = 0;
};

}  // namespace skua::solver
