#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "cli/printing/output.hpp"
#include "cli/printing/reporter.hpp"
#include "mpi/clock.hpp"

namespace palestra {
namespace {

constexpr double kRedrawSeconds = 0.1, kFirstLogSeconds = 2, kLongestLogSeconds = 60;
constexpr int kBarWidth = 20;

// The columns of the terminal that standard error ends up on, or 0. mpirun gives its ranks a pipe
// and copies that to its own standard error, so there it is mpirun's that counts.
int terminal_columns() {
  const auto columns = [](int fd) {
    winsize size{};
    if (isatty(fd) == 0) return 0;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? int{size.ws_col} : 80;
  };
  if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return columns(STDERR_FILENO);
  char target[64] = {};
  const std::string link = fmt::format("/proc/{}/fd/2", getppid());
  const bool known = readlink(link.c_str(), target, sizeof target - 1) > 0;
  const std::string_view device = target;
  return known && (device.starts_with("/dev/pts/") || device.starts_with("/dev/tty")) ? 80 : 0;
}

// "cycle 1200 of 5000", or "8 in cycles 900 to 1200"
std::string cycles_text(const std::vector<LongRound>& rounds) {
  const auto [first, last] = std::ranges::minmax(rounds, {}, &LongRound::cycle);
  const bool one_length = std::ranges::all_of(
      rounds, [&](const LongRound& round) { return round.last_cycle == rounds[0].last_cycle; });
  return (rounds.size() == 1
              ? fmt::format("cycle {}", first.cycle)
              : fmt::format("{} in cycles {} to {}", rounds.size(), first.cycle, last.cycle)) +
         (one_length && first.last_cycle > 0 ? fmt::format(" of {}", first.last_cycle) : "");
}

std::string progress_text(const Progress& progress) {
  std::string line = fmt::format("{:3.0f}%  ", 100 * progress.fraction);
  if (progress.matches_expected > 1) {
    line += fmt::format("{}/{:.0f} {}, ", progress.matches_done, progress.matches_expected,
                        progress.matches_are_rounds ? "rounds" : "matches");
  }
  if (!progress.matches_are_rounds) line += counted(progress.rounds_played, "round") + ", ";
  if (!progress.long_rounds.empty()) line += cycles_text(progress.long_rounds) + ", ";
  line += duration_text(progress.seconds);
  if (progress.seconds_left) line += ", about " + duration_text(*progress.seconds_left) + " left";
  return line;
}

class TextReporter final : public Reporter {
 public:
  bool wants_progress() const override { return wall_seconds() >= due_; }

  void progress(const Progress& progress) override {
    if (columns_ == 0) {
      due_ = wall_seconds() + std::clamp(progress.seconds, kFirstLogSeconds, kLongestLogSeconds);
      if (progress.seconds >= kFirstLogSeconds) say(progress_text(progress));
      return;
    }
    due_ = wall_seconds() + kRedrawSeconds;
    std::string line = progress_text(progress);
    // The words matter more than the bar.
    if (std::ssize(line) + kBarWidth + 3 < columns_) {
      const std::string bar(static_cast<std::size_t>(kBarWidth * progress.fraction), '#');
      line = fmt::format("[{:{}}] {}", bar, kBarWidth, line);
    }
    std::fputs(("\r" + line.substr(0, columns_ - 1) + "\033[K").c_str(), stderr);
    drawn_ = true;
  }

  void play_ended() override {
    if (std::exchange(drawn_, false)) std::fputs("\r\033[K", stderr);
  }

  void tell(const Diagnostics& diagnostics, const std::string& severity) override {
    play_ended();
    print_diagnostics(diagnostics, severity);
  }

  void conclude(const Conclusion& conclusion) override {
    const RunOutcome& outcome = conclusion.outcome;
    if (outcome.was_finished) return;
    std::string work = counted(outcome.rounds_played, "round");
    if (conclusion.reusing) work += fmt::format(" and reused {}", outcome.rounds_reused);
    say(fmt::format(
        "played {} in {} on {} ({}); the results are in {}", work,
        duration_text(conclusion.seconds), counted(std::ssize(outcome.threads), "rank"),
        counted(std::accumulate(outcome.threads.begin(), outcome.threads.end(), 0), "thread"),
        outcome.output));
    if (conclusion.status != kStopped) return;
    if (outcome.rounds_saved > 0)
      say("saved " + counted(outcome.rounds_saved, "round") + " in mid-play");
    if (!outcome.progressed())
      say("no progress: no round was finished or saved, so give it more time");
    say(fmt::format("stopped early by {}. To go on, run again on any number of ranks:\n  {}",
                    outcome.stopped_by, conclusion.again));
  }

  void give_up(ExitStatus status, const std::string& reason) override {
    if (status == kStopped)
      say("no progress: stopped by " + reason + " before play began, and nothing was written");
  }

 private:
  static void say(const std::string& text) {
    std::fputs(("palestra: " + text + "\n").c_str(), stderr);
  }

  int columns_ = terminal_columns();  // 0 for a log
  bool drawn_ = false;
  double due_ = 0;
};

}  // namespace

std::unique_ptr<Reporter> make_text_reporter() { return std::make_unique<TextReporter>(); }

}  // namespace palestra
