#include <cstdio>
#include <numeric>

#include "cli/printing/estimate.hpp"
#include "cli/printing/json_rows.hpp"
#include "cli/printing/reporter.hpp"
#include "mpi/clock.hpp"

namespace palestra {
namespace {

class JsonReporter final : public Reporter {
 public:
  bool wants_progress() const override { return wall_seconds() >= due_; }

  void progress(const Progress& progress) override {
    due_ = wall_seconds() + kPeriodSeconds;
    Json rounds = Json::array();
    for (const LongRound& round : progress.long_rounds) {
      rounds.push_back({{"cycle", round.cycle},
                        {"last_cycle", round.last_cycle > 0 ? Json(round.last_cycle) : Json()}});
    }
    print({{"event", "progress"},
           {"fraction", progress.fraction},
           {"matches_done", progress.matches_done},
           {"matches_expected", progress.matches_expected},
           {"rounds_played", progress.rounds_played},
           {"long_rounds", rounds},
           {"seconds", progress.seconds},
           {"seconds_left", progress.seconds_left ? Json(*progress.seconds_left) : Json()}});
  }

  void tell(const Diagnostics& diagnostics, const std::string& severity) override {
    for (const auto& [where, message, remedy] : diagnostics) {
      print({{"event", severity},
             {"file", or_null(where.file)},
             {"line", where.line > 0 ? Json(where.line) : Json()},
             {"message", message},
             {"remedy", or_null(remedy)}});
    }
  }

  void conclude(const Conclusion& conclusion) override {
    const RunOutcome& outcome = conclusion.outcome;
    Json line = outcome_line(conclusion.status, outcome.stopped_by, outcome.progressed());
    line.update({{"output", outcome.output},
                 {"complete", outcome.summary.results.complete},
                 {"rounds_played", outcome.rounds_played},
                 {"rounds_reused", outcome.rounds_reused},
                 {"rounds_saved", outcome.rounds_saved},
                 {"ranks", outcome.threads.size()},
                 {"threads", std::accumulate(outcome.threads.begin(), outcome.threads.end(), 0)},
                 {"seconds", conclusion.seconds}});
    print(line);
  }

  void estimated(const CostEstimate& cost) override {
    const auto range = [](const Range& one) {
      return Json{{"low", one.low}, {"likely", one.likely}, {"high", one.high}};
    };
    print({{"event", "estimate"},
           {"rounds", range(cost.rounds)},
           {"core_hours", range(cost.core_seconds * (1.0 / 3600))},
           {"longest_round_seconds", range(cost.longest_round_seconds)},
           {"memory_bytes", range(cost.memory_bytes)},
           {"file_bytes", range(cost.file_bytes)},
           {"ranks", cost.ranks},
           {"seconds_on_ranks", range(cost.wall_seconds)},
           {"sbatch", sbatch_options(cost)},
           {"cautions", cost.cautions}});
  }

  void give_up(ExitStatus status, const std::string& reason) override {
    print(outcome_line(status, reason, false));
  }

 private:
  using Json = JsonRow;

  static constexpr double kPeriodSeconds = 1;

  static Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

  static Json outcome_line(int status, const std::string& stopped_by, bool progressed) {
    return {{"event", "outcome"},
            {"status", status},
            {"stopped_by", or_null(stopped_by)},
            {"progressed", progressed}};
  }

  static void print(const Json& line) { std::fputs((json_text(line) + "\n").c_str(), stderr); }

  double due_ = 0;
};

}  // namespace

std::unique_ptr<Reporter> make_json_reporter() { return std::make_unique<JsonReporter>(); }

}  // namespace palestra
