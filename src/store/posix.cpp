#include "store/posix.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace palestra::posix {
namespace {

[[noreturn]] void fail(const std::string& action, const std::string& path) {
  throw std::runtime_error("cannot " + action + " " + path + " (" + std::strerror(errno) + ")");
}

int open_with(const std::string& path, int flags) {
  return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}

std::string small_file(const std::string& path) {
  const int fd = open_with(path, O_RDONLY);
  if (fd < 0) return {};
  std::string text(1024, '\0');
  text.resize(std::max<ssize_t>(::read(fd, text.data(), text.size()), 0));
  ::close(fd);
  return text;
}

}  // namespace

File::File(std::string path, Access access) : path_(std::move(path)) {
  const bool reading = access == Access::kRead;
  fd_ = open_with(path_, reading                     ? O_RDONLY
                         : access == Access::kUpdate ? O_RDWR
                                                     : O_RDWR | O_CREAT | O_TRUNC);
  if (fd_ < 0) fail(reading ? "read" : "write", path_);
}

std::optional<File> File::open_if_there(const std::string& path) {
  const int fd = open_with(path, O_RDONLY);
  if (fd >= 0) return File(path, fd);
  if (errno != ENOENT && errno != ENOTDIR) fail("read", path);
  return std::nullopt;
}

std::optional<File> File::create_new(const std::string& path) {
  const int fd = open_with(path, O_RDWR | O_CREAT | O_EXCL);
  if (fd >= 0) return File(path, fd);
  if (errno != EEXIST) fail("write", path);
  return std::nullopt;
}

File& File::operator=(File&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(fd_, other.fd_);
  return *this;
}

File::~File() {
  if (fd_ >= 0) ::close(fd_);
}

std::int64_t File::size() const {
  struct stat status {};
  if (::fstat(fd_, &status) != 0) fail("read", path_);
  return status.st_size;
}

std::string File::read(std::int64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t have = 0;
  while (have < count) {
    const ssize_t got = ::pread(fd_, bytes.data() + have, count - have, offset + have);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read", path_);
    if (got > 0) have += got;
  }
  bytes.resize(have);
  return bytes;
}

void File::write(std::int64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t put = ::pwrite(fd_, bytes.data(), bytes.size(), offset);
    if (put < 0 && errno != EINTR) fail("write", path_);
    if (put < 0) continue;
    bytes.remove_prefix(put);
    offset += put;
  }
}

void File::sync() {
  if (::fsync(fd_) != 0 && errno != EINVAL) fail("write", path_);
}

bool exists(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

bool is_regular_file(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::string follow_links(std::string path) {
  char target[4096];
  for (int hops = 0; hops < 40; ++hops) {
    const ssize_t length = ::readlink(path.c_str(), target, sizeof target);
    if (length <= 0) break;
    path.resize(target[0] == '/' ? 0 : path.rfind('/') + 1);
    path.append(target, length);
  }
  return path;
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  return names;
}

void make_folder(const std::string& path, const std::string& name) {
  if (::mkdir(path.c_str(), 0777) != 0) fail("write", name);
}

void remove(const std::string& path) { ::unlink(path.c_str()); }

void remove_if_empty(const std::string& folder) { ::rmdir(folder.c_str()); }

void remove_all(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

// Some file systems have no groups, modes or access lists to set, so failures are passed over.
void copy_access(const std::string& model, const std::string& path, bool is_draft) {
  struct stat status {};
  if (::stat(model.c_str(), &status) != 0) return;
  constexpr const char* kAccessList = "system.posix_acl_access";
  std::string list(1 << 16, '\0');
  const ssize_t size = ::getxattr(model.c_str(), kAccessList, list.data(), list.size());
  if (size > 0) {
    ::setxattr(path.c_str(), kAccessList, list.data(), size, 0);
  } else {
    ::removexattr(path.c_str(), kAccessList);
  }
  mode_t mode = status.st_mode & 0777;
  // If the group is not ours to give, the one that the file has instead gets no more than others.
  if (::chown(path.c_str(), static_cast<uid_t>(-1), status.st_gid) != 0) {
    mode &= 0707 | (mode & 07) << 3;
  }
  ::chmod(path.c_str(), is_draft ? mode | 0600 : mode);
}

bool rename(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return true;
  if (errno != ENOENT && errno != ESTALE && errno != ENOTEMPTY && errno != EEXIST)
    fail("write", to);
  return false;
}

void replace(const std::string& from, const std::string& to) {
  File file(from, File::Access::kRead);
  file.call_it(to);
  file.sync();
  if (!rename(from, to)) fail("write", to);
  const int folder = open_with(to.substr(0, to.rfind('/') + 1) + ".", O_RDONLY);
  if (folder < 0) return;
  ::fsync(folder);  // some network file systems refuse, and have no need of it
  ::close(folder);
}

std::string host_name() {
  char name[256] = {};
  ::gethostname(name, sizeof name - 1);
  return name;
}

std::string process_table_id() {
  const std::string boot = small_file("/proc/sys/kernel/random/boot_id");
  struct stat space {};
  ::stat("/proc/self/ns/pid", &space);
  return host_name() + "/" + boot.substr(0, boot.find('\n')) + "/" + std::to_string(space.st_ino);
}

int process_id() { return ::getpid(); }

bool process_is_alive(int id) {
  if (id <= 0 || (::kill(id, 0) != 0 && errno == ESRCH)) return false;
  // A killed process that nobody has waited for still has its number.
  const std::string status = small_file("/proc/" + std::to_string(id) + "/stat");
  const std::size_t name_end = status.rfind(')');
  return name_end == std::string::npos || status.compare(name_end, 3, ") Z") != 0;
}

// getrusage would give the size of whatever started this program, such as a notebook, if that is
// larger.
std::int64_t peak_memory() {
  constexpr std::string_view kPeak = "VmHWM:";
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(kPeak)) return 1024 * std::strtoll(&line[kPeak.size()], nullptr, 10);
  }
  return 0;
}

}  // namespace palestra::posix
