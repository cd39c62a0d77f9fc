// Reads the text of an expression, by precedence climbing.

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/base/text.hpp"
#include "core/weighted_rules/expression.hpp"

namespace palestra::rules {
namespace {

// The levels of operators, from the loosest binding to the tightest.
enum Level : std::uint8_t { kEither, kBoth, kComparison, kSum, kProduct, kSign };

struct Operator {
  std::string_view spelling;
  Operation operation;
  Level level;
};

constexpr Operator kOperators[] = {
    {"or", Operation::kOr, kEither},
    {"||", Operation::kOr, kEither},
    {"and", Operation::kAnd, kBoth},
    {"&&", Operation::kAnd, kBoth},
    {"<", Operation::kLess, kComparison},
    {"<=", Operation::kLessOrEqual, kComparison},
    {">", Operation::kGreater, kComparison},
    {">=", Operation::kGreaterOrEqual, kComparison},
    {"==", Operation::kEqual, kComparison},
    {"!=", Operation::kUnequal, kComparison},
    {"+", Operation::kAdd, kSum},
    {"-", Operation::kSubtract, kSum},
    {"*", Operation::kMultiply, kProduct},
    {"/", Operation::kDivide, kProduct},
    {"%", Operation::kRemainder, kProduct},
};

constexpr Operator kFunctions[] = {{"abs", Operation::kAbs},
                                   {"if", Operation::kIf},
                                   {"max", Operation::kMax},
                                   {"min", Operation::kMin}};

// What people type by habit, or a word processor types for them.
constexpr std::pair<std::string_view, std::string_view> kSlips[] = {
    {"=", "=="}, {"=<", "<="}, {"=>", ">="}, {"<>", "!="}, {"&", "and"}, {"|", "or"}, {"−", "-"},
    {"–", "-"},  {"×", "*"},   {"÷", "/"},   {"≤", "<="},  {"≥", ">="},  {"≠", "!="},
};

const Operator* find_operator(std::span<const Operator> table, std::string_view spelling) {
  for (const Operator& row : table) {
    if (row.spelling == spelling) return &row;
  }
  return nullptr;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }
bool starts_number(std::string_view text) {
  return !text.empty() && (is_digit(text[0]) || text[0] == '.');
}

// The length of the token that a text, which is not empty, starts with.
std::size_t token_length(std::string_view text) {
  const auto run = [&](auto belongs) {
    std::size_t end = 1;
    while (end < text.size() && belongs(text[end], text[end - 1])) ++end;
    return end;
  };
  if (is_letter(text[0])) return run([](char c, char) { return is_letter(c) || is_digit(c); });
  if (starts_number(text)) {
    return run([](char c, char last) {
      return is_letter(c) || is_digit(c) || c == '.' || (last == 'e' && (c == '-' || c == '+'));
    });
  }
  for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||", "=<", "=>", "<>"}) {
    if (text.starts_with(pair)) return 2;
  }
  return run([](char c, char) { return (c & 0xC0) == 0x80; });  // one whole UTF-8 character
}

class Parser {
 public:
  Parser(std::string_view text, const Texts& features, const Location& where)
      : text_(text), lower_(lower_case(text)), rest_(lower_), features_(features), where_(where) {}

  Expression parse() {
    advance();
    if (token_.empty()) throw InputError(where_, "the expression is empty", "give a number");
    binary(kEither, 0);
    if (!token_.empty()) unexpected("an operator");
    return std::move(terms_);
  }

 private:
  void advance() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    token_ = rest_.substr(0, rest_.empty() ? 0 : token_length(rest_));
    rest_.remove_prefix(token_.size());
  }

  bool take(std::string_view spelling) {
    if (token_ != spelling) return false;
    advance();
    return true;
  }

  void expect(std::string_view spelling) {
    if (!take(spelling)) unexpected(in_quotes(spelling));
  }

  // Reads operands joined by operators that bind at `level` or tighter.
  void binary(int level, int depth) {
    operand(level, depth);
    bool compared = false;
    for (;;) {
      const Operator* found = find_operator(kOperators, token_);
      if (found == nullptr || found->level < level) return;
      if (found->level == kComparison && std::exchange(compared, true)) {
        fail("comparisons cannot be chained", "write 'a < b and b < c'");
      }
      advance();
      binary(found->level + 1, depth);
      terms_.push_back({found->operation});
    }
  }

