#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "mpi/checkpoints.hpp"
#include "store/lease.hpp"

namespace palestra {

// How far the checkpoints of some outputs have come, going by their names.
class SavedCycles {
 public:
  SavedCycles(const Texts& outputs, const Plan& plan);
  // The cycle from which the round would go on.
  std::int64_t operator()(const RoundTicket& ticket) const;

 private:
  const Plan& plan_;
  std::multimap<std::uint64_t, std::int64_t> cycles_;  // by history
};

// The checkpoints of an output, a file each in the folder OUT.h5.checkpoints. A file's name says
// what it is of, and its content is checked by the rank that takes it up.
class CheckpointFolder final : public CheckpointStore {
 public:
  using Notice = std::function<void(const std::string&)>;

  CheckpointFolder(const std::string& output, const Plan& plan, const Lease& lease, Notice notice);

  // Lets rounds go on from another output's checkpoints too, which are only read.
  void borrow_from(const std::string& other_output);
  void remove_all();
  // For a complete tournament: leaves only the ends of studies.
  void remove_unfinished();

  // How many rounds that are not finished have had a checkpoint moved on since it was opened.
  std::int64_t rounds_saved() const { return std::ssize(saved_); }

  std::optional<Checkpoint> take_up(const RoundTicket& ticket) override;
  std::string read(std::uint64_t key, std::int64_t offset) override;
  bool write(const Checkpoint& checkpoint, std::int64_t offset, std::string_view bytes) override;
  void abandon(const Checkpoint& checkpoint) override;
  void release(std::uint64_t key) override;

 private:
  struct File {
    Checkpoint checkpoint;
    std::string path;
    bool own;
  };

  void list(const std::string& folder, bool own);
  void remove(const File& file);
  void remove_if(const std::function<bool(const Checkpoint&)>& condition);
  void complain(const std::exception& error);

  std::string folder_;
  const Plan& plan_;
  const Lease& lease_;
  Notice notice_;
  std::multimap<std::uint64_t, File> files_;  // by history
  std::map<std::uint64_t, File> latest_;      // by key: what a round took up, or has saved since
  std::set<std::uint64_t> saved_;             // keys
  bool complained_ = false;
};

}  // namespace palestra
