#pragma once

// Every subsolver, for the portfolio to choose from.

#include "planner/subsolvers/subsolver.h"

namespace skua::improve {
class Method;
}

namespace skua::solver {

using Made = std::unique_ptr<Subsolver>;

// These find plans, or show that there is none.

/// Asks whether the interval relaxation proves the goal unreachable.
Made make_refutation(const Setting& setting);
/// Looks for a proof of planner/refute, with a small part of the work once the phase has had `delay`. With
/// `has_last_word` it also tries when the phase ends without a plan, to prove that or to tell why.
Made make_reasoning(const Setting& setting, Work delay, bool has_last_word);

struct GridSearch {
  /// They run in order, until one has seen every state.
  std::vector<search::Stage> stages;
  model::Symmetries symmetries = model::Symmetries::pruned;
  /// How often the step may be halved if there is no plan.
  int refinements = 0;
  /// It searches the form that ranks plans, so that a plan that it cannot beat is the best.
  bool proves_best = false;
  /// The most of the phase's work that it may take.
  double largest_share = 1;
};
/// Best-first search with the compiled dynamics: over actions or, with time, over a grid of times.
Made make_grid_search(const Setting& setting, GridSearch search);

struct TemporalSearch {
  struct Try {
    search::Stage stage;
    /// It gives up after this much work without progress, counted as expansions times ground actions.
    double effort;
  };
  ground::Encoding encoding;
  std::vector<Try> tries;
  /// A greedy search can go astray for good, so the tries are made again, each round with this many times the
  /// effort. With 0 there is one round.
  double growth;
};
/// Search over the order of happenings, with no grid. It proves nothing.
Made make_temporal_search(const Setting& setting, TemporalSearch search);

/// Searches without grounding, by relaxed plans. Once there is a plan, it looks for better ones.
Made make_lifted_search(const Setting& setting);
/// The same by width, which is far cheaper for each state.
Made make_lifted_width_search(const Setting& setting);

/// Best-first width search on a task in which nothing flows. If it `is_guided`, every state gets a relaxed
/// plan. It proves nothing.
Made make_width_search(const Setting& setting, ground::Encoding encoding, bool is_guided);

/// Sweeps forwards in time with a beam, ever wider.
Made make_beam_search(const Setting& setting);

/// Builds plans goal by goal on timelines, with continuous change and control parameters but no grid. It then
/// ruins and recreates its own best plan, or the pool's. It proves nothing.
Made make_timeline_search(const Setting& setting);

/// Solves the task on a grid as a mixed-integer program, then parts of it again, and retimes its plans.
Made make_slot_search(const Setting& setting);
/// Bounds the cost by a relaxation over the slots between timed effects. The pool must have a plan.
Made make_slot_bound(const Setting& setting);

// These improve the best plan.

/// Sets its times, durations and control values to the best that its order allows, by linear programming.
Made make_retiming(const Setting& setting);

/// Finds machines and other resources, and schedules the steps of the best plan on them anew.
Made make_scheduling(const Setting& setting);
/// Finds vehicles and requests, and builds routes by ruin and recreate.
Made make_routing(const Setting& setting);
/// Bounds the cost by what every plan must schedule and visit. It needs a plan to aim at.
Made make_landmark_bounds(const Setting& setting);
/// Cuts the plan short at a random time, and completes it by a search that weighs its choices differently.
Made make_restarts(const Setting& setting, ground::Encoding encoding, search::Stage stage);
/// Gives the steps for one goal another place in the plan, or another agent.
Made make_reinsertion(const Setting& setting, ground::Encoding encoding, search::Stage stage);

/// Lets a method of planner/improve work on the draft. It keeps the turn until it has made `first_attempts`.
Made make_drafting(const Setting& setting, std::unique_ptr<improve::Method> method, int first_attempts = 1);
/// Drops the needless steps of the draft, and validates it.
Made make_draft_validation(const Setting& setting);

}  // namespace skua::solver
