#pragma once

#include "support/budget.h"
#include "support/work.h"

namespace skua::search {

struct Statistics {
  std::size_t expanded = 0;
  std::size_t stored = 0;  ///< Distinct states, summed over the steps tried.
  /// The most that the states, their duplicate table and the open lists took at once.
  std::size_t peak_state_bytes = 0;
  std::size_t rejected_plans = 0;  ///< Found by the search but refused by the validator.
  Work work = 0;                   ///< Of the searches.
  double delta = 0;                ///< The last step tried.
  Seconds search_time{};           ///< Without grounding and validation.
};

}  // namespace skua::search
