#pragma once

#include <map>
#include <string>
#include <string_view>

#include "cli/viewer/replay_recorder.hpp"
#include "explain/round_story.hpp"
#include "run/replay.hpp"

namespace palestra {

// A self-contained page on which to watch a stored round. It holds no path, and the species' texts
// only if they are asked for.
class ReplayPage {
 public:
  struct Options {
    std::string where;  // "duel.h5, match 0, round 1"
    std::size_t most_bytes;
    bool sources;
    std::map<std::string, std::string> colours;  // "#rrggbb" by name, in place of the usual
  };

  // The round must outlive the page.
  ReplayPage(const Replay& round, Options options);

  // To be shown the round as it is played.
  ReplayRecorder& recorder() { return recorder_; }
  // For the round to keep, so that the page can tell how each disc died.
  Books& books() { return books_; }

  std::string text(const RoundStory& story, const RoundResult& result);

  // Whether a file that starts so is such a page.
  static bool is_one(std::string_view start);

 private:
  const Replay& round_;
  Options options_;
  ReplayRecorder recorder_;
  Books books_;
};

}  // namespace palestra
