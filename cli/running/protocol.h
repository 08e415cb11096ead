#pragma once

// Reports and answers as JSON, one object a line. docs/running.md has the keys.

#include <istream>
#include <span>

#include <skua/execute.h>

#include "cli/watchdog.h"
#include "support/json.h"

namespace skua::cli {

/// Throws InputError, with the line, for a report that the task has no use for.
std::vector<Report> read_news_file(const std::string& path, const Task& task);

Json to_json(std::span<const Notice> notices);

/// Answers once unasked, and then each line of the input until it ends. The watchdog may end the process
/// only between two answers.
void serve(Executive& executive, std::istream& input, Watchdog& watchdog);

}  // namespace skua::cli
