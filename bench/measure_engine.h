// Times the engine, its options and its baselines on one workload. A turn is
// one repetition. It runs every variant, so that all meet the same noise.

#ifndef LANESIM_BENCH_MEASURE_ENGINE_H_
#define LANESIM_BENCH_MEASURE_ENGINE_H_

#include <string>

#include "bench/workload.h"

namespace lanesim::bench {

// Returns a JSON object with each variant's counts, the signature (hash) of its
// results and its time in every turn (docs/benchmarks.md, "Result files"). Ends
// the program if the reference engine disagrees with the engine.
std::string MeasureEngine(const Request& decks, int turns);

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_MEASURE_ENGINE_H_
