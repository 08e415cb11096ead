#include "cli/console.h"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "support/platform/program.h"
#include "support/text.h"

namespace skua::cli {
namespace {

// The watchdog's thread prints too.
std::atomic<bool> is_failure_deferred = false;
std::atomic<int> print_error = 0;

bool takes_escapes() {
  const char* terminal = std::getenv("TERM");
  return is_terminal(StandardStream::messages) &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

void print(std::string_view text) {
  if (print_error == 0 && !write_to(StandardStream::output, text)) print_error = errno;
  if (!is_failure_deferred) throw_if_print_failed();
}

void defer_print_failure() {
  is_failure_deferred = true;
}

void throw_if_print_failed() {
  if (const int error = print_error.exchange(0); error != 0)
    throw std::system_error(error, std::generic_category(), "cannot write the output");
}

void print_json(const Json& object) {
  print(json_text(object) + '\n');
}

void print_result(bool as_json, const Json& object, std::string_view text) {
  print(as_json ? json_text(object) + '\n' : std::string(text));
}

void print_message(std::string_view text) {
  std::string shown(text);
  const char* no_colour = std::getenv("NO_COLOR");
  if (takes_escapes() && (no_colour == nullptr || *no_colour == '\0'))
    shown = replace_all(replace_all(text, "error: ", "\033[1;31merror:\033[0m "),
                        "warning: ", "\033[1;35mwarning:\033[0m ");
  write_to(StandardStream::messages, shown);
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) print_message(diagnostic.render());
}

void ProgressLine::erase() {
  if (takes_escapes()) print_message("\r\033[K");
}

void ProgressLine::show(std::string_view text) {
  if (!takes_escapes()) return;
  print_message("\r" + std::string(text) + "\033[K");
  is_shown_ = true;
}

void ProgressLine::clear() {
  if (is_shown_) erase();
  is_shown_ = false;
}

}  // namespace skua::cli
