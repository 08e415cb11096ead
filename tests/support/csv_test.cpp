#include "support/csv.h"

#include <string>
#include <vector>

#include "tests/catch.h"

namespace skua {
namespace {

std::vector<double> numbers_in(const std::string& text) {
  const Csv csv(make_source("f.csv", text));
  std::vector<double> numbers;
  for (const CsvRow& row : csv.rows())
    for (const CsvCell& cell : row) numbers.push_back(csv.optional_number(cell).value_or(-99));
  return numbers;
}

TEST_CASE("A sheet reads the same however it was saved", "[support]") {
  const std::string text =
      GENERATE("t,v\n0,1.5\n2,\n3,-1234.5\n", "\xEF\xBB\xBFt,v\r\n0,1.5\r\n2\r\n3,-1234.5",
               "t;v\n0;1,5\n2;NA\n3;-1.234,5\n", "t\tv\n0\t1,5\n2\t\n3\t-1 234,5\n",
               "sep=;\nt;v;;\n\n0;1.5;;\n;;;\n2;-\n3;\u22121234.5\n",
               "\"t\",\"v; in kW\"\n\"0\",\"1,5\"\n2,\"\"\n3,\"-1234,5\"\n",
               "t,\tv\n0,\t1.5\n2,\t\n3,\t\"-1,234.5\"\n",
               "Prices,\n# a, b, c\n\nt,v\n0,1.5\n2,\n3,-1.2345e3\n", ",t,,v\n,0,,1.5\n,2,\n,3,,'-1234.5\n");
  CAPTURE(text);
  CHECK(numbers_in(text) == std::vector<double>{0, 1.5, 2, -99, 3, -1234.5});
}

TEST_CASE("The rest of a sheet says what a mark before three digits means", "[support]") {
  CHECK(numbers_in("a,b\n1.234,2\n") == std::vector<double>{1.234, 2});
  CHECK(numbers_in("a;b\n1,234;2\n") == std::vector<double>{1.234, 2});
  CHECK(numbers_in("a;b\n1.234;2,5\n") == std::vector<double>{1234, 2.5});
  CHECK(numbers_in("a;b\n1.234;0.125\n") == std::vector<double>{1.234, 0.125});
  CHECK(numbers_in("a,b\n\"1,234\",2.5\n") == std::vector<double>{1234, 2.5});
  CHECK_THROWS_WITH(numbers_in("a;b\n1.234;2\n"), contains("f.csv:2:1: error: '1.234' may mean"));
  CHECK_THROWS_WITH(numbers_in("a,b\n2,\"1,234\"\n"), contains("f.csv:2:3: error: '1,234' may mean"));
}

TEST_CASE("A cell keeps its quotes, separators and line ends", "[support]") {
  const Csv csv(make_source("f.csv", ",\"a \"\"b\"\",\nc\"\nx,y\n"));
  CHECK(csv.heading()[0].text.empty());
  CHECK(csv.heading()[1].text == "a \"b\",\nc");
  CHECK(csv.rows().size() == 1);
}

TEST_CASE("A broken sheet gets a message with the place and the cause", "[support]") {
  CHECK_THROWS_WITH(numbers_in("\n,,\n"), contains("the file is empty"));
  CHECK_THROWS_WITH(numbers_in("a,b\n1,\"2\n"), contains("2:3: error: this quote is never closed"));
  CHECK_THROWS_WITH(numbers_in("a,b\n1,2,5\n"), contains("2:5: error: this row has 3 cells"));
  CHECK_THROWS_WITH(numbers_in("a,b\n1,2.3.4\n"), contains("2:3: error: '2.3.4' is not a number"));
}

}  // namespace
}  // namespace skua
