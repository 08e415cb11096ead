// The only file that instantiates the Spirit X3 grammar. Its tokens are our own: X3's `space` asserts on
// non-ASCII bytes, and its `double_` reads "nand" and "infected" as numbers.

#include "planner/pddl/syntax.h"

#include <boost/spirit/home/x3.hpp>
#include <fmt/format.h>

#include "planner/pddl/characters.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

namespace x3 = boost::spirit::x3;
using Iterator = const char*;
using Match = boost::iterator_range<Iterator>;

class TreeBuilder {
 public:
  TreeBuilder(const SourceFile& file, const Budget& budget) : file_(&file), poller_(budget), open_(1) {}

  void open(const Match& match) { open_.push_back(node(Syntax::Kind::list, match)); }

  void close(const Match& /*match*/) {
    Syntax list = std::move(open_.back());
    open_.pop_back();
    open_.back().items.push_back(std::move(list));
  }

  void symbol(const Match& match) {
    Syntax word = node(Syntax::Kind::symbol, match);
    std::erase_if(word.text, [](char letter) { return letter == ' ' || letter == '\t'; });
    open_.back().items.push_back(std::move(word));
  }

  void number(const Match& match) {
    Syntax word = node(Syntax::Kind::number, match);
    const std::optional<double> value = parse_number(word.text);
    if (!value)
      throw InputError(*file_, word.position, fmt::format("the number {} is out of range", word.text));
    word.number = *value;
    open_.back().items.push_back(std::move(word));
  }

  std::vector<Syntax> take_forms() { return std::move(open_.front().items); }

 private:
  Syntax node(Syntax::Kind kind, const Match& match) {
    poller_.tick();
    Syntax result;
    result.kind = kind;
    result.position.offset = static_cast<std::uint32_t>(match.begin() - file_->text.data());
    if (kind != Syntax::Kind::list) result.text = lower_case({match.begin(), match.end()});
    return result;
  }

  const SourceFile* file_;
  BudgetPoller poller_;
  std::vector<Syntax> open_;
};

struct BuilderTag;

template <void (TreeBuilder::*kStep)(const Match&)>
constexpr auto kBuild = [](auto& context) { (x3::get<BuilderTag>(context).*kStep)(x3::_attr(context)); };

/// One byte, classified without the locale.
template <bool (*kAccepts)(unsigned char)>
struct ByteClass : x3::char_parser<ByteClass<kAccepts>> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;
  template <class Context>
  bool test(char byte, const Context& /*context*/) const {
    return kAccepts(static_cast<unsigned char>(byte));
  }
};

bool is_space(unsigned char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
bool is_digit(unsigned char byte) {
  return byte >= '0' && byte <= '9';
}
bool is_within_line(unsigned char byte) {
  return byte != '\n';
}
bool is_sign(unsigned char byte) {
  return byte == '+' || byte == '-';
}
bool is_operator(unsigned char byte) {
  return std::string_view("<>=*/^").find(static_cast<char>(byte)) != std::string_view::npos;
}
bool is_in_word(unsigned char byte) {
  return byte > ' ' && byte != '(' && byte != ')' && byte != ';' && byte != '?' && byte != 0x7F;
}

namespace grammar {

const ByteClass<is_digit> digit{};
const ByteClass<is_sign> sign{};
const ByteClass<is_in_word> word_byte{};

const auto skipper = ByteClass<is_space>{} | (';' >> *ByteClass<is_within_line>{});
const auto mantissa = (+digit >> -('.' >> *digit)) | ('.' >> +digit);
const auto exponent = (x3::lit('e') | 'E') >> -sign >> +digit;
const auto number = x3::raw[x3::lexeme[-sign >> mantissa >> -exponent >> !word_byte]];
const auto variable = '?' >> *(x3::lit(' ') | '\t') >> *word_byte;  // Some public files write "? g".
const auto symbol = x3::raw[x3::lexeme[variable | +ByteClass<is_operator>{} | +word_byte]];

const x3::rule<class FormRule> form = "form";
const auto list =
    x3::raw['('][kBuild<&TreeBuilder::open>] >> *form >> x3::raw[')'][kBuild<&TreeBuilder::close>];
const auto form_def =
    x3::omit[list | number[kBuild<&TreeBuilder::number>] | symbol[kBuild<&TreeBuilder::symbol>]];
BOOST_SPIRIT_DEFINE(form)

}  // namespace grammar

std::vector<Syntax> parse_balanced(const SourceFile& file, const Budget& budget) {
  TreeBuilder builder(file, budget);
  Iterator next = file.text.data();
  const Iterator end = next + file.text.size();
  x3::phrase_parse(next, end, x3::with<BuilderTag>(builder)[*grammar::form], grammar::skipper);
  if (next != end) {
    throw InputError(file, {static_cast<std::uint32_t>(next - file.text.data())},
                     "this text cannot be read as PDDL");
  }
  return builder.take_forms();
}

}  // namespace

std::vector<Syntax> parse_syntax(const SourceFile& file, const Budget& budget,
                                 std::vector<StrayParenthesis>& strays) {
  check_characters(file);
  strays = check_parentheses(file);  // It also bounds the depth to which the grammar recurses.
  if (strays.empty()) return parse_balanced(file, budget);
  SourceFile balanced = file;
  for (const StrayParenthesis& stray : strays) balanced.text[stray.position.offset] = ' ';
  return parse_balanced(balanced, budget);
}

std::vector<Syntax> parse_syntax(const SourceFile& file, const Budget& budget) {
  std::vector<StrayParenthesis> strays;
  std::vector<Syntax> forms = parse_syntax(file, budget, strays);
  if (!strays.empty())
    throw InputError(file, strays.front().position, "this closing parenthesis is one too many");
  return forms;
}

}  // namespace skua::pddl
