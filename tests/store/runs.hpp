#pragma once

#include <string>

#include "store/publish.hpp"
#include "support/scripted_world.hpp"

namespace palestra {

// The store's part of a run, step by step, with made-up rounds.
class StoreRun {
 public:
  // It takes the lease from any holder at once if it is `impatient`, and else waits for none.
  StoreRun(std::string output, bool impatient)
      : output_(std::move(output)),
        lease_(output_, {[](auto&) {}, [] { throw std::runtime_error("it will not wait"); }},
               impatient ? 0 : Lease::kPatienceSeconds) {
    library.read_journal(output_);
    if (posix::exists(output_)) library.add_file(ResultsFile(output_), true);
    library.begin_writing(output_, lease_, job_);
  }

  // Journals rounds with the keys from `first` up to `end`.
  void add(std::uint64_t first, std::uint64_t end) {
    for (std::uint64_t key = first; key < end; ++key) {
      PlayedRound round{key, {kNobody, Ending::kVoid, 9, 99, mix(key), 0, "nobody is left"}};
      for (int step = 0; step < static_cast<int>(key % 9); ++step) {
        round.result.trace.push_back({10 * step, 0, 41, 72.0 * step});
      }
      library.add(round);
    }
    library.flush();
  }

  // No match counts made-up rounds, so they are published as spare ones.
  void publish() {
    const Plan plan = scripted::plan({1, 2});
    palestra::publish(output_, plan, job_, summarise(plan, tally(plan, library.lookup())), library,
                      lease_);
  }

  RoundLibrary library;

 private:
  std::string output_;
  JobRecord job_{{42, {{"duel", 7}}}, false, std::string(700, '#')};
  Lease lease_;
};

}  // namespace palestra
