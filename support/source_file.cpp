#include "support/source_file.h"

#include <algorithm>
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
std::string to_utf8(std::string bytes) {
  if (!is_utf16(bytes)) return bytes;
  return utf16_to_utf8(bytes, bytes.starts_with("\xFE\xFF") || bytes[0] == 0);
}

/// A byte that is not UTF-8 is taken as Latin-1, in which older editors save accents.
char32_t take_character(std::string_view& text) {
  namespace utf = boost::locale::utf;
  const char* end = text.data();
  const utf::code_point decoded = utf::utf_traits<char>::decode(end, text.data() + text.size());
  const bool is_utf8 = decoded != utf::illegal && decoded != utf::incomplete;
  const char32_t character = is_utf8 ? decoded : static_cast<unsigned char>(text.front());
  text.remove_prefix(is_utf8 ? static_cast<std::size_t>(end - text.data()) : 1);
  return character;
}

std::string tidy(std::string bytes) {
  constexpr char32_t kByteOrderMark = 0xFEFF;
  constexpr char32_t kNoBreakSpace = 0xA0;
  constexpr char kDosEndOfFile = 0x1A;
  if (bytes.ends_with(kDosEndOfFile)) bytes.pop_back();
  if (std::ranges::none_of(bytes, [](unsigned char byte) { return byte == '\r' || byte >= 0x80; }))
    return bytes;

  std::string result;
  result.reserve(bytes.size());
  for (std::string_view rest = bytes; !rest.empty();) {
    char32_t character = take_character(rest);
    // Files that were joined have a mark in the middle.
    if (character == kByteOrderMark || (character == '\r' && rest.starts_with('\n'))) continue;
    if (character == '\r') character = '\n';
    boost::locale::utf::utf_traits<char>::encode(character == kNoBreakSpace ? ' ' : character,
                                                 std::back_inserter(result));
  }
  return result;
}

SourcePtr decode(std::string name, std::string bytes) {
  return std::make_shared<const SourceFile>(SourceFile{std::move(name), tidy(to_utf8(std::move(bytes)))});
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
         (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0));
}

SourcePtr make_source(std::string name, std::string_view bytes) {
  return decode(std::move(name), std::string(bytes));
}

SourcePtr load_source(const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& cause) { return InputError({path.string(), ""}, {}, cause); };
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) throw refuse("this is a folder, not a file");
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw refuse("cannot open the file: " + std::generic_category().message(errno));

  const auto require_room = [&](std::uintmax_t size) {
    if (size > kMaxFileBytes)
      throw refuse(fmt::format("the file is larger than the limit of {} MB", kMaxFileBytes >> 20));
  };
  std::string bytes;
  if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) {
    require_room(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    require_room(bytes.size() + static_cast<std::size_t>(stream.gcount()));
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.bad()) throw refuse("cannot read the file: " + std::generic_category().message(errno));
  return decode(path.string(), std::move(bytes));
}

}  // namespace skua
