#include <gtest/gtest.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "store/runs.hpp"
#include "support/scratch_folder.hpp"

namespace palestra {
namespace {

// A run in a process of its own, which is moved on from one system call to the next.
class SteppedRun {
 public:
  explicit SteppedRun(const std::string& output) : process_(fork()) {
    if (process_ == 0) run(output);
    wait();
    ptrace(PTRACE_SETOPTIONS, process_, nullptr, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
  }

  // Suspends it just before its next call that may matter to the files. False if it ends first.
  bool step() {
    __ptrace_syscall_info call{};
    do {
      ptrace(PTRACE_SYSCALL, process_, nullptr, nullptr);
      if (!wait()) return false;
      ptrace(PTRACE_GET_SYSCALL_INFO, process_, sizeof call, &call);
    } while (call.op != PTRACE_SYSCALL_INFO_ENTRY || !may_matter(call.entry.nr));
    return true;
  }

  void let_finish() {
    ptrace(PTRACE_DETACH, process_, nullptr, nullptr);
    EXPECT_FALSE(wait());
  }

 private:
  [[noreturn]] static void run(const std::string& output) {
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) _exit(0);
    raise(SIGSTOP);
    try {
      StoreRun run(output, false);
      run.add(100, 103);
      run.publish();
    } catch (const std::runtime_error&) {
      // It has lost the lease, or found it taken.
    }
    _exit(0);
  }

  // HDF5 writes hundreds of times, so only the first of a row of writes counts.
  bool may_matter(long call) {
    for (const long idle :
         {SYS_read, SYS_pread64, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_brk, SYS_close, SYS_fstat,
          SYS_newfstatat, SYS_futex, SYS_getpid, SYS_uname, SYS_rt_sigprocmask, SYS_madvise}) {
      if (call == idle) return false;
    }
    return std::exchange(last_call_, call) != SYS_pwrite64 || call != SYS_pwrite64;
  }

  // Whether it has stopped, rather than ended.
  bool wait() const {
    int status = 0;
    waitpid(process_, &status, 0);
    EXPECT_FALSE(WIFSIGNALED(status));
    return WIFSTOPPED(status);
  }

  pid_t process_;
  long last_call_ = -1;
};

TEST(Takeover, ARunThatHasLostItsLeaseHarmsNothingWhereverItWasSuspended) {
  for (int steps = 1;; ++steps) {
    const ScratchFolder folder;
    const std::string output = folder / "out.h5";
    StoreRun(output, true).add(0, 3);
    SteppedRun first(output);
    for (int step = 0; step < steps; ++step) {
      if (first.step()) continue;
      EXPECT_GT(steps, 30);
      EXPECT_TRUE(posix::exists(output));
      return;
    }

    SCOPED_TRACE(steps);
    {
      StoreRun second(output, true);
      second.add(200, 210);
      const std::string journal = folder.read("out.h5.journal"), results = folder.read("out.h5");
      first.let_finish();
      ASSERT_TRUE(folder.read("out.h5.journal") == journal);
      ASSERT_TRUE(folder.read("out.h5") == results);
      ASSERT_TRUE(posix::exists(output + ".lease"));
      second.publish();
    }
    ASSERT_EQ(posix::names_in(folder / "."), Texts{"out.h5"});
    int rounds = 0;
    ResultsFile(output).for_each_round(
        [&](std::uint64_t key, auto&, auto) { rounds += key < 100 || key >= 200 ? 1 : 0; });
    ASSERT_EQ(rounds, 13);
  }
}

}  // namespace
}  // namespace palestra
