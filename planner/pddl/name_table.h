#pragma once

#include <optional>
#include <stdexcept>
#include <unordered_map>

#include "support/strong_id.h"
#include "support/text.h"

namespace skua::pddl {

template <StrongId Id>
class NameTable {
 public:
  NameTable() = default;
  template <class Named>
  explicit NameTable(const IdVector<Id, Named>& items) {
    for (const Named& item : items) add(item.name);
  }

  /// Ids are given out in order, in step with the list that the names belong to.
  void add(const std::string& name) {
    ids_.emplace(name, static_cast<Id>(names_.size()));
    names_.push_back(name);
  }
  std::optional<Id> find(const std::string& name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }
  /// In any letter case. Throws std::invalid_argument, which calls it a `kind`.
  Id look_up(std::string_view name, std::string_view kind) const {
    if (const std::optional<Id> id = find(lower_case(name))) return *id;
    throw std::invalid_argument("there is no " + std::string(kind) + " called '" + std::string(name) + "'" +
                                suggestion(name, names_));
  }

  std::span<const std::string> names() const { return names_; }

 private:
  std::unordered_map<std::string, Id> ids_;
  std::vector<std::string> names_;
};

}  // namespace skua::pddl
