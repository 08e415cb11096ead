#include "planner/pddl/type_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/universe.h"

namespace skua::pddl {
namespace {

class TypeReader {
 public:
  TypeReader(Scope& scope, std::span<const TypedEntry> entries, Domain& domain)
      : scope_(scope), entries_(entries), domain_(domain) {}

  void read() {
    const bool is_object_ordinary = std::ranges::any_of(entries_, [](const TypedEntry& entry) {
      return entry.name->text == kObjectType &&
             std::ranges::any_of(entry.types, [](const Syntax& word) { return word.text != kObjectType; });
    });
    if (is_object_ordinary) rename_root();
    for (const TypedEntry& entry : entries_) scope_.recover([&] { declare(*entry.name); });
    for (const TypedEntry& entry : entries_) {
      if (!scope_.types.find(entry.name->text)) continue;
      for (const Syntax& parent : entry.types) scope_.recover([&] { add_parent(*entry.name, parent); });
    }
    if (is_object_ordinary) put_the_rest_under_object();
  }

 private:
  TypeId declare(const Syntax& word) {
    const std::string& name = scope_.name_of(word, "type");
    if (const auto known = scope_.types.find(name)) return *known;
    scope_.types.add(name);
    return domain_.types.add({name, {}});
  }

  void add_parent(const Syntax& child, const Syntax& word) {
    const TypeId type = declare(child);
    const TypeId parent = declare(word);
    if (word.text == kObjectType) return;
    if (parent == type) {
      return scope_.warn_of_guess(
          child, fmt::format("type '{0}' is its own parent, since every name before '- {0}' is a kind of "
                             "'{0}'; if some are not, write '- object' after them",
                             word.text));
    }
    if (is_subtype(domain_, parent, type))
      scope_.fail(word,
                  fmt::format("types '{}' and '{}' are each a kind of the other", child.text, word.text));
    if (child.text == kObjectType) {
      scope_.warn_of_guess(
          child,
          fmt::format("'object' is the type of everything in PDDL, but is given the parent '{}' (it is "
                      "read as an ordinary type, to which whatever has no other type belongs)",
                      word.text));
    }
    domain_.types[type].parents.push_back(parent);
  }

  /// The root still needs a name, under which the domain can be written out.
  void rename_root() {
    std::string& name = domain_.types[kRootType].name = "anything";
    const auto uses_name = [&](const TypedEntry& entry) {
      return entry.name->text == name || std::ranges::count(entry.types, name, &Syntax::text) > 0;
    };
    while (std::ranges::any_of(entries_, uses_name)) name += "-at-all";
    scope_.types = NameTable<TypeId>(domain_.types);
  }

  /// For the ancestors of `object` itself, "- object" can only mean the root.
  void put_the_rest_under_object() {
    const TypeId object = scope_.types.look_up(kObjectType, "type");
    const auto adopt = [&](TypeId type) {
      if (!is_subtype(domain_, object, type) && !is_subtype(domain_, type, object))
        domain_.types[type].parents.push_back(object);
    };
    for (const TypedEntry& entry : entries_) {
      const std::optional<TypeId> type = scope_.types.find(entry.name->text);
      if (type && std::ranges::count(entry.types, kObjectType, &Syntax::text) > 0) adopt(*type);
    }
    for (const TypeId type : domain_.types.ids()) {
      if (domain_.types[type].parents.empty()) adopt(type);
    }
  }

  Scope& scope_;
  std::span<const TypedEntry> entries_;
  Domain& domain_;
};

}  // namespace

void read_types(Scope& scope, std::span<const TypedEntry> entries, Domain& domain) {
  TypeReader(scope, entries, domain).read();
}

}  // namespace skua::pddl
