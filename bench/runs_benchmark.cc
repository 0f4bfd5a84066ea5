// Benchmarks whole runs on one core.

#include <cstdint>
#include <functional>
#include <memory>

#include "bench/require.h"
#include "benchmark/benchmark.h"
#include "sim/batch/executor.h"
#include "sim/catalog/builtin.h"
#include "sim/meta/report/run_stats.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::bench {
namespace {

// Plays runs as `lanesim runs` does, with their ghosts and their statistics.
void Runs(benchmark::State& state, const char* bot) {
  constexpr int kRuns = 10'000;
  const std::unique_ptr<batch::Executor> executor = batch::MakeTbbExecutor(1);
  const auto rules = run::Rulebook::Create(catalog::BuiltIn()).value();
  v1::SimulateRunsRequest request;
  request.set_count(kRuns);
  request.add_bots(bot);
  int64_t days = 0;
  while (state.KeepRunning()) {
    request.set_seed(request.seed() + 1);
    meta::RunStats stats;
    const auto simulation =
        run::Simulation::Create(
            rules, request,
            {.on_run = std::bind_front(&meta::RunStats::Add, &stats)})
            .value();
    Require(simulation->Run(*executor));
    days += stats.Report(*simulation).run_days();
  }
  state.counters["run_days"] = benchmark::Counter(static_cast<double>(days),
                                                  benchmark::Counter::kIsRate);
  state.counters["mean_run_length"] =
      static_cast<double>(days) /
      static_cast<double>(kRuns * state.iterations());
}
BENCHMARK_CAPTURE(Runs, greedy, "greedy")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lanesim::bench
