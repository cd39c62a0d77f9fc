#include "core/worlds/darwinbots/records/ancestry.hpp"

#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/dna/text/writer.hpp"

namespace palestra::darwinbots {
namespace {

constexpr std::int64_t kSmallTree = 1000;
constexpr std::size_t kMostTokensTold = 6, kMostChangesTold = 2;
// A change ends where so many tokens agree again, if that is within so many, old and new together.
constexpr std::size_t kTokensThatAgree = 4, kLongestChange = 64;
// In the order of Ancestry::Origin.
constexpr const char* kOriginNames[] = {"founder", "at birth", "crossover",
                                        "in life", "virus",    "gene deleted"};

using TokenSpan = std::span<const dna::Token>;

TokenSpan visible(const dna::Genome& genome) { return std::span(genome.stored()).subspan(1); }

// How many items two lists share at their starts, and then at their ends.
template <class List>
std::pair<int, int> shared_ends(const List& a, const List& b) {
  const auto start = std::ranges::mismatch(a, b).in1 - a.begin();
  const auto end =
      std::mismatch(a.rbegin(), a.rend() - start, b.rbegin(), b.rend() - start).first - a.rbegin();
  return {static_cast<int>(start), static_cast<int>(end)};
}

std::string tokens_text(TokenSpan tokens) {
  if (tokens.size() > kMostTokensTold) return counted(std::ssize(tokens), "token");
  Texts words;
  for (const dna::Token token : tokens) words.push_back(dna::spelling(token));
  return "`" + join(words, " ") + "`";
}

// "`10` became `12` at token 14"
std::string change_text(TokenSpan before, TokenSpan after, int position) {
  const std::string what = before.empty()  ? tokens_text(after) + " inserted"
                           : after.empty() ? tokens_text(before) + " deleted"
                                           : tokens_text(before) + " became " + tokens_text(after);
  return what + " at token " + std::to_string(position);
}

// How many tokens of each list the change at their starts takes up.
std::pair<std::size_t, std::size_t> first_change(TokenSpan before, TokenSpan after) {
  const auto head = [](TokenSpan tokens, std::size_t from) {
    return tokens.subspan(from, std::min(kTokensThatAgree, tokens.size() - from));
  };
  for (std::size_t length = 1; length <= kLongestChange; ++length) {
    for (std::size_t cut = 0; cut <= std::min(length, before.size()); ++cut) {
      const std::size_t added = length - cut;
      if (added <= after.size() && std::ranges::equal(head(before, cut), head(after, added))) {
        return {cut, added};
      }
    }
  }
  return {before.size(), after.size()};
}

// The first few changes between lists that differ at both ends. Positions are those in `before`.
std::string changes_text(TokenSpan before, TokenSpan after, int position) {
  Texts told;
  while (!before.empty() || !after.empty()) {
    if (told.size() == kMostChangesTold) return join(told, ", ") + ", and more";
    const auto [cut, added] = first_change(before, after);
    told.push_back(change_text(before.first(cut), after.first(added), position));
    const auto same =
        static_cast<std::size_t>(shared_ends(before.subspan(cut), after.subspan(added)).first);
    before = before.subspan(cut + same);
    after = after.subspan(added + same);
    position += static_cast<int>(cut + same);
  }
  return join(told, ", ");
}

}  // namespace

std::int64_t Ancestry::add_founder(int species, const dna::Genome& genome) {
  const TokenSpan tokens = visible(genome);
  nodes_.push_back({.id = next_id_, .species = species, .tokens = {tokens.begin(), tokens.end()}});
  return next_id_++;
}

std::int64_t Ancestry::descend(std::int64_t parent, const dna::Genome& before,
                               const dna::Genome& after, Origin origin, std::int64_t cycle) {
  const TokenSpan old = visible(before), fresh = visible(after);
  if (&before == &after || std::ranges::equal(old, fresh)) return parent;
  const auto [start, end] = shared_ends(old, fresh);
  nodes_.push_back({next_id_, parent, cycle, 0, origin, start, end,
                    dna::Tokens(fresh.begin() + start, fresh.end() - end)});
  return next_id_++;
}

std::size_t Ancestry::place_of(std::int64_t id) const {
  return std::ranges::lower_bound(nodes_, id, {}, &Node::id) - nodes_.begin();
}

// `children` are only those with living descendants.
std::vector<Ancestry::Counts> Ancestry::count(const Bots& bots) const {
  std::vector<Counts> counts(nodes_.size());
  for (const Bot* bot : bots.roster()) {
    if (!bot->corpse()) ++counts.at(place_of(bot->cold->genotype)).living;
  }
  for (std::size_t place = nodes_.size(); place-- > 0;) {
    Counts& own = counts[place];
    own.descendants += own.living;
    if (own.descendants == 0 || nodes_[place].parent == kNobody) continue;
    Counts& parent = counts.at(place_of(nodes_[place].parent));
    parent.descendants += own.descendants;
    ++parent.children;
  }
  return counts;
}

void Ancestry::prune(const Bots& bots) {
  if (std::ssize(nodes_) < 2 * pruned_to_ + kSmallTree) return;
  const std::vector<Counts> counts = count(bots);
  std::vector<Node> kept;
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    if (counts[place].descendants > 0 || nodes_[place].parent == kNobody) {
      kept.push_back(std::move(nodes_[place]));
    }
  }
  nodes_ = std::move(kept);
  pruned_to_ = std::ssize(nodes_);
}

std::vector<Ancestor> Ancestry::ancestors(const Bots& bots) const {
  // A genotype written out in full, which is held only until its last child has been.
  struct Whole {
    int species = 0;
    dna::Tokens tokens;
    std::string file;
    std::int64_t children = 0;
  };
  const std::vector<Counts> counts = count(bots);
  std::map<std::int64_t, Whole> parents;
  std::vector<Ancestor> rows;
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    if (counts[place].descendants == 0) continue;
    const Node& node = nodes_[place];
    Whole none{node.species};
    Whole& parent = node.parent == kNobody ? none : parents.at(node.parent);
    const TokenSpan old = parent.tokens;

    Whole own{parent.species, {old.begin(), old.begin() + node.kept_start}};
    own.tokens.insert(own.tokens.end(), node.tokens.begin(), node.tokens.end());
    own.tokens.insert(own.tokens.end(), old.end() - node.kept_end, old.end());
    dna::Tokens stored = own.tokens;
    stored.insert(stored.begin(), dna::Token{});
    own.file = dna::bot_file(dna::Genome(std::move(stored)));
    own.children = counts[place].children;

    std::string mutation = kOriginNames[static_cast<int>(node.origin)];
    if (node.parent != kNobody) {
      const TokenSpan cut = {old.begin() + node.kept_start, old.end() - node.kept_end};
      mutation += ": " + changes_text(cut, node.tokens, node.kept_start + 1);
    }
    const auto [start, end] = shared_ends(parent.file, own.file);
    rows.push_back({own.species, node.id, node.parent, node.cycle, std::move(mutation),
                    counts[place].living, counts[place].descendants, start, end,
                    own.file.substr(start, own.file.size() - start - end)});
    if (--parent.children == 0) parents.erase(node.parent);
    if (own.children > 0) parents.emplace(node.id, std::move(own));
  }
  return rows;
}

}  // namespace palestra::darwinbots
