#include "store/lease.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.hpp"
#include "support/scratch_folder.hpp"

namespace palestra {
namespace {

const Lease::Hooks never_told{[](const std::string& message) { ADD_FAILURE() << message; }, [] {}};

TEST(Lease, RefusesASecondWriterUntilItIsReleased) {
  const ScratchFolder folder;
  {
    const Lease first(folder / "out", never_told);
    EXPECT_THROW(Lease(folder / "out", {[](auto&) {}, [] {}}), InputError);
    EXPECT_NO_THROW(first.check());
  }
  EXPECT_EQ(posix::names_in(folder / "."), std::vector<std::string>{});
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
  const Lease lease(folder / "out", {[&](const std::string& message) { told = message; }, [] {}},
                    2.3);
  EXPECT_NE(told.find("process 999999999 on node7"), std::string::npos);
}

TEST(Lease, AStopEndsTheWaitAndLeavesTheHolderAlone) {
  const ScratchFolder folder;
  folder.write("out.lease", "node7 999999999 node7/boot/1 12\n");
  EXPECT_THROW(Lease(folder / "out", {{}, [] { throw std::domain_error("stop"); }}, 1e6),
               std::domain_error);
  EXPECT_EQ(posix::names_in(folder / "."), std::vector<std::string>{"out.lease"});
}

TEST(Lease, InstallsAndDiscardsFilesAndFolders) {
  const ScratchFolder folder;
  folder.write("out.tmp", "half of a killed run's output");
  folder.write("out.checkpoints/one", "1");
  {
    const Lease lease(folder / "out", never_told);
    std::ofstream(lease.scratch("draft")) << "new";
    std::ofstream(lease.scratch("forgotten")) << "litter";
    lease.install(lease.scratch("draft"), folder / "out");
    lease.discard(folder / "out.checkpoints");
    lease.discard(folder / "absent");
  }
  EXPECT_EQ(posix::names_in(folder / "."), std::vector<std::string>{"out"});
  EXPECT_EQ(folder.read("out"), "new");
}

TEST(Lease, LeavesAFolderOfTheUsersAlone) {
  const ScratchFolder folder;
  folder.write("out.tmp/run-notes", "mine");
  EXPECT_THROW(Lease(folder / "out", never_told), std::runtime_error);
  EXPECT_EQ(folder.read("out.tmp/run-notes"), "mine");
}

TEST(Lease, AHolderThatWasTakenOverFromCanChangeNothing) {
  const ScratchFolder folder;
  std::optional<Lease> old(std::in_place, folder / "out", never_told);
  const std::string draft = old->scratch("draft");
  std::ofstream(draft) << "old";
  const Lease impatient(folder / "out", never_told, 0);
  folder.write("out", "new");
  EXPECT_THROW(old->check(), std::runtime_error);
  EXPECT_THROW(old->scratch("other"), std::runtime_error);
  EXPECT_THROW(old->install(draft, folder / "out"), std::runtime_error);
  EXPECT_THROW(old->discard(folder / "out"), std::runtime_error);
  old.reset();
  EXPECT_EQ(folder.read("out"), "new");
  EXPECT_TRUE(posix::exists(folder / "out.lease"));
  EXPECT_NO_THROW(impatient.check());
}

}  // namespace
}  // namespace palestra
