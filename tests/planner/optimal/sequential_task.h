#pragma once

#include <cstdint>
#include <string>

namespace skua::testing {

/// The sections of a small random task without time, whose cost never falls. Its objects are often alike, and
/// its actions often independent. It may have no plan, and no end of states.
struct SequentialTask {
  std::string domain;
  std::string problem;
};

SequentialTask sequential_task(std::uint64_t seed);

}  // namespace skua::testing
