#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"
#include "core/worlds/darwinbots/dna/text/lint.hpp"
#include "core/worlds/darwinbots/dna/text/numeral.hpp"

namespace palestra::darwinbots::dna {
namespace {

// What other languages write, and what DNA does.
constexpr std::pair<std::string_view, std::string_view> kForeignOperators[] = {
    {"=>", ">="}, {"=<", "<="},    {"=!", "!="},     {"==", "="},    {"<>", "!="},
    {"=%", "%="}, {"=~", "~="},    {"+", "add"},     {"/", "div"},   {"%", "mod"},
    {"!", "not"}, {"&&", "and"},   {"||", "or"},     {"≥", ">="},    {"≤", "<="},
    {"≠", "!="},  {"min", "ceil"}, {"max", "floor"}, {"sqrt", "sqr"}};

constexpr std::string_view kFalseCommentMarks[] = {"‘", "’", "‚",  "′",  "´", "`",
                                                   "“", "”", "\"", "//", "#", ";"};

constexpr std::string_view kMarkup[] = {"[code", "[/",  "[quote", "[b]",  "[i]",  "[color",
                                        "[size", "<br", "<pre",   "</",   "&lt;", "&gt;",
                                        "&amp;", "&#",  "&nbsp",  "&quot"};

// This many unknown words on one line are taken for prose.
constexpr int kWordsOfProse = 3;
// Longer names are never suggested, as comparing them is slow.
constexpr std::size_t kLongestHint = 64;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_markup(std::string_view text) {
  const std::string lower = lower_case(text);
  return std::ranges::any_of(kMarkup, [&](auto tag) { return lower.find(tag) != lower.npos; });
}

bool is_prose(const Word& word) {
  return !word.known && word.token == Token{} && !word.text.starts_with('.');
}

std::string did_you_mean(const std::string& word) {
  return "did you mean " + in_quotes(word) + "?";
}

std::string outcome(const Word& word) {
  if (word.token == Token::read(0)) return "reads cell 1000";
  return (word.token.op == Op::kRead ? "reads cell " : "is read as ") +
         std::to_string(word.token.value);
}

class SpellingLint {
 public:
  SpellingLint(const Listing& listing, Findings& findings)
      : listing_(listing), findings_(findings) {
    for (const Definition& definition : listing.definitions) {
      if (definition.name.size() > kLongestHint) continue;
      names_.push_back("." + std::string(definition.name));
    }
    for (const Sysvar& sysvar : sysvars()) names_.push_back("." + std::string(sysvar.name));
  }

  void run() {
    for (const Definition& definition : listing_.definitions) check(definition);
    std::span<const Word> rest = listing_.words;
    while (!rest.empty() && !findings_.full()) {
      const auto end =
          std::ranges::find_if(rest, [&](const Word& word) { return word.line != rest[0].line; });
      check_line({rest.begin(), end});
      rest = {end, rest.end()};
    }
  }

 private:
  void check(const Definition& definition) {
    const auto& [text, line, name, exact] = definition;
    if (name.empty() || (text[3] != ' ' && text[3] != '\t')) {
      findings_.add(line, in_quotes(text) + " defines the name " + in_quotes(name),
                    "put exactly one space after 'def', or ' before a comment");
    } else if (!exact) {
      findings_.add(line, "the value in " + in_quotes(text) + " is not a whole number",
                    "write one in digits: a definition looks up no names");
    } else if (sysvar_address(name) != 0) {
      findings_.add(line, "the definition of " + in_quotes(name) + " hides the sysvar",
                    "give it another name");
    }
  }

  void check_line(std::span<const Word> words) {
    const bool prose = std::ranges::count_if(words, is_prose) >= kWordsOfProse;
    for (const Word& word : words) {
      if (word.known || findings_.full()) continue;
      if (is_markup(word.text)) {
        warn(word, "leftover markup", "copy the bot's text again, without the page's tags");
      } else if (std::ranges::any_of(kFalseCommentMarks,
                                     [&](auto mark) { return word.text.starts_with(mark); })) {
        return findings_.add(
            word.line, in_quotes(word.text) + " starts no comment, so the rest of the line is code",
            "use a straight apostrophe (')");
      } else if (prose && is_prose(word)) {
        return findings_.add(
            word.line, "the unknown words from " + in_quotes(word.text) + " on are each read as 0",
            "put ' before a comment");
      } else if (seen_.insert(word.text).second) {
        check(word);
      }
    }
  }

  void check(const Word& word) {
    const std::string star = word.token.op == Op::kRead ? "*" : "";
    const std::string_view text = word.text.substr(star.size());
    if (text.starts_with('.')) return check_name(word, star, text);
    const Numeral numeral = read_numeral(text);
    const std::string_view rest = text.substr(numeral.length);
    if (numeral.length == 0) {
      check_bare(word, star, text);
    } else if (rest.empty()) {
      warn(word, "fraction", "DNA has only whole numbers");
    } else if (rest.size() > 1 && rest[0] == ',' && is_digit(rest[1])) {
      warn(word, "number with a comma", "write a whole number, with no decimal comma or separator");
    } else {
      warn(word, "number with a tail", "put a space after the number");
    }
  }

  void check_name(const Word& word, const std::string& star, std::string_view name) {
    if (name.size() > 1 && std::ranges::all_of(name.substr(1), is_digit)) {
      warn(word, "number after a dot", "leave out the dot");
    } else if (std::ranges::find(names_, name) != names_.end()) {
      warn(word, "name not yet defined", "move its 'def' above this line");
    } else {
      const std::string nearest = nearest_name(name, names_);
      warn(word, "unknown sysvar",
           nearest.empty() ? "define it with 'def'" : did_you_mean(star + nearest));
    }
  }

  void check_bare(const Word& word, const std::string& star, std::string_view text) {
    for (const auto& [foreign, own] : kForeignOperators) {
      if (word.text == foreign) return warn(word, "unknown operator", "write " + in_quotes(own));
    }
    const std::string dotted = "." + std::string(text);
    if (text.starts_with("−") || text.starts_with("–")) {
      warn(word, "number with a typographic dash", "write the minus sign as '-'");
    } else if (lower_case(text) == "def") {
      warn(word, "misplaced", "a definition begins its line with 'def', in lower case");
    } else if (sysvar_address(text) != 0 || std::ranges::find(names_, dotted) != names_.end()) {
      warn(word, "unknown word", did_you_mean(star + dotted));
    } else if (find_operator(text.substr(0, text.find_first_of("0123456789*.", 1)))) {
      warn(word, "operator with a tail", "put a space after the operator");
    } else {
      warn(word, "unknown word", suggest(word.text, operator_names(), "put ' before a comment"));
    }
  }

  void warn(const Word& word, const std::string& what, std::string remedy) {
    const auto uses = std::ranges::count(listing_.words, word.text, &Word::text);
    const std::string elsewhere = uses > 1 ? " (used " + std::to_string(uses) + " times)" : "";
    findings_.add(word.line, what + " " + in_quotes(word.text) + " " + outcome(word) + elsewhere,
                  std::move(remedy));
  }

  const Listing& listing_;
  Findings& findings_;
  std::vector<std::string> names_;   // of definitions and sysvars, with their dots
  std::set<std::string_view> seen_;  // a slip that recurs is reported once
};

}  // namespace

void lint_spelling(const Listing& listing, Findings& findings) {
  SpellingLint(listing, findings).run();
}

}  // namespace palestra::darwinbots::dna
