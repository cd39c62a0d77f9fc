#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>

#include "store/journal.hpp"
#include "store/results_file.hpp"

namespace palestra {

// Every finished round that a run can reach, by key: in its journal, in its earlier output, or in
// files that it may reuse. Only a few words a round are held; the rest is fetched when needed.
class RoundLibrary {
 public:
  // `check_stop` is called often while files are taken in or copied, and throws to give that up.
  explicit RoundLibrary(Journal::StopCheck check_stop = [] {})
      : check_stop_(std::move(check_stop)) {}

  // Takes in the journal of an output, if it has one. Throws InputError.
  void read_journal(const std::string& output);
  const std::optional<Journal>& journal() const { return journal_; }

  // Takes in a results file. The output's `own` rounds are kept even while no match needs them.
  void add_file(ResultsFile file, bool own);

  // Takes in another run's journal, to be reused. Null if there is none.
  std::shared_ptr<const Journal> add_journal(const std::string& output);

  // Makes the rounds that ended in an error due again: the cause may have been the machine's.
  void forget_errors();

  // From here on rounds are journalled.
  void begin_writing(const std::string& output, const Lease& lease, const JobRecord& job);

  // A round of a reused file that is found is copied to the journal, so that the run owns it.
  std::optional<Outcome> find(std::uint64_t key);
  RoundLookup lookup() {
    return [this](std::uint64_t key) { return find(key); };
  }

  // Journals a round just played, unless it is known.
  void add(const PlayedRound& round);
  void flush();

  PlayedRound fetch(std::uint64_t key);
  bool played_now(std::uint64_t key) const { return rounds_.at(key).played_now; }
  // The keys of the run's own rounds that have not been fetched, in the order in which they lie.
  // A complete tournament drops those played ahead, but not those that counted in earlier results.
  std::vector<std::uint64_t> spare_rounds(bool complete) const;

  // Errors are not counted.
  std::int64_t count_played() const { return count_played_; }
  std::int64_t count_reused() const { return count_reused_; }

 private:
  static constexpr std::int16_t kInJournal = -1;

  struct IndexEntry {
    Outcome outcome;
    std::int64_t place;
    std::int16_t file;  // of files_, or kInJournal
    bool own = true;    // false for a round of a reused file, until a match asks for it
    bool played_now = false;
    bool counted = false;  // the earlier output had a row for it, or kept it though it was complete
    bool fetched = false;  // publishing has given it a row
  };

  Journal::StopCheck check_stop_;
  std::optional<Journal> journal_;
  bool writing_ = false;
  std::vector<std::function<PlayedRound(std::int64_t place)>> files_;
  std::unordered_map<std::uint64_t, IndexEntry> rounds_;
  std::int64_t count_played_ = 0, count_reused_ = 0;
};

}  // namespace palestra
