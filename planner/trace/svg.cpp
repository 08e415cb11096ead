#include "planner/trace/svg.h"

#include <fmt/format.h>

#include "support/text.h"

namespace skua::validation {

std::string svg_label(double x, double y, std::string_view style, const std::string& text,
                      std::size_t longest) {
  std::size_t cut = std::min(text.size(), longest);
  while (cut < text.size() && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U) ++cut;
  const std::string shown = cut < text.size() ? text.substr(0, cut) + "..." : text;
  return fmt::format("<text x='{:.1f}' y='{:.1f}' class='{}'>{}<title>{}</title></text>\n", x, y, style,
                     escape_xml(shown), escape_xml(text));
}

}  // namespace skua::validation
