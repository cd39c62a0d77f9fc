#include "store/journal.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <stdexcept>

namespace palestra {
namespace {

constexpr std::string_view kJournalMark = "palestra journal ";
constexpr int kJournalVersion = 2;
constexpr std::int64_t kFirstRecord = kJournalMark.size() + 2;
constexpr std::size_t kJournalBlock = 1 << 20;
constexpr std::chrono::seconds kSyncPeriod(2);

// The number in a journal's first line, or 0 if the line is damaged.
int version_of(const posix::File& file) {
  const std::string start = file.read(0, 64);
  if (!start.starts_with(kJournalMark)) return 0;
  int version = 0;
  const char* end = start.data() + start.size();
  const char* after = std::from_chars(start.data() + kJournalMark.size(), end, version).ptr;
  return after != end && *after == '\n' ? std::max(version, 0) : 0;
}

// Finds the sound records in the first `end` bytes of a file, reading a block at a time.
class RecordScanner {
 public:
  RecordScanner(const posix::File& file, std::int64_t end, Framing framing,
                const Journal::StopCheck& check_stop)
      : file_(file), check_stop_(check_stop), end_(end), framing_(framing) {}

  // Good until the next call.
  std::optional<std::string_view> record_at(std::int64_t offset) {
    const std::optional<std::int64_t> size = size_at(offset);
    if (!size || *size > end_ - offset) return std::nullopt;
    return frame_payload(bytes_at(offset, *size), framing_);
  }

  Journal::Losses scan(const std::function<void(std::string_view, std::int64_t)>& visit) {
    Journal::Losses losses;
    for (std::int64_t offset = kFirstRecord; offset < end_;) {
      if (const std::optional<std::string_view> record = record_at(offset)) {
        visit(*record, offset);
        offset += size_at(offset).value_or(1);
        continue;
      }
      const bool cut_short = size_at(offset).value_or(0) > end_ - offset;
      const std::int64_t next = next_sound_after(offset);
      losses.torn = cut_short && next == end_;
      if (!losses.torn) losses.damaged_bytes += next - offset;
      offset = next;
    }
    return losses;
  }

 private:
  std::string_view bytes_at(std::int64_t offset, std::int64_t count) {
    if (offset >= end_) return {};
    count = std::min(count, end_ - offset);
    if (offset < start_ || offset + count > start_ + std::ssize(block_)) {
      check_stop_();
      block_ = file_.read(start_ = offset, std::max<std::size_t>(count, kJournalBlock));
    }
    return std::string_view(block_).substr(offset - start_, count);
  }

  std::optional<std::int64_t> size_at(std::int64_t offset) {
    return frame_size(bytes_at(offset, kFrameHead), framing_);
  }

  // Any four bytes pass for a plain frame's length, and hashing all that they claim would take for
  // ever. So there the search is only for rounds of less than 16 MiB.
  bool is_worth_trying(std::int64_t offset) {
    if (framing_ == Framing::kChecked) return true;
    const std::string_view head = bytes_at(offset, 5);
    return head.size() == 5 && head[3] == '\0' && head[4] == kRoundKind;
  }

  std::int64_t next_sound_after(std::int64_t offset) {
    do {
      ++offset;
    } while (offset < end_ && !(is_worth_trying(offset) && record_at(offset)));
    return offset;
  }

  const posix::File& file_;
  const Journal::StopCheck& check_stop_;
  std::int64_t end_, start_ = 0;
  Framing framing_;
  std::string block_;
};

}  // namespace

std::optional<Journal> Journal::read(const std::string& path, const Visitor& visit,
                                     const StopCheck& check_stop) {
  std::optional<posix::File> opened = posix::File::open_if_there(path);
  if (!opened) return std::nullopt;
  Journal journal(std::move(*opened));
  const posix::File& file = journal.file_;
  const std::int64_t end = journal.end_ = file.size();
  const int version = version_of(file);
  if (version > kJournalVersion) {
    throw NewerJournal({path},
                       "this journal has the newer format " + std::to_string(version) +
                           ", and this release reads up to " + std::to_string(kJournalVersion),
                       "go on with the newer Palestra that wrote it, or move it away");
  }
  if (version == 1 ||
      (version == 0 &&
       RecordScanner(file, end, Framing::kPlain, check_stop).record_at(kFirstRecord))) {
    journal.framing_ = Framing::kPlain;
  }
  journal.losses_ = RecordScanner(file, end, journal.framing_, check_stop)
                        .scan([&](std::string_view record, auto offset) {
                          if (const std::optional<PlayedRound> round = decode_round(record))
                            visit(*round, offset);
                          if (std::optional<JobRecord> job = decode_job(record))
                            journal.job_ = std::move(*job);
                        });
  if (version == 0) journal.losses_.damaged_bytes += kFirstRecord;
  if (journal.job_.job.empty()) {
    throw InputError({path}, "this is no Palestra journal, or its job is damaged",
                     "move it away, or start again with --fresh");
  }
  return journal;
}

Journal Journal::create(const std::string& output, const Lease& lease, const JobRecord& job,
                        const Journal* earlier, const Visitor& moved, const StopCheck& check_stop) {
  const std::string path = path_for(output), unfinished = lease.scratch("journal");
  Journal journal(posix::File(unfinished, posix::File::Access::kReplace));
  posix::copy_access(output, unfinished, true);
  journal.file_.call_it(path);
  journal.job_ = job;
  journal.unflushed_ = std::string(kJournalMark) + std::to_string(kJournalVersion) + "\n";
  journal.append_job();
  journal.append_job();
  const auto copy = [&](std::string_view record, std::int64_t /*offset*/) {
    if (record.starts_with(kJobKind)) return;
    const std::int64_t offset = journal.append_record(record);
    if (const std::optional<PlayedRound> round = decode_round(record)) moved(*round, offset);
    if (journal.unflushed_bytes() > kJournalBlock) journal.flush();
  };
  if (earlier != nullptr) {
    RecordScanner(earlier->file_, earlier->end_, earlier->framing_, check_stop).scan(copy);
  }
  journal.flush();
  check_stop();
  lease.install(unfinished, path);
  return journal;
}

// With a copy just past each power of two, whatever block of a disk is lost from the start of the
// file, a copy comes before the first round that is left.
void Journal::append_job() {
  constexpr std::uint64_t kDiskBlock = 4096;
  job_due_at_ = static_cast<std::int64_t>(
      std::max(kDiskBlock, std::bit_ceil(static_cast<std::uint64_t>(size()) + 1)));
  append_frame(unflushed_, encode_record(job_), framing_);
}

std::int64_t Journal::append_record(std::string_view record) {
  if (size() >= job_due_at_) append_job();
  const std::int64_t offset = size();
  append_frame(unflushed_, record, framing_);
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
  const std::size_t size = frame_size(bytes, framing_).value_or(0);
  if (size > bytes.size()) bytes = file_.read(offset, size);
  std::optional<PlayedRound> round = decode_round(frame_payload(bytes, framing_).value_or(""));
  if (!round) {
    throw std::runtime_error(path() + " was damaged while in use; run the same command again");
  }
  return std::move(*round);
}

}  // namespace palestra
