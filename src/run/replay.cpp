#include "run/replay.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/text.hpp"
#include "core/round/signature.hpp"
#include "job/load_job.hpp"
#include "job/text_file.hpp"

namespace palestra {

namespace {

constexpr std::size_t kMostTold = 8;

std::string some_of(Texts items) {
  if (items.size() > kMostTold) {
    items[kMostTold - 1] = std::to_string(items.size() - kMostTold + 1) + " more";
    items.resize(kMostTold);
  }
  return join(items, ", ");
}

}  // namespace

// A whole name comes before a name in another case, and that before a part of one.
int find_species(const Texts& names, const std::string& part, const Location& where) {
  const std::string wanted = folded_case(as_utf8(part));
  std::map<int, std::vector<int>> by_fit;
  for (int species = 0; species < std::ssize(names); ++species) {
    const std::string name = folded_case(names[species]);
    if (name.find(wanted) == name.npos) continue;
    by_fit[names[species] == part ? 0 : name == wanted ? 1 : 2].push_back(species);
  }
  if (by_fit.empty()) {
    throw InputError(where, "no species has " + in_quotes(part) + " in its name",
                     suggest(part, names, "`palestra show` lists them"));
  }
  const std::vector<int>& found = by_fit.begin()->second;
  if (found.size() == 1) return found[0];
  Texts fitting;
  for (const int species : found) fitting.push_back(in_quotes(names[species]));
  throw InputError(where, in_quotes(part) + " fits " + some_of(fitting), "give more of the name");
}

std::int64_t find_match(ResultsFile& file, const std::string& wanted) {
  std::int64_t number = 0;
  const char* end = wanted.data() + wanted.size();
  if (const auto [stop, error] = std::from_chars(wanted.data(), end, number);
      stop == end && error == std::errc()) {
    return number;
  }
  const Location where{file.path()};
  const Summary summary = file.summary();
  std::vector<int> sides;
  for (const std::string& part : comma_list(wanted)) {
    sides.push_back(find_species(summary.species, part, where));
  }
  Texts rows;
  for (std::int64_t row = 0; row < std::ssize(summary.results.matches); ++row) {
    const MatchResult& match = summary.results.matches[row];
    const auto plays = [&](int side) {
      return std::ranges::count(match.pairing.species, side) > 0;
    };
    if (!std::ranges::all_of(sides, plays)) continue;
    Texts names;
    for (const int species : match.pairing.species) names.push_back(summary.species[species]);
    std::string facts = join(names, " v ");
    if (summary.variants.size() > 1) facts += ", " + summary.variants[match.variant].label;
    if (summary.replicates > 1) facts += ", replicate " + std::to_string(match.replicate);
    rows.push_back(std::to_string(number = row) + " (" + facts + ")");
  }
  if (rows.size() == 1) return number;
  if (rows.empty()) {
    throw InputError(where, "no match has all of " + in_quotes(wanted) + " in it",
                     "`palestra show --csv --table matches` lists the matches");
  }
  throw InputError(where, "there are " + std::to_string(rows.size()) + " matches to choose from",
                   "give --match more names, or one of the numbers " + some_of(rows));
}

Replay::Replay(const Worlds& worlds, ResultsFile file, std::int64_t match, std::int64_t number)
    : file_(std::move(file)),
      row_(match),
      plan_(plan_from_text(worlds, file_.job(), file_.path())),
      other_engine_(disagreement(file_.signature(), engine_signature(plan_.type()))),
      located_(file_.locate(match, number)) {
  const auto& [variant, replicate, stage, pairing, score] = located_.match;
  const auto competes = [&](int species) {
    const Entrant* entrant = located_.match.pairing.entrant.get();
    const bool is_new = entrant != nullptr && species == entrant->species;
    return std::ranges::binary_search(plan_.contestants(), is_new ? entrant->model : species);
  };
  if (variant >= plan_.variant_count() || !std::ranges::all_of(pairing.species, competes)) {
    throw InputError({file_.path()}, "its tables do not fit its job", "play the job again");
  }
  Carry carry = located_.carry;
  if (!plan_.variant(variant).counts_on) carry.clock = 0;
  ticket_ = Match(plan_, variant, replicate, pairing).ticket(number, carry);
  setup_ = plan_.round_setup(ticket_);
}

// locate() reads all the file's matches, which is too much for each round. The rounds are stored
// match by match, and what one carries to the next follows from folding them as the run did.
void Replay::for_each_round(const std::function<void()>& visit) {
  const std::vector<MatchResult> matches = file_.summary().results.matches;
  std::int64_t place = 0;
  for (std::int64_t row = 0; row < row_; ++row) place += matches[row].score.rounds;
  const auto& [variant, replicate, stage, pairing, score] = located_.match;
  Match folded(plan_, variant, replicate, pairing);
  for (std::int64_t number = 1; number <= score.rounds; ++number) {
    located_.round = file_.fetch(place++);
    ticket_ = folded.ticket(number);
    setup_ = plan_.round_setup(ticket_);
    visit();
    folded.record(outcome_of(stored()));
  }
}

Referee Replay::play(const Watchers& watchers) const {
  Referee referee(plan_.type(), setup_);
  if (watchers.books != nullptr) referee.open_books(*watchers.books);
  if (watchers.time_limit) {
    referee.watch_time_limit([&](Decider decider) { watchers.time_limit(referee, decider); });
  }
  for (watchers.cycle(referee); !referee.finished(); watchers.cycle(referee)) referee.step();
  referee.watch_time_limit({});
  return referee;
}

void Replay::check_digest(const RoundResult& result) const {
  if (result.digest == stored().digest) return;
  throw std::runtime_error("the digest is " + hex_text(result.digest) + ", but " +
                           hex_text(stored().digest) + " was stored" +
                           (other_engine_ ? "; replay it with the release that wrote it" : ""));
}

}  // namespace palestra
