#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "store/posix.hpp"
#include "store/records.hpp"

namespace palestra {

// The file beside an output to which finished rounds are appended. It is also where their traces
// wait to be published, so that the master need not hold them.
class Journal {
 public:
  // Is told of each sound round and where it lies.
  using Visitor = std::function<void(const PlayedRound& round, std::int64_t offset)>;

  static std::string path_for(const std::string& output) { return output + ".journal"; }

  // Reads a journal up to its first damaged record and changes nothing, so another process may be
  // writing it. Nothing if there is none. Throws InputError if the file is no journal of ours.
  static std::optional<Journal> read(const std::string& path, const Visitor& visit);

  // Puts a new journal in place of any old one.
  static Journal create(const std::string& path, const JobRecord& job);

  // Opens a journal that was read for writing: drops its torn tail, and notes the job if it is new.
  void take_over(const JobRecord& job);

  const JobRecord& job() const { return job_; }
  std::int64_t torn_bytes() const { return torn_bytes_; }

  // Returns where the round will lie once it is flushed.
  std::int64_t append(const PlayedRound& round);
  std::size_t unflushed_bytes() const { return unflushed_.size(); }
  // Hands the records to the system, which is enough to survive a kill, and now and then syncs
  // them to the disk.
  void flush();

  PlayedRound fetch(std::int64_t offset) const;

 private:
  Journal(std::string path, posix::File file) : path_(std::move(path)), file_(std::move(file)) {}

  std::string path_;
  posix::File file_;
  JobRecord job_;
  std::int64_t end_ = 0, synced_end_ = 0, torn_bytes_ = 0;
  std::string unflushed_;
  std::chrono::steady_clock::time_point last_sync_;
};

}  // namespace palestra
