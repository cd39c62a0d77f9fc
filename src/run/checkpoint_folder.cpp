#include "run/checkpoint_folder.hpp"

#include <cinttypes>
#include <cstdio>
#include <filesystem>

#include "core/base/text.hpp"
#include "store/posix.hpp"

namespace palestra {
namespace {

std::string checkpoints_of(const std::string& output) {
  return posix::follow_links(output) + ".checkpoints";
}

// HISTORY-KEY-CYCLE.round, or .end for the end of a study.
std::string file_name(const Checkpoint& checkpoint) {
  return hex_text(checkpoint.history) + "-" + hex_text(checkpoint.key) + "-" +
         std::to_string(checkpoint.cycle) + (checkpoint.study_end ? ".end" : ".round");
}

std::optional<Checkpoint> checkpoint_named(const std::string& name) {
  Checkpoint checkpoint{.study_end = name.ends_with(".end")};
  std::sscanf(name.c_str(), "%16" SCNx64 "-%16" SCNx64 "-%18" SCNd64, &checkpoint.history,
              &checkpoint.key, &checkpoint.cycle);
  if (file_name(checkpoint) != name) return std::nullopt;
  return checkpoint;
}

bool can_go_on(const Plan& plan, const RoundTicket& ticket, std::int64_t cycle) {
  const RoundRules& rules = plan.variant(ticket.variant).rules;
  return rules.mode == Mode::kContest || cycle < rules.cycles;
}

}  // namespace

SavedCycles::SavedCycles(const Texts& outputs, const Plan& plan) : plan_(plan) {
  for (const std::string& output : outputs) {
    for (const std::string& name : posix::names_in(checkpoints_of(output))) {
      if (const auto found = checkpoint_named(name)) cycles_.emplace(found->history, found->cycle);
    }
  }
}

std::int64_t SavedCycles::operator()(const RoundTicket& ticket) const {
  std::int64_t furthest = 0;
  for (auto [at, end] = cycles_.equal_range(ticket.history); at != end; ++at) {
    if (can_go_on(plan_, ticket, at->second)) furthest = std::max(furthest, at->second);
  }
  return furthest;
}

CheckpointFolder::CheckpointFolder(const std::string& output, const Plan& plan, const Lease& lease,
                                   Notice notice)
    : folder_(checkpoints_of(output)), plan_(plan), lease_(lease), notice_(std::move(notice)) {
  list(folder_, true);
}

void CheckpointFolder::borrow_from(const std::string& other_output) {
  list(checkpoints_of(other_output), false);
}

void CheckpointFolder::list(const std::string& folder, bool own) {
  std::error_code error;
  for (const auto& item : std::filesystem::directory_iterator(folder, error)) {
    std::optional<Checkpoint> checkpoint = checkpoint_named(item.path().filename());
    if (!checkpoint) continue;
    checkpoint->size = static_cast<std::int64_t>(item.file_size(error));
    if (!error) files_.emplace(checkpoint->history, File{*checkpoint, item.path(), own});
  }
}

std::optional<Checkpoint> CheckpointFolder::take_up(const RoundTicket& ticket) {
  const File* furthest = nullptr;
  for (auto [at, end] = files_.equal_range(ticket.history); at != end; ++at) {
    const std::int64_t cycle = at->second.checkpoint.cycle;
    if (!can_go_on(plan_, ticket, cycle)) continue;
    if (furthest == nullptr || cycle > furthest->checkpoint.cycle) furthest = &at->second;
  }
  if (furthest == nullptr) return std::nullopt;
  return (latest_[ticket.key] = *furthest).checkpoint;
}

std::string CheckpointFolder::read(std::uint64_t key, std::int64_t offset) {
  const auto found = latest_.find(key);
  if (found == latest_.end()) return {};
  const File& file = found->second;
  try {
    return posix::File(file.path, posix::File::Access::kRead)
        .read(offset, std::clamp<std::int64_t>(file.checkpoint.size - offset, 0, kPieceBytes));
  } catch (const std::runtime_error&) {
    return {};
  }
}

bool CheckpointFolder::write(const Checkpoint& checkpoint, std::int64_t offset,
                             std::string_view bytes) {
  using Access = posix::File::Access;
  const File kept{checkpoint, folder_ + "/" + file_name(checkpoint), true};
  try {
    const std::string unfinished = lease_.scratch(file_name(checkpoint));
    posix::File file(unfinished, offset == 0 ? Access::kReplace : Access::kUpdate);
    file.write(offset, bytes);
    if (offset + std::ssize(bytes) < checkpoint.size) {
      file.sync();  // a piece at a time, so that the master is never held up for long
      return true;
    }
    std::filesystem::create_directory(folder_);
    lease_.install(unfinished, kept.path);
  } catch (const std::runtime_error& error) {
    complain(error);
    return false;
  }
  if (const auto old = latest_.extract(checkpoint.key); old && old.mapped().path != kept.path)
    remove(old.mapped());
  files_.emplace(checkpoint.history, kept);
  if (checkpoint.study_end) return true;
  latest_[checkpoint.key] = kept;
  saved_.insert(checkpoint.key);
  return true;
}

void CheckpointFolder::abandon(const Checkpoint& checkpoint) {
  try {
    posix::remove(lease_.scratch(file_name(checkpoint)));
  } catch (const std::runtime_error& error) {
    complain(error);
  }
}

// The end of a shorter study stays in latest_, to be replaced by this one's, which may come late.
void CheckpointFolder::release(std::uint64_t key) {
  saved_.erase(key);
  const auto found = latest_.find(key);
  if (found == latest_.end() || found->second.checkpoint.study_end) return;
  remove(found->second);
  latest_.erase(found);
}

void CheckpointFolder::remove_all() {
  remove_if([](const Checkpoint&) { return true; });
}

void CheckpointFolder::remove_unfinished() {
  remove_if([](const Checkpoint& checkpoint) { return !checkpoint.study_end; });
}

void CheckpointFolder::remove_if(const std::function<bool(const Checkpoint&)>& condition) {
  for (const auto& [history, file] : std::multimap(files_)) {
    if (condition(file.checkpoint)) remove(file);
  }
  posix::remove_if_empty(folder_);
}

void CheckpointFolder::remove(const File& file) {
  if (!file.own) return;
  for (auto [at, end] = files_.equal_range(file.checkpoint.history); at != end;) {
    at = at->second.path == file.path ? files_.erase(at) : std::next(at);
  }
  try {
    lease_.discard(file.path);
  } catch (const std::runtime_error& error) {
    complain(error);
  }
}

void CheckpointFolder::complain(const std::exception& error) {
  if (!std::exchange(complained_, true))
    notice_("a checkpoint failed, and play goes on: " + std::string(error.what()));
}

}  // namespace palestra
