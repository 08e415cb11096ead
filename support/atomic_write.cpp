#include "support/atomic_write.h"

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

namespace skua {

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code ignored;
  // A device or a pipe cannot be renamed over.
  if (!std::filesystem::is_other(path_, ignored)) {
    // Follow a link, so that the link itself survives.
    target_ = std::filesystem::canonical(path_, ignored);
    if (target_.empty()) target_ = path_;
    draft_ = target_.parent_path() / fmt::format(".skua-{:08x}.tmp", std::random_device{}());
  }
  file_ = Descriptor(draft_.empty() ? ::open(path_.c_str(), O_WRONLY | O_CLOEXEC)
                                    : ::open(draft_.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666));
  require(file_.is_open());
}

AtomicFile::~AtomicFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void AtomicFile::require(bool succeeded) const {
  if (const int error = errno; !succeeded)
    throw std::system_error(error, std::generic_category(), "cannot write " + path_.string());
}

void AtomicFile::write(std::string_view text) {
  constexpr std::size_t kBufferBytes = 1 << 16;
  if (buffer_.size() + text.size() < kBufferBytes) {
    buffer_ += text;
    return;
  }
  require(file_.write(buffer_) && file_.write(text));
  buffer_.clear();
}

void AtomicFile::commit() {
  require(file_.write(buffer_));
  if (draft_.empty()) return;
  require(::fsync(file_.number()) == 0 && std::rename(draft_.c_str(), target_.c_str()) == 0);
  draft_.clear();
}

void write_atomically(const std::filesystem::path& path, std::string_view content) {
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

}  // namespace skua
