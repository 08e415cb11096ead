#include <fmt/compile.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "planner/policy/formats.h"
#include "support/json.h"
#include "support/text.h"

namespace skua::policy {
namespace {

using Line = fmt::memory_buffer;

void put(Line& line, std::string_view text) {
  line.append(text.data(), text.data() + text.size());
}

template <class Number>
void put_number(Line& line, Number number, std::string_view after) {
  fmt::format_to(fmt::appender(line), FMT_COMPILE("{}"), number);
  put(line, after);
}

/// Each value is followed by a comma.
void put_values(Line& line, std::span<const double> values, std::string_view no_value) {
  for (const double value : values) value == kNoValue ? put(line, no_value) : put_number(line, value, ",");
}

template <class WriteRow>
void write_rows(const Table& table, AtomicFile& file, const Budget& budget, const WriteRow& write_row) {
  BudgetPoller poller(budget);
  Line line;
  for (std::size_t row = 0; row < table.size(); ++row) {
    poller.tick();
    line.clear();
    write_row(line, row);
    file.write({line.data(), line.size()});
  }
}

/// Octal escapes keep quotes, backslashes and trigraphs out of the way.
std::string c_string(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    const bool is_plain = letter >= ' ' && letter < 127 && letter != '"' && letter != '\\' && letter != '?';
    quoted += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\{:03o}", letter);
  }
  return quoted + '"';
}

std::string c_strings(const std::vector<std::string>& texts) {
  std::string list;
  for (const std::string& text : texts) list += fmt::format("  {},\n", c_string(text));
  return list;
}

constexpr std::string_view kHeadInC =
    R"(/* A policy, written by skua. It needs no header, no library and no heap.

   int skua_policy_lookup(const unsigned char facts[], const double values[]);

   Give it a 0 or a 1 for each of skua_policy_facts, and a value for each of skua_policy_fluents (NAN if it
   has none). It returns the choice of the nearest known state, as a place in skua_policy_choices. Take that
   action and ask again, until it says to wait; then let SKUA_POLICY_DELTA pass. Between grid
   points an action may become possible a moment late; wait for that, for up to one step. */

#define SKUA_POLICY_VERSION {{version}}
#define SKUA_POLICY_DELTA {{delta}}
#define SKUA_POLICY_FACTS {{fact_count}}
#define SKUA_POLICY_FLUENTS {{fluent_count}}
#define SKUA_POLICY_STATES {{row_count}}L

enum { SKUA_POLICY_UNCOVERED = -1, SKUA_POLICY_GOAL = 0, SKUA_POLICY_WAIT = 1 };

int skua_policy_lookup(const unsigned char facts[], const double values[]);

/* C has no empty arrays, so each list ends in a 0. */
const char *const skua_policy_facts[] = {
{{facts}}  0};
const char *const skua_policy_fluents[] = {
{{fluents}}  0};
const char *const skua_policy_choices[] = {
{{choices}}  0};

static const double spacings[] = { {{spacings}}0 };

#define BYTES ((SKUA_POLICY_FACTS + 7) / 8)
#define NO_VALUE (-1e308)

/* In order of their facts, and then of their values. */
static const struct {
  unsigned char bits[BYTES ? BYTES : 1];
  double values[SKUA_POLICY_FLUENTS ? SKUA_POLICY_FLUENTS : 1];
  int choice;
} rows[] = {
)";

constexpr std::string_view kLookupInC = R"({{0},{0},0}};

struct match {
  long row;
  double distance;
};

/* The first row whose facts come after the given ones or, with `or_equal`, are those. */
static long bound_of_facts(const unsigned char *bits, int or_equal) {
  long first = 0, last = SKUA_POLICY_STATES;
  while (first < last) {
    const long middle = first + (last - first) / 2;
    int i = 0;
    while (i < BYTES && rows[middle].bits[i] == bits[i]) ++i;
    if (i < BYTES ? rows[middle].bits[i] > bits[i] : or_equal) last = middle; else first = middle + 1;
  }
  return first;
}

/* The first row of the range whose value lies more than `offset` spacings above `value`. */
static long bound_of_value(long first, long last, int fluent, double value, double offset) {
  while (first < last) {
    const long middle = first + (last - first) / 2;
    if ((rows[middle].values[fluent] - value) / spacings[fluent] > offset) last = middle; else first = middle + 1;
  }
  return first;
}

static void search(const double *values, int fluent, long first, long last, double distance, struct match *best) {
  double value;
  if (best->row >= 0 && distance >= best->distance) return;
  if (fluent == SKUA_POLICY_FLUENTS) {
    best->row = first;
    best->distance = distance;
    return;
  }
  value = values[fluent] == values[fluent] ? values[fluent] : NO_VALUE;
  for (first = bound_of_value(first, last, fluent, value, -1); first < last;) {
    const double offset = (rows[first].values[fluent] - value) / spacings[fluent];
    const long next = bound_of_value(first, last, fluent, rows[first].values[fluent], 0);
    if (!(offset < 1)) break;
    search(values, fluent + 1, first, next, distance + offset * offset, best);
    first = next;
  }
}

int skua_policy_lookup(const unsigned char facts[], const double values[]) {
  unsigned char bits[BYTES ? BYTES : 1] = {0};
  struct match best = {-1, 0};
  long first, last;
  int i;
  for (i = 0; i < SKUA_POLICY_FACTS; ++i) bits[i / 8] |= (unsigned char)((facts[i] != 0) << i % 8);
  first = bound_of_facts(bits, 1);
  last = bound_of_facts(bits, 0);
  if (first < last) search(values, 0, first, last, 0, &best);
  return best.row < 0 ? SKUA_POLICY_UNCOVERED : rows[best.row].choice;
}
)";

}  // namespace

