#include "planner/trace/svg.h"

#include <cmath>

#include <fmt/format.h>

#include "support/text.h"

namespace skua::validation {

std::vector<double> ticks(double low, double high, double count) {
  const double rough = (high - low) / count;
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  double step = decade;
  for (const double factor : {2, 5, 10}) {
    if (step < rough) step = decade * factor;
  }
  std::vector<double> values;
  for (int i = 0; i <= count; ++i) {
    const double value = (std::ceil(low / step) + i) * step;
    if (value <= high + step * 1e-6) values.push_back(value);
  }
  return values;
}

std::string svg_label(double x, double y, std::string_view style, const std::string& text,
                      std::size_t longest) {
  std::size_t cut = std::min(text.size(), longest);
  while (cut < text.size() && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U) ++cut;
  const std::string shown = cut < text.size() ? text.substr(0, cut) + "..." : text;
  return fmt::format("<text x='{:.1f}' y='{:.1f}' class='{}'>{}<title>{}</title></text>\n", x, y, style,
                     escape_xml(shown), escape_xml(text));
}

}  // namespace skua::validation
