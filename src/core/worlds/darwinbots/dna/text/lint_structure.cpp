#include <algorithm>
#include <span>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/dna/text/lint.hpp"

namespace palestra::darwinbots::dna {
namespace {

class StructureLint {
 public:
  explicit StructureLint(Findings& findings) : findings_(findings) {}

  void run(std::span<const Word> words) {
    const auto is_end = [](const Word& word) { return word.token.op == Op::kEnd; };
    const auto end = std::ranges::find_if(words, is_end);
    for (const Word& word : std::span(words.begin(), end)) {
      if (is_flow(word.token.op)) {
        check_flow(word);
      } else {
        check_code(word);
      }
      previous_ = word.token.op;
    }
    if (const auto dead = std::find_if_not(end, words.end(), is_end); dead != words.end()) {
      findings_.add(dead->line, "the code after 'end' never runs",
                    "move 'end' to the foot of the file");
    }
    if (!has_gene_) {
      findings_.add(0, "there is no gene, so the bot does nothing",
                    "put its code between 'start' and 'stop', or check that this is a bot file");
    }
  }

 private:
  void check_flow(const Word& word) {
    const Op op = word.token.op;
    const bool in_body = last_flow_ == Op::kStart || last_flow_ == Op::kElse;
    if (op == Op::kElse && last_flow_ != Op::kCond) {
      findings_.add(word.line, "this 'else' never runs, as it does not follow the conditions",
                    "give it a 'cond' of its own, or use 'not' within the body");
    } else if (op == Op::kStart && in_body) {
      findings_.add(word.line, "this 'start' within a body begins a new gene, which always runs",
                    "put 'stop' before it, and 'cond' if it has conditions");
    } else if (op == Op::kCond && in_body) {
      findings_.add(word.line, "the gene before this 'cond' has no 'stop', and ends here",
                    "add the 'stop': genes do not nest");
    } else if ((op == Op::kCond || op == Op::kStop) && last_flow_ == Op::kCond) {
      findings_.add(word.line,
                    "the conditions before this " + in_quotes(word.text) + " govern nothing",
                    "put 'start' between them and the body");
    }
    has_gene_ |= op != Op::kStop;
    last_flow_ = op;
    warned_in_section_ = false;
  }

  void check_code(const Word& word) {
    const Op op = word.token.op;
    if (last_flow_ == Op::kStop) {
      // An unknown word has its own warning.
      if (word.known) {
        warn_once(word, "the code from " + in_quotes(word.text) + " is in no gene and never runs",
                  "put 'cond' before conditions, and 'start' before a body");
      }
    } else if (last_flow_ == Op::kCond && is_store(op)) {
      warn_once(word, in_quotes(word.text) + " among the conditions never runs",
                "move it after 'start'");
    } else if (last_flow_ == Op::kCond && is_comparison(previous_) && op >= Op::kBitAnd &&
               op <= Op::kBitXor) {
      const auto logical =
          static_cast<int>(Op::kAnd) + static_cast<int>(op) - static_cast<int>(Op::kBitAnd);
      findings_.add(word.line, in_quotes(word.text) + " joins numbers, not conditions",
                    "write " + in_quotes(spelling({static_cast<Op>(logical)})));
    }
  }

  void warn_once(const Word& word, const std::string& message, const char* remedy) {
    if (!warned_in_section_) findings_.add(word.line, message, remedy);
    warned_in_section_ = true;
  }

  Findings& findings_;
  Op last_flow_ = Op::kStop;
  Op previous_ = Op::kStop;
  bool has_gene_ = false;
  bool warned_in_section_ = false;
};

}  // namespace

void lint_structure(const Listing& listing, Findings& findings) {
  StructureLint(findings).run(std::span(listing.words).subspan(listing.loses_first_word() ? 1 : 0));
}

}  // namespace palestra::darwinbots::dna
