#include "core/worlds/darwinbots/breeding/breeder.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/worlds/darwinbots/breeding/graft.hpp"

namespace palestra::darwinbots {
namespace {

// Of the children. Whole genes do far more than constants, and single tokens do nothing.
constexpr double kCrossShare = 0.12, kDeleteShare = 0.12, kPolishShare = 0.1, kReplaceShare = 0.15;
// Of the grafts, those that bring the genes which write what they read.
constexpr double kWithWritersShare = 0.3;
// Of the grafts, those that go last, where their stores overrule all the others.
constexpr double kLastPlaceShare = 0.25;
constexpr std::size_t kLongestRun = 3, kMostWriters = 4;
// A result must be a descendant of its start, and no copy of somebody else's bot.
constexpr double kMostOfOneDonor = 0.5;

using Genes = std::vector<std::size_t>;

bool have_in_common(const std::set<int>& some, const std::set<int>& others) {
  return std::ranges::any_of(some, [&](int cell) { return others.contains(cell); });
}

bool has_gene(const BotText& bot, const GeneText& gene) {
  const dna::Tokens tokens = gene.tokens();
  return std::ranges::any_of(bot.genes, [&](const GeneText& own) {
    return own.words.size() == tokens.size() && own.tokens() == tokens;
  });
}

std::string gene_numbers(const Genes& genes) {
  Texts numbers;
  for (const std::size_t gene : genes) numbers.push_back(std::to_string(gene + 1));
  return (genes.size() == 1 ? "gene " : "genes ") + join(numbers, ", ");
}

std::string place_text(std::size_t place) {
  return place == 0 ? " at the top" : " after gene " + std::to_string(place);
}

// A gene, and in the donor's order some of those that write the private cells which it reads.
Genes with_writers(const BotText& donor, std::size_t gene, Random& random) {
  std::set<int> needed = donor.genes[gene].reads();
  std::erase_if(needed, [](int cell) { return !is_private_cell(cell); });
  Genes genes;
  for (std::size_t other = 0; other < donor.genes.size() && !needed.empty(); ++other) {
    if (other != gene && have_in_common(donor.genes[other].writes(), needed))
      genes.push_back(other);
  }
  random.shuffle(genes);
  genes.resize(std::min(genes.size(), kMostWriters));
  genes.push_back(gene);
  std::sort(genes.begin(), genes.end());
  return genes;
}

Genes run_from(const BotText& donor, std::size_t first, Random& random) {
  const std::size_t end = std::min(first + 1 + random.below(kLongestRun), donor.genes.size());
  Genes genes;
  for (std::size_t gene = first; gene < end; ++gene) genes.push_back(gene);
  return genes;
}

std::optional<Child> graft_genes(BotText& bot, const BotText& donor, const std::string& name,
                                 Random& random) {
  const std::size_t first = random.below(donor.genes.size());
  Genes genes = random.chance(kWithWritersShare) ? with_writers(donor, first, random)
                                                 : run_from(donor, first, random);
  std::erase_if(genes, [&](std::size_t gene) { return has_gene(bot, donor.genes[gene]); });
  if (genes.empty()) return std::nullopt;
  const std::size_t place =
      random.chance(kLastPlaceShare) ? bot.genes.size() : random.below(bot.genes.size() + 1);
  graft(bot, place, donor, genes, name);
  return Child{"", "graft", name, "its " + gene_numbers(genes) + place_text(place)};
}

// The new gene does the old one's job: they store to a cell in common.
std::optional<Child> replace_gene(BotText& bot, const BotText& donor, const std::string& name,
                                  Random& random) {
  const Genes genes = {random.below(donor.genes.size())};
  const std::set<int> cells = donor.genes[genes[0]].writes();
  Genes alike;
  for (std::size_t gene = 0; gene < bot.genes.size(); ++gene) {
    if (have_in_common(bot.genes[gene].writes(), cells)) alike.push_back(gene);
  }
  if (alike.empty() || has_gene(bot, donor.genes[genes[0]])) return std::nullopt;
  const std::size_t place = alike[random.below(alike.size())];
  bot.erase(place);
  graft(bot, place, donor, genes, name);
  return Child{"", "replace", name, "its " + gene_numbers(genes) + " for " + gene_numbers({place})};
}

std::optional<Child> delete_gene(BotText& bot, Random& random) {
  if (bot.genes.size() < 2) return std::nullopt;
  const std::size_t gene = random.below(bot.genes.size());
  bot.erase(gene);
  return Child{"", "delete", "", gene_numbers({gene})};
}

// Takes a run of the genes that the mate has and the bot lacks, to the like place.
std::optional<Child> cross(BotText& bot, const BotText& mate, Random& random) {
  std::vector<Genes> runs;
  for (std::size_t gene = 0; gene < mate.genes.size(); ++gene) {
    if (has_gene(bot, mate.genes[gene])) continue;
    if (runs.empty() || runs.back().back() + 1 != gene) runs.emplace_back();
    runs.back().push_back(gene);
  }
  if (runs.empty()) return std::nullopt;
  const Genes& genes = runs[random.below(runs.size())];
  std::size_t place = 0;
  if (genes[0] > 0) {
    const dna::Tokens before = mate.genes[genes[0] - 1].tokens();
    place = std::ranges::find(bot.genes, before, &GeneText::tokens) - bot.genes.begin() + 1;
  }
  graft(bot, place, mate, genes, "");
  return Child{"", "cross", mate.genes[genes[0]].donor,
               "the mate's " + gene_numbers(genes) + place_text(place), true};
}

int polished_number(int value, Random& random) {
  const double changed = std::clamp(std::nearbyint(polished(value, random)), -32000.0, 32000.0);
  if (changed != value) return static_cast<int>(changed);
  return value + (random.coin() ? 1 : -1);
}

// Whether a `def` is a plain amount: no word reads it as a cell, or stores to it.
bool is_amount(const BotText& bot, std::string_view name) {
  return std::ranges::none_of(bot.genes, [&](const GeneText& gene) {
    for (std::size_t index = 0; index < gene.words.size(); ++index) {
      const auto& [offset, length, token] = gene.words[index];
      if (name_in(std::string_view(gene.text).substr(offset, length)) != name) continue;
      if (token.op == dna::Op::kRead || gene.is_address(index)) return true;
    }
    return false;
  });
}

// Changes a number where it stands, or in its `def`. Addresses are left alone, as are 0, 1 and -1,
// which are mostly flags and kinds of shot.
std::optional<Child> polish(BotText& bot, Random& random) {
  std::vector<std::pair<std::size_t, std::size_t>> numbers;
  for (std::size_t gene = 0; gene < bot.genes.size(); ++gene) {
    for (std::size_t word = 0; word < bot.genes[gene].words.size(); ++word) {
      const dna::Token token = bot.genes[gene].words[word].token;
      if (token.op == dna::Op::kNumber && std::abs(token.value) > 1 &&
          !bot.genes[gene].is_address(word)) {
        numbers.emplace_back(gene, word);
      }
    }
  }
  if (numbers.empty()) return std::nullopt;
  const auto [gene, word] = numbers[random.below(numbers.size())];
  const auto [offset, length, token] = bot.genes[gene].words[word];
  const std::string name(name_in(std::string_view(bot.genes[gene].text).substr(offset, length)));
  const std::string was = std::to_string(token.value);
  const std::string value = std::to_string(polished_number(token.value, random));
  if (name.empty()) {
    bot.genes[gene].text.replace(offset, length, value);
  } else {
    const std::size_t line = bot.head.find("def " + name + " ");
    if (line == std::string::npos || !is_amount(bot, name)) return std::nullopt;
    const std::size_t digits = bot.head.find_first_not_of(' ', line + name.size() + 4);
    if (bot.head.compare(digits, was.size(), was) != 0) return std::nullopt;
    bot.head.replace(digits, was.size(), value);
  }
  const std::string where = name.empty() ? gene_numbers({gene}) : "def " + name;
  bot = BotText(bot.text());
  return Child{"", "polish", "", was + " to " + value + " in " + where};
}

// Nothing if the change has given one donor too much of the bot.
std::optional<std::string> finished_text(BotText& bot, double donor_share_before) {
  if (bot.largest_donor_share() > std::max(kMostOfOneDonor, donor_share_before))
    return std::nullopt;
  bot.drop_unused_definitions();
  return bot.text();
}

class BotBreeder final : public Breeder {
 public:
  explicit BotBreeder(const std::vector<Donor>& donors) {
    for (const Donor& donor : donors) {
      BotText bot(donor.text);
      if (!bot.genes.empty()) donors_.emplace_back(donor.name, std::move(bot));
    }
  }

