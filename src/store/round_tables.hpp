#pragma once

#include <map>
#include <optional>

#include "core/tournament/match.hpp"
#include "core/tournament/played_round.hpp"
#include "store/hdf5.hpp"

// Rounds to and from /rounds, /timing and the tables of their lists, by PlayedRound::named_fields.
// A round numbers its species in the order of seeding, and the file by their rows in /species.
namespace palestra {

// Streams rounds into a file, one at a time.
class RoundWriter {
 public:
  // What the file says about a round, beyond the round's own fields.
  struct Place {
    std::int64_t match = 0, number = 0, first_cycle = 0;
    RoundTicket ticket;
    std::vector<int> seeded;  // rows of /species
    bool played_now = false;
  };

  RoundWriter(h5::File& file, std::vector<Statistic> statistics);

  void add(const PlayedRound& round, const Place& place);
  void close();

 private:
  void add_statistics(const RoundResult& result, const std::vector<int>& seeded);

  std::vector<Statistic> declared_;
  h5::TableWriter rounds_, timing_, traces_, fouls_, notes_, statistics_, legend_, genomes_,
      lineage_;
};

// Throws h5::Error.
class RoundReader {
 public:
  // The file must outlive it.
  explicit RoundReader(const h5::File& file);

  std::int64_t size() const { return key_.size(); }
  // These two read only the few columns that a tally needs.
  std::uint64_t key(std::int64_t row) { return static_cast<std::uint64_t>(key_[row]); }
  Outcome outcome(std::int64_t row);
  PlayedRound round(std::int64_t row);
  // By row of /rounds, with species as rows of /species.
  const std::map<std::int64_t, std::vector<Foul>>& fouls() const { return fouls_; }

 private:
  // A table in order of round, which the file may lack.
  struct List {
    List(const h5::File& file, const std::string& table);
    // The round's first row, and the one after its last.
    std::pair<std::int64_t, std::int64_t> rows_of(std::int64_t round);

    std::optional<h5::ColumnReader<std::int64_t>> rounds;
    h5::RowReader cells;
  };

  std::vector<Sample> trace(std::int64_t row);

  h5::ColumnReader<std::int64_t> key_, winner_, cycles_, trace_offset_, trace_rows_;
  h5::ColumnReader<double> carry_;
  h5::ColumnReader<h5::Word> ending_;
  h5::RowReader rounds_, traces_;
  List statistics_, genomes_, lineage_;
  Texts statistic_paths_;
  std::map<std::int64_t, std::string> notes_;
  std::map<std::int64_t, std::vector<Foul>> fouls_;
};

}  // namespace palestra
