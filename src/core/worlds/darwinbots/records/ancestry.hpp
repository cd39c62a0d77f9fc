#pragma once

#include <cstdint>
#include <vector>

#include "core/round/world.hpp"
#include "core/worlds/darwinbots/dna/genome.hpp"
#include "core/worlds/darwinbots/state/bots.hpp"

namespace palestra::darwinbots {

// The family tree of a round's genotypes, for contest.lineage. Each change to a bot's DNA makes a
// new one, which is kept as the change alone. Branches that have died out are pruned as it grows.
class Ancestry {
 public:
  enum class Origin : std::uint8_t { kFounder, kBirth, kCrossover, kLife, kVirus, kDeletion };

  // Returns its id. Founders come before any other genotype, and stay, since plants are sown again.
  std::int64_t add_founder(int species, const dna::Genome& genome);
  // The genotype of a bot of genotype `parent` whose DNA goes from `before` to `after`.
  std::int64_t descend(std::int64_t parent, const dna::Genome& before, const dna::Genome& after,
                       Origin origin, std::int64_t cycle);

  // Cheap enough for every cycle: it works only when the tree has doubled.
  void prune(const Bots& bots);
  std::vector<Ancestor> ancestors(const Bots& bots) const;

  static void fields(auto& self, auto& code) { code(self.nodes_, self.next_id_, self.pruned_to_); }

 private:
  // Its tokens, less the hidden slot, are its parent's with the middle replaced.
  struct Node {
    std::int64_t id = 0, parent = kNobody, cycle = 0;
    int species = 0;  // of a founder
    Origin origin = Origin::kFounder;
    int kept_start = 0, kept_end = 0;
    dna::Tokens tokens;

    static void fields(auto& self, auto& code) {
      code(self.id, self.parent, self.cycle, self.species, self.origin, self.kept_start,
           self.kept_end, self.tokens);
    }
  };
  struct Counts {
    std::int64_t living = 0, descendants = 0, children = 0;
  };

  std::size_t place_of(std::int64_t id) const;
  std::vector<Counts> count(const Bots& bots) const;

  std::vector<Node> nodes_;  // in order of id
  std::int64_t next_id_ = 0, pruned_to_ = 0;
};

}  // namespace palestra::darwinbots
