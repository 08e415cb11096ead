#pragma once

#include <filesystem>
#include <string>

#include "support/descriptor.h"

namespace skua {

/// A file that appears whole, at `commit`, or not at all. Throws std::system_error naming the path.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view text);
  void flush();
  void commit();

 private:
  void require(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  Descriptor file_;
  bool is_nameless_ = false;
  std::string buffer_;
};

/// A device, a pipe or an open descriptor such as /dev/stdout. It cannot be renamed over, so it is written in
/// place.
bool is_stream(const std::filesystem::path& path);

void write_atomically(const std::filesystem::path& path, std::string_view content);

}  // namespace skua
