#include "job/darwinbots/file_kind.hpp"

#include <filesystem>
#include <fstream>

#include "core/base/text.hpp"
#include "job/text_file.hpp"

namespace palestra::darwinbots::files {
namespace {

struct KindRow {
  const char *extension, *what, *remedy;
};

constexpr const char* kImportIt = "make a job of it with `palestra import FILE -o FOLDER`";

// In the order of FileKind.
constexpr KindRow kKindRows[] = {
    {".set", "a DarwinBots settings file", kImportIt},
    {".sim", "a saved DarwinBots simulation", kImportIt},
    {".dbo", "a saved DarwinBots organism", kImportIt},
    {".mrate", "a DarwinBots bot's mutation rates",
     "name it under [[species]] with mrate = \"FILE\", or make a job of it and its bot with "
     "`palestra import FILE -o FOLDER`"},
    {".gset", "DarwinBots' program-wide settings",
     "name it under [world] with gset = \"FILE\", or put it beside the .set or .sim that you give "
     "to `palestra import`"},
};

// Nothing of a pipe, whose bytes can be read only once.
std::string first_bytes(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  std::string bytes(1024, '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

// A job or a bot may have any extension. Its first line then has more than a number or a flag.
bool has_content_of(FileKind kind, const std::string& path) {
  const std::string bytes = first_bytes(path);
  if (bytes.empty()) return false;
  if (kind == FileKind::kSim || kind == FileKind::kDbo) return bytes.find('\0') != bytes.npos;
  const std::string text = read_source(path, {}).text;
  const std::size_t start = std::min(text.find_first_not_of(" \t\n"), text.size());
  return text.find_first_not_of("0123456789-.# \tTRUEFALS", start) == text.find('\n', start);
}

}  // namespace

FileKind kind_of_file(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  for (const KindRow& row : kKindRows) {
    if (extension == row.extension) return static_cast<FileKind>(&row - kKindRows);
  }
  const std::string bytes = first_bytes(path);
  const bool marked = bytes.starts_with("-1\r\n") || bytes.starts_with("-1\n");
  return marked && bytes.find("\n#FALSE#") != bytes.npos ? FileKind::kSet : FileKind::kOther;
}

void refuse_original_file(const std::string& path) {
  const FileKind kind = kind_of_file(path);
  if (kind == FileKind::kOther || !has_content_of(kind, path)) return;
  const KindRow& row = kKindRows[static_cast<int>(kind)];
  throw InputError({path}, std::string("this is ") + row.what + ", not a job or a bot", row.remedy);
}

}  // namespace palestra::darwinbots::files
