#include "core/worlds/darwinbots/breeding/bot_text.hpp"

#include <algorithm>

#include "core/round/breeder.hpp"
#include "core/worlds/darwinbots/dna/run/arithmetic.hpp"
#include "core/worlds/darwinbots/dna/text/listing.hpp"
#include "core/worlds/darwinbots/dna/text/numeral.hpp"

namespace palestra::darwinbots {
namespace {

using dna::Op;

constexpr std::string_view kGeneNumber = ", gene ";
constexpr std::string_view kAddedDefinition = "  ' for a graft\n";

std::size_t start_of_line(std::string_view text, std::size_t place) {
  return place == 0 ? 0 : text.rfind('\n', place - 1) + 1;
}

std::size_t after_line(std::string_view text, std::size_t place) {
  return std::min(text.find('\n', place), text.size() - 1) + 1;
}

std::string_view unindented(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

// Where the comment lines that lead straight to a word begin, but not before `earliest`.
std::size_t start_with_comments(std::string_view text, std::size_t word, std::size_t earliest) {
  std::size_t start = start_of_line(text, word);
  if (start < earliest || !unindented(text.substr(start, word - start)).empty()) return word;
  while (start > earliest) {
    const std::size_t above = start_of_line(text, start - 1);
    const std::string_view line = unindented(text.substr(above, start - above));
    if (above < earliest || !(line.starts_with('\'') || line.starts_with('/'))) break;
    start = above;
  }
  return start;
}

std::string credited_donor(std::string_view text) {
  const std::string opening = "' " + std::string(kGraftedFrom);
  const std::size_t credit = text.find(opening);
  if (credit == text.npos) return "";
  const std::string_view rest = text.substr(credit + opening.size());
  const std::string_view line = rest.substr(0, rest.find('\n'));
  return std::string(line.substr(0, line.rfind(kGeneNumber)));
}

// The first and last word of each gene.
std::vector<std::pair<std::size_t, std::size_t>> gene_extents(const std::vector<dna::Word>& words) {
  std::vector<std::pair<std::size_t, std::size_t>> extents;
  Op last_flow = Op::kStop;
  for (std::size_t index = 0; index < words.size() && words[index].token.op != Op::kEnd; ++index) {
    const Op op = words[index].token.op;
    if (dna::begins_gene(op, last_flow) && (op != Op::kElse || last_flow == Op::kStop)) {
      extents.emplace_back(index, index);
    } else if (last_flow != Op::kStop) {
      extents.back().second = index;
    }
    if (dna::is_flow(op)) last_flow = op;
  }
  return extents;
}

void end_line(std::string& text) {
  if (!text.empty() && text.back() != '\n') text += '\n';
}

std::string added_definition(const std::string& name, int value) {
  return "def " + name + " " + std::to_string(value) + std::string(kAddedDefinition);
}

}  // namespace

dna::Tokens GeneText::tokens() const {
  dna::Tokens all;
  for (const Word& word : words) all.push_back(word.token);
  return all;
}

bool GeneText::is_address(std::size_t word) const {
  return words[word].token.op == Op::kNumber && word + 1 < words.size() &&
         dna::is_store(words[word + 1].token.op);
}

std::set<int> GeneText::reads() const {
  std::set<int> cells;
  for (const Word& word : words) {
    if (word.token.op == Op::kRead && word.token.value != 0) {
      cells.insert(dna::cell_at(word.token.value));
    }
  }
  return cells;
}

std::set<int> GeneText::writes() const {
  std::set<int> cells;
  for (std::size_t word = 0; word < words.size(); ++word) {
    const int address = words[word].token.value;
    if (is_address(word) && address != 0) cells.insert(dna::cell_at(address));
  }
  return cells;
}

BotText::BotText(const std::string& text) {
  const Source source{"", text};
  const dna::Listing listing = dna::read_listing(source);
  for (const dna::Definition& definition : listing.definitions) {
    const std::size_t name_end = definition.name.end() - definition.text.begin();
    definitions[std::string(definition.name)] =
        dna::read_numeral(unindented(definition.text.substr(name_end))).value;
  }
  const auto place_of = [&](std::size_t word) -> std::size_t {
    return word < listing.words.size() ? listing.words[word].text.data() - source.text.data()
                                       : text.size();
  };
  std::size_t taken = 0;
  for (const auto& [first, last] : gene_extents(listing.words)) {
    const std::size_t start = start_with_comments(text, place_of(first), taken);
    const std::size_t stop = std::min(after_line(text, place_of(last)), place_of(last + 1));
    GeneText& gene = genes.emplace_back();
    (genes.size() == 1 ? head : gene.before) = text.substr(taken, start - taken);
    gene.text = text.substr(start, stop - start);
    gene.donor = credited_donor(gene.text);
    for (std::size_t word = first; word <= last; ++word) {
      gene.words.push_back(
          {place_of(word) - start, listing.words[word].text.size(), listing.words[word].token});
    }
    taken = stop;
  }
  // With no genes, new ones go in front of the `end`.
  if (genes.empty()) head = text.substr(0, taken = start_of_line(text, place_of(0)));
  tail = text.substr(taken);
}

std::string BotText::text() const {
  std::string whole = head;
  for (const GeneText& gene : genes) whole += gene.before + gene.text;
  return whole + tail;
}

dna::Tokens BotText::tokens() const {
  dna::Tokens all;
  for (const GeneText& gene : genes) {
    for (const GeneText::Word& word : gene.words) all.push_back(word.token);
  }
  return all;
}

double BotText::largest_donor_share() const {
  std::map<std::string_view, double> given;
  double all = 0, most = 0;
  for (const GeneText& gene : genes) {
    const auto count = static_cast<double>(gene.words.size());
    all += count;
    if (!gene.donor.empty()) most = std::max(most, given[gene.donor] += count);
  }
  return all > 0 ? most / all : 0;
}

void BotText::insert(std::size_t place, GeneText gene) {
  end_line(place == 0 ? head : genes[place - 1].text);
  gene.before = place == 0 ? "" : "\n";
  if (place < genes.size() && genes[place].before.empty()) genes[place].before = "\n";
  genes.insert(genes.begin() + static_cast<std::ptrdiff_t>(place), std::move(gene));
}

void BotText::erase(std::size_t gene) {
  std::string kept = genes[gene].before + split_off_definitions(genes[gene].text).second;
  if (kept.find_first_not_of(" \t\n") == kept.npos) kept.clear();
  genes.erase(genes.begin() + static_cast<std::ptrdiff_t>(gene));
  end_line(gene == 0 ? head : genes[gene - 1].text);
  (gene < genes.size() ? genes[gene].before : tail).insert(0, kept);
}

void BotText::define(const std::string& name, int value) {
  end_line(head);
  // It goes above the blank line that sets the head apart from the first gene.
  if (!head.ends_with("\n\n")) head += '\n';
  head.insert(head.size() - 1, added_definition(name, value));
  definitions[name] = value;
}

void BotText::drop_unused_definitions() {
  std::set<std::string_view> used;
  for (const GeneText& gene : genes) {
    for (const GeneText::Word& word : gene.words) {
      used.insert(name_in(std::string_view(gene.text).substr(word.offset, word.length)));
    }
  }
  for (const auto& [name, value] : definitions) {
    const std::string line = added_definition(name, value);
    const std::size_t found = head.find(line);
    if (found != head.npos && !used.contains(name)) head.erase(found, line.size());
  }
}

std::string credit_line(const std::string& donor, std::size_t gene) {
  return "' " + std::string(kGraftedFrom) + donor + std::string(kGeneNumber) +
         std::to_string(gene) + "\n";
}

std::pair<std::string, std::string> split_off_definitions(std::string_view text) {
  std::pair<std::string, std::string> parts;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, after_line(text, 0));
    (unindented(line).starts_with("def") ? parts.second : parts.first) += line;
    text.remove_prefix(line.size());
  }
  return parts;
}

std::string_view name_in(std::string_view word) {
  if (word.starts_with('*')) word.remove_prefix(1);
  return word.starts_with('.') ? word.substr(1) : "";
}

}  // namespace palestra::darwinbots
