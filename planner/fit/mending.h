#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "planner/fit/fit.h"
#include "planner/pddl/syntax.h"

namespace skua::fitting {

/// Gives the problem the new values.
void mend(pddl::Problem& problem, std::span<const Change> changes);

/// The user's text of the problem, with nothing but those numbers replaced. Empty unless each of them is
/// there as a plain number. Throws InputError if the text is no PDDL.
std::optional<std::string> mend_text(const pddl::Task& task, const SourceFile& file,
                                     std::span<const Change> changes);

/// Each section of the domain in a file, with the offset at which the next begins or the domain ends. Throws
/// InputError if the file defines none.
std::vector<std::pair<pddl::Syntax, std::size_t>> sections_of_domain(const SourceFile& file);

/// The user's text of a domain, with operators at its end, and declarations at the start of sections such as
/// `:functions`. Throws as above.
std::string extend_domain(const SourceFile& file, std::string_view operators,
                          const std::map<std::string, std::string>& declarations = {});

}  // namespace skua::fitting
