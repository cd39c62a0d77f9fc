#pragma once

#include <string>

#include "store/round_library.hpp"

namespace palestra {

// Gathers into a library the rounds that a run may go on from, and refuses with an InputError
// whatever the run must not overwrite or cannot use.
class EarlierWork {
 public:
  EarlierWork(const Worlds& worlds, const Plan& plan, JobRecord& job, RoundLibrary& library)
      : worlds_(worlds), plan_(plan), job_(job), library_(library) {}

  // Takes in an output's journal and file. True if the file holds the whole job already.
  bool resume(const std::string& output);
  // For --fresh: takes in nothing, unless the journal is this very run's, killed after it began.
  void start_afresh(const std::string& output);
  // Takes in another output's journal and file.
  void reuse(const std::string& path);

 private:
  void require_same_job(const std::string& path, const std::string& job,
                        const std::string& engine_signature) const;

  const Worlds& worlds_;
  const Plan& plan_;
  JobRecord& job_;
  RoundLibrary& library_;
};

// Throws InputError, with `remedy`, unless a file's rounds were played by this very engine.
void require_engine(const std::string& path, const std::string& stored, std::uint64_t own,
                    const std::string& remedy);

}  // namespace palestra
