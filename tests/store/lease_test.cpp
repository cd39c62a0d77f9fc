#include "store/lease.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.hpp"
#include "support/scratch_folder.hpp"

namespace palestra {
namespace {

void never_told(const std::string& message) { ADD_FAILURE() << message; }

TEST(Lease, RefusesASecondWriterUntilItIsReleased) {
  const ScratchFolder folder;
  {
    const Lease first(folder / "out", never_told);
    EXPECT_THROW(Lease(folder / "out", [](auto&) {}), InputError);
    EXPECT_NO_THROW(first.check());
  }
  EXPECT_FALSE(posix::exists(folder / "out.lease"));
}

TEST(Lease, TakesOverFromADeadProcessHereWithoutWaiting) {
  const ScratchFolder folder;
  const pid_t child = fork();
  if (child == 0) {
    const Lease lease(folder / "out", never_told);
    _exit(0);
  }
  siginfo_t ended{};
  waitid(P_PID, child, &ended, WEXITED | WNOWAIT);  // it stays a zombie, as under a dead mpirun
  ASSERT_TRUE(posix::exists(folder / "out.lease"));
  EXPECT_NO_THROW(Lease(folder / "out", never_told, 1e6));
  waitpid(child, nullptr, 0);
}

TEST(Lease, WaitsOutASilentHolderElsewhere) {
  const ScratchFolder folder;
  folder.write("out.lease", "node7 999999999 node7/boot/1 12\n");
  std::string told;
  const Lease lease(
      folder / "out", [&](const std::string& message) { told = message; }, 2.3);
  EXPECT_NE(told.find("process 999999999 on node7"), std::string::npos);
}

TEST(Lease, AHolderThatWasTakenOverFromFindsOutAndLeavesTheNewLease) {
  const ScratchFolder folder;
  std::optional<Lease> old(std::in_place, folder / "out", never_told);
  const Lease impatient(folder / "out", never_told, 0);
  EXPECT_THROW(old->check(), std::runtime_error);
  old.reset();
  EXPECT_NO_THROW(impatient.check());
}

}  // namespace
}  // namespace palestra