  std::optional<Child> breed(const std::string& parent, const std::string& mate,
                             Random& random) const override try {
    BotText bot(parent);
    const double donor_share = bot.largest_donor_share();
    std::optional<Child> child = change(bot, mate, random);
    const std::optional<std::string> text = child ? finished_text(bot, donor_share) : std::nullopt;
    if (!text) return std::nullopt;
    child->text = *text;
    return child;
  } catch (const InputError&) {
    return std::nullopt;  // too many tokens or definitions
  }

  int parts(const std::string& text) const override {
    return static_cast<int>(BotText(text).genes.size());
  }

  std::optional<std::string> without(const std::string& text,
                                     std::span<const int> parts) const override {
    BotText bot(text);
    const double donor_share = bot.largest_donor_share();
    for (auto gene = parts.rbegin(); gene != parts.rend(); ++gene) bot.erase(*gene);
    return finished_text(bot, donor_share);
  }

  std::string comment_mark(const std::string& /*text*/) const override { return "'"; }

 private:
  std::optional<Child> change(BotText& bot, const std::string& mate, Random& random) const {
    double lot = random.uniform();
    const auto drawn = [&](double share) { return (lot -= share) < 0; };
    if (!mate.empty() && drawn(kCrossShare)) return cross(bot, BotText(mate), random);
    if (drawn(kDeleteShare)) return delete_gene(bot, random);
    if (drawn(kPolishShare) || donors_.empty()) return polish(bot, random);
    const auto& [name, donor] = donors_[random.below(donors_.size())];
    return drawn(kReplaceShare) ? replace_gene(bot, donor, name, random)
                                : graft_genes(bot, donor, name, random);
  }

  std::vector<std::pair<std::string, BotText>> donors_;
};

}  // namespace

std::unique_ptr<Breeder> make_breeder(const std::vector<Donor>& donors) {
  return std::make_unique<BotBreeder>(donors);
}

}  // namespace palestra::darwinbots