  void operand(int level, int depth) {
    if (depth > kDeepestExpression) {
      fail("the nesting is deeper than " + std::to_string(kDeepestExpression),
           "split it into several rules");
    }
    if (token_ == "not" && level > kComparison) fail("'not' needs brackets", "write '(not a)'");
    if (take("not")) {
      binary(kComparison, depth + 1);
      terms_.push_back({Operation::kNot});
    } else if (take("!")) {
      operand(kSign, depth + 1);
      terms_.push_back({Operation::kNot});
    } else if (take("-")) {
      operand(kSign, depth + 1);
      negate();
    } else if (take("+")) {
      operand(kSign, depth + 1);
    } else if (take("(")) {
      binary(kEither, depth + 1);
      expect(")");
    } else if (const Operator* function = find_operator(kFunctions, token_)) {
      call(function->operation, depth + 1);
    } else {
      terms_.push_back(starts_number(token_) ? number() : name());
      advance();
    }
  }

  // A sign is folded into its number, so that "-5" and -5 have one fingerprint.
  void negate() {
    Term& last = terms_.back();
    if (last.operation == Operation::kNumber) {
      last.number = -last.number;
    } else {
      terms_.push_back({Operation::kNegate});
    }
  }

  void call(Operation function, int depth) {
    advance();
    for (int i = 0; i < operand_count(function); ++i) {
      expect(i == 0 ? "(" : ",");
      binary(kEither, depth);
    }
    expect(")");
    terms_.push_back({function});
  }

  Term number() const {
    Term term;
    const char* end = token_.data() + token_.size();
    const std::from_chars_result read = std::from_chars(token_.data(), end, term.number);
    if (read.ec != std::errc() || read.ptr != end) {
      fail(in_quotes(token_) + " cannot be read as a number",
           "write numbers like 12, 0.5 or 1e6, and products with '*'");
    }
    return term;
  }

  Term name() const {
    if (token_ == "true" || token_ == "false")
      return {Operation::kNumber, token_ == "true" ? 1. : 0};
    if (token_.empty() || !is_letter(token_[0]) || find_operator(kOperators, token_) != nullptr) {
      unexpected("a number or a feature");
    }
    const auto found = std::find(features_.begin(), features_.end(), token_);
    if (found != features_.end()) {
      return {Operation::kFeature, 0, static_cast<int>(found - features_.begin())};
    }
    if (rest_.starts_with('(')) {
      fail("unknown function " + in_quotes(token_), "the functions are abs, if, max and min");
    }
    throw InputError(where_, "unknown feature " + in_quotes(token_),
                     suggest(token_, features_, "the features are " + join(features_, ", ")));
  }

  [[noreturn]] void unexpected(const std::string& wanted) const {
    if (token_.empty()) fail("something is missing at the end", "add " + wanted);
    const char* at = token_.data();
    if (token_ == "," && at > lower_.data() && is_digit(at[-1]) && starts_number(rest_)) {
      fail("there is a decimal comma or a thousands separator",
           "write numbers with a decimal point and no comma");
    }
    for (const auto& [slip, meant] : kSlips) {
      if (token_ == slip) fail(in_quotes(slip) + " is no operator", "write " + in_quotes(meant));
    }
    fail("unexpected " + in_quotes(token_), wanted + " belongs there");
  }

  [[noreturn]] void fail(const std::string& message, const std::string& remedy) const {
    throw InputError(where_, message + " in " + in_quotes(text_), remedy);
  }

  std::string_view text_;
  std::string lower_;
  std::string_view rest_, token_;  // both within lower_; the token is empty at the end
  const Texts& features_;
  const Location& where_;
  Expression terms_;
};

}  // namespace

Expression parse_expression(std::string_view text, const Texts& features, const Location& where) {
  if (text.size() > kLongestExpression) {
    throw InputError(
        where,
        "the expression is longer than " + std::to_string(kLongestExpression) + " characters",
        "split it into several rules");
  }
  return Parser(text, features, where).parse();
}

}  // namespace palestra::rules
