// Runs a server in its own process, so that its CPU time and memory can be
// measured apart from the client's. Errors end the program (require.h).

#ifndef LANESIM_BENCH_SERVER_PROCESS_H_
#define LANESIM_BENCH_SERVER_PROCESS_H_

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <string>

namespace lanesim::bench {

// What the server has used since its process started.
struct ServerUsage {
  // The CPU time of all threads, in user and in kernel mode.
  int64_t cpu_ns = 0;
  // The part of `cpu_ns` spent on playing battles, and the number of battles.
  int64_t battles_cpu_ns = 0;
  int64_t battles = 0;
  // The peak resident memory.
  int64_t peak_kib = 0;
};

// The server ends with this object, or with this process. Not thread-safe.
class ServerProcess {
 public:
  // `program` is the path of //bench:metered_server.
  explicit ServerProcess(std::string program);
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  ~ServerProcess();

  const std::string& address() const { return address_; }
  ServerUsage Usage();

 private:
  std::string ReadLine();

  pid_t pid_ = 0;
  // A socket, whose other end is the server's input and output.
  std::FILE* line_ = nullptr;
  std::string address_;
};

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_SERVER_PROCESS_H_
