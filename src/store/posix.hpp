#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The store's one door to POSIX. Failures throw std::runtime_error with the path and the cause.
namespace palestra::posix {

class File {
 public:
  enum class Access : std::uint8_t { kRead, kUpdate, kReplace };

  File(std::string path, Access access);
  // For reading; nothing if there is no such file.
  static std::optional<File> open_if_there(const std::string& path);
  // For writing; nothing if there is such a file already.
  static std::optional<File> create_new(const std::string& path);

  File(File&& other) noexcept : path_(std::move(other.path_)), fd_(std::exchange(other.fd_, -1)) {}
  File& operator=(File&& other) noexcept;
  ~File();

  // What messages call it: its path, unless it is to be renamed.
  const std::string& name() const { return path_; }
  void call_it(std::string name) { path_ = std::move(name); }

  std::int64_t size() const;
  // Fewer bytes only at the end of the file.
  std::string read(std::int64_t offset, std::size_t count) const;
  void write(std::int64_t offset, std::string_view bytes);
  void sync();

 private:
  File(std::string path, int fd) : path_(std::move(path)), fd_(fd) {}

  std::string path_;
  int fd_;
};

bool exists(const std::string& path);
bool is_regular_file(const std::string& path);
// Where a symbolic link leads, whether or not anything is there yet; any other path as it is.
std::string follow_links(std::string path);
// None if it is no folder.
std::vector<std::string> names_in(const std::string& folder);
// A failure is told under `name`.
void make_folder(const std::string& path, const std::string& name);
// These three remove what they can, in silence: a file, an empty folder, or anything.
void remove(const std::string& path);
void remove_if_empty(const std::string& folder);
void remove_all(const std::string& path);
// Gives a file the group, mode and access list of `model`, if that exists. A draft stays open to
// its owner, who has yet to write it.
void copy_access(const std::string& model, const std::string& path, bool is_draft = false);
// False if there is no `from` or no folder for `to`, or if `to` is a folder that holds something.
bool rename(const std::string& from, const std::string& to);
// Syncs `from`, gives it the name `to`, and syncs the folder: a crash leaves the old or the new.
void replace(const std::string& from, const std::string& to);

std::string host_name();
// Equal for two processes only if they see the same process numbers.
std::string process_table_id();
int process_id();
bool process_is_alive(int id);
// The most bytes that this process has had in memory so far, or 0 if the system does not say.
std::int64_t peak_memory();

}  // namespace palestra::posix
