#include "physics/birds/formula.h"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include <fmt/format.h>
#include <muParser.h>

#include "support/text.h"

namespace skua::birds {
namespace {

constexpr std::size_t kLongestFormula = 1000;
/// Box2D works in single precision, and asserts on what overflows it.
constexpr double kLargestResult = 1000;

/// muparser would take `x = 1` for an assignment.
bool assigns(std::string text) {
  for (const char* comparison : {"<=", ">=", "!=", "=="}) text = replace_all(text, comparison, "");
  return text.find('=') != std::string::npos;
}

}  // namespace

struct Formula::Parser {
  std::string text;
  std::mutex mutex;
  Instant instant;
  mu::Parser parser;
};

Formula::Formula(std::string_view text, Reads reads) : parser_(std::make_shared<Parser>()) {
  parser_->text = trim(text);
  if (text.size() > kLongestFormula)
    throw std::invalid_argument(fmt::format("a formula is longer than the limit of {}", kLongestFormula));
  const auto refusal = [&](std::string_view cause) {
    return std::invalid_argument(fmt::format("cannot read the formula '{}': {}", trim(text), cause));
  };
  const std::string source = replace_all(replace_all(lower_case(text), "**", "^"), "\u2212", "-");
  if (assigns(source)) throw refusal("write == to compare");
  if (source.find("rnd") != std::string::npos) throw refusal("a game must be repeatable, so there is no rnd");
  mu::Parser& parser = parser_->parser;
  Instant& instant = parser_->instant;
  try {
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineVar("t", &instant.time_s);
    if (reads == Reads::motion) {
      parser.DefineVar("x", &instant.position.x);
      parser.DefineVar("y", &instant.position.y);
      parser.DefineVar("vx", &instant.velocity.x);
      parser.DefineVar("vy", &instant.velocity.y);
    }
    parser.SetExpr(source);
    parser.Eval();
  } catch (const mu::ParserError& error) {
    if (error.GetCode() != mu::ecUNASSIGNABLE_TOKEN) throw refusal(error.GetMsg());
    throw refusal(fmt::format("'{}' is unknown; it may use {}", trim(error.GetToken()),
                              reads == Reads::motion ? "x, y, vx, vy and t" : "t"));
  }
  if (parser.GetNumResults() != 1) throw refusal("it has a stray comma; write decimals with a point");
}

std::string_view Formula::text() const {
  return is_given() ? std::string_view(parser_->text) : "";
}

double Formula::at(const Instant& instant) const {
  if (!is_given()) return 0;
  const std::scoped_lock lock(parser_->mutex);
  parser_->instant = instant;
  const double value = parser_->parser.Eval();
  return std::isnan(value) ? 0 : std::clamp(value, -kLargestResult, kLargestResult);
}

}  // namespace skua::birds
