#include "core/worlds/darwinbots/state/snapshot.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "core/worlds/darwinbots/state/validate.hpp"

namespace palestra::darwinbots {
namespace {

// Most of a bot's memory is 0. It is cut into groups of cells, and only those groups that hold
// something are written, after a mask that says which they are.
constexpr int kGroupCells = 4, kGroups = dna::kCells / kGroupCells;
using GroupMask = std::array<std::uint64_t, (kGroups + 63) / 64>;
static_assert(dna::kCells % kGroupCells == 0);

constexpr int kTraitCount = 9;

class Saver {
 public:
  explicit Saver(Encoder& out) : out_(out) {}

  void save(const State& state) {
    out_(state, state.shapes.all(), state.sight.records[0], state.sight.turn,
         state.sight.always_wanted);
    state.bots.save_slots(out_);
    for (const Bot* bot : state.bots.roster()) save_bot(*bot);
    out_(std::ssize(state.shots));
    for (const Shot& shot : state.shots) {
      out_(shot);
      save_dna(shot.dna);
    }
  }

 private:
  void save_bot(const Bot& bot) {
    const ColdFields& cold = *bot.cold;
    out_(bot, cold);
    save_traits(bot.traits);
    const bool new_rates = cold.rates != rates_;
    out_(new_rates);
    if (new_rates) out_(rates_ = cold.rates);
    for (const TieEnd& end : bot.ties()) out_(end, end.partner->slot);
    save_dna(bot.dna);
    save_dna(cold.sperm);
    save_dna(cold.virus);
    save_memory(bot.cells + 1);
  }

  void save_traits(const Traits& t) {
    const std::array<bool, kTraitCount> flags = {t.plant,
                                                 t.no_chloroplasts,
                                                 t.blind,
                                                 t.movement_disabled,
                                                 t.sterile,
                                                 t.virus_immune,
                                                 t.must_be_multibot,
                                                 t.die_on_foul,
                                                 t.mutates};
    int bits = 0;
    for (int i = 0; i < kTraitCount; ++i) bits |= int{flags[i]} << i;
    out_(bits);
  }

  // A genome is written as its number, from 1, and the first time also as its tokens. 0 is none.
  void save_dna(const dna::CompiledGenomePtr& dna) {
    if (dna == nullptr) return out_(0);
    const auto [known, is_new] = numbers_.try_emplace(dna.get(), std::ssize(numbers_) + 1);
    out_(known->second);
    if (!is_new) return;
    ops_.clear();
    values_.clear();
    for (const dna::Token token : dna->genome().stored()) {
      ops_.push_back(static_cast<std::uint8_t>(token.op));
      if (token.has_value()) values_.push_back(token.value);
    }
    out_(std::ssize(ops_));
    out_.raw(std::span(ops_));
    out_.raw(std::span(values_));
  }

  void save_memory(const Cell* cells) {
    GroupMask mask{};
    std::array<std::uint64_t, kGroups> groups;
    std::size_t count = 0;
    for (int group = 0; group < kGroups; ++group) {
      std::memcpy(&groups[count], cells + group * kGroupCells, sizeof groups[0]);
      const std::uint64_t used = groups[count] != 0 ? 1 : 0;
      mask[group / 64] |= used << group % 64;
      count += used;
    }
    out_(mask);
    out_.raw(std::span(groups.data(), count));
  }

  Encoder& out_;
  std::unordered_map<const dna::CompiledGenome*, std::int64_t> numbers_;
  dna::MutationRates rates_;  // the previous bot's, which most bots share
  std::vector<std::uint8_t> ops_;
  std::vector<std::int16_t> values_;
};

// Reads what Saver wrote, in the same order.
class Restorer {
 public:
  Restorer(State& state, Decoder& in) : state_(state), in_(in) {}

