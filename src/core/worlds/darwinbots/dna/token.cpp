#include "core/worlds/darwinbots/dna/token.hpp"

#include <iterator>
#include <utility>

#include "core/base/text.hpp"

namespace palestra::darwinbots::dna {
namespace {

struct Operator {
  std::string_view name;
  StackUse use;
};

// In the order of Op.
// clang-format off
constexpr Operator kOperators[] = {
    {"", {0, 1}}, {"", {0, 1}},
    {"add", {2, 1}}, {"sub", {2, 1}}, {"mult", {2, 1}}, {"div", {2, 1}}, {"rnd", {1, 1}},
    {"*", {1, 1}}, {"mod", {2, 1}}, {"sgn", {1, 1}}, {"abs", {1, 1}}, {"dup", {1, 2}},
    {"drop", {1, 0}}, {"clear", {}}, {"swap", {2, 2}}, {"over", {2, 3}},
    {"angle", {2, 1}}, {"dist", {2, 1}}, {"ceil", {2, 1}}, {"floor", {2, 1}}, {"sqr", {1, 1}},
    {"pow", {2, 1}}, {"pyth", {2, 1}}, {"anglecmp", {2, 1}}, {"root", {2, 1}}, {"logx", {2, 1}},
    {"sin", {1, 1}}, {"cos", {1, 1}}, {"debugint", {1, 1}}, {"debugbool", {}},
    {"~", {1, 1}}, {"&", {2, 1}}, {"|", {2, 1}}, {"^", {2, 1}}, {"++", {1, 1}}, {"--", {1, 1}},
    {"-", {1, 1}}, {"<<", {1, 1}}, {">>", {1, 1}},
    {"<", {2, 0}}, {">", {2, 0}}, {"=", {2, 0}}, {"!=", {2, 0}}, {"%=", {2, 0}}, {"!%=", {2, 0}},
    {"~=", {3, 0}}, {"!~=", {3, 0}}, {">=", {2, 0}}, {"<=", {2, 0}},
    {"and", {}}, {"or", {}}, {"xor", {}}, {"not", {}}, {"true", {}}, {"false", {}},
    {"dropbool", {}}, {"clearbool", {}}, {"dupbool", {}}, {"swapbool", {}}, {"overbool", {}},
    {"store", {2, 0}}, {"inc", {1, 0}}, {"dec", {1, 0}}, {"addstore", {2, 0}}, {"substore", {2, 0}},
    {"multstore", {2, 0}}, {"divstore", {2, 0}}, {"ceilstore", {2, 0}}, {"floorstore", {2, 0}},
    {"rndstore", {1, 0}}, {"sgnstore", {1, 0}}, {"absstore", {1, 0}}, {"sqrstore", {1, 0}},
    {"negstore", {1, 0}},
    {"cond", {}}, {"start", {}}, {"else", {}}, {"stop", {}},
    {"end", {}},
};
// clang-format on
static_assert(std::size(kOperators) == kOps);

constexpr int kFirstOperator = static_cast<int>(Op::kAdd);

constexpr std::pair<std::string_view, Op> kAliases[] = {{"dupint", Op::kDup},
                                                        {"dropint", Op::kDrop},
                                                        {"clearint", Op::kClear},
                                                        {"swapint", Op::kSwap},
                                                        {"overint", Op::kOver}};

}  // namespace

StackUse stack_use(Op op) { return kOperators[static_cast<int>(op)].use; }

std::optional<Op> find_operator(std::string_view word) {
  const std::string lower = lower_case(word);
  for (int op = kFirstOperator; op < kOps; ++op) {
    if (kOperators[op].name == lower) return static_cast<Op>(op);
  }
  for (const auto& [name, op] : kAliases) {
    if (name == lower) return op;
  }
  return std::nullopt;
}

std::vector<std::string> operator_names() {
  std::vector<std::string> names;
  for (int op = kFirstOperator; op < kOps; ++op) names.emplace_back(kOperators[op].name);
  for (const auto& alias : kAliases) names.emplace_back(alias.first);
  return names;
}

std::string spelling(Token token) {
  if (!token.has_value()) return std::string(kOperators[static_cast<int>(token.op)].name);
  return (token.op == Op::kRead ? "*" : "") + std::to_string(token.value);
}

}  // namespace palestra::darwinbots::dna
