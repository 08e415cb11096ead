#include "tests/catch.h"
#include "tests/fuzz/readers.h"
#include "tests/helpers.h"

using namespace skua::testing;

TEST_CASE("The fuzzers' seeds are read, and what once broke a reader no longer does", "[fuzz]") {
  for (const std::filesystem::path& folder : entries_of(source_path("tests/fuzz/inputs"))) {
    for (const std::filesystem::path& file : entries_of(folder)) {
      CAPTURE(file);
      const std::string reader = folder.filename();
      bool is_accepted = false;
      CHECK_NOTHROW(is_accepted = feed(reader, read_file(file)));
      if (file.filename().string().starts_with("seed") && reader != "protocol") CHECK(is_accepted);
    }
  }
}