  void restore() {
    Sight& sight = state_.sight;
    in_(state_);
    Decoder::require(state_.arrivals.size() == state_.templates.size());
    state_.shapes.edit([&](std::vector<Shape>& shapes) { in_(shapes); });
    in_(sight.records[0], sight.turn);
    sight.always_wanted |= in_.number(0, kEverySense);
    state_.bots.restore_slots(in_);
    std::vector<DiscIndex::Disc> discs;
    for (Bot* bot : state_.bots.roster()) {
      restore_bot(*bot);
      discs.push_back({bot->position, bot->radius, bot->slot});
    }
    for (auto left = in_.length(); left > 0; --left) {
      Shot& shot = state_.shots.emplace_back(in_.read<Shot>());
      shot.dna = read_dna();
    }
    state_.neighbours.rebuild(discs, static_cast<int>(state_.bots.slots().size()));
    Decoder::require(first_fault(state_) == nullptr);
  }

 private:
  void restore_bot(Bot& bot) {
    ColdFields& cold = *bot.cold;
    in_(bot, cold);
    Decoder::require(is_near_the_field(bot.position));
    Decoder::require(bot.tie_count >= 0 && bot.tie_count <= kMostTies);
    bot.traits = read_traits();
    if (in_.read<bool>()) in_(rates_);
    cold.rates = rates_;
    const std::vector<Bot*>& slots = state_.bots.slots();
    for (TieEnd& end : bot.ties()) {
      in_(end);
      end.partner = slots[in_.number(0, std::ssize(slots) - 1)];
      Decoder::require(end.partner != nullptr);
    }
    bot.dna = read_dna();
    Decoder::require(bot.dna != nullptr);
    bot.dna_length = static_cast<Cell>(bot.dna->genome().length());
    bot.gene_count = static_cast<Cell>(bot.dna->genome().gene_count());
    bot.interests = static_cast<std::uint16_t>(interests_of(*bot.dna));
    cold.sperm = read_dna();
    cold.virus = read_dna();
    restore_memory(bot.cells + 1);
  }

  Traits read_traits() {
    const std::int64_t bits = in_.number(0, (1 << kTraitCount) - 1);
    const auto bit = [&](int i) { return (bits >> i & 1) != 0; };
    return {bit(0), bit(1), bit(2), bit(3), bit(4), bit(5), bit(6), bit(7), bit(8)};
  }

  dna::CompiledGenomePtr read_dna() {
    const std::int64_t number = in_.number(0, std::ssize(genomes_));
    if (number == std::ssize(genomes_)) genomes_.push_back(state_.runner.adopt(read_genome()));
    return genomes_[number];
  }

  dna::Genome read_genome() {
    std::vector<std::uint8_t> ops(in_.length());
    in_.raw(std::span(ops));
    dna::Tokens tokens(ops.size());
    for (std::size_t i = 0; i < ops.size(); ++i) {
      Decoder::require(ops[i] < dna::kOps);
      tokens[i].op = static_cast<dna::Op>(ops[i]);
      if (tokens[i].has_value()) in_.raw(std::span(&tokens[i].value, 1));
    }
    Decoder::require(tokens.size() >= 2 && tokens.back().op == dna::Op::kEnd);
    dna::Genome genome(std::move(tokens));
    Decoder::require(genome.length() <= dna::kLongestDna);
    return genome;
  }

  void restore_memory(Cell* cells) {
    const auto mask = in_.read<GroupMask>();
    for (std::size_t word = 0; word < mask.size(); ++word) {
      for (std::uint64_t bits = mask[word]; bits != 0; bits &= bits - 1) {
        const std::size_t group = 64 * word + std::countr_zero(bits);
        Decoder::require(group < kGroups);
        in_.raw(std::span(cells + group * kGroupCells, kGroupCells));
      }
    }
  }

  State& state_;
  Decoder& in_;
  std::vector<dna::CompiledGenomePtr> genomes_ = {nullptr};  // by number
  dna::MutationRates rates_;
};

}  // namespace

void save_state(const State& state, Encoder& snapshot) { Saver(snapshot).save(state); }

void restore_state(State& state, Decoder& snapshot) { Restorer(state, snapshot).restore(); }

}  // namespace palestra::darwinbots
