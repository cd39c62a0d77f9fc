#include "store/lease.hpp"

#include <chrono>
#include <random>
#include <sstream>
#include <stdexcept>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace palestra {
namespace {

using namespace std::chrono_literals;

// "host process process-table beats"
struct Holder {
  explicit Holder(std::string content) : text(std::move(content)) {
    std::istringstream(text) >> host >> process >> table;
  }

  std::string name() const { return "process " + std::to_string(process) + " on " + host; }
  bool is_local() const { return table == posix::process_table_id(); }

  std::string text, host, table;
  int process = 0;
};

// With an empty text if there is none.
Holder holder_of(const std::string& path) {
  const auto file = posix::File::open_if_there(path);
  return Holder(file ? file->read(0, 1024) : "");
}

constexpr std::string_view kClaimPrefix = "palestra-";

std::string new_claim_name() {
  std::random_device device;
  return std::string(kClaimPrefix) +
         hex_text(std::uniform_int_distribution<std::uint64_t>()(device));
}

std::optional<std::string> claim_in(const std::string& claims) {
  for (const std::string& name : posix::names_in(claims)) {
    if (name.starts_with(kClaimPrefix)) return claims + "/" + name;
  }
  return std::nullopt;
}

// Returns true once the holder is dead or has been silent for long enough, and false if it has
// left. Throws if it shows life.
bool outwait(const std::string& output, const std::string& path, const Holder& holder,
             const Lease::Hooks& hooks, double patience_seconds) {
  const auto start = std::chrono::steady_clock::now();
  const auto waited = [&] { return std::chrono::steady_clock::now() - start; };
  // A claim with no count is one whose holder died, or is still busy, on its way in or out.
  const std::chrono::duration<double> patience(holder.text.empty() ? patience_seconds / 10
                                                                   : patience_seconds);
  bool told = false;
  while (!(holder.is_local() && !posix::process_is_alive(holder.process)) && waited() < patience) {
    hooks.check_stop();
    std::this_thread::sleep_for(50ms);
    if (const Holder now = holder_of(path); now.text != holder.text) {
      if (now.text.empty()) return false;
      throw InputError({output}, "another run is writing this output (" + now.name() + ")",
                       "wait for it, stop it, or choose another output");
    }
    if (waited() > 2s && !holder.text.empty() && !std::exchange(told, true)) {
      hooks.notice("waiting to see whether " + holder.name() + " is still writing " + output);
    }
  }
  return true;
}

}  // namespace

Lease::Lease(const std::string& output, const Hooks& hooks, double patience_seconds)
    : path_(output + ".lease"),
      claims_(output + ".tmp"),
      name_(new_claim_name()),
      claim_(claims_ + "/" + name_),
      workshop_(claim_ + "/" + name_) {
  for (int attempts = 1;; ++attempts) {
    // The claim is read first, so that one made during the wait is not the one that is taken.
    const std::optional<std::string> earlier_claim = claim_in(claims_);
    const Holder holder = holder_of(path_);
    const bool is_free = (!earlier_claim && holder.text.empty()) ||
                         outwait(output, path_, holder, hooks, patience_seconds);
    if (is_free && claim(earlier_claim) && move_in()) break;
    if (attempts == 100) {
      throw std::runtime_error("cannot take " + claims_ + "; move it away if no run is writing " +
                               output);
    }
  }
  heart_ = std::thread([this] {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, 1s, [this] { return released_; })) {
      try {
        beat();
        file_->sync();
      } catch (const std::runtime_error&) {
        continue;  // the journal meets the same fault, and reports it
      }
    }
  });
}

Lease::~Lease() {
  {
    const std::lock_guard lock(mutex_);
    released_ = true;
  }
  wake_.notify_one();
  heart_.join();
  release();
}

// One rename decides between rivals: a folder cannot be renamed onto one that holds something.
bool Lease::claim(const std::optional<std::string>& earlier_claim) {
  if (earlier_claim) return posix::rename(*earlier_claim, claim_);
  posix::remove(claims_);  // a plain file of that name is a killed run's unfinished output
  const std::string staged = claims_ + "-" + name_;
  try {
    posix::make_folder(staged, claims_);
    posix::make_folder(staged + "/" + name_, claims_);
    if (posix::rename(staged, claims_)) return true;
  } catch (const std::runtime_error&) {
    posix::remove_all(staged);
    throw;
  }
  posix::remove_all(staged);
  return false;
}

// Clears what earlier holders left in the claim, and starts to count. False if it is lost already.
bool Lease::move_in() {
  try {
    for (const std::string& name : posix::names_in(claim_)) posix::remove_all(claim_ + "/" + name);
    posix::make_folder(workshop_, claims_);
    const std::string draft = scratch("lease");
    file_.emplace(draft, posix::File::Access::kReplace);
    file_->call_it(path_);
    beat();
    return posix::rename(draft, path_);
  } catch (const std::runtime_error&) {
    if (!posix::exists(claim_)) return false;
    release();
    throw;
  }
}

void Lease::release() noexcept {
  file_.reset();
  try {
    discard(path_);
  } catch (const std::runtime_error&) {
    // It is another's now, or else the next run will take it over.
  }
  posix::remove_all(workshop_);
  posix::remove_if_empty(claim_);
  posix::remove_if_empty(claims_);
}

void Lease::beat() {
  file_->write(0, posix::host_name() + " " + std::to_string(posix::process_id()) + " " +
                      posix::process_table_id() + " " + std::to_string(++beats_) + "\n");
}

void Lease::check() const {
  if (!is_held()) {
    throw std::runtime_error("another run has taken over " + path_ + ", so this one stops");
  }
}

std::string Lease::scratch(const std::string& name) const {
  check();
  return workshop_ + "/" + name;
}

void Lease::install(const std::string& scratch_path, const std::string& final_path) const {
  try {
    posix::copy_access(final_path, scratch_path);
    posix::replace(scratch_path, final_path);
  } catch (const std::runtime_error&) {
    check();
    throw;
  }
}

void Lease::discard(const std::string& path) const {
  const std::string bin = scratch("discarded-" + std::to_string(++discards_));
  if (!posix::rename(path, bin)) check();
  posix::remove_all(bin);
}

}  // namespace palestra
