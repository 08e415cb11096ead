#include "support/atomic_write.h"

#include <cerrno>
#include <random>
#include <system_error>

#include <fmt/format.h>

#include "support/platform/disk.h"

namespace skua {
namespace {

/// Where a chain of links ends, whether or not a file is there, so that the links themselves survive. It
/// stops at an open descriptor, which is a link to a file that the shell may be writing too.
std::filesystem::path follow_links(std::filesystem::path path) {
  constexpr int kMaxLinks = 40;
  std::error_code no_link;
  for (int links = 0; links < kMaxLinks && !is_open_descriptor(path); ++links) {
    const std::filesystem::path next = std::filesystem::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)), target_(follow_links(path_)) {
  if (is_stream(target_)) {
    file_ = open_file(target_, Opening::stream);
    require(file_.is_open());
    return;
  }
  require(may_replace(target_));
  draft_ = target_.parent_path() / fmt::format(".skua-{:08x}.tmp", std::random_device{}());
  file_ = open_nameless(target_.parent_path());
  is_nameless_ = file_.is_open();
  if (!is_nameless_) file_ = open_file(draft_, Opening::fresh);
  require(file_.is_open());
  take_permissions(file_, target_);
}

AtomicFile::~AtomicFile() {
  file_ = Descriptor();
  if (std::error_code ignored; !draft_.empty()) std::filesystem::remove(draft_, ignored);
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
  flush();
  require(file_.write(text));
}

void AtomicFile::flush() {
  require(file_.write(buffer_));
  buffer_.clear();
}

void AtomicFile::commit() {
  flush();
  if (draft_.empty()) return;
  require(sync_file(file_));
  require(!is_nameless_ || give_name(file_, draft_));
  file_ = Descriptor();  // Windows neither renames nor removes an open file.
  std::error_code error;
  std::filesystem::rename(draft_, target_, error);
  if (error) throw std::system_error(error, "cannot write " + path_.string());
  draft_.clear();
}

bool is_stream(const std::filesystem::path& path) {
  return is_device_or_pipe(path) || is_open_descriptor(follow_links(path));
}

void write_atomically(const std::filesystem::path& path, std::string_view content) {
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

}  // namespace skua
