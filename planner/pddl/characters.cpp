#include "planner/pddl/characters.h"

#include <algorithm>
#include <array>

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

namespace skua::pddl {
namespace {

struct ForeignRange {
  char32_t first;
  char32_t last;
  std::string_view name;
  std::string_view advice;
};

constexpr char kEscape = 0x1B;

constexpr std::string_view kTypeHyphen = ", as a word processor writes; type a plain '-'";
constexpr std::string_view kNoQuotes = ", as a word processor writes; PDDL has no quotes";
constexpr std::string_view kListAll = ", as a word processor writes; PDDL needs every item written out";
constexpr std::string_view kTypeSpace = ", as pasted text may hold; type a plain space";
constexpr std::string_view kDelete = ", as pasted text may hold; delete it";
constexpr std::string_view kTypeAscii = ", as pasted text may hold; type it in plain ASCII, or delete it";
constexpr std::string_view kUseSpaces = "; PDDL parts names with spaces alone";

/// The first range that holds a character names it. Those from 0x80 to 0x9F are the punctuation of
/// Windows-1252, since a file that is not UTF-8 is read as Latin-1.
constexpr auto kForeignRanges = std::to_array<ForeignRange>({
    {kEscape, kEscape, "the start of a terminal's colour code", "; save the text without colours"},
    {',', ',', "a comma", kUseSpaces},
    {'"', '"', "a quote", "; PDDL has no quotes"},
    {0x85, 0x85, "an ellipsis", kListAll},
    {0x91, 0x94, "a curly quote", kNoQuotes},
    {0x96, 0x96, "an en dash", kTypeHyphen},
    {0x97, 0x97, "an em dash", kTypeHyphen},
    {0x80, 0x9F, "a character of Windows-1252", "; save the file as UTF-8"},
    {0xA0, 0xA0, "a no-break space", kTypeSpace},
    {0xAB, 0xAB, "an angle quote", kNoQuotes},
    {0xAC, 0xAC, "a sign of negation", "; write (not ...)"},
    {0xAD, 0xAD, "a soft hyphen", kDelete},
    {0xB4, 0xB4, "an accent with no letter", kDelete},
    {0xB6, 0xB6, "a paragraph mark", kDelete},
    {0xBB, 0xBB, "an angle quote", kNoQuotes},
    {0xD7, 0xD7, "a multiplication sign", "; type '*'"},
    {0xF7, 0xF7, "a division sign", "; type '/'"},
    {0x060C, 0x060C, "a comma", kUseSpaces},
    {0x061C, 0x061C, "a mark of writing direction", kDelete},
    {0x2000, 0x200A, "a typographic space", kTypeSpace},
    {0x200B, 0x200B, "a zero-width space", kDelete},
    {0x200C, 0x200D, "a zero-width joiner or non-joiner", kDelete},
    {0x200E, 0x200F, "a mark of writing direction", kDelete},
    {0x2010, 0x2011, "a typographic hyphen", kTypeHyphen},
    {0x2013, 0x2013, "an en dash", kTypeHyphen},
    {0x2014, 0x2014, "an em dash", kTypeHyphen},
    {0x2012, 0x2015, "a dash", kTypeHyphen},
    {0x2018, 0x201F, "a curly quote", kNoQuotes},
    {0x2022, 0x2023, "a bullet", kDelete},
    {0x2026, 0x2026, "an ellipsis", kListAll},
    {0x2028, 0x2029, "a word processor's line break", "; type a plain one"},
    {0x202A, 0x202E, "a mark of writing direction", kDelete},
    {0x202F, 0x202F, "a narrow no-break space", kTypeSpace},
    {0x205F, 0x205F, "a typographic space", kTypeSpace},
    {0x2060, 0x206F, "a zero-width character", kDelete},
    {0x2000, 0x206F, "typographic punctuation", kTypeAscii},
    {0x2190, 0x21FF, "an arrow", kTypeAscii},
    {0x2212, 0x2212, "a minus sign", kTypeHyphen},
    {0x2264, 0x2264, "a mathematical sign", "; type '<='"},
    {0x2265, 0x2265, "a mathematical sign", "; type '>='"},
    {0x2200, 0x22FF, "a mathematical sign", kTypeAscii},
    {0x25A0, 0x25FF, "a bullet", kDelete},
    {0x2E00, 0x2E7F, "typographic punctuation", kTypeAscii},
    {0x3000, 0x3000, "a full-width space", kTypeSpace},
    {0x3001, 0x3001, "a comma", kUseSpaces},
    {0x3002, 0x3003, "full-width punctuation", kTypeAscii},
    {0x3008, 0x301F, "full-width punctuation", kTypeAscii},
    {0xE000, 0xF8FF, "a character of a symbol font", kTypeAscii},
    {0xFB00, 0xFB06, "a ligature", ", as text from a PDF may hold; type its letters one by one"},
    {0xFE30, 0xFE6F, "full-width punctuation", kTypeAscii},
    {0xFEFF, 0xFEFF, "a zero-width space", kDelete},
    {0xFF0C, 0xFF0C, "a comma", kUseSpaces},
    {0xFF01, 0xFF0F, "full-width punctuation", kTypeAscii},
    {0xFF1A, 0xFF20, "full-width punctuation", kTypeAscii},
    {0xFF3B, 0xFF40, "full-width punctuation", kTypeAscii},
    {0xFF5B, 0xFF64, "full-width punctuation", kTypeAscii},
    {0xFFFC, 0xFFFD, "what is left of a character that was lost in a conversion", "; type it again"},
});

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

/// Persian and the scripts of India spell words with joiners between their letters.
bool joins_letters(char32_t character, std::string_view before, std::string_view after) {
  return (character == 0x200C || character == 0x200D) && !before.empty() && !is_ascii(before.back()) &&
         !after.empty() && !is_ascii(after.front());
}

/// The word around a comma, if it is a number such as 1,5.
std::string_view number_around(std::string_view code, std::size_t comma) {
  constexpr std::string_view kBreaks = " \t\n()[]:";
  const std::size_t first = code.find_last_of(kBreaks, comma) + 1;  // npos + 1 is 0.
  const std::string_view word = code.substr(first, code.find_first_of(kBreaks, comma) - first);
  const bool is_number = word.find_first_not_of("0123456789,.+-eE") == std::string_view::npos &&
                         word.find_first_of("0123456789", comma - first) == comma - first + 1;
  return is_number ? word : "";
}

std::string describe(const ForeignRange& range, char32_t character, std::string_view bytes) {
  if (character == ',' || character == '"')
    return fmt::format("'{}' is {}{}", bytes, range.name, range.advice);
  const auto code_point = static_cast<std::uint32_t>(character);
  // What cannot be seen, or would steer the terminal, is given by its number alone.
  const bool is_visible = character > 0xA0 && character != 0xAD && character != 0x061C &&
                          (character < 0x2000 || character > 0x200F) &&
                          (character < 0x2028 || character > 0x202F) &&
                          (character < 0x205F || character > 0x206F) && character != 0xFEFF;
  return fmt::format("{} is {}{}",
                     is_visible ? fmt::format("'{}' (U+{:04X})", bytes, code_point)
                                : fmt::format("the character U+{:04X}", code_point),
                     range.name, range.advice);
}

}  // namespace

void note_foreign_characters(const SourceFile& file, std::string_view code, Diagnostics& diagnostics) {
  for (std::size_t place = 0, size = 1; place < code.size(); place += size) {
    const char byte = code[place];
    const std::string_view rest = code.substr(place);
    size = 1;
    if (is_ascii(byte) && byte != ',' && byte != '"' && byte != kEscape) {
      if (byte >= ' ' ? byte != 0x7F : byte >= '\t' && byte <= '\r') continue;
      throw InputError(file, file.position_of(rest),
                       fmt::format("unexpected control byte 0x{:02X}; is this a text file?", byte));
    }

    const char* end = rest.data();
    const char32_t character = boost::locale::utf::utf_traits<char>::decode(end, rest.data() + rest.size());
    size = static_cast<std::size_t>(end - rest.data());
    const auto* range = std::ranges::find_if(kForeignRanges, [&](const ForeignRange& each) {
      return each.first <= character && character <= each.last;
    });
    if (range == kForeignRanges.end() || joins_letters(character, code.substr(0, place), rest.substr(size)))
      continue;
    if (const std::string_view number = byte == ',' ? number_around(code, place) : ""; !number.empty()) {
      diagnostics.error(file, file.position_of(number),
                        fmt::format("'{}' is not a number; PDDL uses a decimal point and no commas", number));
      size = static_cast<std::size_t>(number.data() + number.size() - rest.data());
    } else {
      diagnostics.error(file, file.position_of(rest), describe(*range, character, rest.substr(0, size)));
    }
  }
}

void check_characters(const SourceFile& file) {
  Diagnostics diagnostics;
  for (std::string_view rest = file.text; !rest.empty();) {
    const std::size_t comment = std::min(rest.find(';'), rest.size());
    note_foreign_characters(file, rest.substr(0, comment), diagnostics);
    rest.remove_prefix(std::min(rest.find('\n', comment), rest.size()));
  }
  diagnostics.throw_if_errors();
}

}  // namespace skua::pddl
