#include "store/results_file.hpp"

#include <cmath>
#include <cstdlib>

#include "store/evolution_tables.hpp"
#include "store/hdf5.hpp"
#include "store/journal.hpp"
#include "store/round_facts.hpp"
#include "store/round_tables.hpp"
#include "store/seal.hpp"

namespace palestra {
namespace {

using Integers = h5::ColumnReader<std::int64_t>;
using Reals = h5::ColumnReader<double>;
using Words = h5::ColumnReader<h5::Word>;
using Strings = h5::ColumnReader<std::string>;

using h5::named;
using h5::row_in;

h5::File open_results(const std::string& path, const std::function<void()>& check_stop) {
  if (!posix::exists(path) && posix::exists(Journal::path_for(path))) {
    throw InputError({path}, "its run has not published it yet",
                     "let the run finish, or run it again");
  }
  if (!posix::exists(path)) throw InputError({path}, "there is no such file", "check the path");
  const auto refuse = [&] {
    throw InputError({path}, "this is not a Palestra results file",
                     "results come from `palestra run` or `palestra fight`");
  };
  if (!posix::is_regular_file(path)) refuse();
  const posix::File bytes(path, posix::File::Access::kRead);
  if (has_broken_seal(bytes, check_stop)) throw h5::Error("its checksum does not agree");
  if (bytes.read(0, 4) != "\x89HDF") refuse();
  h5::File file = h5::File::open(path);
  if (!file.has_attribute("format_version") || !file.has_attribute("palestra_version")) refuse();
  if (const auto version = file.attribute<std::int64_t>("format_version");
      version > kFormatVersion) {
    throw InputError({path},
                     "this file has the newer format_version " + std::to_string(version) +
                         ", and this release reads up to " + std::to_string(kFormatVersion),
                     "open it with a newer Palestra");
  }
  return file;
}

EngineSignature read_signature(const h5::File& file) {
  EngineSignature signature{
      std::strtoull(file.attribute<std::string>("engine_signature").c_str(), nullptr, 16)};
  if (!file.has("signature")) return signature;
  Strings name(file, "signature/name");
  Integers digest(file, "signature/digest");
  for (std::int64_t row = 0; row < name.size(); ++row) {
    signature.digests[name[row]] = static_cast<std::uint64_t>(digest[row]);
  }
  return signature;
}

std::vector<MatchResult> read_matches(const h5::File& file, const Summary& summary) {
  Integers variant(file, "matches/variant"), replicate(file, "matches/replicate");
  Integers stage(file, "matches/stage"), meeting(file, "matches/meeting");
  Integers winner(file, "matches/winner"), rounds(file, "matches/rounds");
  Words verdict(file, "matches/verdict");
  std::vector<MatchResult> matches;
  for (std::int64_t row = 0; row < variant.size(); ++row) {
    matches.push_back({row_in(variant[row], summary.variants.size()),
                       row_in(replicate[row], summary.replicates), static_cast<int>(stage[row]),
                       Pairing{{}, static_cast<int>(meeting[row])},
                       Score{{}, 0, rounds[row], named<Verdict>(kVerdictNames, verdict[row])}});
  }
  Integers match(file, "entries/match"), species(file, "entries/species"),
      wins(file, "entries/wins");
  for (std::int64_t row = 0; row < match.size(); ++row) {
    MatchResult& result = matches[row_in(match[row], matches.size())];
    Score& score = result.score;
    if (winner[match[row]] == species[row]) score.winner = static_cast<int>(score.wins.size());
    result.pairing.species.push_back(row_in(species[row], summary.species.size()));
    score.wins.push_back(wins[row]);
    score.decided += wins[row];
  }
  return matches;
}

std::vector<Standing> read_standings(const h5::File& file, const Summary& summary) {
  Integers variant(file, "standings/variant"), replicate(file, "standings/replicate");
  Integers species(file, "standings/species"), place(file, "standings/place");
  Reals rating(file, "standings/rating"), low(file, "standings/rating_low");
  Reals high(file, "standings/rating_high");
  std::vector<Standing> standings;
  for (std::int64_t row = 0; row < variant.size(); ++row) {
    standings.push_back({row_in(variant[row], summary.variants.size()),
                         static_cast<int>(replicate[row]),
                         row_in(species[row], summary.species.size()), static_cast<int>(place[row]),
                         Rating{rating[row], low[row], high[row]}});
  }
  for (const auto& [name, count] : kStandingCounts) {
    Integers column(file, std::string("standings/") + name);
    for (std::int64_t row = 0; row < variant.size(); ++row) standings[row].*count = column[row];
  }
  return standings;
}

}  // namespace

struct ResultsFile::Tables {
  explicit Tables(h5::File opened) : file(std::move(opened)) {}

  // The record at an offset into /timing/spare, and its size.
  std::pair<PlayedRound, std::int64_t> spare_round(std::int64_t offset) {
    if (!spare) spare.emplace(file, "timing/spare/bytes");
    std::string bytes;
    while (bytes.size() < frame_size(bytes, Framing::kPlain)) {
      bytes += (*spare)[offset + std::ssize(bytes)];
    }
    auto round = decode_round(frame_payload(bytes, Framing::kPlain).value_or(""));
    if (!round) throw h5::Error("a spare round cannot be read");
    return {std::move(*round), std::ssize(bytes)};
  }

