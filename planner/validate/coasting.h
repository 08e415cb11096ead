#pragma once

// A part of the flow that depends on nothing else, and whose comparisons are shown to stay clear of their
// boundaries for a while, is left alone until then: it coasts. Its values stay as they were, which gives each
// of its tests the right truth, and are worked out when something needs them.

#include <map>
#include <optional>
#include <set>

#include "planner/validate/motion.h"
#include "planner/validate/watchlist.h"

namespace skua::validation {

/// A late time is too coarse for that of a crossing, so those count from the last happening.
struct Clock {
  double happening = 0;
  double elapsed = 0;
};

struct Coast {
  Watchers watchers;  ///< In order.
  Watchers sources;   ///< Those of them that flow.
  Rates rates;
  Clock since;
  double until = 0;  ///< Nothing needs attention before this time.
};

/// For how long, up to `longest`, the rates are sure to leave every test of the watchers as it is. The values
/// are put back.
double quiet_span(const Coast& coast, const Watchlist& watchlist, Values& values, double longest);

/// Where the rates have taken the values by `now`. The values are put back.
Moves moves_of(const Coast& coast, Values& values, Clock now);

/// The parts that coast. Each goes by its first watcher.
class Coasts {
 public:
  bool empty() const { return coasts_.empty(); }
  void add(Coast coast);
  Coast take(Watcher name);

  std::optional<Watcher> with(Watcher watcher) const;
  /// The one that ends first, if that is by this time.
  std::optional<Watcher> first_to_end(double time) const;

 private:
  void label(const Coast& coast, std::optional<Watcher> name);

  std::map<Watcher, Coast> coasts_;
  std::set<std::pair<double, Watcher>> ends_;
  IdVector<Watcher, std::optional<Watcher>> by_watcher_;
};

}  // namespace skua::validation
