#include "core/weighted_rules/breeder.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <utility>

#include "core/base/text.hpp"

namespace palestra::rules {
namespace {

// Of the children; the rest take a donor's rule.
constexpr double kCrossShare = 0.1, kDeleteShare = 0.1, kPolishShare = 0.3, kInventShare = 0.3;
// The weight of an invented rule lies between these, evenly on a scale of logarithms.
constexpr double kLightestWeight = 0.5, kHeaviestWeight = 200;

// A table of a rule file, from the comments right above its heading. The first has no heading.
struct Section {
  std::string text;
  std::string code;  // the text without comments, spacing or a rule's name, to compare by

  bool is_rule() const { return code.starts_with("[["); }
};
using Sections = std::vector<Section>;

std::string_view without_comment(std::string_view line) { return line.substr(0, line.find('#')); }

std::string code_of(std::string_view line) {
  std::string code(without_comment(line));
  std::erase_if(code, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  return code.starts_with("name=") ? "" : code;
}

Sections sections_of(std::string_view text) {
  Sections sections(1);
  std::string comments;
  while (!text.empty()) {
    const std::string line = std::string(text.substr(0, text.find('\n'))) + "\n";
    text.remove_prefix(std::min(line.size(), text.size()));
    if (line[line.find_first_not_of(" \t")] == '#') {
      comments += line;
      continue;
    }
    const std::string code = code_of(line);
    if (code.starts_with('[')) sections.emplace_back();
    sections.back().text += std::exchange(comments, "") + line;
    sections.back().code += code;
  }
  sections.back().text += comments;
  return sections;
}

std::string text_of(const Sections& sections) {
  std::string text;
  for (const Section& section : sections) {
    if (!text.empty() && !text.ends_with("\n\n")) text += '\n';
    text += section.text;
  }
  while (text.ends_with("\n\n")) text.pop_back();
  return text;
}

std::vector<std::size_t> rules_among(const Sections& sections) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < sections.size(); ++place) {
    if (sections[place].is_rule()) places.push_back(place);
  }
  return places;
}

std::string rule_number(const Sections& sections, std::size_t place) {
  const auto end = sections.begin() + static_cast<std::ptrdiff_t>(place) + 1;
  return "rule " +
         std::to_string(std::count_if(sections.begin(), end, std::mem_fn(&Section::is_rule)));
}

// TOML takes a rule's table anywhere after the top-level keys. Returns the rule's number.
std::string insert_rule(Sections& sections, Section rule, Random& random) {
  const std::size_t place = 1 + random.below(sections.size());
  sections.insert(sections.begin() + static_cast<std::ptrdiff_t>(place), std::move(rule));
  return rule_number(sections, place);
}

// Three figures are as many as a race can tell apart, and as a person wants to read.
std::string rounded_text(double value) {
  char digits[32];
  const char* end =
      std::to_chars(digits, std::end(digits), value, std::chars_format::general, 3).ptr;
  std::from_chars(digits, end, value);
  return number_text(value);
}

std::optional<Child> polish_weight(std::string text, Random& random) {
  std::vector<std::size_t> numbers;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line =
        without_comment(std::string_view(text).substr(start, end - start));
    for (std::size_t at = 1; at < line.size() && !code_of(line).empty(); ++at) {
      const bool begins = std::string_view(" =\"'(,+-*/%<>").find(line[at - 1]) != line.npos;
      if (begins && line[at] >= '0' && line[at] <= '9') numbers.push_back(start + at);
    }
    start = end + 1;
  }
  if (numbers.empty()) return std::nullopt;
  const std::size_t place = numbers[random.below(numbers.size())];
  double value = 0;
  const char* first = text.data() + place;
  const std::string was(first, std::from_chars(first, first + (text.size() - place), value).ptr);
  const std::string now = rounded_text(polished(value, random));
  const auto line = 1 + std::count(text.c_str(), first, '\n');
  text.replace(place, was.size(), now);
  return Child{text, "polish", "", was + " to " + now + " in line " + std::to_string(line)};
}

