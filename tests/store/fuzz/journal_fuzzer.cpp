#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "core/base/error.hpp"
#include "store/journal.hpp"

// A fuzzer cannot guess checksums, so the input is tried as a bare record, as a whole journal,
// and as the tail of a sound journal that holds that record.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace palestra;
  const std::string input(reinterpret_cast<const char*>(data), size);
  std::string sound = "palestra journal 2\n";
  append_frame(sound, encode_record(JobRecord{{1}, false, "seed = 1"}), Framing::kChecked);
  append_frame(sound, input, Framing::kChecked);
  if (const auto round = decode_round(input); round && !decode_round(encode_record(*round))) {
    std::abort();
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
