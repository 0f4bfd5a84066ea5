// Runs the real server, with one thread in each pool and on free loopback
// ports, and meters its CPU time. It prints its address, answers each line of
// input with a ServerUsage (server_process.h), and stops at the end of its
// input.

#include <atomic>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <iostream>
#include <string>

#include "bench/require.h"
#include "bench/stopwatch.h"
#include "service/server/options.h"
#include "service/server/server.h"
#include "sim/batch/plan.h"
#include "sim/batch/slice.h"
#include "sim/catalog/builtin.h"

namespace lanesim::bench {
namespace {

std::atomic<int64_t> slices_cpu_ns = 0;
std::atomic<int64_t> slices_battles = 0;

// getrusage would not do: its peak includes the parent's, from before exec.
int64_t PeakResidentKib() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  int64_t kib = 0;
  Require(static_cast<bool>(status >> kib), "/proc/self/status has no VmHWM");
  return kib;
}

void Serve() {
  const auto server = ValueOf(server::Server::Start(
      {.listen = "127.0.0.1:0", .metrics_listen = "127.0.0.1:0", .threads = 1},
      catalog::BuiltIn()));
  std::cout << server->address() << '\n';
  // Reading std::cin flushes std::cout.
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << Nanoseconds(CLOCK_PROCESS_CPUTIME_ID) << ' ' << slices_cpu_ns
              << ' ' << slices_battles << ' ' << PeakResidentKib() << '\n';
  }
}

}  // namespace

// Every battle is played inside batch::Slice's constructor. The linker sends
// the scheduler's calls of it to MeteredSlice (--wrap, in BUILD), so that the
// product needs no clock there and the server is the one that users run.
using SliceConstructor = void(batch::Slice*, const batch::Plan&,
                              batch::Assignment&, int64_t&);
SliceConstructor RealSlice asm(
    "__real__ZN7lanesim5batch5SliceC1ERKNS0_4PlanERNS0_10AssignmentERl");
SliceConstructor MeteredSlice asm(
    "__wrap__ZN7lanesim5batch5SliceC1ERKNS0_4PlanERNS0_10AssignmentERl");

void MeteredSlice(batch::Slice* slice, const batch::Plan& plan,
                  batch::Assignment& assignment, int64_t& work) {
  slices_cpu_ns += Time([&] { RealSlice(slice, plan, assignment, work); },
                        CLOCK_THREAD_CPUTIME_ID);
  slices_battles += slice->totals().battles();
}

}  // namespace lanesim::bench

int main() {
  lanesim::bench::Serve();
  return 0;
}
