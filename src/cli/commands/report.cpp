#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "cli/command.hpp"

namespace palestra {
namespace {

// Where the Python package lies, from the program's folder: in a build tree, and installed.
constexpr const char* kPackageFolders[] = {
#include "python_folders.inc"
};

// Succeeds in a Python that has what the package needs, without the second that importing takes.
constexpr const char* kPythonTest =
    "import sys, importlib.util as u; sys.exit(sys.version_info < (3, 11) or "
    "not all(map(u.find_spec, ['h5py', 'matplotlib', 'numpy', 'pandas'])))";

std::string environment_text(const char* name) {
  const char* text = std::getenv(name);
  return text ? text : "";
}

// Valid while the words are.
std::vector<char*> argument_vector(Texts& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

bool has_what_it_needs(const std::string& python) {
  Texts words = {python, "-c", kPythonTest};
  pid_t child = 0;
  int status = 0;
  return posix_spawnp(&child, python.c_str(), nullptr, nullptr, argument_vector(words).data(),
                      environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

// The first python3 on the PATH is often a user's own, which does not see the system's packages.
std::string find_python() {
  const std::string named = environment_text("PALESTRA_PYTHON");
  Texts pythons = {named};
  if (named.empty()) {
    boost::split(pythons, environment_text("PATH"), boost::is_any_of(":"));
    std::erase(pythons, "");
    for (std::string& folder : pythons) folder += "/python3";
  }
  for (const std::string& python : pythons) {
    if (has_what_it_needs(python)) return python;
  }
  throw std::runtime_error(
      "a report needs Python 3.11 or later with h5py, matplotlib and pandas, and " +
      (named.empty() ? "no python3 on the PATH has them"
                     : "PALESTRA_PYTHON names " + named + ", which lacks them") +
      ". Install them in one of these ways, or set PALESTRA_PYTHON to a Python that has them:\n"
      "  sudo apt install python3-h5py python3-matplotlib python3-pandas\n"
      "  conda install -c conda-forge 'python>=3.11' h5py matplotlib-base pandas\n"
      "  python3 -m pip install h5py matplotlib pandas");
}

// Puts the package that came with the program before any other, which might be of another release.
void offer_package(const std::filesystem::path& program) {
  for (const char* relative : kPackageFolders) {
    const std::filesystem::path folder = program.parent_path() / relative;
    if (!std::filesystem::exists(folder / "palestra/report")) continue;
    const std::string others = environment_text("PYTHONPATH");
    setenv("PYTHONPATH", (folder.string() + (others.empty() ? "" : ":" + others)).c_str(), 1);
    return;
  }
  throw std::runtime_error("the Python package is not beside " + program.string() +
                           ". Install the two together with `cmake --install build`, or run "
                           "`pip install ./analysis` in a checkout and then `palestra-report`");
}

int report(Context& context, const Arguments& /*arguments*/) {
  if (context.launch.under_mpi) {
    throw InputError({}, "a report does not run under MPI", "run it without mpirun or srun");
  }
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  offer_package(program);
  setenv("PALESTRA_PROGRAM", program.c_str(), 1);
  // -P keeps a user's palestra.py from hiding the package, and -B leaves an install as it is.
  Texts words = {find_python(), "-P", "-B", "-m", "palestra.report"};
  words.insert(words.end(), context.arguments.begin() + 2, context.arguments.end());
  execvp(words[0].c_str(), argument_vector(words).data());
  throw std::system_error(errno, std::generic_category(), "cannot start " + words[0]);
}

}  // namespace

Command report_command() {
  return {"report",
          "writes a page about results, or a site about the seasons of a league",
          "OUT.h5... [-o FILE | --site FOLDER] [OPTION...]",
          "season-1.h5 season-2.h5 --site league --title 'The F1 league'",
          1,
          kAnyNumber,
          {{"output,o", "FILE", "the page; by default the first input's name with .html"},
           {"title", "TEXT", "the name of the page or site"},
           {"sources", "", "publish the species' texts too"},
           {"match", "M", "open only this match in the page, from 0; may be repeated", true},
           {"variant", "V", "open only this variant in the page, from 0; may be repeated", true},
           {"site", "FOLDER", "write a site there, with each file as a season"},
           {"pool", "", "make one season of all the files, as for a job array"},
           {"replay-budget", "MB", "the most that a site's replays may take (50); 0 for none"}},
          report};
}

}  // namespace palestra
