#pragma once

#include "planner/refute/needs.h"

namespace skua::refute {

/// Something of which each running step holds an amount: a lock, or a fluent that is taken and given back.
struct Resource {
  struct Holder {
    StepId step;
    double amount;
  };

  /// That so much of it, as amount times time, is needed within the stretch.
  std::string shortage(double needed, Interval stretch) const;

  std::string name{};
  double capacity = 1;
  bool is_lock = true;
  std::vector<Holder> holders{};
};

std::vector<Resource> resources_of(const Analysis& analysis);

/// Why the steps that every plan needs do not fit on the resource. Empty if they may.
std::optional<std::string> find_overload(const Analysis& analysis, const Needs& needs,
                                         const Resource& resource);

}  // namespace skua::refute