void write_json(const Table& table, AtomicFile& file, const Budget& budget) {
  Json head{{"format", "skua policy"},  {"version", kFormatVersion},    {"domain", table.domain},
            {"problem", table.problem}, {"setting", table.setting},     {"discrete", table.is_discrete},
            {"delta", table.delta},     {"objective", table.objective}, {"states", table.states},
            {"covered", table.size()},  {"facts", table.facts},         {"fluents", Json::array()},
            {"choices", table.choices}};
  for (const auto& [name, spacing] : table.fluents)
    head["fluents"].push_back({{"name", name}, {"spacing", spacing}});
  file.write("{\n");
  for (const auto& item : head.items())
    file.write(fmt::format("\"{}\": {},\n", item.key(), json_text(item.value())));
  file.write("\"rows\": [\n");
  write_rows(table, file, budget, [&](Line& line, std::size_t row) {
    put(line, "[");
    for (std::size_t fact = 0; fact < table.facts.size(); ++fact)
      put(line, table.holds(row, fact) ? "1," : "0,");
    put_values(line, table.values_of(row), "null,");
    put_number(line, static_cast<std::uint32_t>(table.rows[row].choice), ",");
    put_number(line, table.rows[row].cost, row + 1 < table.size() ? "],\n" : "]\n");
  });
  file.write("]}\n");
}

void write_csv(const Table& table, AtomicFile& file, const Budget& budget) {
  file.write(fmt::format("state (skua policy version {}),", kFormatVersion));
  for (const std::string& fact : table.facts) file.write(csv_text(fact) + ',');
  for (const Table::Fluent& fluent : table.fluents) file.write(csv_text(fluent.name) + ',');
  file.write("action,cost\n");
  std::vector<std::string> choices;
  for (const std::string& choice : table.choices) choices.push_back(csv_text(choice) + ',');
  write_rows(table, file, budget, [&](Line& line, std::size_t row) {
    put_number(line, row, ",");
    for (std::size_t fact = 0; fact < table.facts.size(); ++fact)
      put(line, table.holds(row, fact) ? "1," : "0,");
    put_values(line, table.values_of(row), ",");
    put(line, choices[static_cast<std::size_t>(table.rows[row].choice)]);
    put_number(line, table.rows[row].cost, "\n");
  });
}

void write_c(const Table& table, AtomicFile& file, const Budget& budget) {
  std::vector<std::string> fluents;
  std::string spacings;
  for (const auto& [name, spacing] : table.fluents) {
    fluents.push_back(name);
    spacings += fmt::format("{}, ", spacing);
  }
  file.write(fill_template(kHeadInC, {{"version", std::to_string(kFormatVersion)},
                                      {"delta", plain_decimal(table.delta, 1)},
                                      {"fact_count", std::to_string(table.facts.size())},
                                      {"fluent_count", std::to_string(fluents.size())},
                                      {"row_count", std::to_string(table.size())},
                                      {"facts", c_strings(table.facts)},
                                      {"fluents", c_strings(fluents)},
                                      {"choices", c_strings(table.choices)},
                                      {"spacings", spacings}}));
  write_rows(table, file, budget, [&](Line& line, std::size_t row) {
    put(line, table.facts.empty() ? "{{0" : "{{");
    for (const unsigned byte : table.bits_of(row)) put_number(line, byte, ",");
    put(line, table.fluents.empty() ? "},{0" : "},{");
    put_values(line, table.values_of(row), "NO_VALUE,");
    put(line, "},");
    put_number(line, static_cast<std::uint32_t>(table.rows[row].choice), "},\n");
  });
  file.write(kLookupInC);
}

}  // namespace skua::policy
