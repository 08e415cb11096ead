#include "support/process.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "support/descriptor.h"
#include "support/text.h"

namespace skua {
namespace {

constexpr std::size_t kMaxOutputBytes = std::size_t{256} << 20;
constexpr int kCannotStart = 127;
constexpr int kPollMs = 50;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }
  Descriptor reading;
  Descriptor writing;
};

// Other threads may hold locks at the fork, so the child allocates nothing.
pid_t start(Words command, const Pipe& output, const Pipe& messages) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const std::string complaint = fmt::format("error: cannot start '{}'\n", command.at(0));
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  ::setpgid(child,
            child);  // A group of its own keeps Ctrl-C from it, and lets its children be killed with it.
  if (child > 0) return child;
#ifdef __linux__
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (::getppid() != parent) ::_exit(kCannotStart);
  std::signal(SIGPIPE, SIG_DFL);
  ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  ::dup2(output.writing.number(), STDOUT_FILENO);
  ::dup2(messages.writing.number(), STDERR_FILENO);
  ::execvp(arguments.front(), arguments.data());
  messages.writing.write(complaint);
  ::_exit(kCannotStart);
}

void drain(pollfd& source, std::string& text) {
  if (source.revents == 0) return;
  std::array<char, 1 << 14> bytes{};
  const ssize_t count = ::read(source.fd, bytes.data(), bytes.size());
  if (count > 0 && text.size() < kMaxOutputBytes) text.append(bytes.data(), static_cast<std::size_t>(count));
  if (count == 0) source.fd = -1;
}

bool has_ended(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace

std::string Finished::failure() const {
  if (timed_out) return "still running at the time limit, so it was killed";
  if (!exit_status) return fmt::format("crashed: {}", ::strsignal(signal));
  const std::vector<std::string_view> lines = split(trim(messages), '\n');
  const auto error = std::ranges::find_if(
      lines, [](std::string_view line) { return line.find("error: ") != std::string_view::npos; });
  const std::string_view line = error != lines.end() ? *error : lines.back();
  return line.empty() ? fmt::format("ended with exit status {}", *exit_status)
                      : std::string(line.substr(0, 1000));
}

Finished run_process(const Words& command, Seconds timeout, const std::stop_token& stop) {
  Pipe output;
  Pipe messages;
  const Stopwatch stopwatch;
  const pid_t child = start(command, output, messages);
  output.writing = Descriptor();
  messages.writing = Descriptor();

  Finished finished;
  std::array<pollfd, 2> sources{
      {{output.reading.number(), POLLIN, 0}, {messages.reading.number(), POLLIN, 0}}};
  while (!stop.stop_requested() && !(finished.timed_out = stopwatch.elapsed() >= timeout)) {
    const bool is_open = sources[0].fd >= 0 || sources[1].fd >= 0;
    if (is_open && ::poll(sources.data(), sources.size(), kPollMs) > 0) {
      drain(sources[0], finished.output);
      drain(sources[1], finished.messages);
      continue;
    }
    if (has_ended(child)) break;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  finished.time = stopwatch.elapsed();
  ::kill(-child, SIGKILL);
  int status = 0;
  rusage usage{};
  while (::wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  finished.peak_bytes = static_cast<std::size_t>(usage.ru_maxrss) << 10;
  if (WIFEXITED(status)) finished.exit_status = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) finished.signal = WTERMSIG(status);
  if (stop.stop_requested() || finished.signal == SIGINT || finished.signal == SIGTERM ||
      finished.exit_status == 128 + SIGINT)
    throw Stopped(StopReason::interrupted);
  return finished;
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
      words.back() += letter == '\\' && quote == 0 && i + 1 < text.size() ? text[++i] : letter;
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
