#include "bench/server_process.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <string>

#include "bench/require.h"

namespace lanesim::bench {

ServerProcess::ServerProcess(std::string program) {
  std::array<int, 2> ends = {};
  Require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0,
          "cannot open a socket pair");
  const auto [ours, theirs] = ends;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, theirs, STDOUT_FILENO);
  const std::array<char*, 2> arguments = {program.data(), nullptr};
  const int error = posix_spawn(&pid_, program.c_str(), &actions, nullptr,
                                arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(theirs);
  Require(error == 0, "cannot start " + program + ": " + std::strerror(error));
  line_ = fdopen(ours, "r");
  Require(line_ != nullptr, "cannot read from the server");
  address_ = ReadLine();
}

ServerProcess::~ServerProcess() {
  std::fclose(line_);
  waitpid(pid_, nullptr, 0);
}

ServerUsage ServerProcess::Usage() {
  // A failure shows as a missing answer.
  send(fileno(line_), "\n", 1, MSG_NOSIGNAL);
  ServerUsage usage;
  std::istringstream(ReadLine()) >> usage.cpu_ns >> usage.battles_cpu_ns >>
      usage.battles >> usage.peak_kib;
  return usage;
}

std::string ServerProcess::ReadLine() {
  std::array<char, 128> text = {};
  Require(std::fgets(text.data(), text.size(), line_) != nullptr,
          "the server has stopped");
  return {text.data(), std::strcspn(text.data(), "\n")};
}

}  // namespace lanesim::bench
