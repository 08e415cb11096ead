#pragma once

// The lists of subsolvers, with their shares and delays, that the phases are made of.

#include "planner/solver/features.h"

namespace skua::solver {

using Entries = std::vector<Entry>;

inline Work work_of(double seconds) {
  return static_cast<Work>(seconds * kWorkPerSecond);
}

/// For a subsolver whose maker takes more than the setting.
template <class Make, class... Arguments>
auto with(Make make, const Arguments&... arguments) {
  return [=](const Setting& setting) { return make(setting, arguments...); };
}

inline Entries scaled(Entries entries, double factor, Work delay) {
  for (Entry& entry : entries) {
    entry.share *= factor;
    entry.delay += delay;
  }
  return entries;
}

// In finders.cpp.

/// All that look for a first plan of a ground task, or for a proof that there is none.
Entries finders(const Situation& now, const Features& task);
/// These both find plans and improve them.
Entries structure_searches(const Features& task);

// In improvers.cpp. Whatever takes the pool needs a plan in it.

/// Those that suit the method by which the best plan was found.
Entries brief_improvers(const Features& task, const Pool& pool);
/// With the searches for bounds and proofs.
Entries all_improvers(const Features& task, const Pool& pool);
Entries grid_improvers(const Features& task);
Entries temporal_improvers(const Features& task);
Entries slot_improvers(const Features& task);
Entry landmark_bounds(const Features& task);
/// Whether the best plan needed the grid, so that the temporal search may not be able to follow it.
bool is_from_grid(const Pool& pool);
bool is_for_timelines(const Features& task, const Pool& pool);

}  // namespace skua::solver
