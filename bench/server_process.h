// A server in a process of its own, so that its CPU time and its memory are
// apart from the client's. Errors end the program (require.h).

#ifndef LANESIM_BENCH_SERVER_PROCESS_H_
#define LANESIM_BENCH_SERVER_PROCESS_H_

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <string>

namespace lanesim::bench {

// Since the process started.
struct ServerUsage {
  // Of all threads, in user and in kernel mode.
  int64_t cpu_ns = 0;
  // The part of it that went on playing battles, and how many those were.
  int64_t battles_cpu_ns = 0;
  int64_t battles = 0;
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
