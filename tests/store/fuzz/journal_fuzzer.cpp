#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "core/base/error.hpp"
#include "store/journal.hpp"

// A fuzzer cannot guess checksums, so the input is tried as a bare payload, as a whole journal,
// and as the tail of a sound journal that holds whatever the payload gave.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace palestra;
  const std::string input(reinterpret_cast<const char*>(data), size);
  std::string sound = "palestra journal 1\n";
  append_record(sound, JobRecord{1, false, "seed = 1"});
  if (const std::optional<Record> record = parse_payload(input)) {
    std::string bytes;
    std::visit([&](const auto& item) { append_record(bytes, item); }, *record);
    if (!parse_record(bytes)) std::abort();
    sound += bytes;
  }

  static const std::string path = "/proc/self/fd/" + std::to_string(memfd_create("journal", 0));
  for (const std::string& content : {input, sound + input}) {
    posix::File(path, posix::File::Access::kReplace).write(0, content);
    try {
      std::vector<std::int64_t> offsets;
      const auto journal = Journal::read(path, [&](auto&, auto at) { offsets.push_back(at); });
      for (const std::int64_t offset : offsets) journal.value().fetch(offset);
    } catch (const InputError&) {
      continue;
    }
  }
  return 0;
}
