#include "cli/printing/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "cli/printing/output.hpp"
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

}  // namespace

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  if (whole < 10) return fmt::format("{:.1f} s", seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

ProgressBar::ProgressBar()
    : columns_(terminal_columns()),
      start_(wall_seconds()),
      due_(columns_ > 0 ? 0 : kFirstLogSeconds) {}

void ProgressBar::update(const Scheduler& scheduler, std::int64_t rounds_played) {
  if (first_fraction_ < 0) {
    first_fraction_ = scheduler.progress().fraction;
    start_ = wall_seconds();
  }
  const double elapsed = wall_seconds() - start_;
  if (elapsed < due_) return;
  due_ = elapsed + (columns_ > 0 ? kRedrawSeconds : std::min(elapsed, kLongestLogSeconds));

  const Scheduler::Progress progress = scheduler.progress();
  std::string line = fmt::format("{:3.0f}%  ", 100 * progress.fraction);
  if (progress.matches_expected > 1) {
    line += fmt::format("{}/{:.0f} matches, ", progress.matches_done, progress.matches_expected);
  }
  line += counted(rounds_played, "round") + ", " + duration_text(elapsed);
  if (const double gained = progress.fraction - first_fraction_; gained > 0.02 && elapsed > 2) {
    line += ", about " + duration_text(elapsed * (1 - progress.fraction) / gained) + " left";
  }
  if (columns_ == 0) return fmt::print(stderr, "palestra: {}\n", line);
  const std::string bar(static_cast<std::size_t>(kBarWidth * progress.fraction), '#');
  line = fmt::format("[{:{}}] {}", bar, kBarWidth, line);
  fmt::print(stderr, "\r{}\033[K", line.substr(0, columns_ - 1));
  drawn_ = true;
}

void ProgressBar::clear() {
  if (std::exchange(drawn_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace palestra
