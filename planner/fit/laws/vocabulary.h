#pragma once

// The library of terms that a domain's own declarations give. A term is lifted: it reads the fluents and
// facts of the objects whose rate it changes, and those with no arguments.

#include <string>
#include <vector>

#include "planner/fit/evidence.h"
#include "planner/fit/laws/law.h"

namespace skua::fitting {

struct Vocabulary {
  /// What a quantity comes to for some objects.
  struct Source {
    enum class Kind : std::uint8_t { none, fluent, length, fact, negated_fact, truth };
    Kind kind = Kind::none;
    std::vector<std::string> names{};  ///< Ground. A length has one for each part.
  };

  /// Objects that a process may be bound to.
  struct Instance {
    std::vector<Source> sources;  ///< For each quantity.
  };

  /// A ground fluent whose rate may lack something.
  struct Target {
    std::string name;
    std::size_t rate;
    std::size_t instance;
  };

  Library library;
  std::vector<Instance> instances;
  std::vector<Target> targets;
};

/// The rates' scales are left at 1, and each quantity that changes has every shape.
Vocabulary vocabulary_of(const Replay& replay, const Evidence& evidence);

}  // namespace skua::fitting
