#include "support/source_file.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

#include "support/diagnostic.h"

namespace skua {
namespace {

std::string utf16_to_utf8(std::string_view bytes, bool big_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    units.push_back(static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first));
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

// Only the bytes decide: level files declare UTF-16 and are ASCII.
std::string to_utf8(std::string_view bytes) {
  if (bytes.size() >= 2) {
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return utf16_to_utf8(bytes, false);
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return utf16_to_utf8(bytes, true);
  }
  return std::string(bytes);
}

std::string tidy(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  constexpr std::string_view kDosEndOfFile = "\x1A";
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (text.ends_with(kDosEndOfFile)) text.remove_suffix(1);
  std::string result;
  result.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r') {
      if (!text.substr(i + 1).starts_with('\n')) result += '\n';
    } else if (text.substr(i).starts_with(kNoBreakSpace)) {
      result += ' ';
      ++i;
    } else {
      result += text[i];
    }
  }
  return result;
}

}  // namespace

SourcePtr make_source(std::string name, std::string_view bytes) {
  return std::make_shared<const SourceFile>(SourceFile{std::move(name), tidy(to_utf8(bytes))});
}

SourcePtr load_source(const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& cause) { return InputError({path.string(), ""}, {}, cause); };
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw refuse("this is a folder, not a file");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw refuse("cannot open the file: " + std::generic_category().message(errno));

  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (bytes.size() > kMaxFileBytes) {
      throw refuse(fmt::format("the file is larger than the limit of {} MB", kMaxFileBytes >> 20));
    }
  }
  if (stream.bad()) throw refuse("cannot read the file: " + std::generic_category().message(errno));
  return make_source(path.string(), bytes);
}

}  // namespace skua
