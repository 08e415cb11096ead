#pragma once

#include <functional>
#include <vector>

namespace skua::validate {

/// Appends the times from 0 to `span` at which a continuous function crosses zero, or turns within tolerance
/// of it.
void append_zeros(const std::function<double(double)>& function, double span, std::vector<double>& times);

}  // namespace skua::validate
