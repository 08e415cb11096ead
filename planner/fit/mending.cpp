#include "planner/fit/mending.h"

#include <algorithm>
#include <map>
#include <set>

#include "planner/pddl/excerpts.h"
#include "planner/pddl/syntax.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::fitting {
namespace {

/// The places of the numbers in `(= FLUENT NUMBER)`, with their fluents. Timed values are left out.
void find_numbers(const pddl::Syntax& form, std::map<std::size_t, std::string>& numbers) {
  if (form.head() == "define" || form.head() == ":init" || form.head() == "and") {
    for (const pddl::Syntax& item : form.tail()) find_numbers(item, numbers);
  }
  if (form.head() != "=" || form.items.size() != 3 || form.items[2].kind != pddl::Syntax::Kind::number)
    return;
  std::string name = form.items[1].text;
  for (const pddl::Syntax& word : form.items[1].items) name += (name.empty() ? "" : " ") + word.text;
  numbers.emplace(form.items[2].position.offset, '(' + name + ')');
}

}  // namespace

void mend(pddl::Problem& problem, std::span<const Change> changes) {
  for (const Change& change : changes) {
    const auto given = std::ranges::find(problem.values, change.constant, &pddl::InitialValue::fluent);
    (given == problem.values.end() ? problem.values.emplace_back() : *given) = {change.constant,
                                                                                change.value};
  }
}

std::optional<std::string> mend_text(const pddl::Task& task, const SourceFile& file,
                                     std::span<const Change> changes) {
  const pddl::Excerpt excerpt = pddl::excerpt_of(file, "problem");
  std::vector<pddl::StrayParenthesis> strays;
  std::map<std::size_t, std::string> numbers;
  for (const pddl::Syntax& form : pddl::parse_syntax(excerpt.file ? *excerpt.file : file, Budget(), strays))
    find_numbers(form, numbers);
  std::map<std::string, double> values;
  for (const Change& change : changes)
    values.emplace(pddl::Writer(task).write(change.constant), change.value);
  std::string text;
  std::size_t copied = 0;
  std::set<std::string> replaced;
  for (const auto& [offset, fluent] : numbers) {
    if (!values.contains(fluent)) continue;
    text += file.text.substr(copied, offset - copied) + plain_decimal(values.at(fluent));
    copied = std::min(file.text.find_first_of(" \t\n();", offset), file.text.size());
    replaced.insert(fluent);
  }
  return replaced.size() == values.size() ? std::optional(text + file.text.substr(copied)) : std::nullopt;
}

}  // namespace skua::fitting
