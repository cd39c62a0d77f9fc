#pragma once

#include <functional>
#include <optional>
#include <string>

#include "store/lease.hpp"
#include "store/round_library.hpp"

namespace palestra {

struct OutputOptions {
  std::string path;    // a dry run may have none
  Texts inputs;        // files that it must not be
  Texts reuse;         // other outputs, whose rounds are taken where they apply
  bool fresh = false;  // whatever it holds is replaced
  bool dry = false;    // it is only read, without a lease
};

// A run's hold on its output: the lease, the rounds known so far, the journal, and publishing.
class Output {
 public:
  using Hooks = Lease::Hooks;

  // Takes the lease and gathers earlier work, but changes nothing else. Throws InputError for
  // whatever the run must not overwrite or cannot use. The plan must outlive it.
  Output(const Worlds& worlds, const Plan& plan, JobRecord job, const OutputOptions& options,
         Hooks hooks);

  // With symbolic links followed.
  const std::string& path() const { return path_; }
  const JobRecord& job() const { return job_; }
  // Whether the file holds the whole job already, so that there is nothing to play.
  bool is_finished() const { return finished_; }
  // Whether --fresh drops what was there, rather than going on from its own killed start.
  bool starts_afresh() const { return starts_afresh_; }
  // A dry run has none.
  const Lease& lease() const { return lease_.value(); }
  RoundLibrary& library() { return library_; }

  // From here on the library's new rounds are journalled.
  void begin_writing();
  // Makes the rounds added so far safe from a kill.
  void save();
  void publish(const Plan& played, const Summary& summary);

 private:
  void resume();
  void start_afresh();
  void reuse(const std::string& other);
  void require_same_job(const std::string& file, const std::string& job,
                        const EngineSignature& signature) const;
  void require_engine(const std::string& file, const std::string& job,
                      const EngineSignature& stored, const std::string& remedy) const;

  const Worlds& worlds_;
  const Plan& plan_;
  JobRecord job_;
  Hooks hooks_;
  std::string path_;
  std::optional<Lease> lease_;
  RoundLibrary library_;
  bool finished_ = false, starts_afresh_ = false;
};

// The plan with the accents of its species' names spelt as in the job that the output holds, or
// else as in the first that is reused, so that the stored rounds keep their seeds.
Plan spelt_as_stored(const Worlds& worlds, Plan plan, const OutputOptions& options);

using Notice = std::function<void(const std::string&)>;

// What is known of an output now. A journal means that its run is going or was killed, and knows
// more than the file. `notice` is told if it is damaged.
Summary read_summary(const Worlds& worlds, const std::string& output, const Notice& notice);

}  // namespace palestra
