#pragma once

#include <cstdint>

namespace skua::heuristics {

/// The size of the smallest set of a state's features that no earlier state of its class has had (Lipovetzky
/// and Geffner, AAAI 2017).
enum class Width : std::uint8_t { one, two, more };

}  // namespace skua::heuristics
