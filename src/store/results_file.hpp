#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/round/signature.hpp"
#include "core/tournament/played_round.hpp"
#include "store/summary.hpp"

namespace palestra {

inline constexpr std::int64_t kFormatVersion = 1;

// Reads a published file. Whatever is wrong with the file is thrown as InputError.
class ResultsFile {
 public:
  // A stored round, and what names it.
  struct Located {
    MatchResult match;
    Carry carry;
    PlayedRound round;
  };

  // Reads the whole file once, to check its seal. `check_stop` may throw to give that up.
  explicit ResultsFile(
      std::string path, const std::function<void()>& check_stop = [] {});
  ResultsFile(ResultsFile&&) noexcept;
  ResultsFile& operator=(ResultsFile&&) noexcept;
  ~ResultsFile();

  const std::string& path() const { return path_; }
  const std::string& job() const { return job_; }
  const EngineSignature& signature() const { return signature_; }
  bool complete() const { return complete_; }

  Summary summary();
  // Adds to a summary of the same results what only the file tells.
  void add_round_facts(Summary& summary);
  // Round `number`, from 1, of the match in that row.
  Located locate(std::int64_t match, std::int64_t number);

  // Visits every round that can be used again, each with a place that fetch() takes.
  void for_each_round(
      const std::function<void(std::uint64_t key, const Outcome&, std::int64_t place)>& visit);
  PlayedRound fetch(std::int64_t place);

 private:
  struct Tables;

  Summary stored_summary();
  Summary::Fouls fouls();

  template <class Read>
  auto guarded(Read read);

  std::string path_, job_;
  EngineSignature signature_;
  bool complete_ = false;
  std::unique_ptr<Tables> tables_;
};

}  // namespace palestra
