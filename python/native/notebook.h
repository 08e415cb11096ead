#pragma once

#include <optional>
#include <string>

#include "support/text.h"

namespace skua::python {

/// A whole page, so that a notebook can show it.
inline std::optional<std::string> in_frame(const std::optional<std::string>& page) {
  if (!page) return std::nullopt;
  return R"(<iframe sandbox="allow-scripts" width="100%" height="720" style="border:0" srcdoc=")" +
         escape_xml(*page) + R"("></iframe>)";
}

}  // namespace skua::python
