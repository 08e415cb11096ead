#include <nlohmann/json.hpp>

#include "support/atomic_write.h"
#include "support/json.h"
#include "support/text.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;
using namespace std::string_literals;

TEST_CASE("Every encoding and line end gives the same text", "[support]") {
  const std::string bytes = GENERATE("a\n\xC3\xA9"s,
                                     "\xEF\xBB\xBF"
                                     "a\r\n\xC3\xA9"s,
                                     "a\r\xC3\xA9"s, "a\n\xE9"s,
                                     "\xFF\xFE"
                                     "a\0\n\0\xE9\0"s,
                                     "\xFE\xFF\0a\0\n\0\xE9"s, "a\0\r\0\n\0\xE9\0"s);
  CHECK(make_source("f", bytes)->text == "a\n\xC3\xA9");
}

TEST_CASE("A file that was joined from others reads as each of them would", "[support]") {
  CHECK(make_source("f", "\xC3\xA9 \xE9 \xC3")->text == "\u00E9 \u00E9 \u00C3");
  CHECK(make_source("f", "\uFEFFx\r\n\uFEFFy\u00A0z\xA0\x1A")->text == "x\ny z ");
  CHECK(make_source("f", "\0x\xD8\x3D\xDC\x27\0"s)->text == "x\U0001F427");
}

TEST_CASE("A caret stands under its character, past tabs and accents", "[support]") {
  const Diagnostic diagnostic(Severity::error, {"f", "one\n\t\xC3\xA9 x\nthree"}, {8}, "bad");
  CHECK(diagnostic.render() == "f:2:4: error: bad\n\t\xC3\xA9 x\n\t  ^\n");
}

TEST_CASE("Decimals are plain and read back exactly", "[support]") {
  CHECK(plain_decimal(2.5, 3) == "2.500");
  CHECK(plain_decimal(1e-7) == "0.0000001");
  CHECK(plain_decimal(-0.0, 3) == "0.000");
  CHECK(parse_number(plain_decimal(0.1 + 0.2)) == 0.1 + 0.2);
  CHECK(rounded_decimal(0.1 + 0.2) == "0.3");
  CHECK_FALSE(parse_number("nan"));
  CHECK_FALSE(parse_number("1x"));
}

TEST_CASE("Text stays text in CSV and XML", "[support]") {
  CHECK(csv_text("=1+1") == "'=1+1");
  CHECK(csv_text("a,\"b\"") == "\"a,\"\"b\"\"\"");
  CHECK(escape_xml("<a&b>") == "&lt;a&amp;b&gt;");
}

TEST_CASE("A write replaces the whole file or leaves nothing behind", "[support]") {
  const ScratchFolder folder;
  folder.write("file", "a long first version");
  CHECK(read_file(folder.write("file", "short")) == "short");
  std::filesystem::create_directory(folder.path("folder"));
  CHECK_THROWS_WITH(write_atomically(folder.path("folder"), "x"), contains("cannot write"));
  CHECK(entries_of(folder.path()).size() == 2);
}

TEST_CASE("A write goes through a link, even one to a file that is not there yet", "[support]") {
  const ScratchFolder folder;
  std::filesystem::create_symlink("target", folder.path("link"));
  for (const char* text : {"new", "replaced"}) {
    write_atomically(folder.path("link"), text);
    CHECK(read_file(folder.path("target")) == text);
  }
  std::filesystem::create_symlink("loop", folder.path("loop"));
  CHECK_THROWS_WITH(write_atomically(folder.path("loop"), "x"), contains("symbolic links"));
}

TEST_CASE("A replaced file keeps its permissions", "[support]") {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  fs::permissions(folder.write("file", "private"), fs::perms::owner_all);
  CHECK(fs::status(folder.write("file", "still private")).permissions() == fs::perms::owner_all);
}

TEST_CASE("Brackets and colons in JSON text do not count towards its limits", "[support]") {
  const std::string text = R"(\")" + std::string(2000, '[') + std::string(2000, ':');
  CHECK(parse_json({"f", R"({"a": ")" + text + R"("})"}).at("a").get<std::string>().size() == 4001);
  CHECK(parse_json_or_null(std::string(101, '[') + std::string(101, ']')).is_null());
}
