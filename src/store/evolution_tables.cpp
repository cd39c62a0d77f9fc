#include "store/evolution_tables.hpp"

#include <map>

namespace palestra {
namespace {

void write_candidates(h5::File& file, const Evolution& evolution) {
  using h5::Cell;
  h5::TableWriter table(file, "candidates");
  for (const Candidate& one : evolution.candidates) {
    table.add_row(Cell("species", one.entrant->species), Cell("generation", one.generation),
                  Cell("parent", one.parent), Cell("mate", one.mate),
                  Cell("operator", h5::Word(one.operation)), Cell("donor", one.donor),
                  Cell("detail", one.detail), Cell("parts", one.parts), Cell("rounds", one.rounds),
                  Cell("wins", one.wins), Cell("score", one.score()),
                  Cell<std::int8_t>("fouled", one.fouled),
                  Cell("hash", static_cast<std::int64_t>(one.entrant->hash)));
  }
  table.close();
}

void write_generations(h5::File& file, const Evolution& evolution) {
  using h5::Cell;
  h5::TableWriter table(file, "generations");
  for (const Generation& one : evolution.generations) {
    table.add_row(Cell("spent", one.spent), Cell("best", one.best), Cell("score", one.score),
                  Cell("won", one.won), Cell("gain", one.gain));
  }
  table.close();
}

void write_proof(h5::File& file, const std::vector<ProofRow>& proof) {
  using h5::Cell;
  const auto add_row = [](h5::TableWriter& table, const Share& start, const Share& best,
                          auto... cells) {
    table.add_row(cells..., Cell("start", start.value), Cell("start_low", start.low),
                  Cell("start_high", start.high), Cell("best", best.value),
                  Cell("best_low", best.low), Cell("best_high", best.high));
  };
  h5::TableWriter rivals(file, "proof"), totals(file, "proof_totals");
  for (const ProofRow& row : proof) {
    add_row(rivals, row.start(), row.best(), Cell("rival", row.species),
            Cell<std::int8_t>("holdout", row.holdout), Cell("rounds", row.rounds),
            Cell("start_wins", row.start_wins), Cell("best_wins", row.best_wins));
  }
  for (const bool holdout : {false, true}) {
    const std::optional<ProofTotal> total = proof_total(proof, holdout);
    if (!total) continue;
    add_row(totals, total->start, total->best, Cell<std::int8_t>("holdout", holdout),
            Cell("rivals", total->rivals), Cell("p_value", total->p_value),
            Cell<std::int8_t>("better", total->better()));
  }
  rivals.close();
  totals.close();
}

// Reads the columns of one group by name.
class EvolutionTable {
 public:
  EvolutionTable(const h5::File& file, std::string group) : file_(file), group_(std::move(group)) {}

  std::int64_t rows(const std::string& column) const {
    return file_.has(group_) ? h5::row_count(file_.open_column(group_ + "/" + column)) : 0;
  }
  std::int64_t whole(const std::string& column, std::int64_t row) {
    return cell(wholes_, column, row);
  }
  double real(const std::string& column, std::int64_t row) { return cell(reals_, column, row); }
  std::string text(const std::string& column, std::int64_t row) {
    return cell(texts_, column, row);
  }
  h5::Word word(const std::string& column, std::int64_t row) { return cell(words_, column, row); }
  // A whole number from `low` to below `end`.
  int within(const std::string& column, std::int64_t row, std::int64_t low, std::int64_t end) {
    const std::int64_t value = whole(column, row);
    if (value < low || value >= end)
      throw h5::Error("/" + group_ + "/" + column + " is out of range");
    return static_cast<int>(value);
  }

 private:
  template <class T>
  using Columns = std::map<std::string, h5::ColumnReader<T>>;

  template <class T>
  T cell(Columns<T>& columns, const std::string& column, std::int64_t row) {
    return columns.try_emplace(column, file_, group_ + "/" + column).first->second[row];
  }

  const h5::File& file_;
  std::string group_;
  Columns<std::int64_t> wholes_;
  Columns<double> reals_;
  Columns<std::string> texts_;
  Columns<h5::Word> words_;
};

std::vector<Candidate> read_candidates(const h5::File& file) {
  EvolutionTable table(file, "candidates"), species(file, "species");
  const std::int64_t rows = table.rows("species"), known = species.rows("name");
  const int start = table.within("species", 0, 0, known);
  std::vector<Candidate> candidates;
  for (std::int64_t row = 0; row < rows; ++row) {
    const int own = table.within("species", row, 0, known);
    const Entrant entrant{own, start, species.text("name", own), species.text("source", own),
                          static_cast<std::uint64_t>(table.whole("hash", row))};
    const std::int64_t rounds = table.whole("rounds", row);
    candidates.push_back({.entrant = std::make_shared<Entrant>(entrant),
                          .generation = table.within("generation", row, 0, rows),
                          .parent = table.within("parent", row, kNobody, row),
                          .mate = table.within("mate", row, kNobody, row),
                          .operation = std::string(table.word("operator", row).text()),
                          .donor = table.text("donor", row),
                          .detail = table.text("detail", row),
                          .parts = static_cast<int>(table.whole("parts", row)),
                          .rounds = rounds,
                          .wins = table.whole("wins", row),
                          .grades = table.real("score", row) * static_cast<double>(rounds),
                          .fouled = table.whole("fouled", row) != 0});
  }
  return candidates;
}

std::vector<ProofRow> read_proof(const h5::File& file) {
  EvolutionTable table(file, "proof");
  const std::int64_t rows = table.rows("rival"),
                     known = EvolutionTable(file, "species").rows("name");
  std::vector<ProofRow> proof;
  for (std::int64_t row = 0; row < rows; ++row) {
    const int rounds = table.within("rounds", row, 1, kMostProofRounds + 1);
    proof.push_back({table.within("rival", row, 0, known), table.whole("holdout", row) != 0, rounds,
                     table.within("start_wins", row, 0, rounds + 1),
                     table.within("best_wins", row, 0, rounds + 1)});
  }
  return proof;
}

}  // namespace

void write_evolution(h5::File& file, const Evolution& evolution) {
  file.set_attribute("budget", evolution.budget);
  write_candidates(file, evolution);
  write_generations(file, evolution);
  write_proof(file, evolution.proof);
}

void read_evolution(const h5::File& file, Results& results) {
  if (!file.has("candidates")) return;
  Evolution evolution{
      file.attribute<std::int64_t>("budget"), read_candidates(file), {}, read_proof(file)};
  EvolutionTable table(file, "generations");
  for (std::int64_t row = 0, rows = table.rows("best"); row < rows; ++row) {
    evolution.generations.push_back(
        {table.whole("spent", row), table.within("best", row, 0, std::ssize(evolution.candidates)),
         table.real("score", row), table.real("won", row), table.real("gain", row)});
  }
  std::map<int, std::shared_ptr<const Entrant>> entrants;
  for (const Candidate& one : evolution.candidates) entrants[one.entrant->species] = one.entrant;
  for (MatchResult& match : results.matches) {
    if (match.pairing.species.size() == 2)
      match.pairing.entrant = entrants[match.pairing.species[0]];
  }
  results.evolution = std::make_shared<Evolution>(std::move(evolution));
}

}  // namespace palestra
