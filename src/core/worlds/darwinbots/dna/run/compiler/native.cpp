#include "core/worlds/darwinbots/dna/run/compiler/native.hpp"

#ifdef PALESTRA_NATIVE_DNA
#include <sys/mman.h>

#include <cstring>
#include <functional>
#include <memory_resource>

#include "core/worlds/darwinbots/dna/run/compiler/x86.hpp"
#endif

namespace palestra::darwinbots::dna {

#ifdef PALESTRA_NATIVE_DNA

// Pages whose content may be run. A short round makes a dozen small allocations, so the first of
// those share a mapping and last as long as it does. Any other is a mapping of its own.
class ExecutablePages : public std::pmr::memory_resource {
  static constexpr std::size_t kPage = 4096, kSharedBytes = 1 << 20;

  static void* map(std::size_t bytes) {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE | PROT_EXEC,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return pages;
  }

  // A pool asks for its chunks to be aligned to their blocks' size, and blocks are at most a page.
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (alignment > kPage) throw std::bad_alloc();
    const std::size_t start = (shared_used_ + alignment - 1) / alignment * alignment;
    if (start + bytes > kSharedBytes) return map(bytes);
    shared_used_ = start + bytes;
    return shared_ + start;
  }
  void do_deallocate(void* pages, std::size_t bytes, std::size_t /*alignment*/) override {
    const std::less<void*> before;
    if (before(pages, shared_) || !before(pages, shared_ + kSharedBytes)) munmap(pages, bytes);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  char* const shared_ = static_cast<char*>(map(kSharedBytes));
  std::size_t shared_used_ = 0;

 public:
  ExecutablePages() = default;
  ExecutablePages(const ExecutablePages&) = delete;
  ExecutablePages& operator=(const ExecutablePages&) = delete;
  ~ExecutablePages() override { munmap(shared_, kSharedBytes); }

  static constexpr std::pmr::pool_options kPool = {.largest_required_pool_block = kPage};

  // What is too large for the pool takes whole pages.
  static std::size_t room_for(std::size_t bytes) {
    return bytes > kPage ? (bytes + kPage - 1) / kPage * kPage : bytes;
  }
};

struct NativeCompiler::Arena {
  ExecutablePages pages;
  std::pmr::unsynchronized_pool_resource pool{ExecutablePages::kPool, &pages};
  std::vector<std::uint8_t> draft;
};

NativeCode NativeCompiler::compile(const Program& program) {
  if (refused_) return {};
  try {
    if (!arena_) arena_ = std::make_shared<Arena>();
    assemble_x86(program, arena_->draft);
    const std::size_t bytes = arena_->draft.size();
    void* place = std::memcpy(arena_->pool.allocate(bytes), arena_->draft.data(), bytes);
    const auto release = [arena = arena_, bytes](void* code) {
      arena->pool.deallocate(code, bytes);
    };
    return {reinterpret_cast<NativeFunction>(place),
            {place, release},
            ExecutablePages::room_for(bytes)};
  } catch (const std::exception&) {  // the interpreter gives the same results
    refused_ = true;
    return {};
  }
}

#else

NativeCode NativeCompiler::compile(const Program& /*program*/) { return {}; }

#endif

}  // namespace palestra::darwinbots::dna
