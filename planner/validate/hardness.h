#pragma once

#include <cstdint>

namespace skua::validation {

/// How far off a false condition is, with whatever it needs in turn. From `lost` on, it is out of reach.
enum class Hardness : std::uint8_t {
  easy,      ///< Some steps would make it true.
  gradual,   ///< A value must get somewhere first.
  lost,      ///< It needs what held at first, and cannot be had again.
  late,      ///< It cannot be met before a deadline.
  circular,  ///< It needs itself.
  never,     ///< It needs what has not held at first, and that nothing brings about.
};

}  // namespace skua::validation
