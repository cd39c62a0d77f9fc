#include "store/lease.hpp"

#include <chrono>
#include <sstream>
#include <stdexcept>

#include "core/base/error.hpp"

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

std::optional<Holder> holder_of(const std::string& path) {
  const auto file = posix::File::open_if_there(path);
  if (!file) return std::nullopt;
  return Holder(file->read(0, 1024));
}

// Returns once the holder is gone, dead or silent for long enough; throws if it shows life.
void outwait(const std::string& output, const std::string& path, const Holder& holder,
             const std::function<void(const std::string&)>& waiting, double patience_seconds) {
  const auto start = std::chrono::steady_clock::now();
  const auto waited = [&] { return std::chrono::steady_clock::now() - start; };
  // An empty lease is one whose holder died, or is still busy, between making and writing it.
  const std::chrono::duration<double> patience(holder.text.empty() ? 2 : patience_seconds);
  bool told = false;
  while (!(holder.is_local() && !posix::process_is_alive(holder.process)) && waited() < patience) {
    std::this_thread::sleep_for(50ms);
    const std::optional<Holder> now = holder_of(path);
    if (!now) return;
    if (now->text != holder.text) {
      throw InputError({output}, "another run is writing this output (" + now->name() + ")",
                       "wait for it, stop it, or choose another output");
    }
    if (waited() > 2s && !std::exchange(told, true)) {
      waiting("waiting to see whether " + holder.name() + " is still writing " + output);
    }
  }
  // Only one rival's rename can succeed. If it caught the winner's new lease, that goes back.
  const std::string aside = path + "." + posix::host_name() + std::to_string(posix::process_id());
  if (!posix::rename(path, aside)) return;
  const std::optional<Holder> caught = holder_of(aside);
  if (caught && caught->text != holder.text) posix::rename(aside, path);
  posix::remove(aside);
}

posix::File acquire(const std::string& output, const std::string& path,
                    const std::function<void(const std::string&)>& waiting, double patience) {
  for (int attempt = 0; attempt < 100; ++attempt) {
    if (auto file = posix::File::create_new(path)) return std::move(*file);
    if (const auto holder = holder_of(path)) outwait(output, path, *holder, waiting, patience);
  }
  throw std::runtime_error("cannot take " + path + "; remove it if no run is writing " + output);
}

}  // namespace

Lease::Lease(const std::string& output, const std::function<void(const std::string&)>& waiting,
             double patience_seconds)
    : path_(output + ".lease"), file_(acquire(output, path_, waiting, patience_seconds)) {
  try {
    beat();
  } catch (const std::runtime_error&) {
    posix::remove(path_);
    throw;
  }
  heart_ = std::thread([this] {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, 1s, [this] { return released_; })) {
      try {
        beat();
        file_.sync();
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
  if (file_.still_named()) posix::remove(path_);
}

void Lease::beat() {
  file_.write(0, posix::host_name() + " " + std::to_string(posix::process_id()) + " " +
                     posix::process_table_id() + " " + std::to_string(++beats_) + "\n");
}

void Lease::check() const {
  if (!file_.still_named()) {
    throw std::runtime_error("another run has taken over " + path_ + ", so this one stops");
  }
}

}  // namespace palestra