  h5::File file;
  RoundReader rounds{file};
  std::optional<h5::ColumnReader<std::int8_t>> spare;
};

template <class Read>
auto ResultsFile::guarded(Read read) {
  try {
    return read();
  } catch (const h5::Error& error) {
    throw InputError({path_},
                     "this file is cut short or damaged (" + std::string(error.what()) + ")",
                     "copy it again, or play its job again");
  }
}

ResultsFile::ResultsFile(std::string path, const std::function<void()>& check_stop)
    : path_(std::move(path)) {
  guarded([&] {
    tables_ = std::make_unique<Tables>(open_results(path_, check_stop));
    job_ = tables_->file.attribute<std::string>("job");
    signature_ = read_signature(tables_->file);
    complete_ = tables_->file.attribute<std::int64_t>("complete") == 1;
  });
}

ResultsFile::ResultsFile(ResultsFile&&) noexcept = default;
ResultsFile& ResultsFile::operator=(ResultsFile&&) noexcept = default;
ResultsFile::~ResultsFile() = default;

Summary ResultsFile::summary() {
  Summary summary = stored_summary();
  // The first release's intervals do not hold after a clean sweep or an early stop.
  if (!guarded([&] { return tables_->file.has_attribute("ratings_version"); })) rate_again(summary);
  add_round_facts(summary);
  return summary;
}

void ResultsFile::add_round_facts(Summary& summary) {
  summary.fouls = fouls();
  guarded([&] { read_round_facts(tables_->file, summary); });
}

Summary ResultsFile::stored_summary() {
  return guarded([&] {
    const h5::File& file = tables_->file;
    Summary summary{file.attribute<std::string>("world"), file.attribute<std::string>("format"),
                    file.attribute<std::int32_t>("replicates")};
    Strings names(file, "species/name"), label(file, "variants/label");
    Words mode(file, "variants/mode"), rule(file, "variants/rule");
    Integers min_rounds(file, "variants/min_rounds"), win_cap(file, "variants/win_cap");
    for (std::int64_t row = 0; row < names.size(); ++row) summary.species.push_back(names[row]);
    for (std::int64_t row = 0; row < label.size(); ++row) {
      summary.variants.push_back({label[row], std::string(mode[row].text()),
                                  std::string(rule[row].text()), min_rounds[row], win_cap[row]});
    }
    summary.results = {read_matches(file, summary), read_standings(file, summary), complete_};
    read_evolution(file, summary.results);
    return summary;
  });
}

Summary::Fouls ResultsFile::fouls() {
  return guarded([&] {
    const std::size_t species = h5::row_count(tables_->file.open_column("species/name"));
    Summary::Fouls counts;
    for (const auto& [round, fouls] : tables_->rounds.fouls()) {
      for (const Foul& foul : fouls) {
        auto& [times, earliest] = counts[{row_in(foul.species, species), foul.act}];
        if (times++ == 0 || foul.cycle < earliest) earliest = foul.cycle;
      }
    }
    return counts;
  });
}

ResultsFile::Located ResultsFile::locate(std::int64_t match, std::int64_t number) {
  const std::vector<MatchResult> matches = stored_summary().results.matches;
  if (match < 0 || match >= std::ssize(matches)) {
    throw InputError({path_}, "there is no match " + std::to_string(match),
                     "matches are numbered from 0 to " + std::to_string(matches.size() - 1));
  }
  if (number < 1 || number > matches[match].score.rounds) {
    throw InputError({path_}, "there is no round " + std::to_string(number) + " in this match",
                     "it has " + std::to_string(matches[match].score.rounds) + ", numbered from 1");
  }
  return guarded([&] {
    const h5::File& file = tables_->file;
    Integers matches_of_rounds(file, "rounds/match");
    const std::int64_t row = matches_of_rounds.first_not_below(match) + number - 1;
    Carry carry{Reals(file, "rounds/carry_in")[row], Integers(file, "rounds/first_cycle")[row] - 1};
    if (std::isnan(*carry.value)) carry.value.reset();
    return Located{matches[match], carry, tables_->rounds.round(row)};
  });
}

// A place is a row of /rounds, or else -1 - the offset of a spare round.
void ResultsFile::for_each_round(
    const std::function<void(std::uint64_t, const Outcome&, std::int64_t)>& visit) {
  guarded([&] {
    // Only an `evolve` asks for the share of the energy, which takes the whole trace.
    const bool graded = tables_->file.has("candidates");
    RoundReader& rounds = tables_->rounds;
    for (std::int64_t row = 0; row < rounds.size(); ++row) {
      visit(rounds.key(row), graded ? outcome_of(rounds.round(row).result) : rounds.outcome(row),
            row);
    }
    if (!tables_->file.has("timing/spare")) return;
    const std::int64_t end = h5::row_count(tables_->file.open_column("timing/spare/bytes"));
    for (std::int64_t offset = 0; offset < end;) {
      const auto [round, size] = tables_->spare_round(offset);
      visit(round.key, outcome_of(round.result), -1 - offset);
      offset += size;
    }
  });
}

PlayedRound ResultsFile::fetch(std::int64_t place) {
  return guarded([&] {
    return place >= 0 ? tables_->rounds.round(place) : tables_->spare_round(-1 - place).first;
  });
}

}  // namespace palestra
