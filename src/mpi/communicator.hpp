#pragma once

#include <memory>
#include <optional>
#include <string>

namespace palestra {

// The one door to MPI, for the main thread only. Sending and receiving never wait for the other
// rank, so a rank that stalls holds up nobody.
class Communicator {
 public:
  struct Message {
    int from;
    std::string bytes;
  };

  // Without `use_mpi` this process is the only rank, and MPI is never started.
  explicit Communicator(bool use_mpi);
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  ~Communicator();

  int rank() const { return rank_; }
  int size() const { return size_; }
  // Whether this MPI may be used in a process that has other threads.
  bool allows_threads() const { return allows_threads_; }

  void send(int to, const std::string& bytes);
  // The messages of one rank arrive in the order in which it sent them.
  std::optional<Message> receive();
  bool is_sending() const;

  // For rank 0, which does not wait for the others to take the bytes.
  void broadcast(std::string bytes);
  // For the others, which sleep until it comes.
  std::string await_broadcast();

  // Ends every rank at once.
  [[noreturn]] void abort(int status);

 private:
  struct Traffic;

  int rank_ = 0, size_ = 1;
  bool allows_threads_ = true;
  std::unique_ptr<Traffic> traffic_;  // null without MPI
};

}  // namespace palestra
