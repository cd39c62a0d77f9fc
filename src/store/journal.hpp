#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "core/base/error.hpp"
#include "store/frames.hpp"
#include "store/lease.hpp"
#include "store/posix.hpp"
#include "store/records.hpp"

namespace palestra {

// A journal that a later release wrote. Nothing may replace it, not even --fresh.
class NewerJournal : public InputError {
  using InputError::InputError;
};

// The file beside an output to which finished rounds are appended. It is also where their traces
// wait to be published, so that the master need not hold them.
//
// It is the line "palestra journal 2" and then framed records. No round can be used without the job
// record, so that comes twice at the start, and again whenever the file has doubled.
class Journal {
 public:
  // Is told of each sound round and where it lies.
  using Visitor = std::function<void(const PlayedRound& round, std::int64_t offset)>;

  // Is called for each block that is read, and throws to give up.
  using StopCheck = std::function<void()>;

  // What reading had to pass over.
  struct Losses {
    std::int64_t damaged_bytes = 0;
    bool torn = false;  // the last record is cut short, as by a kill or while it is being written
  };

  static std::string path_for(const std::string& output) { return output + ".journal"; }

  // Reads every sound record and changes nothing, so another process may be writing the journal.
  // Nothing if there is none. Throws InputError if the file is no journal that we can read.
  static std::optional<Journal> read(
      const std::string& path, const Visitor& visit, const StopCheck& check_stop = [] {});

  // Puts a new journal beside an output, in place of any old one. It starts with the sound records
  // of `earlier`, if that is given, and `moved` is told where each of its rounds lies now. It is a
  // copy since a run that has lost its lease may still write to the old file.
  static Journal create(
      const std::string& output, const Lease& lease, const JobRecord& job,
      const Journal* earlier = nullptr, const Visitor& moved = {},
      const StopCheck& check_stop = [] {});

  const std::string& path() const { return file_.name(); }
  const JobRecord& job() const { return job_; }
  const Losses& losses() const { return losses_; }

  // Only for a journal that was created. Returns where the round will lie once it is flushed.
  std::int64_t append(const PlayedRound& round) { return append_record(encode_record(round)); }
  std::size_t unflushed_bytes() const { return unflushed_.size(); }
  // Hands the records to the system, which is enough to survive a kill, and now and then syncs
  // them to the disk.
  void flush();

  PlayedRound fetch(std::int64_t offset) const;

 private:
  explicit Journal(posix::File file) : file_(std::move(file)) {}

  std::int64_t size() const { return end_ + std::ssize(unflushed_); }
  void append_job();
  std::int64_t append_record(std::string_view record);

  posix::File file_;
  Framing framing_ = Framing::kChecked;
  JobRecord job_;
  Losses losses_;
  std::int64_t end_ = 0, synced_end_ = 0, job_due_at_ = 0;
  std::string unflushed_;
  std::chrono::steady_clock::time_point last_sync_;
};

}  // namespace palestra
