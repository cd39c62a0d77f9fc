#include "job/darwinbots/file_finder.hpp"

#include <algorithm>
#include <filesystem>

#include "core/base/text.hpp"
#include "job/species_files.hpp"
#include "job/text_file.hpp"

namespace palestra::darwinbots::files {
namespace {

bool is_beyond_ascii(unsigned char c) { return c >= 0x80; }

std::string without_controls(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '_');
  return text;
}

}  // namespace

// Reading a job turns odd spaces into plain ones and some characters into line ends, so a name is
// put through the same decoding before it is written. One that cannot be decoded keeps its ASCII.
std::string plain_name(std::string_view name) {
  std::string text = without_controls(std::string(name));
  try {
    if (std::ranges::any_of(text, is_beyond_ascii)) text = without_controls(decode_text(text, ""));
  } catch (const InputError&) {
    std::ranges::replace_if(text, is_beyond_ascii, '_');
  }
  return text;
}

std::optional<std::string> FileFinder::find(const std::string& folder, const std::string& name) {
  namespace fs = std::filesystem;
  const auto [listing, is_new] = folders_.try_emplace(folder);
  if (std::error_code ignored; is_new) {
    for (const auto& item : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
      const std::string own = item.path().filename().string();
      if (item.is_regular_file(ignored)) listing->second.emplace(folded_case(plain_name(own)), own);
    }
  }
  const auto [first, last] = listing->second.equal_range(folded_case(plain_name(name)));
  if (first == last) return std::nullopt;
  const auto rank = [&](const auto& file) { return std::pair(file.second != name, file.second); };
  return (fs::path(folder) / std::ranges::min_element(first, last, {}, rank)->second).string();
}

std::optional<std::string> FileFinder::rates_beside(const std::string& bot) {
  return find(folder_of(bot), std::filesystem::path(bot).stem().string() + ".mrate");
}

}  // namespace palestra::darwinbots::files
