#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace skua {

/// A byte offset into a source file. It is no part of a model's meaning, so all positions compare equal.
struct SourcePosition {
  std::uint32_t offset = 0;
  bool operator==(const SourcePosition& /*other*/) const { return true; }
};

/// A user's file as UTF-8 with line feeds, whatever the encoding and line ends it was saved with.
struct SourceFile {
  std::string path;
  std::string text;

  /// `part` must be a view into `text`.
  SourcePosition position_of(std::string_view part) const {
    return {static_cast<std::uint32_t>(part.data() - text.data())};
  }
};

using SourcePtr = std::shared_ptr<const SourceFile>;

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

/// Throws InputError if the file is missing, unreadable or larger than `max_bytes`.
SourcePtr load_source(const std::filesystem::path& path, std::size_t max_bytes = kMaxFileBytes);

/// By the first two bytes.
bool is_utf16(std::string_view bytes);

/// Wraps text that is already in memory; `name` stands for the path in messages.
SourcePtr make_source(std::string name, std::string_view bytes);

}  // namespace skua
