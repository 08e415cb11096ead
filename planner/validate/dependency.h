#pragma once

#include <optional>

namespace skua::validation {

/// Two happenings of a plan that may not change places.
struct Dependency {
  struct End {
    std::optional<std::size_t> step;  ///< Its place in the plan. Empty for a timed effect.
    double time = 0;
  };
  End earlier;
  End later;
};

}  // namespace skua::validation
