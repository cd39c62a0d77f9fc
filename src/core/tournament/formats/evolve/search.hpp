#pragma once

#include <map>

#include "core/tournament/formats/evolve/nursery.hpp"
#include "core/tournament/formats/evolve/race.hpp"
#include "core/tournament/formats/format.hpp"

namespace palestra {

// The format `evolve`. A generation is three races, after irace: all the children run a short heat,
// the best quarter meet their champion in a semifinal, and the best of those meet it in a longer
// final. When the budget is nearly spent the champion is pruned, and then comes the proof.
//
// The budget decides only where the generations stop, so a larger one plays the same ones first.
class Search final : public Format {
 public:
  explicit Search(const Plan& plan);

  void open() override;
  std::vector<Pairing> stage() const override;
  void advance(const std::vector<Pairing>& stage, const std::vector<Score>& scores) override;
  std::vector<Merit> merits() const override { return {}; }
  double expected_matches() const override;
  std::shared_ptr<const Evolution> evolution() const override { return evolution_; }

 private:
  enum class Step : std::uint8_t { kHeat, kSemifinal, kFinal, kKnockOuts, kPruned, kProof, kOver };

  void start_generation();
  void finish_generation();
  void start_knock_outs();
  void start_pruned_race();
  void finish_pruning();
  std::vector<Pairing> proof_pairings() const;
  void finish_proof(const std::vector<Score>& scores);

  int add_candidate(Candidate candidate, int parent);
  // The best `count` runners of the last race that have not fouled, the champion aside.
  std::vector<int> leaders(int count) const;
  // Starts a race of some candidates and the champion, over the next so many blocks of the field.
  void challenge(Step step, std::vector<int> runners, std::int64_t blocks);
  std::vector<Race::Lap> heat_laps();
  void crown(int candidate, double gain);
  const Candidate& candidate(int number) const { return evolution_->candidates[number]; }
  int champion() const { return evolution_->best(); }
  std::int64_t blocks_left() const { return (evolution_->budget - spent_) / sizes_.block; }

  Cast cast_;
  RaceSizes sizes_;
  int proof_rounds_;
  Nursery nursery_;
  Random random_;
  std::shared_ptr<Evolution> evolution_ = std::make_shared<Evolution>();

  Step step_ = Step::kHeat;
  Race race_, earlier_race_;
  std::int64_t spent_ = 0;
  int meetings_ = 0;
  std::size_t next_rival_ = 0;
  std::vector<int> parents_ = {0};  // best first
  std::vector<int> mates_;
  std::map<int, double> champion_grades_;  // by rival, in its last race with each
  std::map<int, std::vector<int>>
      knocked_out_;  // the parts that each candidate of the pruning lacks
};

}  // namespace palestra
