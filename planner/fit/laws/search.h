#pragma once

// The cheapest law for a study. Terms grow by one factor at a time, as in Friedman's adaptive splines, and
// are added, dropped and exchanged by their posterior odds.

#include <functional>
#include <vector>

#include "planner/fit/laws/study.h"

namespace skua::fitting {

struct Finding {
  Account account;
  /// A short law leaves nothing but noise. Otherwise the account may have a local model too.
  bool is_explained = false;
  std::vector<Law> rivals{};  ///< Of other forms that are as short, against which the odds are below 20 to 1.
};

/// It searches from each of the starts, which may be empty. `check` is called now and then, and may throw.
Finding find_law(const Study& study, const std::vector<Law>& starts, const std::function<void()>& check);

/// The same form, with all its numbers at their best.
Account refit(const Study& study, const Law& law);

}  // namespace skua::fitting
