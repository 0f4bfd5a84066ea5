// Loads the benchmarks' workloads, which are the decks in examples/decks, and
// picks evenly spread samples of the battles among them. Errors end the program
// (require.h).

#ifndef LANESIM_BENCH_WORKLOAD_H_
#define LANESIM_BENCH_WORKLOAD_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "lanesim/v1/batch.pb.h"
#include "sim/batch/executor.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"

namespace lanesim::bench {

using Request = v1::BatchSimulateRequest;

inline constexpr std::array kWorkloads = {"early", "mid", "late", "ghosts"};

// Returns a request at DETAIL_TOTALS with the workload's decks and no matchups.
// The working directory must be the root of the checkout or of Bazel's
// runfiles.
Request LoadWorkload(const std::string& name);

// Adds matchups to `decks` for `battles` of its ordered pairs, or for all if
// there are fewer. The pairs are distinct, sorted, and spread evenly over both
// sides. With n decks, the pair (i, j) has the seed i * n + j, as in `lanesim
// bench`.
Request Sample(Request decks, int64_t battles);
Request EveryPair(const Request& decks);

// Plans `request` with the built-in catalog and the default limits. Every
// battle of the plan is played in full, even if its result is known.
std::shared_ptr<const batch::Plan> PlanOf(const Request& request);

// Plays `plan` through the scheduler, and adds up its results.
batch::Totals Play(batch::Executor& executor,
                   std::shared_ptr<const batch::Plan> plan);

struct WorkloadCounts {
  int64_t battles = 0;
  int64_t events = 0;
  int64_t swings = 0;

  friend bool operator==(const WorkloadCounts&,
                         const WorkloadCounts&) = default;
};

// Counts the battles, events and swings of `plan`. It plays them with a
// recorder, which is too slow to be timed.
WorkloadCounts CountWorkload(const batch::Plan& plan);

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_WORKLOAD_H_
