#include "store/round_library.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

namespace palestra {

void RoundLibrary::read_journal(const std::string& output) {
  const auto index = [&](const PlayedRound& round, std::int64_t offset) {
    rounds_.insert_or_assign(round.key, IndexEntry{outcome_of(round.result), offset, kInJournal});
  };
  journal_ = Journal::read(Journal::path_for(output), index, check_stop_);
}

void RoundLibrary::add_file(ResultsFile file, bool own) {
  const auto index = static_cast<std::int16_t>(files_.size());
  std::int64_t seen = 0;
  file.for_each_round([&](std::uint64_t key, const Outcome& outcome, std::int64_t place) {
    if (++seen % 1024 == 0) check_stop_();
    if (!own && outcome.ending == Ending::kError) return;
    IndexEntry& entry =
        rounds_.try_emplace(key, IndexEntry{outcome, place, index, own}).first->second;
    entry.counted = entry.counted || (own && (place >= 0 || file.complete()));
  });
  files_.emplace_back(
      std::bind_front(&ResultsFile::fetch, std::make_shared<ResultsFile>(std::move(file))));
}

std::shared_ptr<const Journal> RoundLibrary::add_journal(const std::string& output) {
  const auto file = static_cast<std::int16_t>(files_.size());
  const auto index = [&](const PlayedRound& round, std::int64_t offset) {
    if (round.result.ending == Ending::kError) return;
    rounds_.try_emplace(round.key, IndexEntry{outcome_of(round.result), offset, file, false});
  };
  std::optional<Journal> other = Journal::read(Journal::path_for(output), index, check_stop_);
  if (!other) return nullptr;
  auto kept = std::make_shared<const Journal>(std::move(*other));
  files_.emplace_back(std::bind_front(&Journal::fetch, kept));
  return kept;
}

void RoundLibrary::forget_errors() {
  std::erase_if(rounds_,
                [](const auto& item) { return item.second.outcome.ending == Ending::kError; });
}

void RoundLibrary::begin_writing(const std::string& output, const Lease& lease,
                                 const JobRecord& job) {
  const auto moved = [&](const PlayedRound& round, std::int64_t offset) {
    const auto found = rounds_.find(round.key);
    if (found != rounds_.end() && found->second.file == kInJournal) found->second.place = offset;
  };
  journal_ =
      Journal::create(output, lease, job, journal_ ? &*journal_ : nullptr, moved, check_stop_);
  writing_ = true;
}

std::optional<Outcome> RoundLibrary::find(std::uint64_t key) {
  constexpr std::size_t kMostUnflushed = 1 << 20;
  const auto found = rounds_.find(key);
  if (found == rounds_.end()) return std::nullopt;
  IndexEntry& entry = found->second;
  if (!entry.own) {
    entry.own = true;
    ++count_reused_;
    if (writing_) {
      entry.place = journal_->append(files_[entry.file](entry.place));
      entry.file = kInJournal;
      if (journal_->unflushed_bytes() > kMostUnflushed) flush();
    }
  }
  return entry.outcome;
}

void RoundLibrary::add(const PlayedRound& round) {
  if (rounds_.contains(round.key)) return;
  rounds_.emplace(round.key, IndexEntry{outcome_of(round.result), journal_->append(round),
                                        kInJournal, true, true});
  if (round.result.ending != Ending::kError) ++count_played_;
}

void RoundLibrary::flush() { journal_->flush(); }

PlayedRound RoundLibrary::fetch(std::uint64_t key) {
  IndexEntry& entry = rounds_.at(key);
  entry.fetched = true;
  if (entry.file != kInJournal) return files_[entry.file](entry.place);
  if (journal_->unflushed_bytes() > 0) flush();
  return journal_->fetch(entry.place);
}

std::vector<std::uint64_t> RoundLibrary::spare_rounds(bool complete) const {
  std::vector<std::tuple<int, std::int64_t, std::uint64_t>> places;
  for (const auto& [key, entry] : rounds_) {
    if (!entry.own || entry.fetched || (complete && !entry.counted)) continue;
    places.emplace_back(entry.file, std::abs(entry.place), key);
  }
  std::sort(places.begin(), places.end());
  std::vector<std::uint64_t> keys;
  keys.reserve(places.size());
  for (const auto& place : places) keys.push_back(std::get<2>(place));
  return keys;
}

}  // namespace palestra