// Takes one of the other file's rules that this one lacks. A mate has no name.
std::optional<Child> take_rule(Sections own, Sections other, const std::string& name,
                               Random& random) {
  std::vector<std::size_t> places = rules_among(other);
  std::erase_if(places, [&](std::size_t place) {
    return std::ranges::count(own, other[place].code, &Section::code) > 0;
  });
  if (places.empty()) return std::nullopt;
  const std::size_t place = places[random.below(places.size())];
  const std::string number = rule_number(other, place);
  if (!name.empty()) {
    other[place].text.insert(0, "# " + std::string(kGraftedFrom) + name + ", " + number + "\n");
  }
  const std::string detail = number + " as " + insert_rule(own, other[place], random);
  if (name.empty()) return Child{text_of(own), "cross", "", "the mate's " + detail, true};
  return Child{text_of(own), "graft", name, "its " + detail};
}

std::optional<Child> delete_rule(Sections sections, Random& random) {
  const std::vector<std::size_t> places = rules_among(sections);
  if (places.empty()) return std::nullopt;
  const std::size_t place = places[random.below(places.size())];
  const std::string number = rule_number(sections, place);
  sections.erase(sections.begin() + static_cast<std::ptrdiff_t>(place));
  return Child{text_of(sections), "delete", "", number};
}

class RuleBreeder final : public Breeder {
 public:
  RuleBreeder(std::span<const Question> questions, const std::vector<Donor>& donors)
      : questions_(questions) {
    for (const Donor& donor : donors) donors_.emplace_back(donor.name, sections_of(donor.text));
  }

  std::optional<Child> breed(const std::string& parent, const std::string& mate,
                             Random& random) const override {
    const Sections own = sections_of(parent);
    double lot = random.uniform();
    const auto drawn = [&](double share) { return (lot -= share) < 0; };
    if (!mate.empty() && drawn(kCrossShare)) return take_rule(own, sections_of(mate), "", random);
    if (drawn(kDeleteShare)) return delete_rule(own, random);
    if (drawn(kPolishShare)) return polish_weight(parent, random);
    if (drawn(kInventShare) || donors_.empty()) return invent_rule(own, random);
    const auto& [name, donor] = donors_[random.below(donors_.size())];
    return take_rule(own, donor, name, random);
  }

  int parts(const std::string& text) const override {
    return static_cast<int>(rules_among(sections_of(text)).size());
  }

  std::optional<std::string> without(const std::string& text,
                                     std::span<const int> parts) const override {
    Sections sections = sections_of(text);
    const std::vector<std::size_t> places = rules_among(sections);
    for (auto rule = parts.rbegin(); rule != parts.rend(); ++rule) {
      sections.erase(sections.begin() + static_cast<std::ptrdiff_t>(places[*rule]));
    }
    return text_of(sections);
  }

  std::string comment_mark(const std::string& /*text*/) const override { return "#"; }

 private:
  // A weight on one feature, of the first decision or of another that the file has a table for.
  Child invent_rule(Sections sections, Random& random) const {
    const Question* question = &questions_[random.below(questions_.size())];
    const bool has_table = std::ranges::any_of(sections, [&](const Section& section) {
      return section.code.starts_with("[" + question->name + "]");
    });
    if (!has_table) question = questions_.data();
    const std::string& feature = question->features[random.below(question->features.size())];
    const double weight =
        kLightestWeight * maths::pow(kHeaviestWeight / kLightestWeight, random.uniform());
    const std::string amount = rounded_text(random.coin() ? weight : -weight) + " * " + feature;
    const std::string heading = has_table ? "[[" + question->name + ".rule]]" : "[[rule]]";
    const Section rule{"# Found by the search\n" + heading + "\nadd = \"" + amount + "\"\n",
                       heading};
    const std::string number = insert_rule(sections, rule, random);
    return {text_of(sections), "invent", "", amount + " as " + number};
  }

  std::span<const Question> questions_;
  std::vector<std::pair<std::string, Sections>> donors_;
};

}  // namespace

std::unique_ptr<Breeder> make_breeder(std::span<const Question> questions,
                                      const std::vector<Donor>& donors) {
  return std::make_unique<RuleBreeder>(questions, donors);
}

}  // namespace palestra::rules
