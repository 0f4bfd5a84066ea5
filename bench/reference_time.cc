// Prints the reference engine's CPU time for one battle of each workload, in
// nanoseconds, as a JSON object. The times to an answer are set against it.

#include <cstdint>
#include <ctime>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "bench/baselines.h"
#include "bench/require.h"
#include "bench/stopwatch.h"
#include "bench/workload.h"
#include "tests/reference/battle.h"

namespace lanesim::bench {
namespace {

void PrintTimes(int battles) {
  std::vector<std::string> times;
  for (const char* name : kWorkloads) {
    const Baselines baselines(Sample(LoadWorkload(name), battles));
    int64_t played = 0;
    const int64_t ns = Time(
        [&] {
          played = baselines.PlayReference(reference::Clock::kJumping).battles;
        },
        CLOCK_THREAD_CPUTIME_ID);
    times.push_back(absl::StrFormat(R"("%s":%d)", name, ns / played));
  }
  absl::PrintF("{%s}\n", absl::StrJoin(times, ","));
}

}  // namespace
}  // namespace lanesim::bench

int main(int argc, char** argv) {
  namespace bench = lanesim::bench;
  bench::Require(argc == 2, "usage: reference_time BATTLES");
  bench::PrintTimes(bench::CountOf(argv[1], "BATTLES"));
  return 0;
}
