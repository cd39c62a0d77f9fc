#include "core/worlds/darwinbots/dna/text/listing.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/dna/genome.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"
#include "core/worlds/darwinbots/dna/text/numeral.hpp"

namespace palestra::darwinbots::dna {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr char kEndOfFile = '\x1A';

// Removes and returns the text before the first of `separators`, which stays.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

class ListingReader {
 public:
  explicit ListingReader(const Source& source) : source_(source) {}

  Listing read() && {
    std::string_view text = source_.text;
    text = text.substr(0, text.find(kEndOfFile));
    for (; !text.empty(); ++line_) {
      std::string_view line = take_until(text, "\r\n");
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
      read_line(without_blanks(take_until(line, "'")));
    }
    check_length(listing_.loses_first_word());
    return std::move(listing_);
  }

 private:
  void read_line(std::string_view line) {
    if (line.starts_with('/')) return;
    if (line.starts_with("def")) return define(line);
    for (; !line.empty(); line = without_blanks(line)) {
      listing_.words.push_back(read_word(take_until(line, kBlanks)));
      check_length(true);
    }
  }

  void check_length(bool but_one) const {
    if (std::ssize(listing_.words) - but_one < kLongestDna) return;
    throw InputError(source_.at(listing_.words.back().line),
                     "the DNA has more than " + std::to_string(kLongestDna) + " tokens",
                     "shorten it, or check that this is a bot file");
  }

  // Any line that begins with the three letters is a definition, whatever the fourth is.
  void define(std::string_view line) {
    std::string_view rest = line.substr(std::min<std::size_t>(4, line.size()));
    const std::string_view name = take_until(rest, kBlanks);
    if (rest.empty()) {
      reject(in_quotes(line) + " begins with 'def' but gives no value",
             "write 'def name value', or put ' before a comment");
    }
    if (listing_.definitions.size() == kMostDefinitions) {
      reject("more than " + std::to_string(kMostDefinitions) + " definitions",
             "write some of the values as numbers");
    }
    std::string digits(rest);
    std::erase_if(digits, [](char c) { return kBlanks.find(c) != std::string_view::npos; });
    const Numeral numeral = checked_numeral(digits);
    values_[name] = numeral.value;
    listing_.definitions.push_back(
        {line, line_, name, numeral.whole && numeral.length == without_blanks(rest).size()});
  }

  // DarwinBots quirk: whatever is not understood is the number 0, where one expects an error.
  Word read_word(std::string_view text) const {
    if (const auto op = find_operator(text)) return {text, line_, {*op}};
    const bool reads = text.starts_with('*');
    const auto [value, known] = value_of(text.substr(reads ? 1 : 0));
    return {text, line_, reads ? Token::read(value) : Token::number(value), known};
  }

  std::pair<int, bool> value_of(std::string_view text) const {
    if (!text.starts_with('.')) {
      const Numeral numeral = checked_numeral(text);
      return {numeral.value, numeral.whole && numeral.length == text.size()};
    }
    if (const auto found = values_.find(text.substr(1)); found != values_.end()) {
      return {found->second, true};
    }
    const int address = sysvar_address(text.substr(1));
    return {address, address != 0};
  }

  Numeral checked_numeral(std::string_view text) const {
    const Numeral numeral = read_numeral(text);
    if (!numeral.in_range()) {
      reject("the number " + in_quotes(text) + " is outside -32768 to 32767",
             "make it from smaller ones with 'mult', or put ' before a comment");
    }
    return numeral;
  }

  [[noreturn]] void reject(std::string message, std::string remedy) const {
    throw InputError(source_.at(line_), std::move(message), std::move(remedy));
  }

  const Source& source_;
  int line_ = 1;
  std::map<std::string_view, int> values_;
  Listing listing_;
};

}  // namespace

Listing read_listing(const Source& source) { return ListingReader(source).read(); }

}  // namespace palestra::darwinbots::dna
