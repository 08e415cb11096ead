#include "support/atomic_write.h"

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

namespace skua {
namespace {

/// Returns errno, or 0 on success.
int write_whole(const std::filesystem::path& path, std::string_view content, bool is_new_file) {
  const int descriptor =
      ::open(path.c_str(), O_WRONLY | O_CLOEXEC | (is_new_file ? O_CREAT | O_EXCL : 0), 0666);
  if (descriptor < 0) return errno;
  int error = 0;
  while (!content.empty() && error == 0) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written >= 0) {
      content.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  if (error == 0 && is_new_file && ::fsync(descriptor) != 0) error = errno;
  if (::close(descriptor) != 0 && error == 0) error = errno;
  return error;
}

int replace_file(const std::filesystem::path& path, std::string_view content) {
  std::error_code ignored;
  // Follow a link, so that the link itself survives.
  std::filesystem::path target = std::filesystem::canonical(path, ignored);
  if (target.empty()) target = path;
  const auto draft = target.parent_path() / fmt::format(".skua-{:08x}.tmp", std::random_device{}());
  int error = write_whole(draft, content, true);
  if (error == 0 && std::rename(draft.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) std::filesystem::remove(draft, ignored);
  return error;
}

}  // namespace

void write_atomically(const std::filesystem::path& path, std::string_view content) {
  std::error_code ignored;
  // A device or a pipe cannot be renamed over.
  const int error = std::filesystem::is_other(path, ignored) ? write_whole(path, content, false)
                                                             : replace_file(path, content);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

}  // namespace skua
