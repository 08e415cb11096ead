#include <fmt/format.h>

#include "planner/library/job.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/table_forms.h"
#include "support/text.h"

namespace skua {
namespace {

std::shared_ptr<const Domain::Data> read(const SourcePtr& source) {
  Diagnostics diagnostics;
  pddl::Task task = pddl::read_domain(source, diagnostics);
  for (const pddl::Signature& function : task.domain.functions) {
    if (pddl::is_table(function))
      throw InputError(*source, function.position,
                       fmt::format("'{}' is a table, which a World cannot have; read a Task with 'tables'",
                                   function.name));
  }
  return std::make_shared<Domain::Data>(Domain::Data{std::move(task)});
}

std::string operator_text(std::string_view kind, std::string_view name, std::string_view parameters,
                          std::string_view precondition, std::string_view effect) {
  return fmt::format("(:{} {} :parameters ({})\n  :precondition (and {})\n  :effect (and {}))\n", kind, name,
                     parameters, precondition, effect);
}

}  // namespace

Domain Domain::from_text(std::string_view pddl) {
  return Domain(library::with_plain_errors([&] { return read(make_source("the domain", pddl)); }));
}

Domain Domain::from_file(const std::string& path) {
  return Domain(library::with_plain_errors([&] { return read(load_source(path)); }));
}

DomainBuilder& DomainBuilder::type(std::string_view name, std::string_view parent) {
  types_ += fmt::format(" {} - {}", name, parent);
  return *this;
}

DomainBuilder& DomainBuilder::predicate(std::string_view name, std::string_view parameters) {
  predicates_ += fmt::format("\n  ({} {})", name, parameters);
  return *this;
}

DomainBuilder& DomainBuilder::function(std::string_view name, std::string_view parameters) {
  functions_ += fmt::format("\n  ({} {})", name, parameters);
  return *this;
}

DomainBuilder& DomainBuilder::action(std::string_view name, std::string_view parameters,
                                     std::string_view precondition, std::string_view effect) {
  operators_ += operator_text("action", name, replace_all(parameters, ":control", ") :control ("),
                              precondition, effect);
  return *this;
}

DomainBuilder& DomainBuilder::event(std::string_view name, std::string_view parameters,
                                    std::string_view precondition, std::string_view effect) {
  operators_ += operator_text("event", name, parameters, precondition, effect);
  return *this;
}

DomainBuilder& DomainBuilder::process(std::string_view name, std::string_view parameters,
                                      std::string_view precondition, std::string_view effect) {
  operators_ += operator_text("process", name, parameters, precondition, effect);
  return *this;
}

Domain DomainBuilder::build() const {
  return Domain::from_text(
      fmt::format("(define (domain {})\n(:types{})\n(:predicates{})\n(:functions{})\n{})", name_, types_,
                  predicates_, functions_, operators_));
}

}  // namespace skua
