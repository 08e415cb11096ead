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

/// Of the parenthesis that closes the list which opens at `start`, or else of the end of the text.
std::size_t offset_of_end(std::string_view text, std::size_t start) {
  int depth = 0;
  for (std::size_t at = start; at < text.size(); ++at) {
    if (text[at] == ';') at = std::min(text.find('\n', at), text.size() - 1);
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && --depth == 0) return at;
  }
  return text.size();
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

std::vector<std::pair<pddl::Syntax, std::size_t>> sections_of_domain(const SourceFile& file) {
  const pddl::Excerpt excerpt = pddl::excerpt_of(file, "domain");
  std::vector<pddl::StrayParenthesis> strays;
  for (pddl::Syntax& form : pddl::parse_syntax(excerpt.file ? *excerpt.file : file, Budget(), strays)) {
    if (form.head() != "define" || form.items.size() < 2 || form.items[1].head() != "domain") continue;
    std::vector<std::pair<pddl::Syntax, std::size_t>> sections;
    for (std::size_t i = 1; i < form.items.size(); ++i) {
      const std::size_t end = i + 1 < form.items.size() ? form.items[i + 1].position.offset
                                                        : offset_of_end(file.text, form.position.offset);
      sections.emplace_back(std::move(form.items[i]), end);
    }
    return sections;
  }
  throw InputError(file, {}, "this defines no domain");
}

std::string extend_domain(const SourceFile& file, std::string_view operators,
                          const std::map<std::string, std::string>& declarations) {
  const auto sections = sections_of_domain(file);
  std::string text;
  std::size_t copied = 0;
  for (const auto& [section, end] : sections) {
    const auto added = declarations.find(std::string(section.head()));
    if (added == declarations.end()) continue;
    const std::size_t start = section.items.front().position.offset + section.head().size();
    text += file.text.substr(copied, start - copied) + "\n    " + added->second;
    copied = start;
  }
  const std::size_t end = sections.back().second;
  text += file.text.substr(copied, end - copied);
  return text + (operators.empty() || trim(text.substr(text.rfind('\n') + 1)).empty() ? "" : "\n") +
         std::string(operators) + file.text.substr(end);
}

}  // namespace skua::fitting
