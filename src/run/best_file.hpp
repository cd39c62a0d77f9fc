#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/tournament/formats/evolve/evolution.hpp"
#include "core/tournament/plan.hpp"

namespace palestra {

// The species file that holds the best of an `evolve` so far. Its first line is a comment with a
// checksum of the job and the text, by which a later run to the same output knows that the file
// is its own and that nobody has edited it.
class BestFile {
 public:
  // Does nothing if there is no path, or the plan does not breed. To be made before the output is
  // written to. Throws InputError if the path is taken.
  BestFile(const std::string& path, const Plan& plan, const std::string& output,
           std::function<void(const std::string&)> notice);

  // Replaces the file by rename, if there is a new best. It may be given null.
  void update(const std::shared_ptr<const Evolution>& evolution);

 private:
  // The file, less the comment mark that it starts with.
  std::string signed_text(const std::string& text, std::int64_t budget) const;
  bool is_own() const;

  std::string path_;
  std::function<void(const std::string&)> notice_;
  std::unique_ptr<Breeder> breeder_;
  std::uint64_t job_ = 0;
  std::int64_t budget_ = 0;
  int written_ = kNobody;  // the candidate that was last written
};

}  // namespace palestra
