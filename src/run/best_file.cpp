#include "run/best_file.hpp"

#include <charconv>
#include <filesystem>

#include "core/base/text.hpp"
#include "job/job_text.hpp"
#include "job/text_file.hpp"
#include "store/journal.hpp"
#include "store/posix.hpp"

namespace palestra {
namespace {

constexpr std::string_view kBredWithin = " Bred by palestra evolve within ";

bool belongs_to_output(const std::string& path, const std::string& output) {
  const auto real = [](const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name)).string();
  };
  return real(path) == real(output) || real(path) == real(Journal::path_for(output));
}

}  // namespace

BestFile::BestFile(const std::string& path, const Plan& plan, const std::string& output,
                   std::function<void(const std::string&)> notice)
    : notice_(std::move(notice)) {
  if (path.empty() || !plan.format_type().breeds) return;
  path_ = posix::follow_links(path);
  breeder_ = plan.type().breeder({});
  job_ = job_identity(plan);
  budget_ = plan.job().tournament.integer("rounds");
  if (!posix::exists(path_.substr(0, path_.rfind('/') + 1) + ".")) {
    throw InputError({path}, "the folder for the best does not exist", "make it first");
  }
  if (belongs_to_output(path_, output)) {
    throw InputError({path}, "the best cannot go to the results file", "name another file");
  }
  const bool goes_on = posix::exists(output) || posix::exists(Journal::path_for(output));
  if (posix::exists(path_) && !(goes_on && is_own())) {
    throw InputError({path}, "this exists, and is not as this run wrote it",
                     "name another file for the best, or move this one away");
  }
}

void BestFile::update(const std::shared_ptr<const Evolution>& evolution) {
  if (path_.empty() || !evolution || evolution->best() == written_) return;
  written_ = evolution->best();
  if (posix::exists(path_) && !is_own()) {
    return notice_(path_ + " has been changed by somebody else, so it is left as it is; to get " +
                   "the best, move it away and run again");
  }
  std::string unfinished = path_ + ".tmp";
  std::optional<posix::File> file;
  while (!(file = posix::File::create_new(unfinished))) unfinished += '~';
  const std::string& text = evolution->candidates[written_].entrant->text;
  file->write(0, breeder_->comment_mark(text) + signed_text(text, budget_));
  posix::replace(unfinished, path_);
}

std::string BestFile::signed_text(const std::string& text, std::int64_t budget) const {
  return std::string(kBredWithin) + counted(budget, "round") + "; checksum " +
         hex_text(Hash().add(job_).add(budget).add(text).value()) + "\n" + text;
}

// Whether the file is as this job left it. One that a larger budget wrote is another run's.
bool BestFile::is_own() const {
  if (!posix::is_regular_file(path_)) return false;
  const std::string whole = posix::File(path_, posix::File::Access::kRead).read(0, kLargestFile);
  const std::size_t start = whole.find(kBredWithin), line_end = whole.find('\n');
  if (start > line_end || line_end == whole.npos) return false;
  std::int64_t budget = 0;
  std::from_chars(&whole[start + kBredWithin.size()], &whole[line_end], budget);
  return budget <= budget_ &&
         whole.substr(start) == signed_text(whole.substr(line_end + 1), budget);
}

}  // namespace palestra
