#include <optional>
#include <utility>

#include "core/worlds/darwinbots/dna/run/arithmetic.hpp"
#include "core/worlds/darwinbots/dna/text/lint.hpp"

namespace palestra::darwinbots::dna {
namespace {

// What a number on the stack probably is, when it is not switched off by a factor of 0.
using Guess = std::optional<int>;

bool may_be_set(Guess value) { return value != 0; }
bool may_be_positive(Guess value) { return value.value_or(1) > 0; }
bool is_positive(Guess value) { return value > 0; }
bool moves_food(Guess value) { return value && (*value == -1 || *value == -6); }

struct FoulRule {
  int cell;
  bool (*offends)(Guess value);
  int lowest_level, highest_level;
  const char* act;
  const char* when = "";  // what else it takes, where the store alone often commits no foul
};

constexpr FoulRule kFoulRules[] = {
    {cell::kTieloc, moves_food, 1, 1, "moving energy or body through a tie to another species"},
    {cell::kMkvirus, may_be_positive, 1, 2, "making a virus"},
    {cell::kDelgene, may_be_positive, 2, 2, "deleting a gene"},
    {cell::kStrvenom, may_be_set, 2, 2, "making venom"},
    {cell::kStrpoison, may_be_set, 2, 2, "making poison"},
    {cell::kMkshell, may_be_set, 2, 2, "making shell"},
    {cell::kMkslime, may_be_set, 2, 2, "making slime"},
    {cell::kShoot, is_positive, 2, 2, "firing a memory shot"},
    {cell::kTie, may_be_set, 2, 2, "firing a tie"},
    {cell::kSexrepro, may_be_positive, 2, 2, "sexual reproduction",
     ", once the bot is fertilised and has room for the child"},
};

// Follows literal numbers through the stack as though every token ran.
class FoulLint {
 public:
  FoulLint(int level, Findings& findings) : level_(level), findings_(findings) {}

  void run(const Listing& listing) {
    Op last_flow = Op::kStop;
    bool in_body = false;
    for (const Word& word : listing.words) {
      const Op op = word.token.op;
      if (op == Op::kEnd) break;
      if (is_flow(op)) {
        in_body = op == Op::kStart || (op == Op::kElse && last_flow == Op::kCond);
        last_flow = op;
      } else if (in_body && is_store(op)) {
        check_store(word);
      } else if (in_body) {
        follow(word.token);
      }
    }
  }

 private:
  Guess pop() {
    if (stack_.empty()) return std::nullopt;
    const Guess top = stack_.back();
    stack_.pop_back();
    return top;
  }

  void follow(Token token) {
    const auto [pops, pushes] = stack_use(token.op);
    Guess operands[3];
    for (int i = pops - 1; i >= 0; --i) operands[i] = pop();
    const auto [a, b] = std::pair(operands[0], operands[1]);
    if (token.op == Op::kNumber) {
      stack_.emplace_back(token.value);
    } else if (token.op == Op::kMult) {
      stack_.push_back(a && b ? compute(Op::kMult, *a, *b) : a ? a : b);
    } else if (token.op == Op::kDup) {
      stack_.insert(stack_.end(), {a, a});
    } else if (token.op == Op::kSwap) {
      stack_.insert(stack_.end(), {b, a});
    } else {
      stack_.resize(stack_.size() + pushes);
    }
  }

  void check_store(const Word& word) {
    const Op op = word.token.op;
    const Guess address = pop();
    const Guess operand = stack_use(op).pops == 2 ? pop() : 0;
    if (!address) return;
    // What the store leaves in a command cell, which the world has cleared.
    const Guess value = op == Op::kRndStore ? 0 : operand ? compute(op, 0, *operand) : operand;
    for (const FoulRule& rule : kFoulRules) {
      if (rule.cell != cell_at(*address) || !rule.offends(value)) continue;
      if (level_ < rule.lowest_level || level_ > rule.highest_level) continue;
      findings_.add(word.line,
                    std::string(rule.act) + " is a foul at disqualification level " +
                        std::to_string(level_) + rule.when,
                    "remove the store to '." + std::string(sysvar_name(rule.cell)) + "'");
    }
  }

  int level_;
  Findings& findings_;
  std::vector<Guess> stack_;
};

}  // namespace

void lint_fouls(const Listing& listing, int level, Findings& findings) {
  FoulLint(level, findings).run(listing);
}

}  // namespace palestra::darwinbots::dna
