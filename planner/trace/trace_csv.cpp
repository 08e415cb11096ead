#include <array>
#include <cmath>

#include "planner/trace/writers.h"
#include "support/strong_id.h"
#include "support/text.h"

namespace skua::validation {

std::string write_csv(const Trace& trace) {
  constexpr std::array kCauses = {"", "action", "start", "end", "event", "timed"};
  std::string text = "time,kind,happening";
  for (const std::string& name : trace.fluents) text += ',' + csv_text(name);
  for (const std::string& name : trace.facts) text += ',' + csv_text(name);
  text += '\n';
  for (const Trace::Row& row : trace.rows) {
    text += rounded_decimal(row.time) + ',' + kCauses[index(row.cause)] + ',' + csv_text(row.name);
    for (const double value : row.values) text += ',' + (std::isnan(value) ? "" : rounded_decimal(value));
    for (const bool truth : row.truths) text += truth ? ",1" : ",0";
    text += '\n';
  }
  return text;
}

}  // namespace skua::validation
