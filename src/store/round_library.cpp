#include "store/round_library.hpp"

#include <algorithm>
#include <tuple>

namespace palestra {

void RoundLibrary::read_journal(const std::string& output) {
  journal_ = Journal::read(Journal::path_for(output), [&](const PlayedRound& round, auto offset) {
    rounds_.insert_or_assign(round.key, Shelf{outcome_of(round.result), offset, kInJournal});
  });
}

void RoundLibrary::add_file(ResultsFile file, bool own) {
  const auto index = static_cast<std::int16_t>(files_.size());
  files_.push_back(std::move(file));
  files_.back().for_each_round([&](std::uint64_t key, const Outcome& outcome, std::int64_t place) {
    if (own || outcome.ending != Ending::kError) {
      rounds_.try_emplace(key, Shelf{outcome, place, index, own});
    }
  });
}

void RoundLibrary::begin_writing(const std::string& output, const JobRecord& job) {
  if (journal_) {
    journal_->take_over(job);
  } else {
    journal_ = Journal::create(Journal::path_for(output), job);
  }
  writing_ = true;
  // The cause may have been the machine's, such as a lack of memory.
  std::erase_if(rounds_,
                [](const auto& item) { return item.second.outcome.ending == Ending::kError; });
}

std::optional<Outcome> RoundLibrary::find(std::uint64_t key) {
  constexpr std::size_t kMostUnflushed = 1 << 20;
  const auto found = rounds_.find(key);
  if (found == rounds_.end()) return std::nullopt;
  Shelf& shelf = found->second;
  if (!shelf.own) {
    shelf.own = true;
    ++count_reused_;
    if (writing_) {
      shelf.place = journal_->append(files_[shelf.file].fetch(shelf.place));
      shelf.file = kInJournal;
      if (journal_->unflushed_bytes() > kMostUnflushed) flush();
    }
  }
  return shelf.outcome;
}

void RoundLibrary::add(const PlayedRound& round) {
  if (rounds_.contains(round.key)) return;
  rounds_.emplace(round.key,
                  Shelf{outcome_of(round.result), journal_->append(round), kInJournal, true, true});
  ++count_played_;
}

void RoundLibrary::flush() { journal_->flush(); }

PlayedRound RoundLibrary::fetch(std::uint64_t key) {
  Shelf& shelf = rounds_.at(key);
  shelf.fetched = true;
  if (shelf.file != kInJournal) return files_[shelf.file].fetch(shelf.place);
  if (journal_->unflushed_bytes() > 0) flush();
  return journal_->fetch(shelf.place);
}

std::vector<std::uint64_t> RoundLibrary::never_fetched() const {
  std::vector<std::tuple<int, std::int64_t, std::uint64_t>> places;
  for (const auto& [key, shelf] : rounds_) {
    if (shelf.own && !shelf.fetched) places.emplace_back(shelf.file, std::abs(shelf.place), key);
  }
  std::sort(places.begin(), places.end());
  std::vector<std::uint64_t> keys;
  keys.reserve(places.size());
  for (const auto& place : places) keys.push_back(std::get<2>(place));
  return keys;
}

}  // namespace palestra
