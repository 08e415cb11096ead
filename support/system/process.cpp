#include "support/system/process.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "support/platform/machine.h"
#include "support/system/endings.h"
#include "support/text.h"

namespace skua {

bool Finished::was_killed_from_outside() const {
  return !timed_out && (signal == kKillSignal || signal == SIGTERM || signal == SIGINT ||
                        signal == kHangUpSignal || exit_status == 128 + SIGINT);
}

bool Finished::is_fault_of_machine() const {
  return was_killed_from_outside() || signal == kBusSignal || exit_status == kCannotStartStatus;
}

std::string Finished::failure() const {
  if (timed_out) return "still running at the time limit, so it was killed";
  if (!exit_status)
    return fmt::format("{}: {}", was_killed_from_outside() ? "killed" : "crashed", describe_signal(signal));
  const std::vector<std::string_view> lines = split(trim(messages), '\n');
  const auto error = std::ranges::find_if(
      lines, [](std::string_view line) { return line.find("error: ") != std::string_view::npos; });
  const std::string_view line = error != lines.end() ? *error : lines.back();
  return line.empty() ? fmt::format("ended with exit status {}", *exit_status)
                      : std::string(line.substr(0, 1000));
}

Words split_words(std::string_view text) {
  Words words;
  bool is_in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (quote == 0 && (letter == ' ' || letter == '\t')) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      // On Windows a backslash parts the folders of a path.
      const bool escapes = !kIsWindows && letter == '\\' && quote == 0 && i + 1 < text.size();
      words.back() += escapes ? text[++i] : letter;
    }
  }
  if (quote != 0) throw std::invalid_argument(fmt::format("a quote is left open in '{}'", text));
  return words;
}

std::string quote_words(const Words& words) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./,:=";
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    text += !word.empty() && word.find_first_not_of(kPlain) == std::string::npos
                ? word
                : "'" + replace_all(word, "'", R"('\'')") + "'";
  }
  return text;
}

}  // namespace skua
