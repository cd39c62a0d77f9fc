#include "store/journal.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/base/error.hpp"

namespace palestra {
namespace {

constexpr std::string_view kJournalMark = "palestra journal ", kJournalVersion = "1\n";
constexpr std::size_t kJournalBlock = 1 << 20;
constexpr std::chrono::seconds kSyncPeriod(2);

}  // namespace

std::optional<Journal> Journal::read(const std::string& path, const Visitor& visit) {
  std::optional<posix::File> file = posix::File::open_if_there(path);
  if (!file) return std::nullopt;
  Journal journal(path, std::move(*file));
  const std::int64_t size = journal.file_.size();
  std::string block = journal.file_.read(0, kJournalBlock);
  std::string_view rest = block;
  if (rest.starts_with(kJournalMark) && rest.size() > kJournalMark.size() + 1 &&
      !rest.substr(kJournalMark.size()).starts_with(kJournalVersion)) {
    throw InputError({path}, "this journal is of a newer format", "use a newer Palestra");
  }
  if (rest.starts_with(kJournalMark)) {
    journal.end_ = std::min(rest.size(), kJournalMark.size() + kJournalVersion.size());
    rest.remove_prefix(journal.end_);
  }
  while (journal.end_ > 0 && journal.end_ < size) {
    if (record_size(rest) > rest.size()) {
      const auto needed =
          static_cast<std::int64_t>(record_size(journal.file_.read(journal.end_, 8)));
      if (needed > size - journal.end_) break;
      block = journal.file_.read(journal.end_, std::max<std::size_t>(needed, kJournalBlock));
      rest = block;
    }
    std::optional<Record> record = parse_record(rest);
    if (!record) break;
    if (auto* job = std::get_if<JobRecord>(&*record)) {
      journal.job_ = std::move(*job);
    } else {
      visit(std::get<PlayedRound>(*record), journal.end_);
    }
    journal.end_ += static_cast<std::int64_t>(record_size(rest));
    rest.remove_prefix(record_size(rest));
  }
  if (journal.job_.job.empty()) {
    throw InputError({path}, "this is no Palestra journal, or its start is damaged",
                     "move it away, or start again with --fresh");
  }
  journal.torn_bytes_ = size - journal.end_;
  return journal;
}

Journal Journal::create(const std::string& path, const JobRecord& job) {
  std::string bytes = std::string(kJournalMark) + std::string(kJournalVersion);
  append_record(bytes, job);
  const std::string unfinished = path + ".tmp";
  try {
    posix::File(unfinished, posix::File::Access::kReplace).write(0, bytes);
    posix::replace(unfinished, path);
  } catch (const std::runtime_error&) {
    posix::remove(unfinished);
    throw;
  }
  Journal journal(path, posix::File(path, posix::File::Access::kUpdate));
  journal.job_ = job;
  journal.end_ = journal.synced_end_ = std::ssize(bytes);
  return journal;
}

void Journal::take_over(const JobRecord& job) {
  file_ = posix::File(path_, posix::File::Access::kUpdate);
  file_.truncate(end_);
  if (job != job_) append_record(unflushed_, job_ = job);
  flush();
}

std::int64_t Journal::append(const PlayedRound& round) {
  const std::int64_t offset = end_ + std::ssize(unflushed_);
  append_record(unflushed_, round);
  return offset;
}

void Journal::flush() {
  file_.write(end_, unflushed_);
  end_ += std::ssize(unflushed_);
  unflushed_.clear();
  if (synced_end_ == end_ || std::chrono::steady_clock::now() - last_sync_ < kSyncPeriod) return;
  file_.sync();
  synced_end_ = end_;
  last_sync_ = std::chrono::steady_clock::now();
}

PlayedRound Journal::fetch(std::int64_t offset) const {
  constexpr std::size_t kShortRecord = 512;
  std::string bytes = file_.read(offset, kShortRecord);
  if (record_size(bytes) > bytes.size()) bytes = file_.read(offset, record_size(bytes));
  std::optional<Record> record = parse_record(bytes);
  if (!record || !std::holds_alternative<PlayedRound>(*record)) {
    throw std::runtime_error(path_ + " was damaged while in use; run the same command again");
  }
  return std::get<PlayedRound>(std::move(*record));
}

}  // namespace palestra
