#include "import/population.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/dna/text/writer.hpp"
#include "import/bot_search.hpp"

namespace palestra::darwinbots::files {
namespace {

bool has_inherited_memory(const BotRecord& bot) {
  return std::ranges::any_of(bot.inherited, [](double cell) { return cell != 0; });
}

// Keeps the layout of dna::bot_file, which writes one word for each token.
std::string dna_text(const dna::Tokens& tokens) {
  constexpr std::size_t kCommentColumn = 32;
  const std::string named = dna::bot_file(dna::Genome(tokens));
  auto token = tokens.begin() + 1;
  std::string text, code, names;
  for (std::size_t start = 0, end = 0; start < named.size(); start = end + 1) {
    end = named.find_first_of(" \n", start);
    if (const std::string_view word(&named[start], end - start); !word.empty()) {
      const std::string plain = dna::spelling(*token++);
      code += plain;
      if (word != plain) names.append(" ").append(word);
    }
    if (named[end] == ' ') {
      code += ' ';
      continue;
    }
    if (!names.empty()) code.resize(std::max(code.size() + 1, kCommentColumn), ' ');
    text.append(code).append(names.empty() ? "" : "'").append(names) += '\n';
    code.clear();
    names.clear();
  }
  return text;
}

}  // namespace

void Population::add(const BotRecord& bot) {
  if (!bot.living) return;
  const int length = static_cast<int>(bot.dna.size()) - 1;
  if (length > dna::kLongestDna) {
    ++too_long;
    return;
  }
  with_unknown_tokens += bot.unknown_tokens > 0;
  with_new_move += bot.new_move;
  with_inherited_memory += has_inherited_memory(bot);
  const std::string species = species_in(bot.file);
  const auto [place, is_new] =
      index_.try_emplace({species, dna::Genome(bot.dna).fingerprint()}, designs.size());
  if (is_new) {
    designs.push_back({species, bot.offset, bot.settings.flag("plant"), length, 0, bot.generation});
  }
  Design& design = designs[place->second];
  ++design.count;
  design.generation = std::min(design.generation, bot.generation);
}

void Population::sort() {
  index_.clear();
  std::ranges::stable_sort(designs, std::greater(), &Design::count);
}

std::string design_text(const Design& design, const BotRecord& first) {
  std::string text = "' The DNA of " + counted(design.count, "bot") + " of the species " +
                     in_quotes(design.species) + ", from generation " +
                     std::to_string(design.generation) + " on.\n";
  if (has_inherited_memory(first)) {
    text += "' The first had inherited memory, which a bot file cannot give:";
    for (int cell = kFirstInheritedCell; const double value : first.inherited) {
      if (value != 0) text += " *" + std::to_string(cell) + "=" + number_text(value);
      ++cell;
    }
    text += '\n';
  }
  return text + '\n' + dna_text(first.dna);
}

std::vector<int> share_out(int founders, const std::vector<const Design*>& designs) {
  std::int64_t total = 0;
  for (const Design* design : designs) total += design->count;
  std::vector<int> shares;
  std::vector<std::int64_t> remainders;
  for (const Design* design : designs) {
    const std::int64_t due = std::int64_t{founders} * design->count;
    shares.push_back(static_cast<int>(due / total));
    remainders.push_back(due % total);
  }
  for (int left = founders - std::reduce(shares.begin(), shares.end()); left > 0; --left) {
    const auto largest = std::ranges::max_element(remainders);
    ++shares[largest - remainders.begin()];
    *largest = -1;
  }
  return shares;
}

}  // namespace palestra::darwinbots::files
