// Measures the CPU time that the service adds to the battles, and how its time
// and memory grow with the size of a request.

#ifndef LANESIM_BENCH_MEASURE_SERVICE_H_
#define LANESIM_BENCH_MEASURE_SERVICE_H_

#include <string>

#include "bench/workload.h"

namespace lanesim::bench {

// Returns a JSON object with each figure's samples from `turns` repetitions
// (docs/benchmarks.md, "Result files"). `server_program` is the path of
// //bench:metered_server.
std::string MeasureService(const Request& decks, int turns,
                           const std::string& server_program);

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_MEASURE_SERVICE_H_
