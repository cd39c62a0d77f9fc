#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/round/referee.hpp"

namespace palestra {

// Records a round as it is played, and makes a self-contained page to watch it on. Frames are kept
// at even steps, which widen as far as it takes to keep the page small.
class ReplayRecorder {
 public:
  ReplayRecorder(const RoundSetup& setup, std::int64_t expected_cycles);

  // To be called on the seeded world and after every cycle.
  void record(const Referee& referee);

  std::string page(const std::string& title, const std::string& outcome) const;

  // Whether a file that starts so is such a page.
  static bool is_replay_page(std::string_view start);

 private:
  struct Frame {
    std::int64_t cycle;
    std::vector<std::int64_t> populations;
    std::string scene;  // JSON, deflated, in base64
  };

  const RoundSetup& setup_;
  std::int64_t step_;
  std::size_t bytes_ = 0;
  std::vector<Frame> frames_;
};

}  // namespace palestra
