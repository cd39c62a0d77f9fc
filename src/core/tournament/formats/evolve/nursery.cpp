#include "core/tournament/formats/evolve/nursery.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace palestra {
namespace {

constexpr int kMostTries = 100;
// Every candidate's text is kept, so a child may outgrow its start only by so many bytes.
constexpr std::size_t kMostGrowth = 128 << 10;
constexpr std::size_t kDigitsInAName = 10;

std::vector<Donor> donors_of(const Plan& plan, const Cast& cast) {
  std::vector<Donor> donors;
  for (const int species : cast.donors) {
    donors.push_back({plan.species()[species].name, plan.entry_of(species).source.text});
  }
  return donors;
}

}  // namespace

Nursery::Nursery(const Plan& plan, const Cast& cast)
    : plan_(plan),
      breeder_(plan.type().breeder(donors_of(plan, cast))),
      start_{cast.start, cast.start, plan.species()[cast.start].name,
             plan.entry_of(cast.start).source.text, plan.species_hash(0, cast.start)},
      duel_(plan.round_setup({.contestants = {cast.field[0], cast.start}})),
      start_advice_(advice_on(start_.text, duel_)),
      seen_{start_.hash},
      next_species_(static_cast<int>(plan.species().size())) {}

Candidate Nursery::start() const {
  return {.entrant = std::make_shared<Entrant>(start_),
          .operation = "start",
          .parts = breeder_->parts(start_.text)};
}

std::optional<Candidate> Nursery::breed(const Candidate& parent, const Mate& mate, Random& random) {
  for (int tries = 0; tries < kMostTries; ++tries) {
    const std::optional<Child> child = breeder_->breed(parent.entrant->text, mate.text, random);
    std::optional<Entrant> entrant = child ? examine(child->text) : std::nullopt;
    if (entrant && seen_.insert(entrant->hash).second) {
      return enrol(std::move(*entrant), *child, child->has_mate ? mate.number : kNobody);
    }
  }
  return std::nullopt;
}

std::optional<Candidate> Nursery::prune(const Candidate& parent, std::span<const int> parts) {
  const std::optional<std::string> text = breeder_->without(parent.entrant->text, parts);
  std::optional<Entrant> entrant = text ? examine(*text) : std::nullopt;
  if (!entrant) return std::nullopt;
  // A deletion may have given the same species before, and two candidates must not share a name.
  if (!seen_.insert(entrant->hash).second) entrant->name += "-" + std::to_string(next_species_);
  const std::string detail = parts.size() == 1 ? "part " + std::to_string(parts[0] + 1)
                                               : counted(std::ssize(parts), "part");
  return enrol(std::move(*entrant), {.operation = "prune", .detail = "without " + detail});
}

std::optional<Entrant> Nursery::examine(const std::string& text) const {
  if (text.size() > start_.text.size() + kMostGrowth) return std::nullopt;
  Entrant entrant{.model = start_.model, .text = text};
  RoundSetup duel = duel_;
  try {
    duel.species.back() = plan_.load(entrant);
  } catch (const InputError&) {
    return std::nullopt;
  }
  if (duel.species.back().role != Role::kContestant || !plan_.type().validate(duel, 2).empty() ||
      advice_on(text, duel) > start_advice_) {
    return std::nullopt;
  }
  entrant.hash = plan_.hash_of(duel.species.back());
  entrant.name = start_.name + "-" + hex_text(entrant.hash).substr(0, kDigitsInAName);
  return entrant;
}

std::size_t Nursery::advice_on(const std::string& text, const RoundSetup& setup) const {
  Diagnostics advice;
  plan_.type().advise({"", text}, setup.species.back().founders[0], setup, advice);
  return advice.size();
}

Candidate Nursery::enrol(Entrant entrant, const Child& child, int mate) {
  entrant.species = next_species_++;
  const int parts = breeder_->parts(entrant.text);
  return {.entrant = std::make_shared<Entrant>(std::move(entrant)),
          .mate = mate,
          .operation = child.operation,
          .donor = child.donor,
          .detail = child.detail,
          .parts = parts};
}

}  // namespace palestra
