#include "store/round_tables.hpp"

#include <limits>

namespace palestra {
namespace {

// The columns of the lists, in the order of their rows' `fields`.
constexpr std::array<std::string_view, 4> kTraceColumns = {"traces/cycle", "traces/species",
                                                           "traces/population", "traces/energy"};
constexpr std::array<std::string_view, 3> kFoulColumns = {"fouls/species", "fouls/cycle",
                                                          "fouls/act"};
constexpr std::array<std::string_view, 3> kGenomeColumns = {"genomes/species", "genomes/count",
                                                            "genomes/source"};
constexpr std::array<std::string_view, 10> kLineageColumns = {
    "lineage/species",  "lineage/id",     "lineage/parent",      "lineage/first_cycle",
    "lineage/mutation", "lineage/living", "lineage/descendants", "lineage/kept_start",
    "lineage/kept_end", "lineage/text"};

template <class Row, std::size_t N>
void for_each_column(Row& row, const std::array<std::string_view, N>& paths, auto visit) {
  const auto each = [&](auto&... fields) {
    static_assert(sizeof...(fields) == N);
    std::size_t index = 0;
    (visit(paths[index++], fields), ...);
  };
  Row::fields(row, each);
}

// A field as its column holds it, and back.
std::int64_t to_cell(std::uint64_t hash) { return static_cast<std::int64_t>(hash); }
std::int8_t to_cell(bool flag) { return flag ? 1 : 0; }
h5::Word to_cell(Ending ending) { return name_of(ending); }
auto to_cell(const auto& field) { return field; }

void from_cell(const h5::Word& word, Ending& ending) {
  ending = h5::named<Ending>(kEndingNames, word);
}
template <class Field>
void from_cell(const auto& cell, Field& field) {
  field = static_cast<Field>(cell);
}

void put_field(h5::TableWriter& table, std::string_view path, const auto& field) {
  table.put(path.substr(path.find('/') + 1), to_cell(field));
}

void get_field(h5::RowReader& reader, std::string_view path, auto& field, bool required = true) {
  if (const auto* cell = reader.get<decltype(to_cell(field))>(path, required)) {
    from_cell(*cell, field);
  }
}

template <class Row>
void write_list(h5::TableWriter& table, const auto& paths, const std::vector<Row>& rows,
                std::int64_t round, const std::vector<int>& seeded) {
  for (Row row : rows) {
    row.species = seeded.at(row.species);
    table.put("round", round);
    for_each_column(row, paths, [&](auto path, auto& field) { put_field(table, path, field); });
    table.end_row();
  }
}

template <class Row>
Row read_row(h5::RowReader& reader, const auto& paths, std::int64_t index) {
  Row row;
  reader.go_to(index);
  for_each_column(row, paths, [&](auto path, auto& field) { get_field(reader, path, field); });
  return row;
}

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace

RoundWriter::RoundWriter(h5::File& file, std::vector<Statistic> statistics)
    : declared_(std::move(statistics)),
      rounds_(file, "rounds"),
      timing_(file, "timing"),
      traces_(file, "traces"),
      fouls_(file, "fouls"),
      notes_(file, "notes"),
      statistics_(file, "statistics"),
      legend_(file, "statistics_legend"),
      genomes_(file, "genomes"),
      lineage_(file, "lineage") {}

void RoundWriter::add_statistics(const RoundResult& result, const std::vector<int>& seeded) {
  if (result.statistics.empty()) return;
  for (std::size_t next = 0; const Sample& sample : result.trace) {
    statistics_.put("round", rounds_.rows());
    statistics_.put("cycle", sample.cycle);
    statistics_.put("species", seeded.at(sample.species));
    for (const Statistic& one : declared_) statistics_.put(one.name, result.statistics.at(next++));
    statistics_.end_row();
  }
}

void RoundWriter::add(const PlayedRound& round, const Place& place) {
  using h5::Cell;
  const std::int64_t row = rounds_.rows(), trace_offset = traces_.rows();
  PlayedRound::named_fields(
      round, Overloaded{
                 [&](std::string_view path, const auto& field) {
                   put_field(path.starts_with("timing/") ? timing_ : rounds_, path, field);
                 },
                 [&](std::string_view /*path*/, const std::string& note) {
                   if (!note.empty()) notes_.add_row(Cell("round", row), Cell("text", note));
                 },
                 [&](std::string_view /*path*/, const std::vector<Foul>& fouls) {
                   write_list(fouls_, kFoulColumns, fouls, row, place.seeded);
                 },
                 [&](std::string_view /*path*/, const std::vector<Sample>& trace) {
                   write_list(traces_, kTraceColumns, trace, row, place.seeded);
                 },
                 [&](std::string_view /*path*/, const std::vector<double>& /*statistics*/) {
                   add_statistics(round.result, place.seeded);
                 },
                 [&](std::string_view /*path*/, const std::vector<Survivor>& genomes) {
                   write_list(genomes_, kGenomeColumns, genomes, row, place.seeded);
                 },
                 [&](std::string_view /*path*/, const std::vector<Ancestor>& lineage) {
                   write_list(lineage_, kLineageColumns, lineage, row, place.seeded);
                 },
             });
  const int winner = round.result.winner;
  timing_.add_row(Cell("round", row), Cell("played_now", to_cell(place.played_now)));
  rounds_.add_row(
      Cell("match", place.match), Cell("number", place.number),
      Cell("seed", to_cell(place.ticket.seed)),
      Cell("winner", winner == kNobody ? kNobody : place.seeded.at(winner)),
      Cell("first_cycle", place.first_cycle),
      Cell("carry_in", place.ticket.carry.value.value_or(std::numeric_limits<double>::quiet_NaN())),
      Cell("trace_offset", trace_offset), Cell("trace_rows", traces_.rows() - trace_offset));
}

// Readers count on the first three tables. A row that is taken back leaves its columns there.
void RoundWriter::close() {
  if (rounds_.rows() == 0) {
    add({}, {});
    rounds_.clear();
    timing_.clear();
  }
  if (traces_.rows() == 0) {
    write_list(traces_, kTraceColumns, std::vector<Sample>(1), 0, {0});
    traces_.clear();
  }
  if (statistics_.rows() > 0) {
    for (const auto& [name, unit, meaning] : declared_) {
      legend_.add_row(h5::Cell("name", name), h5::Cell("unit", unit), h5::Cell("meaning", meaning));
    }
  }
  for (h5::TableWriter* table : {&rounds_, &traces_, &timing_, &fouls_, &notes_, &statistics_,
                                 &legend_, &genomes_, &lineage_})
    table->close();
}

RoundReader::List::List(const h5::File& file, const std::string& table) : cells(file) {
  if (file.has(table)) rounds.emplace(file, table + "/round");
}

std::pair<std::int64_t, std::int64_t> RoundReader::List::rows_of(std::int64_t round) {
  if (!rounds) return {};
  return {rounds->first_not_below(round), rounds->first_not_below(round + 1)};
}

RoundReader::RoundReader(const h5::File& file)
    : key_(file, "rounds/key"),
      winner_(file, "rounds/winner_position"),
      cycles_(file, "rounds/cycles"),
      trace_offset_(file, "rounds/trace_offset"),
      trace_rows_(file, "rounds/trace_rows"),
      carry_(file, "rounds/carry_out"),
      ending_(file, "rounds/ending"),
      rounds_(file),
      traces_(file),
      statistics_(file, "statistics"),
      genomes_(file, "genomes"),
      lineage_(file, "lineage") {
  if (file.has("statistics_legend")) {
    h5::ColumnReader<std::string> name(file, "statistics_legend/name");
    for (std::int64_t row = 0; row < name.size(); ++row)
      statistic_paths_.push_back("statistics/" + name[row]);
  }
  if (file.has("notes")) {
    h5::ColumnReader<std::int64_t> round(file, "notes/round");
    h5::ColumnReader<std::string> text(file, "notes/text");
    for (std::int64_t row = 0; row < round.size(); ++row) notes_[round[row]] = text[row];
  }
  if (file.has("fouls")) {
    h5::ColumnReader<std::int64_t> round(file, "fouls/round");
    h5::RowReader fouls(file);
    for (std::int64_t row = 0; row < round.size(); ++row) {
      fouls_[round[row]].push_back(read_row<Foul>(fouls, kFoulColumns, row));
    }
  }
}

Outcome RoundReader::outcome(std::int64_t row) {
  return {carry_[row], static_cast<std::int32_t>(cycles_[row]),
          static_cast<std::int16_t>(winner_[row]), h5::named<Ending>(kEndingNames, ending_[row])};
}

std::vector<Sample> RoundReader::trace(std::int64_t row) {
  std::vector<Sample> samples;
  const std::int64_t first = trace_offset_[row];
  for (std::int64_t step = 0, count = trace_rows_[row]; step < count; ++step) {
    samples.push_back(read_row<Sample>(traces_, kTraceColumns, first + step));
  }
  return samples;
}

PlayedRound RoundReader::round(std::int64_t row) {
  PlayedRound round;
  int index = 0;
  rounds_.go_to(row);
  const Overloaded read{
      [&](std::string_view path, auto& field) {
        get_field(rounds_, path, field, index < PlayedRound::kRequiredFields);
      },
      [&](std::string_view /*path*/, std::string& note) {
        if (notes_.contains(row)) note = notes_.at(row);
      },
      [&](std::string_view /*path*/, std::vector<Foul>& fouls) {
        if (fouls_.contains(row)) fouls = fouls_.at(row);
      },
      [&](std::string_view /*path*/, std::vector<Sample>& samples) { samples = trace(row); },
      [&](std::string_view /*path*/, std::vector<double>& values) {
        for (auto [next, end] = statistics_.rows_of(row); next < end; ++next) {
          statistics_.cells.go_to(next);
          for (const std::string& path : statistic_paths_)
            get_field(statistics_.cells, path, values.emplace_back());
        }
      },
      [&](std::string_view /*path*/, std::vector<Survivor>& genomes) {
        for (auto [next, end] = genomes_.rows_of(row); next < end; ++next) {
          genomes.push_back(read_row<Survivor>(genomes_.cells, kGenomeColumns, next));
        }
      },
      [&](std::string_view /*path*/, std::vector<Ancestor>& lineage) {
        for (auto [next, end] = lineage_.rows_of(row); next < end; ++next) {
          lineage.push_back(read_row<Ancestor>(lineage_.cells, kLineageColumns, next));
        }
      },
  };
  PlayedRound::named_fields(round, [&](std::string_view path, auto& field) {
    read(path, field);
    ++index;
  });

  // Each moment of the trace lists the species in the order of seeding.
  std::vector<int> seeded;
  for (std::size_t step = 0; Sample & sample : round.result.trace) {
    if (sample.cycle == 0 || seeded.empty()) seeded.push_back(sample.species);
    sample.species = static_cast<std::int32_t>(step++ % seeded.size());
  }
  const auto renumber = [&](auto& list) {
    for (auto& item : list) {
      item.species =
          h5::row_in(std::ranges::find(seeded, item.species) - seeded.begin(), seeded.size());
    }
  };
  renumber(round.result.fouls);
  renumber(round.result.genomes);
  renumber(round.result.lineage);
  return round;
}

}  // namespace palestra
