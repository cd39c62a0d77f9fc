#include "store/publish.hpp"

#include <limits>
#include <map>

#include "core/base/text.hpp"
#include "store/evolution_tables.hpp"
#include "store/hdf5.hpp"
#include "store/round_tables.hpp"
#include "store/seal.hpp"

namespace palestra {
namespace {

using h5::Cell;
using h5::TableWriter;
using h5::Word;

constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

std::int64_t as_signed(std::uint64_t hash) { return static_cast<std::int64_t>(hash); }

// For a table that readers count on: if it has no rows, `add_any_row` shows it its columns.
template <class AddRow>
void close_even_if_empty(TableWriter& table, AddRow add_any_row) {
  if (table.rows() == 0) {
    add_any_row();
    table.clear();
  }
  table.close();
}

void write_attributes(h5::File& file, const Plan& plan, const JobRecord& job,
                      const Summary& summary) {
  file.set_attribute("format_version", kFormatVersion);
  file.set_attribute<std::string>("palestra_version", PALESTRA_VERSION);
  file.set_attribute<std::int64_t>("ratings_version", 2);
  file.set_attribute("engine_signature", hex_text(job.signature.number));
  file.set_attribute("job", job.job);
  file.set_attribute<std::int64_t>("complete", summary.results.complete ? 1 : 0);
  file.set_attribute("world", summary.world);
  file.set_attribute("format", summary.format);
  file.set_attribute("seed", plan.job().seed);
  file.set_attribute<std::int64_t>("replicates", summary.replicates);
  file.set_attribute("populations", std::int64_t{plan.type().info().populations ? 1 : 0});
}

void write_signature(h5::File& file, const EngineSignature& signature) {
  TableWriter table(file, "signature");
  for (const auto& [name, digest] : signature.digests) {
    table.add_row(Cell("name", name), Cell("digest", as_signed(digest)));
  }
  table.close();
}

void write_vocabulary(h5::File& file, const Vocabulary& words) {
  TableWriter table(file, "vocabulary");
  for (const auto& [term, word] : words.rows())
    table.add_row(Cell("term", term), Cell("word", word));
  table.close();
}

// The fingerprint of a species' only entry, or else a hash of all its entries' fingerprints.
std::uint64_t fingerprint_of(const Species& species) {
  Hash hash;
  for (const Founders& founders : species.founders) hash.add(founders.parsed->fingerprint);
  return species.founders.size() == 1 ? species.founders[0].parsed->fingerprint : hash.value();
}

void write_species(h5::File& file, const Plan& plan, const Results& results) {
  std::map<std::string_view, const std::string*> sources;
  for (const SpeciesEntry& entry : plan.job().entries)
    sources.emplace(entry.name, &entry.source.text);
  TableWriter table(file, "species");
  for (const Species& species : plan.species()) {
    table.add_row(Cell("name", species.name), Cell("source", *sources.at(species.name)),
                  Cell("fingerprint", as_signed(fingerprint_of(species))),
                  Cell<std::int8_t>("plant", species.role == Role::kPlant),
                  Cell<std::int8_t>("competes", species.role == Role::kContestant));
  }
  for (const Candidate& one :
       results.evolution ? results.evolution->bred() : std::span<Candidate>()) {
    table.add_row(Cell("name", one.entrant->name), Cell("source", one.entrant->text),
                  Cell("fingerprint", as_signed(one.entrant->hash)), Cell<std::int8_t>("plant", 0),
                  Cell<std::int8_t>("competes", 1));
  }
  table.close();
}

// Each species as /genomes would hold it unchanged, so that the two can be compared line by line.
void write_founders(h5::File& file, const Plan& plan) {
  TableWriter table(file, "founders");
  for (int variant = 0; variant < plan.variant_count(); ++variant) {
    if (plan.variant(variant).rules.keep_genomes == 0) continue;
    RoundSetup setup = plan.setup_of_all();
    plan.switch_variant(setup, variant);
    for (int species = 0; species < std::ssize(setup.species); ++species) {
      table.add_row(
          Cell("variant", variant), Cell("species", species),
          Cell("source", plan.type().written(*setup.species[species].founders[0].parsed)));
    }
  }
  table.close();
}

double number_in(const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  return std::holds_alternative<double>(value) ? std::get<double>(value) : kNoNumber;
}

void write_variants(h5::File& file, const Plan& plan, const Summary& summary) {
  TableWriter variants(file, "variants"), sweep(file, "sweep");
  for (int index = 0; index < plan.variant_count(); ++index) {
    const Summary::Variant& variant = summary.variants[index];
    const MatchRule& rule = plan.variant(index).rule;
    const Settings contest = plan.contest_settings(index);
    variants.add_row(Cell("label", variant.label), Cell("mode", Word(variant.mode)),
                     Cell("rule", Word(variant.rule)), Cell("min_rounds", rule.min_rounds),
                     Cell("max_rounds", rule.max_rounds), Cell("win_cap", rule.win_cap),
                     Cell("sprt_margin", contest.real("sprt_margin")),
                     Cell("sprt_error", contest.real("sprt_error")), Cell("sprt_lead", rule.lead));
    const std::vector<Value> point = plan.sweep_point(index);
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      sweep.add_row(Cell("variant", index), Cell("key", plan.job().sweep[axis].key),
                    Cell("value", toml_text(point[axis])), Cell("number", number_in(point[axis])));
    }
  }
  variants.close();
  sweep.close();
}

void write_matches(h5::File& file, const std::vector<MatchResult>& results) {
  TableWriter matches(file, "matches"), entries(file, "entries");
  const auto add_entry = [&](int species, std::int64_t wins) {
    entries.add_row(Cell("match", matches.rows()), Cell("species", species), Cell("wins", wins));
  };
  for (const MatchResult& match : results) {
    for (std::size_t side = 0; side < match.score.wins.size(); ++side) {
      add_entry(match.pairing.species[side], match.score.wins[side]);
    }
    matches.add_row(Cell("variant", match.variant), Cell("replicate", match.replicate),
                    Cell("stage", match.stage), Cell("meeting", match.pairing.meeting),
                    Cell("winner", match.winner()),
                    Cell("verdict", Word(name_of(match.score.verdict))),
                    Cell("rounds", match.score.rounds));
  }
  matches.close();
  close_even_if_empty(entries, [&] { add_entry(0, 0); });
}

void write_standings(h5::File& file, const std::vector<Standing>& standings) {
  TableWriter table(file, "standings");
  const auto add = [&](const Standing& line) {
    std::apply(
        [&](const auto&... count) {
          table.add_row(Cell("variant", line.variant), Cell("replicate", line.replicate),
                        Cell("species", line.species), Cell("place", line.place),
                        Cell("rating", line.rating.value), Cell("rating_low", line.rating.low),
                        Cell("rating_high", line.rating.high),
                        Cell(count.first, line.*count.second)...);
        },
        std::to_array(kStandingCounts));
  };
  for (const Standing& line : standings) add(line);
  close_even_if_empty(table, [&] { add({}); });
}

void write_rounds(h5::File& file, const Plan& plan, const std::vector<MatchResult>& results,
                  RoundLibrary& library) {
  RoundWriter writer(file, plan.type().info().statistics);
  RoundWriter::Place place;
  for (const MatchResult& result : results) {
    const bool counts_on = plan.variant(result.variant).rules.mode == Mode::kSurvival;
    Match match(plan, result.variant, result.replicate, result.pairing);
    place.first_cycle = 1;
    for (place.number = 1; place.number <= result.score.rounds; ++place.number) {
      const RoundTicket& ticket = place.ticket = match.ticket(place.number);
      const PlayedRound round = library.fetch(ticket.key);
      place.seeded = plan.residents();
      place.seeded.insert(place.seeded.end(), ticket.contestants.begin(), ticket.contestants.end());
      place.played_now = library.played_now(ticket.key);
      writer.add(round, place);
      match.record(outcome_of(round.result));
      if (counts_on) place.first_cycle += round.result.cycles;
    }
    ++place.match;
  }
  writer.close();
}

// Rounds that finished ahead of an earlier one, or that a lower win_cap has cut off, have no row.
// They are kept as journal records.
void write_spare_rounds(h5::File& file, RoundLibrary& library, bool complete) {
  TableWriter table(file, "timing/spare");
  for (const std::uint64_t key : library.spare_rounds(complete)) {
    std::string bytes;
    append_frame(bytes, encode_record(library.fetch(key)), Framing::kPlain);
    for (const char byte : bytes) table.add_row(Cell<std::int8_t>("bytes", byte));
  }
  table.close();
}

void write_file(const std::string& path, const Plan& plan, const JobRecord& job,
                const Summary& summary, RoundLibrary& library) {
  const Results& results = summary.results;
  h5::File file = h5::File::create(path);
  write_attributes(file, plan, job, summary);
  write_signature(file, job.signature);
  write_vocabulary(file, plan.type().info().vocabulary);
  write_species(file, plan, results);
  if (results.evolution) write_evolution(file, *results.evolution);
  write_founders(file, plan);
  write_variants(file, plan, summary);
  write_matches(file, results.matches);
  write_standings(file, results.standings);
  write_rounds(file, plan, results.matches, library);
  write_spare_rounds(file, library, results.complete);
  file.close();
}

}  // namespace

void publish(const std::string& output, const Plan& plan, const JobRecord& job,
             const Summary& summary, RoundLibrary& library, const Lease& lease) {
  const std::string unfinished = lease.scratch("results");
  posix::File file(unfinished, posix::File::Access::kReplace);
  file.call_it(output);
  posix::copy_access(output, unfinished, true);
  try {
    write_file(unfinished, plan, job, summary, library);
  } catch (const h5::Error& error) {
    lease.check();
    throw std::runtime_error("cannot write " + output + " (" + error.what() + ")");
  }
  seal(file);
  lease.install(unfinished, output);
  lease.discard(Journal::path_for(output));
}

}  // namespace palestra
