#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/round/referee.hpp"

namespace palestra {

// Keeps pictures of a round as it is played. They are at even steps, which widen as far as it takes
// to stay within a size.
class ReplayRecorder {
 public:
  // All but the scores are deflated and in base64.
  struct Frame {
    std::int64_t cycle;
    std::vector<std::vector<std::int64_t>> scores;  // by heading, then by species
    std::string shapes;                             // JSON
    std::string cells;                              // a byte for each; empty if there are none
    std::vector<std::int64_t> ids;                  // of its discs, which `shapes` holds too
  };

  // The setup and the words must outlive the recorder. `most_bytes` is for the frames as JSON, and
  // gives way only to the first and the last.
  ReplayRecorder(const RoundSetup& setup, const Vocabulary& words, std::int64_t expected_cycles,
                 std::size_t most_bytes);

  // To be called on the seeded world and after every cycle.
  void record(const Referee& referee);
  // Makes this the last frame, for a round that is decided although it has not finished.
  void record_last(const Referee& referee);

  // To be called once, at the end. Returns how the discs of the frames died, as deflated JSON in
  // base64, and drops frames to make room for that.
  std::string fit_deaths(const std::vector<Death>& deaths);

  const std::vector<Frame>& frames() const { return frames_; }
  const Texts& headings() const { return headings_; }
  const Texts& fact_headings() const { return fact_headings_; }
  const std::vector<Scene::KeyLine>& key() const { return key_; }
  bool has_captions() const { return has_captions_; }

 private:
  void add_frame(const Referee& referee);
  void halve_frames();
  std::vector<Scene::Column> usual_scoreboard(const World& world) const;

  const RoundSetup& setup_;
  const Vocabulary& words_;
  std::int64_t step_;
  std::size_t most_bytes_, bytes_ = 0;
  bool ended_ = false, has_captions_ = false;
  std::vector<Frame> frames_;
  Texts headings_, fact_headings_;
  std::vector<Scene::KeyLine> key_;
};

}  // namespace palestra
